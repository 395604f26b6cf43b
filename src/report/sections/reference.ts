// What a reader looks up: the summary, the settings and their meanings, and a paragraph of methods to copy.
import { criticalZ } from "../../analysis/findings.ts";
import { LIFESPAN, whyNotPrecise } from "../../analysis/measures.ts";
import { finalColumn, lifespanColumns, rowsShown, runsInEach, type TableColumn } from "../../analysis/study.ts";
import type { KeyName } from "../../config/keys.ts";
import { describeSeeds } from "../../config/seeds.ts";
import { BOUNDARIES } from "../../life/boundaries.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { LIFE } from "../../life/rule.ts";
import { abridged, counted, inProse, percent, withCommas } from "../../messages/wording.ts";
import { describeSettings } from "../../plan/describe.ts";
import { labelAt, labelsOnAxis } from "../../plan/plan.ts";
import { VERSION } from "../../store/manifest.ts";
import { MANIFEST } from "../../store/names.ts";
import { REPORT_CREDIT } from "../../store/report_file.ts";
import { totalOf } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { markup, tableOf } from "../page.ts";
import { commandFor, type Section, type Subject, whereToType } from "../subject.ts";

const MAX_ROWS = 100;

const MEANINGS: Partial<Record<KeyName, string>> = {
  rule:
    "A dead cell is born with as many live neighbours, of eight, as a digit after B, and a live one survives with a digit after S.",
  size: "The width and height, in cells, of the board, or on the plane of the box in which a run starts.",
  density: "The chance that each cell of the random start, the soup, is alive.",
  pattern: "The file whose cells a run starts from, in the middle unless it names a place.",
  symmetry: "C1 is none. C2 and C4 are turns, and D2, D4 and D8 have mirrors along the sides (+) or the diagonals (x).",
  stop:
    "A run ends when it dies out or repeats exactly, and under “unchanged” also when it keeps one population for a whole window.",
  window: "For how many generations the population must stay the same, under the stop rule “unchanged”.",
  seeds: "Each gives one soup, the same one every time.",
  precision: "A condition takes no more seeds once the error of its mean lifespan is this small.",
  maxGenerations: "The cap. A run that has not ended by then is stopped, and the tables say “limit”.",
};

export function referenceSections(subject: Subject): Section[] {
  return [summarySection(subject), settingsSection(subject), {
    heading: "Methods",
    sentences: [markup`<span class="methods">${describeMethods(subject).filter(Boolean).join(" ")}</span>`],
    rest:
      markup`<p><code>${MANIFEST}</code> holds the whole experiment. This runs it again in a new folder, and compares
      the tables. ${whereToType(subject)}</p>${commandFor(subject, "run", MANIFEST, "--out", "again")}
      <p><small>${REPORT_CREDIT} ${VERSION}.</small></p>`,
  }];
}

function summarySection(subject: Subject): Section {
  const { plan, rows, anchors, isSample } = subject;
  const shown = [...new Set([...rowsShown(subject, MAX_ROWS), ...anchors.map((at) => rows[at])])];
  const outcomes = OUTCOME_NAMES.filter((name) => totalOf(rows, name) > 0);
  const columns: TableColumn[] = [
    ...outcomes.map((name): TableColumn => [OUTCOMES[name].word, (row) => row[name]]),
    ...lifespanColumns(subject, true),
    finalColumn(subject),
    [isSample ? "longest run" : "run", (row) => row.only?.run_id ?? (row.limit > 1 ? undefined : row.longest_run_id)],
  ];
  const cells = shown.sort((a, b) => a.condition - b.condition).map((row) => [
    plan.swept.map((axis) => labelAt(axis, row.condition)).join(", ") || "all runs",
    ...columns.map(([, cell]) => cell(row)),
  ]);
  const headings = [plan.swept.map(({ name }) => name).join(", "), ...columns.map(([heading]) => heading)];
  return {
    heading: "Summary",
    sentences: [
      "The first columns count the runs by how they ended. A dash is unknown.",
      isSample &&
      "s.e. and ± are the standard error of a mean, s.d. is the standard deviation, and Q1 and Q3 are the quartiles.",
      markup`<code>${SUMMARY.file}</code> has every condition, to eight digits.`,
    ],
    rest: tableOf([headings, ...cells], plan.conditions, "summary"),
  };
}

