// The figures of `summary.csv` that are charted.
// @ts-types="./jstat.d.ts"
import jStat from "jstat";
import { countRanked } from "../life/outcomes.ts";
import type { Statistics } from "../results/tally/statistics.ts";
import { percent, rounded } from "./numbers.ts";

export type Range = [low: number, high: number];

/** A figure for one condition. */
export interface Reading {
  /** Absent if unknown. */
  value?: number;
  range?: Range;
  /** It is known, but comes partly from runs that were stopped at the cap. */
  isUnsettled?: boolean;
}

export interface Measure {
  title: string;
  axisTitle: string;
  /** What the band or the bar around a point is. */
  rangeName: string;
  isShare?: boolean;
  read(row: Statistics, condition: number): Reading;
}

/** `unit` follows the value, as in " generations". */
export function describeReading(measure: Measure, { value, range, isUnsettled }: Reading, unit = ""): string {
  if (value === undefined) return "unknown";
  const halfWidth = range ? (range[1] - range[0]) / 2 : 0;
  const format = (figure: number): string => (measure.isShare ? percent : rounded)(figure, halfWidth);
  const within = range ? ` (${measure.rangeName} ${format(range[0])} to ${format(range[1])})` : "";
  return `${format(value)}${unit}${within}${isUnsettled ? ", with runs stopped at the cap" : ""}`;
}

/** How many standard errors a mean of so many runs passes by chance, either way, with probability `chance`. */
export function studentsT(runs: number, chance = 0.05): number {
  return jStat.studentt.inv(1 - chance / 2, runs - 1);
}

const multipliers = new Map<number, number>();

/** Student's t, since experiments on large boards may have only a few seeds. Nothing charted can be negative. */
export function interval95(mean: number | undefined, error: number | undefined, runs: number): Range | undefined {
  if (mean === undefined || error === undefined) return undefined;
  const margin = multipliers.getOrInsertComputed(runs, studentsT) * error;
  return [Math.max(0, mean - margin), mean + margin];
}

export const MEAN_LIFESPAN: Measure = {
  title: "Mean lifespan",
  axisTitle: "Lifespan (generations)",
  rangeName: "95% interval",
  read: (row) => ({
    value: row.lifespan_mean,
    range: interval95(row.lifespan_mean, row.lifespan_se, countRanked(row)),
  }),
};

export const MEDIAN_LIFESPAN: Measure = {
  title: "Median lifespan",
  axisTitle: "Lifespan (generations)",
  rangeName: "quartiles",
  read: ({ lifespan_median: value, lifespan_q1: low, lifespan_q3: high }) => ({
    value,
    range: low === undefined || high === undefined ? undefined : [low, high],
  }),
};

export const FINAL_DENSITY: Measure = {
  title: "Mean final density",
  axisTitle: "Density (live cells per cell)",
  rangeName: "95% interval",
  read(row) {
    const { final_density_mean: value, final_density_sd: sd, limit } = row;
    const runs = countRanked(row);
    // An interval would speak only of chance, and hide the larger bias.
    if (limit > 0) return { value, isUnsettled: true };
    return { value, range: interval95(value, sd && sd / Math.sqrt(runs), runs) };
  },
};
