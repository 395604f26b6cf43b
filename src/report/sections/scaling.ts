import { otherAxes } from "../../analysis/grid.ts";
import { type Estimate, LIFESPAN } from "../../analysis/measures.ts";
import type { Row } from "../../analysis/row.ts";
import { withError } from "../../messages/wording.ts";
import { describeCondition } from "../../plan/describe.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import { trendCharts } from "../charts/trend.ts";
import type { Section, Subject } from "../subject.ts";
import { isLogLog, MIN_SIZES_TO_SCALE } from "../sweep_charts.ts";
import { tableOf } from "../tables.ts";
import { viewOf } from "../view.ts";

/** The slope of log lifespan against log side between two sizes, whose runs are taken as independent. */
export function effectiveExponent(smaller: Row, larger: Row, sideRatio: number): Estimate {
  if (!smaller.lifespan_mean || !larger.lifespan_mean) return {};
  const relativeErrors = [smaller, larger].map((row) => (row.lifespan_se ?? 0) / row.lifespan_mean!);
  const value = Math.log(larger.lifespan_mean / smaller.lifespan_mean) / Math.log(sideRatio);
  return { value, error: Math.hypot(...relativeErrors) / Math.log(sideRatio) };
}

/** How lifespan grows with the board. No single exponent is fitted, because the slope changes with the size. */
export function scalingSection(subject: Subject): Section | undefined {
  const { plan, rows, dimensions } = subject;
  const sizes = dimensions.find(({ axis }) => axis.name === "size");
  const levels = sizes?.levels.filter(({ value }) => value !== undefined).sort((a, b) => a.value! - b.value!) ?? [];
  if (levels.length < MIN_SIZES_TO_SCALE || !subject.isSample) return undefined;
  const series = dimensions.find((each) => each !== sizes);
  const squares = { ...sizes!, isNumeric: true, levels };
  const view = viewOf(subject, squares, series, { along: 25, series: MAX_SERIES, panels: 4 });
  const pairs = view.along.levels.slice(1).map((larger, at) => [view.along.levels[at], larger]);
  const lines = view.panels.flatMap((panel) => view.series.levels.map(({ offset }) => panel.offset + offset));
  const exponents = lines.map((line) => [
    describeCondition(otherAxes(plan, sizes!.axis), line) || "Exponent",
    ...pairs.map(([a, b]) => {
      const { value, error } = effectiveExponent(rows[line + a.offset], rows[line + b.offset], b.value! / a.value!);
      return value === undefined ? undefined : withError(value, error);
    }),
  ]);
  return {
    heading: "Scaling with size",
    sentences: [
      "If lifespan grew as a power of the side of a square, it would be a straight line on log-log axes.",
      "The table gives the effective exponent: the slope between neighbouring sizes, with its standard error if it has one.",
      "Neighbouring exponents share a point, so their errors are not independent. A mean that is 0 or unknown gives no exponent.",
    ],
    // The report may have opened with this very chart.
    charts: isLogLog(LIFESPAN, dimensions[0])
      ? []
      : trendCharts(subject, view, LIFESPAN, "Lifespan against size", { x: true, y: true }),
    rest: tableOf([["Side", ...pairs.map(([a, b]) => `${a.value} to ${b.value}`)], ...exponents]),
  };
}
