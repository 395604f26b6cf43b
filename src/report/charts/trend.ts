// A measure against what was swept: lines with bands along a scale of numbers, or dots with bars beside names.
import { extent } from "simple-statistics";
import { causesOf, describeReading, type Measure } from "../../analysis/measures.ts";
import type { Side } from "../../analysis/sides.ts";
import type { Statistics } from "../../tables/statistics.ts";
import type { Panel, View } from "../view.ts";
import { amount, bands, COLOURS, HOVER, inLines, labelsOf, rowHeight, seriesChannels, type Spec } from "./encodings.ts";
import type { Chart } from "./figure.ts";

interface Point {
  series: string;
  at: string | number;
  value: number | null;
  low: number | null;
  high: number | null;
  isUnsettled: boolean;
  about: string;
}

interface LogScales {
  x?: boolean;
  y?: boolean;
}

/** One chart for each panel that has anything to show, all on the same scales. */
export function trendCharts(view: View, summary: Statistics[], measure: Measure, isLog: LogScales = {}): Chart[] {
  const panels = view.panels.map((panel) => ({ panel, points: pointsIn(view, panel, summary, measure) }));
  const isOffScale = ({ value }: Point): boolean => isLog.y === true && value === 0;
  const drawn = (points: Point[]): Point[] =>
    points.map((point) => isOffScale(point) ? { ...point, value: null, low: null, high: null } : point);
  const all = panels.flatMap(({ points }) => drawn(points));
  const hasRange = all.some(({ low }) => low !== null);
  const spec = trendSpec(view, all, measure, isLog);

  // A lone point on an empty grid shows no trend.
  const isWorthDrawing = (points: Point[]): boolean => drawn(points).filter(({ value }) => value !== null).length > 1;
  const worthy = panels.filter(({ points }) => isWorthDrawing(points));
  const causes = causesOf(measure, summary);
  const dropped = panels.length - worthy.length;
  return worthy.map(({ panel, points }) => {
    const unknown = points.filter(({ value }) => value === null).length;
    return {
      title: measure.title + (hasRange ? `, with ${measure.rangeName}` : ""),
      caption: panel.caption,
      notes: [
        unknown > 0 && `${unknown} of ${points.length} points are unknown, because ${causes.unknown}.`,
        points.some(isOffScale) && "A log scale cannot show the points that are 0.",
        points.some(({ isUnsettled }) => isUnsettled) &&
        `Hollow points are ${causes.unsettled}, and may be far off.`,
        view.along.isNumeric && hasHiddenSeries(points) && "Where a series seems missing, it lies under another.",
        view.leftOut,
        dropped > 0 && `${dropped} of ${panels.length} panels have too few known points to draw.`,
      ],
      values: drawn(points),
      spec,
    };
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

function pointsIn({ along, series }: View, panel: Panel, summary: Statistics[], measure: Measure): Point[] {
  return series.places.flatMap((line) =>
    along.places.map((place) => {
      const condition = panel.offset + line.offset + place.offset;
      const reading = measure.read(summary[condition], condition, line.label);
      return {
        series: inLines(line.label),
        at: along.isNumeric ? place.value! : inLines(place.label),
        value: reading.value ?? null,
        low: reading.range?.[0] ?? null,
        high: reading.range?.[1] ?? null,
        isUnsettled: reading.isUnsettled ?? false,
        about: `${[line.label, place.label].filter(Boolean).join(", ")}: ${describeReading(measure, reading)}`,
      };
    })
  );
}

function trendSpec({ along, series }: View, all: Point[], measure: Measure, isLog: LogScales): Spec {
  const { axisTitle, isShare, isZoomed } = measure;
  const figures = all.flatMap(({ value, low, high }) => [value, low, high]).filter((value) => value !== null);
  const scaled = (field: string): Spec => ({
    ...amount(field, axisTitle, figures, isLog.y, isShare ? { format: "~%" } : {}),
    ...isZoomed && !isLog.y && figures.length > 0 && { scale: { zero: false, domain: extent(figures), nice: true } },
  });
  const { color, shape } = seriesChannels(series);
  const hasRange = all.some(({ low }) => low !== null);
  const dots = (channel: string, size: number): Spec => ({
    mark: { type: "point", filled: true, opacity: 1, size, strokeWidth: 1.3, stroke: color ? undefined : COLOURS[0] },
    encoding: {
      [channel]: scaled("value"),
      shape,
      stroke: color,
      fillOpacity: { condition: { test: "datum.isUnsettled", value: 0 }, value: 1 },
      ...HOVER,
    },
  });

  if (along.isNumeric) {
    // A band needs two neighbours, so a few points get bars.
    const rangeMark = along.places.length > 12 ? { type: "area", opacity: 0.18 } : { type: "rule", strokeWidth: 1.5 };
    const range = { mark: { ...rangeMark, aria: false }, encoding: { y: scaled("low"), y2: { field: "high" } } };
    const line = { mark: { type: "line", strokeWidth: 1.3, aria: false }, encoding: { y: scaled("value") } };
    const hasUnsettled = all.some(({ isUnsettled }) => isUnsettled);
    return {
      encoding: { x: numberLine(along, isLog.x), color },
      layer: [...hasRange ? [range] : [], line, dots("y", along.places.length > 30 ? 10 : hasUnsettled ? 70 : 30)],
    };
  }
  const bar = {
    mark: { type: "rule", strokeWidth: 2, aria: false },
    encoding: { x: scaled("low"), x2: { field: "high" } },
  };
  const rowPixels = Math.max(7 + 7 * series.places.length, rowHeight(along));
  return {
    width: 280,
    height: along.places.length * rowPixels,
    encoding: { y: bands("at", along), color, yOffset: color && { field: "series", sort: labelsOf(series) } },
    layer: [...hasRange ? [bar] : [], dots("x", 50)],
  };
}

/** A side of numbers along the horizontal axis. It is logarithmic if they crowd at the low end. */
function numberLine({ axis, title, places }: Side, isLog?: boolean): Spec {
  const values = places.map(({ value }) => value!);
  const least = values[0];
  const most = values.at(-1)!;
  const name = axis?.name === "size" ? `${title} (cells a side)` : title;
  const isCrowded = least > 0 && most / least >= 16 && values[values.length - 1 >> 1] < (least + most) / 3;
  if (isLog ?? isCrowded) {
    return amount("at", name, values, true, values.length <= 12 ? { values, tickCount: 50, labelSeparation: 2 } : {});
  }
  return { field: "at", type: "quantitative", title: name, scale: { domain: [least, most], nice: true, zero: false } };
}
