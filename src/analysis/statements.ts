// What the terminal and the report say of an experiment, by topic.
import type { AxisName } from "../config/keys.ts";
import { isBounded } from "../life/boundaries.ts";
import { explainEnding } from "../life/outcomes.ts";
import { capitalised, counted, firstInProse, inProse, percent, rounded, withCommas } from "../messages/wording.ts";
import { labelAt } from "../plan/plan.ts";
import { tooManyGrow } from "../plan/precision.ts";
import { totalOf } from "../tables/statistics.ts";
import { atSetting, atValues, describeComparison, sentence } from "./comparisons_in_words.ts";
import { comparisonsOf, countEarlyStops, FATES, fatesOf } from "./findings.ts";
import { type Dimension, linesAlong, offsetOn } from "./grid.ts";
import { describeEstimate, finalMeasure, LIFESPAN, whyNotPrecise, whyUnknown } from "./measures.ts";
import type { Row } from "./row.ts";
import { MAX_NAMES_SHOWN, rowsShown, runsInEach, type Study } from "./study.ts";

const MAX_NAMED = 6;

export interface Statement {
  topic: string;
  text: string;
}

/** The answer to most experiments. What is left at the end of the runs is told apart, by `statementsOnWhatIsLeft`. */
export function statementsOf(study: Study): Statement[] {
  const dimension = (name: AxisName): Required<Dimension> | undefined =>
    study.dimensions.find(({ axis }) => axis.name === name);
  const [rules, stops] = [dimension("rule"), dimension("stop")];
  return Object.entries({
    "Objects": describeCommonest(study),
    "Fates": rules && describeFates(study, rules),
    "Room": describeRoom(study, dimension("size"), dimension("boundary")),
    "Stop rule": stops && describeStopRule(study, stops),
    "Lifespan": study.plan.conditions === 1
      ? [describeOnly(study)]
      : comparisonsOf(study, LIFESPAN).map((each) => describeComparison(each, study)),
    "Growing": describeGrowing(study),
    "Precision": study.plan.stopping && describePrecision(study),
  }).flatMap(([topic, texts]) => (texts ?? []).map((text) => ({ topic, text })));
}

export function statementsOnWhatIsLeft(study: Study): Statement[] {
  const { plan, rows, isSample } = study;
  const measure = finalMeasure(plan);
  const texts = comparisonsOf(study, measure).map((each) => describeComparison(each, study));
  if (plan.conditions === 1 && isSample) {
    texts.push(`The mean is ${describeEstimate(measure, measure.read(rows[0], plan))}.`);
  }
  return texts.map((text) => ({ topic: capitalised(measure.noun), text }));
}

function describeOnly({ plan, rows: [row] }: Study): string {
  if (row.only) {
    const cells = counted(row.only.final_population, "live cell");
    return `${explainEnding(row.only, plan.condition(0))}. It has ${cells} then.`;
  }
  const mean = row.lifespan_mean === undefined
    ? `unknown, because ${whyUnknown([row])}`
    : describeEstimate(LIFESPAN, LIFESPAN.read(row, plan), " generations");
  const known = (value?: number): string => value === undefined ? "unknown" : withCommas(value);
  return `The mean is ${mean}. The median is ${known(row.lifespan_median)}, ` +
    `and the longest${row.growing > 0 ? " that ended" : ""} is ${known(row.lifespan_max)}.`;
}

function describeCommonest({ objects, plan }: Study): string[] {
  if (!objects?.total) return [];
  const commonest = objects.finds.slice(0, 3).map(({ name, apgcode, count }) =>
    `${name ?? apgcode} (${percent(count / objects.total)})`
  );
  const runs = plan.conditions > 1 ? "All the runs together" : "The runs";
  return [`${runs} leave ${counted(objects.finds.length, "kind")} of object, most often ${inProse(commonest)}.`];
}

function describeGrowing({ rows, runs }: Study): string[] {
  const growing = totalOf(rows, "growing");
  if (growing === 0 || runs === 1) return [];
  const unknown = rows.filter(tooManyGrow).length;
  const effect = unknown > 0
    ? `That is over 1% of the runs in ${counted(unknown, "condition")}, whose means are unknown.`
    : "The means leave them out.";
  return [`${withCommas(growing)} of ${withCommas(runs)} runs were still growing when they were stopped. ${effect}`];
}

function describePrecision(study: Study): string[] {
  const { plan, rows } = study;
  const reached = rows.filter((row) => !whyNotPrecise(plan, row));
  const each = rows.length <= MAX_NAMED
    ? inProse(rows.map((row) => `${withCommas(row.runs)} ${atSetting(row, study)}`.trim()))
    : `${runsInEach(rows)} each`;
  const precision = percent(plan.stopping!.precision);
  return [
    `${reached.length} of ${counted(rows.length, "condition")} reached ${precision}. The runs made were ${each}.`,
  ];
}

