// A measure against what was swept: lines with bands along a scale of numbers, or dots with bars beside names.
import type { Dimension } from "../../analysis/grid.ts";
import { describeEstimate, hasTwoKindsOfLifespan, LIFESPAN, type Measure } from "../../analysis/measures.ts";
import type { Study } from "../../analysis/study.ts";
import type { View } from "../view.ts";
import {
  amount,
  bands,
  COLOURS,
  HOVER,
  inLines,
  labelsOf,
  rowHeight,
  seriesChannels,
  type Spec,
  widthForUprightNames,
} from "./encodings.ts";
import type { Chart } from "./figure.ts";
import { numberLine } from "./number_line.ts";

/** The width of a chart that lists names in rows. */
const ROWS_WIDTH = 280;
const JOINED = [{ filter: "!datum.isApart" }];

interface Point {
  series: string;
  at: string | number;
  value: number | null;
  low: number | null;
  high: number | null;
  isUnsettled: boolean;
  /** Whether it measures something else than its neighbours, so that no line may join them. */
  isApart: boolean;
  /** Which series it is of, from 0. The marks of unknown points are stacked by this. */
  lane: number;
  about: string;
}

interface LogScales {
  x?: boolean;
  y?: boolean;
}

/** One chart for each panel, all on the same scales. */
export function trendCharts(study: Study, view: View, measure: Measure, title: string, isLog: LogScales = {}): Chart[] {
  const panels = view.panels.map(({ offset, caption }) => ({
    caption,
    points: pointsIn(study, view, offset, measure),
  }));
  const all = panels.flatMap(({ points }) => points);
  // A log scale has no place for 0.
  const drawing = trendDrawing(view, all, measure, { ...isLog, y: isLog.y && !all.some(({ value }) => value === 0) });
  const place = isUpright(view.along) ? "at the top" : "at the right";
  return panels.map(({ caption, points }) => {
    const unknown = points.filter(({ value }) => value === null).length;
    const notes = [
      unknown > 0 &&
      `${unknown} of ${points.length} points are unknown, because ${measure.whyUnknown}. Arrows ${place} mark them.`,
      points.some(({ isUnsettled }) => isUnsettled) &&
      "Hollow points include runs that reached the cap, and may be far off.",
      points.some(({ isApart }) => isApart) &&
      "Synchrony 1 is not joined to the line. There a board with blinkers counts as settled, and below 1 it must freeze.",
      view.along.isNumeric && hasHiddenSeries(points) && "Where a series seems missing, it lies under another.",
      view.leftOut,
    ];
    const hasRange = all.some(({ low }) => low !== null);
    const whole = hasRange ? `${title}, with ${measure.rangeName}` : title;
    return { title: whole, caption, notes, values: points, ...drawing };
  });
}

/** Whether most of some series is too close to a later one, which is drawn over it, to be seen. */
function hasHiddenSeries(points: Point[]): boolean {
  const known = points.filter(({ value }) => value !== null);
  const markHeight = Math.max(...known.map(({ value }) => value!)) / 100;
  const lines = [...Map.groupBy(known, ({ series }) => series).values()];
  return lines.some((line, index) => {
    const drawnLater = lines.slice(index + 1).flat();
    const isCovered = (point: Point): boolean =>
      drawnLater.some(({ at, value }) => at === point.at && Math.abs(value! - point.value!) <= markHeight);
    return line.filter(isCovered).length > line.length / 2;
  });
}

function pointsIn({ rows, plan }: Study, { along, series }: View, panel: number, measure: Measure): Point[] {
  const isOfLifespans = measure.axisTitle === LIFESPAN.axisTitle;
  const setsOneApart = isOfLifespans && along.axis?.name === "synchrony" && hasTwoKindsOfLifespan(plan.experiment);
  return series.levels.flatMap((line, lane) =>
    along.levels.map((level) => {
      const estimate = measure.read(rows[panel + line.offset + level.offset], plan, {
        along: level.label,
        series: line.label,
      });
      const { value = null, range: [low, high] = [null, null], atCap } = estimate;
      const about = `${[line.label, level.label].filter(Boolean).join(", ") || "All runs"}: ${
        describeEstimate(measure, estimate)
      }`;
      return {
        series: inLines(line.label),
        at: along.isNumeric ? level.value! : inLines(level.label),
        value,
        low,
        high,
        isUnsettled: Boolean(atCap),
        isApart: setsOneApart && level.value === 1,
        lane,
        about,
      };
    })
  );
}