function settingsSection({ plan, rows, runs }: Subject): Section {
  const { experiment, conditions } = plan;
  const isLife = experiment.rule.every((rule) => rule === LIFE);
  const game = isLife ? "Conway's Game of Life" : "cellular automata of the same kind as Conway's Game of Life";
  const start = experiment.pattern ? "a given pattern" : "a soup of random cells";
  const meanings = { ...MEANINGS, boundary: experiment.boundary.map((name) => BOUNDARIES[name].meaning).join(" ") };
  const terms = [...describeSettings(plan)].map(([name, values]) =>
    markup`<dt>${name}</dt><dd>${values} <small>${meanings[name]}</small></dd>`
  );
  const times = runs === 1 ? "once," : `${withCommas(runs)} times, each time`;
  return {
    heading: "What was run",
    sentences: [
      `This experiment ran ${game} ${times} from ${start}.`,
      "In each generation the cells of a grid are born, survive or die, by the number of their live neighbours.",
      "A run's lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
      conditions > 1 &&
      `These settings make ${withCommas(conditions)} conditions, and the runs in each are ${runsInEach(rows)}.`,
    ],
    rest: markup`<dl>${terms}</dl>`,
  };
}

function describeMethods({ plan, rows, results }: Subject): (string | false | undefined)[] {
  const { experiment, hasPlane } = plan;
  const { rule, size, density, symmetry = ["C1"], stop, window, seeds, precision, minSeeds, maxGenerations } =
    experiment;
  const oneOf = (values: (string | number)[]): string =>
    values.length > 12 ? abridged(values, 12) : inProse(values.map(String), "or");
  const endings = {
    unchanged: `when it died out, when its population had been unchanged for ${oneOf(window)} generations, ` +
      "or, if neither would ever happen, when it first repeated exactly",
    repeat: "when it died out or first repeated exactly",
  };
  const [growing, capped] = [totalOf(rows, "growing"), totalOf(rows, "limit")];
  const hasIntervals = rows.some((row) => LIFESPAN.read(row, plan).range);
  return [
    `We ran the rule ${oneOf(rule)} with lifesweep ${results.manifest.version}, at size ${oneOf(size)}`,
    `(${oneOf(experiment.boundary.map((boundary) => BOUNDARIES[boundary].phrase))}).`,
    experiment.pattern
      ? `Each run started from the pattern ${oneOf(labelsOnAxis("pattern", experiment))}.`
      : `In each soup, every cell started alive with probability ${oneOf(density!)}, ` +
        `drawn row by row by the Alea generator from one of the seeds ${describeSeeds(seeds!)}.`,
    symmetry.join() !== "C1" && `Soups were then given the symmetry ${oneOf(symmetry)}.`,
    `A run ended ${stop.map((name) => endings[name]).join("; or, in other conditions, only ")}.`,
    "Its lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
    hasPlane && "On the plane a repeat allows for spaceships.",
    growing > 0 &&
    `We stopped ${counted(growing, "run")} while still growing, ranked them above all others, left them out of ` +
      "the means, and give no mean where they were over 1% of a condition.",
    `Runs were capped at ${counted(maxGenerations, "generation")},`,
    `which ${capped > 0 ? withCommas(capped) : "none"} reached.`,
    precision !== undefined &&
    `Each condition took the seeds in order, and from ${withCommas(Math.min(minSeeds!, plan.seeds))} on ` +
      `was checked at fixed counts for an error of at most ${percent(precision)} of its mean lifespan. ` +
      `${rows.filter((row) => !whyNotPrecise(plan, row)).length} of ${rows.length} reached that, ` +
      `and the runs in each were ${runsInEach(rows)}.`,
    hasIntervals &&
    "The interval of a mean lifespan, of about 95%, runs from two standard errors below it to two cautious errors " +
      "above it, where the cautious error allows for one long run that the sample has not met.",
    hasIntervals && plan.conditions > 1 &&
    "Only conditions that differ in one setting were compared, and a difference was claimed " +
      `past ${criticalZ(plan).toFixed(2)} combined errors, which shares 5% among all such pairs.`,
  ];
}
