// The figures of `summary.csv` that are compared and charted.
import { MIN_LIFESPANS } from "../config/limits.ts";
import { isRandom } from "../life/run.ts";
import { percent, rounded } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { totalOf } from "../tables/statistics.ts";
import type { Row } from "./row.ts";

/** A figure for one condition. */
export interface Estimate {
  /** Absent if unknown. */
  value?: number;
  error?: number;
  /** The error that allows for a rare run. It is absent where there are too few runs to claim anything. */
  cautiousError?: number;
  /** Its low end and its high end. */
  range?: [low: number, high: number];
  /** It is known, but biased, as by runs that were stopped at the cap. */
  isUnsettled?: boolean;
}

export interface Measure {
  noun: string;
  axisTitle: string;
  /** What the band or the bar around a point is. */
  rangeName: string;
  isShare?: boolean;
  /** `series` is the label of a chart's line. */
  read(row: Row, plan: Plan, series?: string): Estimate;
}

/** Patterns, and soups of density 0 or 1, are the same for every seed. */
function isExact(row: Row, plan: Plan): boolean {
  return !isRandom(plan.condition(row.condition));
}

export const LIFESPAN: Measure = {
  noun: "lifespan",
  axisTitle: "Lifespan (generations)",
  rangeName: "95% interval",
  read(row, plan) {
    const { lifespan_mean: value, lifespan_se: error, lifespan_low: low, lifespan_high: high } = row;
    if (value !== undefined && isExact(row, plan)) return { value, error: 0, cautiousError: 0 };
    return high === undefined
      ? { value, error }
      : { value, error, cautiousError: (high - value!) / 2, range: [low!, high] };
  },
};

export const MEDIAN: Measure = {
  noun: "median lifespan",
  axisTitle: LIFESPAN.axisTitle,
  rangeName: "quartiles",
  read: ({ lifespan_median: value, lifespan_q1: low, lifespan_q3: high }) => ({
    value,
    range: high === undefined ? undefined : [low!, high],
  }),
};

/** The live cells at the end. The plane has no area, so with it they are a population. */
export function finalMeasure({ hasPlane }: Plan): Measure {
  return {
    noun: hasPlane ? "final population" : "final density",
    axisTitle: hasPlane ? "Live cells" : "Density (live cells per cell)",
    rangeName: "95% interval",
    read(row, plan) {
      if (row.final_density_mean === undefined) return {};
      const { width, height } = plan.condition(row.condition);
      const scale = hasPlane ? width * height : 1;
      const [value, error] = [scale * row.final_density_mean, scale * (row.final_density_se ?? 0)];
      if (isExact(row, plan)) return { value, error: 0, cautiousError: 0, isUnsettled: row.limit > 0 };
      if (row.runs - row.growing < MIN_LIFESPANS) return { value, error, isUnsettled: row.limit > 0 };
      // With runs at the cap, an interval would speak only of chance, and hide the larger bias.
      const estimate = { value, error, cautiousError: error };
      return row.limit > 0 ? { ...estimate, isUnsettled: true } : { ...estimate, range: twoErrorsAround(value, error) };
    },
  };
}

function twoErrorsAround(value: number, error: number): Estimate["range"] {
  return [Math.max(0, value - 2 * error), value + 2 * error];
}

export function describeRange({ range }: Estimate, format = rounded): string | undefined {
  return range?.map((end) => format(end, (range[1] - range[0]) / 2)).join(" to ");
}

export function describeEstimate({ isShare, rangeName }: Measure, estimate: Estimate, unit = ""): string {
  const { value, error, range, isUnsettled } = estimate;
  if (value === undefined) return "unknown";
  const format = isShare ? percent : rounded;
  const within = range ? ` (${rangeName} ${describeRange(estimate, format)})` : "";
  return `${format(value, error)}${unit}${within}${isUnsettled ? ", with runs that were cut short" : ""}`;
}

/** Why some figure of these rows is unknown. */
export function whyUnknown(rows: Row[]): string {
  const causes = [
    totalOf(rows, "limit") > 0 && "reached the cap",
    totalOf(rows, "growing") > 0 && "were still growing",
  ];
  return `runs ${causes.filter(Boolean).join(" or ")}`;
}

/** Nothing if the condition is as precise as was asked. The summary has eight digits, so a tie counts as precise. */
export function whyNotPrecise(plan: Plan, row: Row): string | undefined {
  const { value, error, cautiousError } = LIFESPAN.read(row, plan);
  if (value === undefined) return whyUnknown([row]);
  if (row.runs - row.growing < MIN_LIFESPANS) return `it has under ${MIN_LIFESPANS} runs`;
  const worst = Math.max(error! / value || 0, cautiousError! / Math.max(value, 1));
  return worst > plan.stopping!.precision * (1 + 1e-6) ? `its error is ${percent(worst)}` : undefined;
}
