// Charts against the generation.
import { spread } from "../../analysis/grid.ts";
import type { Estimate } from "../../analysis/measures.ts";
import type { Study } from "../../analysis/study.ts";
import { percent, rounded, withCommas } from "../../messages/wording.ts";
import type { MeanCensusRow } from "../../store/reading/stored_rows.ts";
import { MEAN_CENSUS } from "../../tables/mean_census.ts";
import type { View } from "../view.ts";
import { amount, CHART, HOVER, inLines, seriesChannels, type Spec } from "./encodings.ts";
import type { Chart, Note } from "./figure.ts";

const MARKERS = 7;
/** The rows of a chart's data are those of its curves, of their markers, and of their dashed ends. */
const IS_OF_CURVE = "!datum.about && !datum.runsOn";
/** The chart reaches this far past its last sample, so that even the longest curve can be seen to run on. */
const PAST_THE_LAST = 1.12;

interface Sample {
  generation: number;
  value: number;
  /** The ends of the band of one standard error. */
  low?: number;
  high?: number;
}

/** The rows of `mean_census.csv` for each condition in a view. */
export function readMeanCensuses({ results }: Study, view: View): Map<number, MeanCensusRow[]> {
  const wanted = new Set(conditionsIn(view));
  return Map.groupBy(results.rows<MeanCensusRow>(MEAN_CENSUS, wanted), ({ condition }) => condition);
}

function conditionsIn({ series, panels }: View): number[] {
  return panels.flatMap((panel) => series.levels.map(({ offset }) => panel.offset + offset));
}

export interface CurveStyle {
  title: string;
  axisTitle: string;
  note?: Note;
  /** Survival falls in steps down a logarithmic scale, along a plain scale of generations. */
  kind: "survival" | "log-log" | "plain";
  read(row: MeanCensusRow): Estimate;
}

