// A paragraph of methods to copy into a paper, and the commands that lead on from the report.
import { isDeepStrictEqual } from "node:util";
import { totalCutShort } from "../../analysis/row.ts";
import { runsInEach } from "../../analysis/study.ts";
import { Problems } from "../../config/input.ts";
import { hasAsynchrony, hasNoise, hasRandomness } from "../../config/keys.ts";
import { describeSeeds } from "../../config/seed_words.ts";
import { sidesOf, toEightDigits } from "../../config/values.ts";
import { BOUNDARIES } from "../../life/boundaries.ts";
import { LIFE, rulesBetween } from "../../life/rule.ts";
import type { Stop } from "../../life/run.ts";
import { capitalised, counted, inProse, percent, withCommas } from "../../messages/wording.ts";
import { labelsOnAxis } from "../../plan/plan.ts";
import { VERSION } from "../../store/manifest.ts";
import { MANIFEST } from "../../store/names.ts";
import { REPORT_CREDIT } from "../../store/report_file.ts";
import { totalOf } from "../../tables/statistics.ts";
import { markup } from "../page.ts";
import { commandFor, DEFINITION_OF_LIFESPAN, type Section, type Subject, whereToType } from "../subject.ts";

/** Past this many, evenly spaced values are given by their ends and their step. */
const MAX_LISTED = 6;

export function methodsSection(subject: Subject): Section {
  const sentences = [describeBoards, describeStarts, describeUpdating, describeEndings, describeStatistics].flatMap((
    part,
  ) => part(subject));
  return {
    heading: "Methods",
    sentences: [markup`<span class="methods">${sentences.filter(Boolean).join(" ")}</span>`],
    rest: markup`<p>${whereToType(subject)} This writes the tables as a workbook, for a spreadsheet:</p>
      ${commandFor(subject, "export", ".", "--xlsx", "results.xlsx")}
      <p><code>${MANIFEST}</code> holds the whole experiment. This runs it again in a new folder, and compares the tables:</p>
      ${commandFor(subject, "run", MANIFEST, "--out", "again")}
      <p><small>${REPORT_CREDIT} ${VERSION}.</small></p>`,
  };
}

type Sentences = (string | false)[];

function describeBoards({ plan: { experiment, hasPlane }, results }: Subject): Sentences {
  const places = experiment.boundary.map((boundary) => BOUNDARIES[boundary].place);
  return [
    `We simulated ${describeRules(experiment.rule)} with lifesweep ${results.manifest.version}, ${inProse(places)}.`,
    `${hasPlane ? "Each run started in a box" : "Each board was a grid"} of ${describeSizes(experiment.size)}.`,
  ];
}

function describeRules(rules: string[]): string {
  if (rules.length === 1) {
    return rules[0] === LIFE ? `Conway's Game of Life (${LIFE})` : `the Life-like rule ${rules[0]}`;
  }
  const [first, last] = [rules[0], rules.at(-1)!];
  const range = rules.length > MAX_LISTED && new Problems().attempt(undefined, () => rulesBetween(first, last));
  return isDeepStrictEqual(range, rules)
    ? `the ${withCommas(rules.length)} Life-like rules that have every digit of ${first} and only digits of ${last}`
    : `the Life-like rules ${inProse(rules)}`;
}

function describeSizes(sizes: string[]): string {
  const sides = sizes.map(sidesOf);
  const asRange = sides.every(({ width, height }) => width === height) &&
    describeSteps(sides.map(({ width }) => width));
  return asRange ? `n by n cells, for n ${asRange}` : `${inProse(sizes, "or")} cells`;
}

function describeNumbers(values: number[]): string {
  return describeSteps(values) || `of ${inProse(values.map(String), "or")}`;
}

