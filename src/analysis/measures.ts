// The figures of `summary.csv` that are shown and charted.
import { type Experiment, hasAsynchrony } from "../config/keys.ts";
import { rounded, withCommas, withError } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Row } from "./row.ts";
import type { TextColumn } from "./text_table.ts";

/** A figure for one condition. */
export interface Estimate {
  /** Absent if unknown. */
  value?: number;
  error?: number;
  /** Its low end and its high end. */
  range?: [low: number, high: number];
  /** How many of its runs were stopped at the cap. They count as they stood then, so it may be far off. */
  atCap?: number;
}

export interface Measure {
  noun: string;
  axisTitle: string;
  /** What the band or the bar around a point is. */
  rangeName: string;
  /** It follows "because". */
  whyUnknown: string;
  /** A known figure in a few words. */
  describe(estimate: Estimate): string;
  /** `labels` are those of the point, in a chart that shows several figures of one condition. */
  read(row: Row, plan: Plan, labels?: { along: string; series: string }): Estimate;
}

/** The parts of a report between its first screen and its tables of reference. */
export type SectionName =
  | "lifespans"
  | "objects"
  | "scaling"
  | "overTime"
  | "outcomes"
  | "finals"
  | "runs"
  | "example"
  | "catalogue";

/** What an experiment asks for. The summary and the first chart give it, and it decides what else is worth showing. */
export interface MainMeasure extends Measure {
  /** Of its table and its chart. */
  title: string;
  /** What follows the title, where the figures have ranges. */
  rangeInTitle: string;
  /** What conditions are ranked by. */
  heightOf(row: Row): number;
  /** What stands in a condition's cell. */
  cellOf(row: Row): string;
  /** The columns of a table that has a row for each condition, with this measure's own among them. */
  columns(own: TextColumn, others: OtherColumns): TextColumn[];
  /** What a reader of these rows' figures must know. */
  notes(shown: Row[]): string[];
  /** Whether the lifespans say more than what the cap was. */
  showsLifespans: boolean;
  /** Whether runs can end or settle at all. With noise they cannot, and nothing is said of that. */
  hasOutcomes: boolean;
  sections: SectionName[];
  meaningOfCap: string;
  meaningOfGrowing: string;
  nameOfLimit: string;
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
  whyUnknown: "over 1% of their runs were growing",
  describe: (estimate) =>
    estimate.atCap
      ? `${rounded(estimate.value!)}, counting ${withCommas(estimate.atCap)} at the cap`
      : withRange(estimate),
  read({ lifespan_mean: value, lifespan_se: error, lifespan_low: low, lifespan_high: high, meanWithCap, limit }) {
    if (meanWithCap !== undefined) return { value: meanWithCap, atCap: limit };
    return { value, error, range: high === undefined ? undefined : [low!, high] };
  },
};

export const MEDIAN: Measure = {
  noun: "median lifespan",
  axisTitle: LIFESPAN.axisTitle,
  rangeName: "quartiles",
  whyUnknown: "half of their runs had not ended",
  describe: withRange,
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
    // Where nearly every run dies out, an interval from this error would hold the truth less than half the time.
    rangeName: "standard error",
    whyUnknown: "runs were stopped for growing",
    describe: ({ value, error, atCap }) =>
      withError(value!, error) + (atCap ? `, counting ${withCommas(atCap)} at the cap` : ""),
    read(row, plan) {
      if (row.final_density_mean === undefined) return {};
      const { width, height } = plan.condition(row.condition);
      const scale = hasPlane ? width * height : 1;
      const [value, error] = [scale * row.final_density_mean, scale * (row.final_density_se ?? 0)];
      // With runs at the cap, a bar would speak only of chance, and hide the larger bias.
      if (row.cutShort > 0) return { value, error, atCap: row.cutShort };
      return { value, error, range: row.final_density_se === undefined ? undefined : around(value, error) };
    },
  };
}

/** At synchrony 1 a run can end in any cycle. Below 1 it ends only when it is frozen, which takes far longer. */
export function hasTwoKindsOfLifespan(experiment: Experiment): boolean {
  return hasAsynchrony(experiment) && experiment.synchrony.includes(1);
}

export function highestAmong(rows: Row[], { heightOf }: MainMeasure): Row {
  return rows.reduce((highest, row) => heightOf(row) > heightOf(highest) ? row : highest);
}

export function around(value: number, reach: number): Estimate["range"] {
  return [Math.max(0, value - reach), value + reach];
}

export function withRange(estimate: Estimate): string {
  return rounded(estimate.value!, estimate.error) + (estimate.range ? ` (${describeRange(estimate)})` : "");
}

export function describeRange({ range }: Estimate): string | undefined {
  return range?.map((end) => rounded(end, (range[1] - range[0]) / 2)).join(" to ");
}

export function describeEstimate(measure: Measure, estimate: Estimate): string {
  return estimate.value === undefined ? "unknown" : measure.describe(estimate);
}