export function curveCharts(
  { plan, rows }: Study,
  view: View,
  censuses: Map<number, MeanCensusRow[]>,
  style: CurveStyle,
): Chart[] {
  const { title, axisTitle, note, kind, read } = style;
  const isSurvival = kind === "survival";
  const isLog = { x: kind === "log-log", y: kind !== "plain" };
  const every = plan.experiment.censusEvery;
  const samplesIn = (row: MeanCensusRow): Sample[] => {
    const { generation } = row;
    const { value, error } = read(row);
    if (value === undefined || isLog.y && value === 0 || isLog.x && generation === 0) return [];
    if (error === undefined) return [{ generation, value }];
    // A log scale has no place for 0, and puts whatever is too low at its foot.
    return [{ generation, value, low: Math.max(value - error, isLog.y ? value / 1e9 : 0), high: value + error }];
  };
  const samples = new Map(censuses.entries().map(([condition, rows]) => [condition, rows.flatMap(samplesIn)]));
  // Where every run grew, the mean census has no row to go on from.
  const openEndOf = (condition: number): Sample[] =>
    isSurvival && rows[condition].cutShort + rows[condition].growing > 0
      ? [samples.get(condition)?.at(-1) ?? { generation: 0, value: 1 }]
      : [];
  const openEnds = conditionsIn(view).flatMap(openEndOf);
  const all = [...samples.values(), openEnds].flat();
  const generations = all.map(({ generation }) => generation);
  const heights = all.flatMap(({ value, high = value }) => [value, high]);
  const hasBand = all.some(({ high }) => high !== undefined);
  if (new Set(generations).size < 2 && openEnds.length === 0) return [];
  const pixel = Math.log(heights.reduce((a, b) => Math.max(a, b)) / heights.reduce((a, b) => Math.min(a, b))) /
    CHART.height;
  const edge = PAST_THE_LAST * generations.reduce((a, b) => Math.max(a, b)) || plan.experiment.maxGenerations;

  const rowsOf = (curve: Sample[], label: string): object[] => {
    const drawn = isLog.y ? withoutHiddenSamples(curve, pixel) : curve;
    const marked = spread(drawn.length, every > 1 ? 4 * MARKERS : MARKERS).map((at) => drawn[at]).map((sample) => {
      const value = (isSurvival ? percent : rounded)(sample.value);
      return { ...sample, about: `${label && `${label}, `}generation ${withCommas(sample.generation)}: ${value}` };
    });
    return [...drawn, ...marked].map((row) => ({ ...row, series: inLines(label) }));
  };
  const { color, shape } = seriesChannels(view.series);
  const interpolate = isSurvival && every === 1 ? "step-after" : "linear";
  const x = amount("generation", "Generation", generations, isLog.x, isLog.x ? {} : { tickMinStep: 1 });
  const y = amount("value", axisTitle, heights, isLog.y, isSurvival ? { format: ".2~p" } : {});
  const band = {
    transform: [{ filter: `${IS_OF_CURVE} && isValid(datum.high)` }],
    mark: { type: "area", interpolate, opacity: 0.2, aria: false },
    encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
  };
  const spec: Spec = {
    encoding: {
      x: openEnds.length > 0 ? { ...x, scale: { domain: [0, edge], nice: false } } : x,
      y,
      color,
    },
    layer: [
      ...hasBand ? [band] : [],
      {
        transform: [{ filter: IS_OF_CURVE }],
        mark: { type: "line", interpolate, strokeWidth: 1.5, strokeDash: every > 1 ? [1.5, 1.5] : [], aria: false },
      },
      {
        transform: [{ filter: "datum.about" }],
        mark: { type: "point", filled: true, opacity: 1, size: 26 },
        encoding: { shape, ...HOVER },
      },
      {
        transform: [{ filter: "datum.runsOn" }],
        mark: { type: "line", strokeWidth: 1.5, strokeDash: [6, 4], aria: false },
      },
    ],
  };
  const notes = [
    hasBand && "The band around a curve is ± one standard error.",
    note,
    every > 1 && `The census was kept every ${withCommas(every)} generations. Dotted lines join those points.`,
    view.leftOut,
  ];
  return view.panels.flatMap(({ offset, caption }) => {
    const values = view.series.levels.flatMap((line) => {
      const onward = openEndOf(offset + line.offset).flatMap((last) => [last, { ...last, generation: edge }]);
      return [
        ...rowsOf(samples.get(offset + line.offset) ?? [], line.label),
        ...onward.map((sample) => ({ ...sample, series: inLines(line.label), runsOn: true })),
      ];
    });
    return values.length > 0 ? { title, caption, notes, values, spec } : [];
  });
}

/** Leaves out each sample that, like the next, is within a pixel's height of the last one kept. The scale is logarithmic. */
function withoutHiddenSamples(samples: Sample[], pixel: number): Sample[] {
  const kept = samples.slice(0, 1);
  const isNear = ({ value }: Sample): boolean => Math.abs(Math.log(value / kept.at(-1)!.value)) <= pixel;
  for (let at = 1; at < samples.length; at++) {
    const isLast = at === samples.length - 1;
    if (isLast || !isNear(samples[at]) || !isNear(samples[at + 1])) kept.push(samples[at]);
  }
  return kept;
}

/** A long run is drawn by the lowest and the highest population under each pixel. */
export function censusChart(start: string, populations: Uint32Array): Chart {
  const step = Math.ceil(populations.length / CHART.width);
  const values: Sample[] = [];
  for (let first = 0; first < populations.length; first += step) {
    const slice = populations.subarray(first, first + step);
    const ends = new Set([slice.reduce((a, b) => Math.min(a, b)), slice.reduce((a, b) => Math.max(a, b))]);
    for (const value of ends) values.push({ generation: first + slice.indexOf(value), value });
  }
  const x = { ...amount("generation", "Generation", [], false, { tickMinStep: 1 }), scale: { nice: false } };
  const encoding = { x, y: { field: "value", type: "quantitative", title: "Live cells" } };
  return {
    title: "Population of one run",
    caption: start,
    values,
    spec: { height: 140, mark: { type: "line", strokeWidth: 1, aria: false }, encoding },
  };
}
