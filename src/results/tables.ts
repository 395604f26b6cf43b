// The columns of each table, and the rows of `runs.csv`.
import { type Condition, peakGeneration, type RunResult } from "../life/run.ts";
import { csvText, figure, plainNumber } from "./csv.ts";

/** With its header, a table of more rows does not open whole in Excel or LibreOffice. */
export const SPREADSHEET_ROWS = 1_048_576;

// deno-fmt-ignore
const CONDITION_COLUMNS = [
  "rule", "boundary", "width", "height", "start", "density", "stop", "window", "max_generations",
] as const;

/** The columns of `runs.csv` that follow the condition. */
// deno-fmt-ignore
const RESULT_COLUMNS = [
  "seed", "outcome", "lifespan", "generations", "period",
  "initial_population", "peak_population", "peak_generation", "final_population", "final_density",
] as const;

/** The columns of `summary.csv` that follow the condition. */
// deno-fmt-ignore
export const STATISTIC_COLUMNS = [
  "runs", "extinct", "unchanged", "cycle", "limit", "lifespan_mean", "lifespan_sd", "lifespan_se",
  "lifespan_min", "lifespan_q1", "lifespan_median", "lifespan_q3", "lifespan_max",
  "longest_run_id", "final_density_mean", "final_density_sd",
] as const;

export type Statistics = Record<typeof STATISTIC_COLUMNS[number], number | undefined>;

const header = (...columns: string[]): string => `${columns.join(",")}\n`;

export const RUNS_HEADER = header("run_id", ...CONDITION_COLUMNS, ...RESULT_COLUMNS);
export const CENSUS_HEADER = header("run_id", "generation", "population");
export const SUMMARY_HEADER = header(...CONDITION_COLUMNS, ...STATISTIC_COLUMNS);
export const MEAN_CENSUS_HEADER = header(...CONDITION_COLUMNS, "generation", "mean_population", "surviving");

export function conditionFields(condition: Condition): string {
  const { rule, boundary, width, height, pattern, density, stop, window, maxGenerations } = condition;
  const start = pattern ? [csvText(pattern.name), figure(density)] : ["soup", plainNumber(density)];
  return [rule, boundary, width, height, ...start, stop, window, maxGenerations].join(",");
}

/** A function that writes the rows of one condition's runs. */
export function runRowsOf(condition: Condition): (runId: number, seed: number, result: RunResult) => string {
  const fields = conditionFields(condition);
  const area = condition.width * condition.height;
  return (runId, seed, { outcome, lifespan = "", generations, period = "", populations }) => {
    const peak = peakGeneration(populations);
    const final = populations[generations];
    return `${runId},${fields},${condition.pattern ? "" : seed},${outcome},${lifespan},${generations},${period},` +
      `${populations[0]},${populations[peak]},${peak},${final},${figure(final / area)}\n`;
  };
}

/** Reads from the right, where no field is ever quoted. */
export function parseResult(row: string): Record<typeof RESULT_COLUMNS[number], string> {
  const fields = row.split(",").slice(-RESULT_COLUMNS.length);
  const result = {} as ReturnType<typeof parseResult>;
  RESULT_COLUMNS.forEach((column, index) => result[column] = fields[index]);
  return result;
}

/** How many rows a census has: the multiples of `every` up to `last`, and `last`. */
export function countCensusRows(last: number, every: number): number {
  return Math.ceil(last / every) + 1;
}
