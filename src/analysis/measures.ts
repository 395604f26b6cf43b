// The figures of `summary.csv` that are shown and charted.
import { MIN_LIFESPANS } from "../config/limits.ts";
import { percent, rounded } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { totalOf } from "../tables/statistics.ts";
import { type Row, totalCutShort } from "./row.ts";
import type { TextColumn } from "./text_table.ts";

/** A figure for one condition. */
export interface Estimate {
  /** Absent if unknown. */
  value?: number;
  error?: number;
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
  /** `labels` are those of the point, in a chart that shows several figures of one condition. */
  read(row: Row, plan: Plan, labels?: { along: string; series: string }): Estimate;
}

/** The parts of a report between its first screen and its tables of reference. */
export type SectionName = "lifespans" | "objects" | "scaling" | "survival" | "census" | "outcomes" | "finals" | "runs";

/** What an experiment asks for. The summary and the first chart give it, and it decides what else is worth showing. */
export interface MainMeasure extends Measure {
  /** Of its table and its chart. */
  title: string;
  /** What conditions are ranked by. */
  heightOf(row: Row): number;
  /** What stands in a cell that has no figure. */
  whyUnknown(row: Row): string;
  /** The columns of a table that has a row for each condition, with this measure's own among them. */
  columns(own: TextColumn, others: OtherColumns): TextColumn[];
  /** What a reader of these rows' figures must know. */
  notes(shown: Row[]): string[];
  /** Whether the lifespans say more than what the cap was. */
  hasTellingLifespans: boolean;
  sections: SectionName[];
  meaningOfCap: string;
  /** How its figures were worked out, for the methods. */
  methods: string[];
}

/** Each is empty unless the conditions are samples, or unless they are single runs. */
export interface OtherColumns {
  sample: Record<"runs" | "outcomes" | "finals", TextColumn[]>;
  single: Record<"outcome" | "generations" | "population", TextColumn[]>;
}

export const LIFESPAN: Measure = {
  noun: "lifespan",
  axisTitle: "Lifespan (generations)",
  rangeName: "95% interval",
  read: ({ lifespan_mean: value, lifespan_se: error, lifespan_low: low, lifespan_high: high }) => ({
    value,
    error,
    range: high === undefined ? undefined : [low!, high],
  }),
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
      // With runs at the cap, an interval would speak only of chance, and hide the larger bias.
      if (row.cutShort > 0) return { value, error, isUnsettled: true };
      return row.runs - row.growing < MIN_LIFESPANS
        ? { value, error }
        : { value, error, range: twoErrorsAround(value, error) };
    },
  };
}

export function highestAmong(rows: Row[], { heightOf }: MainMeasure): Row {
  return rows.reduce((highest, row) => heightOf(row) > heightOf(highest) ? row : highest);
}

export function twoErrorsAround(value: number, error: number): Estimate["range"] {
  return [Math.max(0, value - 2 * error), value + 2 * error];
}

export function describeRange({ range }: Estimate): string | undefined {
  return range?.map((end) => rounded(end, (range[1] - range[0]) / 2)).join(" to ");
}

export function describeEstimate({ rangeName }: Measure, estimate: Estimate): string {
  const { value, error, range, isUnsettled } = estimate;
  if (value === undefined) return "unknown";
  const within = range ? ` (${rangeName} ${describeRange(estimate)})` : "";
  return `${rounded(value, error)}${within}${isUnsettled ? ", with runs that were cut short" : ""}`;
}

/** Why some figure of these rows is unknown. */
export function whyUnknown(rows: Row[]): string {
  const causes = [
    totalCutShort(rows) > 0 && "reached the cap",
    totalOf(rows, "limit") > totalCutShort(rows) && "had not settled",
    totalOf(rows, "growing") > 0 && "were still growing",
  ];
  return `runs ${causes.filter(Boolean).join(" or ")}`;
}

/** What `precision` is held against: the larger of a mean's two errors, as a share of that mean. */
export function testedError({ lifespan_mean: mean, lifespan_se: error, lifespan_high: high }: Row): number | undefined {
  if (mean === undefined || high === undefined) return undefined;
  const cautiousError = (high - mean) / 2;
  return Math.max(mean > 0 ? error! / mean : 0, cautiousError / Math.max(mean, 1));
}

/** Nothing if the condition is as precise as was asked. The summary has eight digits, so a tie counts as precise. */
export function whyNotPrecise(plan: Plan, row: Row): string | undefined {
  if (row.lifespan_mean === undefined) return whyUnknown([row]);
  const error = testedError(row);
  if (error === undefined) return `it has under ${MIN_LIFESPANS} runs`;
  return error > plan.stopping!.precision * (1 + 1e-6) ? `its error is ${percent(error)}` : undefined;
}
