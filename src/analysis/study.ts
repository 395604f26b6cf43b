// A complete experiment as the findings, the terminal and the report see it: one row for each condition.
import { fromTo, toErrorPlace, withCommas, withError } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Results } from "../store/results.ts";
import type { StoredRun } from "../store/stored_rows.ts";
import { RUNS } from "../tables/runs.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";
import { type Dimension, dimensionsOf, spread } from "./grid.ts";
import { describeRange, finalMeasure, LIFESPAN, whyNotPrecise } from "./measures.ts";
import { ObjectSurvey } from "./objects.ts";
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
  /** The swept keys, best for a chart first. */
  dimensions: Required<Dimension>[];
  /** The objects, if the experiment counts them. */
  objects?: ObjectSurvey;
}

export function readStudy(results: Results): Study {
  const { plan } = results;
  const rows: Row[] = results.summary;
  const runs = totalOf(rows, "runs");
  const isSample = runs > rows.length;
  for (const run of isSample ? [] : results.rows<StoredRun>(RUNS)) rows[run.condition].only = run;
  const objects = plan.experiment.objects ? new ObjectSurvey(results) : undefined;
  return { results, plan, rows, runs, isSample, dimensions: dimensionsOf(plan), objects };
}

/** How many runs the conditions have, such as "100 to 1,600". */
export function runsInEach(rows: Row[]): string {
  return fromTo(rows.map(({ runs }) => runs), withCommas);
}

/** The rows that a table has room for. */
export function rowsShown({ rows, dimensions }: Study, most: number): Row[] {
  const hasNames = dimensions.some(({ axis }) => axis.name === "rule" || axis.name === "pattern");
  return spread(rows.length, hasNames ? MAX_NAMES_SHOWN : most).map((at) => rows[at]);
}

/** Without reading more of `runs.csv` than it must. */
export function firstGrowingRuns({ results, rows }: Study, most: number): StoredRun[] {
  const growingIn = ({ condition, growing }: Row): Iterable<StoredRun> =>
    growing > 0
      ? results.runsOf(condition, /growing/).filter(({ outcome }) => outcome === "growing").take(growing)
      : [];
  return rows.values().flatMap(growingIn).take(most).toArray();
}

/** The heading of a table's column, and its cell in each row. Unknown is absent. */
export type TableColumn = [heading: string, cell: (row: Row) => string | number | undefined];

/** The columns that say how long runs lived. With `isWide`, there is room for the deviation and the quartiles. */
export function lifespanColumns({ plan, isSample }: Study, isWide: boolean): TableColumn[] {
  if (!isSample) return [["lifespan", ({ only }) => only!.lifespan], ["generations", ({ only }) => only!.generations]];
  const figure = (name: keyof Statistics) => (row: Row): string | undefined =>
    row[name] === undefined ? undefined : toErrorPlace(row[name], row.lifespan_se);
  const columns: (TableColumn | false | undefined)[] = [
    ["mean lifespan", figure("lifespan_mean")],
    ["s.e.", figure("lifespan_se")],
    ["95% interval", (row) => describeRange(LIFESPAN.read(row, plan))],
    plan.stopping && ["precise", (row) => whyNotPrecise(plan, row) ? "no" : "yes"],
    isWide && ["s.d.", figure("lifespan_sd")],
    isWide && ["min", (row) => row.lifespan_min],
    isWide && ["Q1", (row) => row.lifespan_q1],
    ["median", (row) => row.lifespan_median],
    isWide && ["Q3", (row) => row.lifespan_q3],
    // A run that was still growing has lived longer.
    ["max", ({ lifespan_max: max, growing }) => max !== undefined && growing > 0 ? `${max}+` : max],
  ];
  return columns.filter((column) => !!column);
}

export function finalColumn({ plan, isSample }: Study): TableColumn {
  if (!isSample) return ["final population", ({ only }) => only!.final_population];
  const measure = finalMeasure(plan);
  return [measure.noun, (row) => {
    const { value, error } = measure.read(row, plan);
    return value === undefined ? undefined : withError(value, error);
  }];
}