/** Names every rule under what becomes of most of its runs. */
function describeFates(study: Study, { axis, levels }: Required<Dimension>): string[] {
  const { plan, rows } = study;
  const lines = linesAlong(plan, axis).map((line) => levels.map(({ offset }) => rows[line + offset]));
  const nameOf = (row: Row): string => {
    const [, ...ties] = fatesOf(row);
    // A rule that fills the board settles too, and only its density shows that.
    const density = isBounded(plan.condition(row.condition)) ? [rounded(row.final_density_mean!)] : [];
    const notes = [...density, ...ties.length > 0 ? [`as many ${inProse(ties)}`] : []];
    return labelAt(axis, row.condition) + (notes.length > 0 ? ` (${notes.join("; ")})` : "");
  };
  if (lines.length > MAX_NAMED) {
    const fatesAt = (at: number): string =>
      inProse(FATES.filter((fate) => lines.some((line) => fatesOf(line[at]).includes(fate))), "or");
    const groups = Map.groupBy(levels, (_, at) => fatesAt(at));
    return [...groups].map(([fates, alike]) => {
      const rules = firstInProse(alike.map(({ label }) => label), MAX_NAMES_SHOWN);
      return `In each of the ${lines.length} settings, runs most often ${fates} under ${rules}.`;
    });
  }
  return lines.flatMap((line) =>
    FATES.flatMap((fate) => {
      const alike = line.filter((row) => fatesOf(row)[0] === fate);
      const withDensity = isBounded(plan.condition(line[0].condition)) ? ", with the final density of each" : "";
      const which = counted(alike.length, "rule") + withDensity;
      const text = `runs most often ${fate} under ${which}: ${firstInProse(alike.map(nameOf), MAX_NAMES_SHOWN)}`;
      return alike.length > 0 ? sentence(atSetting(line[0], study, axis), text) : [];
    })
  );
}

/** How large a board must be for each pattern to live as it does on the plane. */
function describeRoom(study: Study, sizes?: Required<Dimension>, boundaries?: Required<Dimension>): string[] {
  const { plan, rows } = study;
  const plane = boundaries?.levels.find(({ label }) => label === "plane");
  if (!plan.experiment.pattern || !sizes?.isNumeric || !plane) return [];
  const lines = linesAlong(plan, sizes.axis).filter((line) => isBounded(plan.condition(line)));
  return lines.length > MAX_NAMED ? [] : lines.flatMap((line) => {
    const lifespan = rows[line - offsetOn(boundaries!.axis, line) + plane.offset].lifespan_mean;
    const alike = sizes.levels.map(({ offset }) => rows[line + offset]).filter((row) => row.lifespan_mean === lifespan);
    const where = alike.length > 0 ? atValues(sizes.axis, alike, study) : "at none of these sizes";
    const text = lifespan !== undefined &&
      `the run lives ${counted(lifespan, "generation")}, as on the plane, ${where}`;
    return text ? sentence(atSetting(rows[line], study, sizes.axis), text) : [];
  });
}

/** How often the rule of an unchanged population never fires, or fires before the run has settled. */
function describeStopRule(study: Study, { axis, levels }: Required<Dimension>): string[] {
  const [unchanged, repeat] = ["unchanged", "repeat"].map((stop) => levels.find(({ label }) => label === stop)!.offset);
  const lines = linesAlong(study.plan, axis).map((line) => {
    const [row, exact] = [study.rows[line + unchanged], study.rows[line + repeat]];
    return {
      row,
      early: countEarlyStops(study, row, exact) / Math.min(row.runs, exact.runs),
      never: row.cycle / row.runs,
    };
  });
  const shares = (share: "early" | "never"): string => {
    const ranked = lines.toSorted((a, b) => a[share] - b[share]);
    const quote = (line: typeof lines[number]): string =>
      `${percent(line[share])} ${atSetting(line.row, study, axis)}`.trim();
    return lines.length <= MAX_NAMED
      ? inProse(lines.map(quote))
      : `from ${quote(ranked[0])} to ${quote(ranked.at(-1)!)}`;
  };
  return [
    `The share of runs that “unchanged” ends before they have settled is ${shares("early")}.`,
    `The share that it would never end is ${shares("never")}.`,
  ];
}

/** A table of what each condition leaves, with its headings first. Nothing if there is only one. */
export function objectTable(study: Study, most: number): string[][] | undefined {
  const { plan, objects } = study;
  if (!objects?.total || plan.conditions === 1) return undefined;
  const cells = rowsShown(study, most).map(({ condition }) => {
    const { total, kinds, runs, runsWithRare } = objects.inCondition(condition);
    const label = plan.swept.map((axis) => labelAt(axis, condition)).join(", ");
    const perRun = runs > 0 ? rounded(total / runs) : "unknown";
    return [label, perRun, withCommas(kinds), `${withCommas(runsWithRare)} of ${withCommas(runs)}`];
  });
  const keys = plan.swept.map(({ name }) => name).join(", ");
  return [[keys, "objects per run", "kinds", "runs with a rare oscillator or ship"], ...cells];
}