/** The measure's name and ends are signals, so that the charts of several measures are set up once. */
function trendDrawing(
  view: View,
  all: Point[],
  { axisTitle }: Measure,
  isLog: LogScales,
): Pick<Chart, "spec" | "signals"> {
  const figures = all.flatMap(({ value, low, high }) => [value, low, high]).filter((value) => value !== null);
  const { title, scale, ...rest } = amount("value", axisTitle, figures, isLog.y);
  const measured = { ...rest, title: { signal: "measure" }, scale: { ...scale, domain: { signal: "ends" } } };
  return { spec: trendSpec(view, all, measured, isLog), signals: { measure: title, ends: scale.domain } };
}

function trendSpec({ along, series }: View, all: Point[], measured: Spec, isLog: LogScales): Spec {
  const scaled = (field: string): Spec => ({ ...measured, field });
  const { color, shape } = seriesChannels(series);
  const [across, up] = isUpright(along) ? ["x", "y"] : ["y", "x"];
  // A band needs neighbours on both sides, so where points are few or some have no range, they get bars.
  const hasBand = along.isNumeric && along.levels.length > 12 &&
    all.every(({ low, isApart }) => low !== null && !isApart);
  const range = {
    mark: { ...hasBand ? { type: "area", opacity: 0.18 } : { type: "rule", strokeWidth: 1.5 }, aria: false },
    encoding: { [up]: scaled("low"), [`${up}2`]: { field: "high" } },
  };
  const line = {
    transform: JOINED,
    mark: { type: "line", strokeWidth: 1.3, aria: false },
    encoding: { y: scaled("value") },
  };
  const size = along.isNumeric && along.levels.length > 30 ? 10 : 45;
  const fillOpacity = { condition: { test: "datum.isUnsettled", value: 0 }, value: 1 };
  const dots = {
    mark: { type: "point", filled: true, opacity: 1, size, strokeWidth: 1.3, stroke: color ? undefined : COLOURS[0] },
    encoding: { [up]: scaled("value"), shape, stroke: color, fillOpacity, ...HOVER },
  };
  const layer = [
    ...all.some(({ low }) => low !== null) ? [range] : [],
    ...along.isNumeric ? [line] : [],
    dots,
    ...all.some(({ value }) => value === null) ? [unknownMarks(along)] : [],
  ];
  if (along.isNumeric) {
    const { transform, x } = numberLine(along, isLog.x);
    return { transform, encoding: { x, color }, layer };
  }
  const offset = { [`${across}Offset`]: color && { field: "series", sort: labelsOf(series) } };
  const width = widthForUprightNames(along);
  if (width) return { width, encoding: { x: bands("at", along, { labelFontSize: 9 }), color, ...offset }, layer };
  const height = along.levels.length * Math.max(7 + 7 * series.levels.length, rowHeight(along));
  return { width: ROWS_WIDTH, height, encoding: { y: bands("at", along), color, ...offset }, layer };
}

/** Whether the measure runs up the chart, and not across it. */
function isUpright(along: Dimension): boolean {
  return along.isNumeric || widthForUprightNames(along) !== undefined;
}

/** They lie past the high end of the scale, since a gap would read as a small figure. */
function unknownMarks(along: Dimension): Spec {
  const place = isUpright(along)
    ? { y: { value: { expr: "-11 - 16 * datum.lane" } } }
    : { x: { value: ROWS_WIDTH + 10 } };
  return {
    transform: [{ filter: "datum.value === null" }],
    mark: { type: "point", shape: "arrow", angle: isUpright(along) ? 0 : 90, filled: true, opacity: 1, size: 240 },
    encoding: { ...place, ...HOVER },
  };
}
