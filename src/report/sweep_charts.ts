// Chooses the charts of one figure of summary.csv against what was swept.
import type { Dimension } from "../analysis/grid.ts";
import { LIFESPAN, type Measure } from "../analysis/measures.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { MAX_SERIES } from "./charts/encodings.ts";
import type { Chart } from "./charts/figure.ts";
import { heatMaps } from "./charts/heat_map.ts";
import { trendCharts } from "./charts/trend.ts";
import type { Subject } from "./subject.ts";
import { viewOf } from "./view.ts";

export const MIN_SIZES_TO_SCALE = 3;
export const LINES = { along: 100, series: MAX_SERIES, panels: 4 };

/** The dimension of names that are too many for a chart's series, if there is one. Charts list those in rows. */
export function crowdOf({ dimensions }: Subject): Dimension | undefined {
  return dimensions.find(({ isNumeric, levels }) => !isNumeric && levels.length > MAX_SERIES);
}

/** Lifespan grows about as a power of the side. With only one logarithmic axis, it would seem to bend upward. */
export function isLogLog({ axisTitle }: Measure, { axis, isNumeric, levels }: Dimension): boolean {
  return axisTitle === LIFESPAN.axisTitle && axis?.name === "size" && isNumeric && levels.length >= MIN_SIZES_TO_SCALE;
}

/** The charts of a measure: lines, and where there are too many series for those, heat maps first. */
export function chartsOf(
  subject: Subject,
  measure: Measure,
  title: string,
  along = subject.dimensions.at(0),
): [first: Chart[], more: Chart[]] {
  if (!along) return [[], []];
  const others = subject.dimensions.filter((each) => each !== along);
  const series = others.find((each) => each === crowdOf(subject)) ?? others.at(0);
  // Patterns differ widely, so they get a log scale.
  const isLog = isLogLog(measure, along) ? { x: true, y: true } : { y: series?.axis.name === "pattern" };
  const lines = trendCharts(subject, viewOf(subject, along, series, LINES), measure, title, isLog);
  if (!series || series.levels.length <= MAX_SERIES) return [lines, []];
  const most = { along: 40, series: series.isNumeric ? 25 : MAX_NAMES_SHOWN, panels: LINES.panels };
  // A few lines cannot stand for a crowd of names.
  return [heatMaps(subject, viewOf(subject, along, series, most), measure, title), series.isNumeric ? lines : []];
}
