// The figures of `summary.csv` that are shown to people.
import { countRanked } from "../life/outcomes.ts";
import { inProse, percent, rounded } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Statistics } from "../tables/statistics.ts";
import { studentsT } from "./averages.ts";

/** A figure for one condition. */
export interface Reading {
  /** Absent if unknown. */
  value?: number;
  /** Its low end and its high end. */
  range?: number[];
  /** It is known, but biased, as by runs that were stopped at the cap. */
  isUnsettled?: boolean;
}

export interface Measure {
  title: string;
  axisTitle: string;
  /** What the band or the bar around a point is. */
  rangeName: string;
  isShare?: boolean;
  /** Its scale need not start at 0, where that would hide how its curves part. */
  isZoomed?: boolean;
  /** Why a value may be unknown, and why it may be unsettled, where that is not for the usual reasons. */
  causes?: { unknown: string; unsettled: string };
  /** `series` is the label of the chart's line. */
  read(row: Statistics, condition: number, series?: string): Reading;
}

/** `unit` follows the value, as in " generations". */
export function describeReading(measure: Measure, { value, range, isUnsettled }: Reading, unit = ""): string {
  if (value === undefined) return "unknown";
  const halfWidth = range ? (range[1] - range[0]) / 2 : 0;
  const format = (figure: number): string => (measure.isShare ? percent : rounded)(figure, halfWidth);
  const within = range ? ` (${measure.rangeName} ${format(range[0])} to ${format(range[1])})` : "";
  return `${format(value)}${unit}${within}${isUnsettled ? `, ${causesOf(measure).unsettled}` : ""}`;
}

/** Student's t, since experiments on large boards may have only a few seeds. Nothing charted can be negative. */
export function interval95(mean: number | undefined, error: number | undefined, runs: number): number[] | undefined {
  if (mean === undefined || error === undefined) return undefined;
  const margin = studentsT(runs) * error;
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

interface LiveCells {
  noun: string;
  axisTitle: string;
  fromDensity(density: number, condition: number): number;
  fromPopulation(population: number, condition: number): number;
}

/** How the live cells of a run are shown. The plane has no area, so with it they are populations. */
export function liveCellsIn(plan: Plan): LiveCells {
  const areaOf = (condition: number): number => plan.condition(condition).width * plan.condition(condition).height;
  return {
    noun: plan.hasPlane ? "population" : "density",
    axisTitle: plan.hasPlane ? "Live cells" : "Density (live cells per cell)",
    fromDensity: (density, condition) => plan.hasPlane ? density * areaOf(condition) : density,
    fromPopulation: (population, condition) => plan.hasPlane ? population : population / areaOf(condition),
  };
}

/** The mean final density, or population. */
export function whatIsLeft(plan: Plan): Measure {
  const { noun, axisTitle, fromDensity } = liveCellsIn(plan);
  return {
    title: plan.seeds > 1 ? `Mean final ${noun}` : `Final ${noun}`,
    axisTitle,
    rangeName: "95% interval",
    read(row, condition) {
      const { final_density_mean: mean, final_density_sd: sd, limit } = row;
      const scale = fromDensity(1, condition);
      const value = mean && mean * scale;
      const runs = countRanked(row);
      // An interval would speak only of chance, and hide the larger bias.
      if (limit > 0) return { value, isUnsettled: true };
      return { value, range: interval95(value, sd && sd * scale / Math.sqrt(runs), runs) };
    },
  };
}

export function causesOf({ causes }: Measure, summary: Statistics[] = []): { unknown: string; unsettled: string } {
  const ofCap = summary.some(({ limit }) => limit > 0) ? ["runs reached the cap"] : [];
  const ofGrowth = summary.some((row) => countRanked(row) === 0) ? ["every run kept growing"] : [];
  return causes ?? { unknown: inProse([...ofCap, ...ofGrowth], "or"), unsettled: "with runs stopped at the cap" };
}
