// Pieces of Vega-Lite that the charts share.
import type { Dimension } from "../../analysis/grid.ts";

/** Part of a specification. Charts are put together from parts, which Vega-Lite's own union types cannot follow. */
export type Spec = Record<string, unknown>;

/** From Okabe and Ito's palette, which stays distinct with each kind of colour blindness, on white and on black. */
export const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"];
export const MAX_SERIES = COLOURS.length;

export const CHART = { width: 370, height: 220 };
const LABEL_LETTERS = 24;
const LINE_PIXELS = 14;
/** Labels hold their own line breaks. */
const IN_LINES = "split(datum.label, '\\n')";

export function inLines(label: string): string {
  // Vega looks labels up in plain objects, where a board named constructor would find a function.
  if (label in Object.prototype) return `${label} `;
  return label.length <= LABEL_LETTERS ? label : label.match(new RegExp(`.{1,${LABEL_LETTERS}}`, "gsu"))!.join("\n");
}

export function labelsOf({ levels }: Dimension): string[] {
  return levels.map(({ label }) => inLines(label));
}

/** The height of a row that holds any label of a dimension. */
export function rowHeight(dimension: Dimension): number {
  return LINE_PIXELS * Math.max(...labelsOf(dimension).map((label) => label.split("\n").length)) + 2;
}

/** A legend in as many columns as its labels leave room for. */
export function legendFor(field: string, title: string, domain: string[], range: string[]): Spec {
  const longest = Math.min(LABEL_LETTERS, Math.max(...domain.map(({ length }) => length)));
  const columns = Math.max(1, Math.floor(400 / (30 + 7.2 * longest)));
  const legend = { columns, symbolOpacity: 1, symbolSize: 70, labelExpr: IN_LINES };
  return { field, type: "nominal", title, scale: { domain, range }, legend };
}

/** Series differ in both colour and shape. */
export function seriesChannels(dimension: Dimension): { color?: Spec; shape?: Spec } {
  if (dimension.levels.length < 2) return {};
  return {
    color: legendFor("series", dimension.title, labelsOf(dimension), COLOURS),
    shape: legendFor("series", dimension.title, labelsOf(dimension), SHAPES),
  };
}

type Amount = Spec & { title: string; scale: Spec & { domain: number[] } };

/** A scale from 0, or a logarithmic one that says so. Panels share it because its ends are given. */
export function amount(field: string, title: string, values: number[], isLog = false, axis: Spec = {}): Amount {
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const least = values.reduce((a, b) => isLog && b <= 0 ? a : Math.min(a, b), Infinity);
  if (!isLog) {
    const scale = { domain: [Math.min(0, least), most > 0 ? most : 1], nice: true };
    return { field, type: "quantitative", title, scale, axis };
  }
  // With nothing above 0 there is nothing to draw, and any ends will do.
  const domain = most > 0 ? [least / 1.15, most * 1.15] : [1, 10];
  const ticks = { values: logTicks(domain), format: ",~r", labelOverlap: "greedy", ...axis };
  const scale = { type: "log", domain, nice: false, clamp: true };
  return { field, type: "quantitative", title: `${title}, log scale`, scale, axis: ticks };
}

const LOG_TICKS = [
  { fromDecades: 3, mantissas: [1] },
  { fromDecades: 1.6, mantissas: [1, 3] },
  { fromDecades: 0.8, mantissas: [1, 2, 5] },
  { fromDecades: 0, mantissas: [1, 1.5, 2, 3, 4, 6, 8] },
];

function logTicks([least, most]: number[]): number[] {
  const decades = Math.log10(most / least);
  const { mantissas } = LOG_TICKS.find(({ fromDecades }) => decades >= fromDecades)!;
  const first = Math.floor(Math.log10(least));
  const powers = Array.from({ length: Math.ceil(decades) + 2 }, (_, at) => first + at);
  const ticks = powers.map((power) => mantissas.map((mantissa) => Number(`${mantissa}e${power}`)));
  return ticks.flat().filter((tick) => tick >= least && tick <= most);
}

/** A dimension with a band for each value. Numbers may lose labels that overlap, and names never do. */
export function bands(field: string, dimension: Dimension, axis: Spec = {}): Spec {
  const gaps = dimension.levels.slice(1).map(({ value }, at) => value! - dimension.levels[at].value!);
  const isUneven = dimension.isNumeric && Math.max(...gaps) > 1.6 * Math.min(...gaps);
  const labels = dimension.isNumeric
    ? { labelOverlap: "greedy", labelSeparation: 6, labelAngle: 0 }
    : { labelExpr: IN_LINES };
  return {
    field,
    type: "ordinal",
    title: isUneven ? `${dimension.title}, not to scale` : dimension.title,
    scale: { domain: labelsOf(dimension) },
    axis: dimension.title ? { ...labels, ...axis } : null,
  };
}

export const HOVER: Spec = { description: { field: "about" } };

/** So many names fit side by side along a chart, which keeps a survey of rules on one screen. */
const UPRIGHT_NAMES = { least: 25, most: 70, pixels: 8.5 };

/** The width of a chart that has these names upright along its foot. Nothing if they are better listed in rows. */
export function widthForUprightNames({ isNumeric, levels }: Dimension): number | undefined {
  const suits = !isNumeric && levels.length >= UPRIGHT_NAMES.least && levels.length <= UPRIGHT_NAMES.most;
  return suits && levels.every(({ label }) => label.length <= LABEL_LETTERS)
    ? levels.length * UPRIGHT_NAMES.pixels
    : undefined;
}
