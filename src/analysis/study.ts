// A complete experiment as the terminal and the report see it: one row for each condition.
import { MIN_LIFESPANS } from "../config/limits.ts";
import { isRandom } from "../life/run.ts";
import { fromTo, percent, withCommas } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { cautiousError, tooManyGrow } from "../plan/precision.ts";
import type { Results } from "../store/reading/results.ts";
import type { StoredRow, StoredRun } from "../store/reading/stored_rows.ts";
import { momentsOf, type Statistics, totalOf } from "../tables/statistics.ts";
import { fixedLengthMeasure } from "./fixed_length_measure.ts";
import { type Dimension, dimensionsOf } from "./grid.ts";
import { lifespanMeasure } from "./lifespan_measure.ts";
import type { MainMeasure } from "./measures.ts";
import { type ObjectSurvey, surveyObjects } from "./objects.ts";
import type { Row } from "./row.ts";

/** Rules and patterns have no order to thin them by, so up to this many are all shown. */
export const MAX_NAMES_SHOWN = 300;

export interface Study {
  results: Results;
  plan: Plan;
  rows: Row[];
  runs: number;
  /** Whether conditions have several runs, and so means and errors. */
  isSample: boolean;
  measure: MainMeasure;
  /** The swept keys, best for a chart first. */
  dimensions: Required<Dimension>[];
  /** The objects, if the experiment counts them. */
  objects?: ObjectSurvey;
}

export function readStudy(results: Results): Study {
  const { plan } = results;
  const rows: Row[] = results.summary.map((row) => ({
    ...row,
    cutShort: plan.cutShort(row.condition, row),
    meanWithCap: meanWithCap(results, row),
    firstGrowth: firstGrowth(results, row),
    periodFromStart: periodFromStart(results, row),
    ...plan.stopping && precisionOf(results, row),
  }));
  const runs = totalOf(rows, "runs");
  const isSample = runs > rows.length;
  for (const run of isSample ? [] : results.rows<StoredRun>(results.runTable)) rows[run.condition].only = run;
  const objects = plan.experiment.objects ? surveyObjects(results) : undefined;
  const hasFixedLength = plan.experiment.stop.every((stop) => stop === "never");
  const measure = (hasFixedLength ? fixedLengthMeasure : lifespanMeasure)(plan, rows, isSample);
  return { results, plan, rows, runs, isSample, measure, dimensions: dimensionsOf(plan), objects };
}

function meanWithCap(results: Results, row: Statistics & StoredRow): number | undefined {
  if (row.limit === 0 || tooManyGrow(row)) return undefined;
  const known = Number(momentsOf(results.tally(row.condition)).sum);
  return (known + row.limit * results.plan.experiment.maxGenerations) / (row.runs - row.growing);
}

function precisionOf(results: Results, row: Statistics & StoredRow): Pick<Row, "testedError" | "whyNotPrecise"> {
  const { lifespan_mean: mean, lifespan_se: error = 0 } = row;
  if (mean === undefined) return { whyNotPrecise: row.limit > 0 ? "it has runs at the cap" : "it has growing runs" };
  if (row.runs - row.growing < MIN_LIFESPANS) return { whyNotPrecise: `it has under ${MIN_LIFESPANS} runs` };
  const moments = momentsOf(results.tally(row.condition));
  const condition = results.plan.condition(row.condition);
  const testedError = Math.max(mean > 0 ? error / mean : 0, cautiousError(moments, condition) / Math.max(mean, 1));
  const isPrecise = results.plan.stopping!.isPrecise(moments, condition);
  return { testedError, whyNotPrecise: isPrecise ? undefined : `its error is ${percent(testedError)}` };
}

function periodFromStart(
  results: Results,
  { condition, cycle, lifespan_max }: Statistics & StoredRow,
): number | undefined {
  const { plan } = results;
  if (!plan.experiment.pattern || cycle === 0 || lifespan_max !== 0 || isRandom(plan.condition(condition))) {
    return undefined;
  }
  return results.runsOf(condition).next().value.period;
}

function firstGrowth(results: Results, { condition, growing }: Statistics & StoredRow): number | undefined {
  if (growing === 0 || results.plan.condition(condition).stop !== "never") return undefined;
  return results.runsWith(condition, "outcome", ["growing"])
    .reduce((earliest, { generations }) => Math.min(earliest, generations), Infinity);
}

/** How many runs the conditions have, such as "100 to 1,600". */
export function runsInEach(rows: Row[]): string {
  return fromTo(rows.map(({ runs }) => runs), withCommas);
}
