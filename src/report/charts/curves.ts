// Charts against the generation.
import { extent } from "simple-statistics";
import simplify from "simplify-js";
import { liveCellsIn } from "../../analysis/measures.ts";
import type { Study } from "../../analysis/study.ts";
import { percent, rounded, withCommas } from "../../messages/wording.ts";
import { spread } from "../../plan/sampling.ts";
import type { MeanCensusRow } from "../../store/results.ts";
import { MEAN_CENSUS } from "../../tables/summaries.ts";
import { conditionsIn, type View } from "../view.ts";
import { amount, CHART, HOVER, inLines, seriesChannels, type Spec } from "./encodings.ts";
import type { Chart, Note } from "./figure.ts";

/** While a curve is read, its full length is unknown. Stretches of these lengths are under a pixel wide in any chart. */
const ON_PLAIN_SCALE = (generation: number): number => 0.002 * generation;
const ON_LOG_SCALE = (generation: number): number => 0.01 * generation;
const TOLERANCE_PIXELS = 0.4;
const MARKERS = 7;

interface Sample {
  generation: number;
  value: number;
}

/** A curve that keeps only the first, lowest, highest and last point of each stretch, which looks the same. */
class Curve {
  readonly #stretches: Sample[][] = [];

  /** `widthAt` gives the length of the stretch that starts at a generation. */
  constructor(readonly widthAt: (generation: number) => number) {}

  add(sample: Sample): void {
    const latest = this.#stretches.at(-1);
    if (!latest || sample.generation > latest[0].generation + this.widthAt(latest[0].generation)) {
      this.#stretches.push(Array(4).fill(sample));
      return;
    }
    if (sample.value < latest[1].value) latest[1] = sample;
    if (sample.value > latest[2].value) latest[2] = sample;
    latest[3] = sample;
  }

  samples(): Sample[] {
    return [...new Set(this.#stretches.flat())].sort((a, b) => a.generation - b.generation);
  }
}

export interface Curves {
  /** The share of runs still going. */
  survival: Curve;
  /** The mean density, or population. */
  liveCells: Curve;
}

export function readCurves({ tables, plan, summary }: Study, view: View): Map<number, Curves> {
  const newCurves = (): Curves => ({ survival: new Curve(ON_PLAIN_SCALE), liveCells: new Curve(ON_LOG_SCALE) });
  const curves = new Map(conditionsIn(view).map((condition) => [condition, newCurves()]));
  const { fromPopulation } = liveCellsIn(plan);
  for (const { condition, generation, mean_population = 0, surviving } of tables.rows<MeanCensusRow>(MEAN_CENSUS)) {
    if (!curves.has(condition)) continue;
    const { runs } = summary[condition];
    const value = fromPopulation(mean_population, condition);

    const { survival, liveCells } = curves.get(condition)!;
    if (surviving > 0) survival.add({ generation, value: surviving / runs });
    if (generation > 0 && value > 0) liveCells.add({ generation, value });
  }

  return curves;
}

export interface CurveStyle {
  title: string;
  axisTitle: string;
  note: Note;
  /** Only some generations are known, so the line between them is a guess. */
  every: number;
}

export function curveCharts(view: View, curves: Map<number, Curves>, which: keyof Curves, style: CurveStyle): Chart[] {
  const { title, axisTitle, note, every } = style;
  const isSurvival = which === "survival";
  const samples = new Map(curves.entries().map(([condition, both]) => [condition, both[which].samples()]));
  const all = [...samples.values()].flat();
  const generations = all.map(({ generation }) => generation);
  if (new Set(generations).size < 2) return [];
  const heights = all.map(({ value }) => value);
  const toX = inPixels(generations, CHART.width, !isSurvival);
  const toY = inPixels(heights, CHART.height, true);

  const rowsOf = (known: Sample[], label: string): object[] => {
    const corners = isSurvival && every === 1 ? known.flatMap(asStep) : known;
    const points = corners.map((sample) => ({ ...sample, x: toX(sample.generation), y: toY(sample.value) }));
    const drawn = simplify(points, TOLERANCE_PIXELS, true) as typeof points;
    const marked = spread(drawn.length, every > 1 ? 4 * MARKERS : MARKERS).map((at) => {
      const sample = known.find(({ generation }) => generation === drawn[at].generation)!;
      const value = (isSurvival ? percent : rounded)(sample.value);
      return { ...sample, about: `${label && `${label}, `}generation ${withCommas(sample.generation)}: ${value}` };
    });
    return [...drawn, ...marked].map((row, order) => ({ ...row, order, series: inLines(label) }));
  };
  const panels = view.panels.map(({ offset, caption }) => ({
    caption,
    values: view.series.places.flatMap((line) => rowsOf(samples.get(offset + line.offset)!, line.label)),
  }));

  const { color, shape } = seriesChannels(view.series);
  const spec: Spec = {
    encoding: {
      x: amount("generation", "Generation", generations, !isSurvival, isSurvival ? { tickMinStep: 1 } : {}),
      y: amount("value", axisTitle, heights, true, isSurvival ? { format: ".2~p" } : {}),
      color,
    },
    layer: [
      {
        transform: [{ filter: "!datum.about" }],
        mark: { type: "line", strokeWidth: 1.5, strokeDash: every > 1 ? [3, 2] : [], aria: false },
        encoding: { order: { field: "order" } },
      },
      {
        transform: [{ filter: "datum.about" }],
        mark: { type: "point", filled: true, opacity: 1, size: 26 },
        encoding: { shape, ...HOVER },
      },
    ],
  };
  const guessed = every > 1 && `Known only every ${withCommas(every)} generations. The dashes join those.`;
  return panels.filter(({ values }) => values.length > 0)
    .map(({ caption, values }) => ({ title, caption, notes: [note, guessed, view.leftOut], values, spec }));
}

/** A value holds until the next one takes over. */
function asStep(sample: Sample, at: number, samples: Sample[]): Sample[] {
  return at === 0 ? [sample] : [{ generation: sample.generation, value: samples[at - 1].value }, sample];
}

/** A function to pixels on a scale that just holds these values. A chart's own scale is no finer. */
function inPixels(values: number[], pixels: number, isLog: boolean): (value: number) => number {
  const scale = isLog ? Math.log : Number;
  const [least, most] = extent(values).map(scale);
  return (value) => pixels * (scale(value) - least) / (most - least || 1);
}

export function censusChart(runId: number, populations: Uint32Array): Chart {
  const curve = new Curve(() => populations.length / CHART.width);
  populations.forEach((value, generation) => curve.add({ generation, value }));
  return {
    title: `Population of run ${runId}`,
    values: curve.samples(),
    spec: {
      height: 140,
      mark: { type: "line", strokeWidth: 1, aria: false },
      encoding: {
        x: { ...amount("generation", "Generation", [], false, { tickMinStep: 1 }), scale: { nice: false } },
        y: { field: "value", type: "quantitative", title: "Live cells" },
      },
    },
  };
}