function describeSteps(values: number[]): string | false {
  const step = toEightDigits(values[1] - values[0]);
  const isEven = values.length > MAX_LISTED && step > 0 &&
    values.every((value, at) => at === 0 || toEightDigits(value - values[at - 1]) === step);
  return isEven && `from ${values[0]} to ${values.at(-1)} in steps of ${step}`;
}

function describeStarts({ plan: { experiment, seeds: count }, rows }: Subject): Sentences {
  const { density, seeds, precision, minSeeds, symmetry = ["C1"] } = experiment;
  if (experiment.pattern || !seeds) {
    return [`It held the pattern ${inProse(labelsOnAxis("pattern", experiment), "or")}.`];
  }
  return [
    `Each cell started alive, independently, with a probability ${describeNumbers(density!)}.`,
    symmetry.join() !== "C1" && `The soup was then given the symmetry ${inProse(symmetry, "or")}.`,
    `Soups were drawn by the Alea generator from the ${count > 1 ? "seeds" : "seed"} ${describeSeeds(seeds)}` +
    (rows.length > 1 ? ", which all conditions shared." : "."),
    precision !== undefined &&
    `A condition took the seeds in order. From ${withCommas(Math.min(minSeeds!, count))} runs on, it was ` +
      `checked at fixed counts, and stopped once the error of its mean lifespan was at most ${percent(precision)} of ` +
      `that mean. This gave ${runsInEach(rows)} runs${rows.length > 1 ? " in each" : ""}.`,
  ];
}

function describeUpdating({ plan: { experiment, seeds: count } }: Subject): Sentences {
  if (!hasRandomness(experiment)) return [];
  const { synchrony, noise, seeds } = experiment;
  const isAsynchronous = hasAsynchrony(experiment);
  return [
    isAsynchronous &&
    `In each generation, each cell independently took the state that the rule gave it with a probability ` +
      `${describeNumbers(synchrony)} (the synchrony), and otherwise kept its own.`,
    hasNoise(experiment) &&
    `After each generation's update, each cell was flipped, independently, with a probability ${
      describeNumbers(noise)
    } (the noise).`,
    `These choices were drawn by the SFC64 generator from the ${count > 1 ? "seeds" : "seed"} ${
      describeSeeds(seeds!)
    }.`,
    isAsynchronous && !hasNoise(experiment) &&
    "An asynchronous board counted as repeating only once it was frozen, so that the rule would change none of its cells.",
  ];
}

function describeEndings({ plan, rows, runs, measure }: Subject): Sentences {
  const { stop, window, maxGenerations } = plan.experiment;
  if (!measure.hasOutcomes) return [`A run lasted ${counted(maxGenerations, "generation")}.`];
  const endings: Record<Stop, string> = {
    unchanged:
      `a run ended when it died out, when its population had been unchanged for a window ${describeNumbers(window)} ` +
      "generations, or, if neither would ever happen, when it first repeated exactly.",
    repeat: "a run ended when it died out or first repeated exactly.",
    never: `a run lasted ${counted(maxGenerations, "generation")}, whether or not it had settled.`,
  };
  const [growing, capped] = [totalOf(rows, "growing"), totalCutShort(rows)];
  const others = totalOf(rows.filter(({ condition }) => plan.condition(condition).stop !== "never"), "runs");
  return [
    ...stop.map((name) =>
      stop.length > 1 ? `Under the stop rule “${name}”, ${endings[name]}` : capitalised(endings[name])
    ),
    plan.hasPlane && "On the plane, a repeat allowed for the movement of spaceships.",
    DEFINITION_OF_LIFESPAN,
    others > 0 &&
    `${others < runs ? "The other runs" : "Runs"} could last ${counted(maxGenerations, "generation")}, and ` +
      `${capped > 0 ? withCommas(capped) : "none"} of the ${withCommas(others)} stopped at the cap.`,
    growing > 0 && `We stopped ${counted(growing, "run")} while still growing.`,
  ];
}

function describeStatistics({ measure, isSample }: Subject): Sentences {
  return isSample ? measure.methods : [];
}
