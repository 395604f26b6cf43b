// Charts against the generation.
import { spread } from "../../experiment/sampling.ts";
import { percent, rounded } from "../../findings/numbers.ts";
import { isBounded } from "../../life/boundaries.ts";
import { countRanked } from "../../life/outcomes.ts";
import { withCommas } from "../../messages/wording.ts";
import type { StoredTables } from "../../results/read/stored_tables.ts";
import { MEAN_CENSUS } from "../../results/tables/summaries.ts";
import type { Statistics } from "../../results/tally/statistics.ts";
import { conditionsIn, type View } from "../view.ts";
import { amount, HOVER, inLines, seriesChannels, type Spec } from "./encodings.ts";
import type { Chart } from "./figure.ts";

/** On a logarithmic axis, points this close are within a pixel or two. */
const NEXT_POINT_RATIO = 1.04;
const MARKERS = 7;
const CENSUS_BUCKETS = 300;

interface Sample {
  generation: number;
  value: number;
}

export interface Curves {
  /** The share of runs still going. */
  survival: Sample[];
  density: Sample[];
}

interface MeanCensusRow {
  generation: number;
  mean_population: number;
  surviving: number;
}

/** The curves of a view's conditions, without the points that would not show. */
export function readCurves(tables: StoredTables, summary: Statistics[], view: View): Map<number, Curves> {
  const { plan } = tables;
  const curves = new Map(conditionsIn(view).map((index): [number, Curves] => [index, { survival: [], density: [] }]));
  const latest = new Map<number, MeanCensusRow>();
  for (const { condition, row } of tables.rows<MeanCensusRow>(MEAN_CENSUS, new Set(curves.keys()))) {
    const { width, height } = plan.condition(condition);
    const { generation, mean_population, surviving } = row;
    const runs = countRanked(summary[condition]);
    const before = latest.get(condition);
    const gap = generation - (before?.generation ?? -plan.experiment.censusEvery);
    const follows = gap > 0 && gap <= plan.experiment.censusEvery && surviving <= (before?.surviving ?? runs);
    if (!follows || !(mean_population <= (isBounded(plan.condition(condition)) ? width * height : Infinity))) {
      throw tables.damageTo(MEAN_CENSUS);
    }
    latest.set(condition, row);

    const { survival, density } = curves.get(condition)!;
    if (surviving > 0) extend(survival, { generation, value: surviving / runs }, (a, b) => a.value / b.value);
    if (generation > 0 && mean_population > 0) {
      extend(density, { generation, value: mean_population / (width * height) }, (a, b) => b.generation / a.generation);
    }
  }
  if (latest.size < curves.size) throw tables.damageTo(MEAN_CENSUS);
  return curves;
}

/** Adds a point, in place of the last if that is still close to the one before it. */
function extend(curve: Sample[], sample: Sample, ratio: (earlier: Sample, later: Sample) => number): void {
  if (curve.length > 1 && ratio(curve.at(-2)!, curve.at(-1)!) < NEXT_POINT_RATIO) curve.pop();
  curve.push(sample);
}

export interface CurveStyle {
  title: string;
  which: keyof Curves;
  note?: string | false;
  /** Only some generations are known, so the line between them is a guess. */
  every: number;
}

export function curveCharts(
  view: View,
  curves: Map<number, Curves>,
  { title, which, note, every }: CurveStyle,
): Chart[] {
  const isSurvival = which === "survival";
  const format = isSurvival ? percent : rounded;
  const panels = view.panels.map(({ offset, caption }) => {
    const values = view.series.places.flatMap(({ offset: more, label }) => {
      const samples = curves.get(offset + more)![which];
      const marked = new Set(spread(samples.length, every > 1 ? 4 * MARKERS : MARKERS));
      return samples.map((sample, at) => ({
        ...sample,
        series: inLines(label),
        about: marked.has(at) &&
          `${label && `${label}, `}generation ${withCommas(sample.generation)}: ${format(sample.value)}`,
      }));
    });
    return { caption, values };
  });

  const all = panels.flatMap(({ values }) => values);
  const generations = all.map(({ generation }) => generation);
  if (new Set(generations).size < 2) return [];
  const heights = all.map(({ value }) => value);
  const { color, shape } = seriesChannels(view.series);
  const interpolate = isSurvival && every === 1 ? "step-after" : "linear";
  const spec: Spec = {
    encoding: {
      x: amount("generation", "Generation", generations, !isSurvival, isSurvival ? { tickMinStep: 1 } : {}),
      y: isSurvival
        ? amount("value", "Runs still going", heights, true, { format: ".2~p" })
        : amount("value", "Density", heights, true),
      color,
    },
    layer: [
      { mark: { type: "line", interpolate, strokeWidth: 1.5, strokeDash: every > 1 ? [3, 2] : [], aria: false } },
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

/** One run's census. A long one keeps the lowest and highest point of each stretch, which looks the same. */
export function censusChart(runId: number, populations: Uint32Array): Chart {
  const stretch = Math.ceil(populations.length / CENSUS_BUCKETS);
  const kept = new Set([0, populations.length - 1]);
  for (let first = 0; first < populations.length; first += stretch) {
    const part = populations.subarray(first, first + stretch);
    for (const pick of [Math.min, Math.max]) kept.add(first + part.indexOf(part.reduce((a, b) => pick(a, b))));
  }
  return {
    title: `Population of run ${runId}`,
    values: Array.from(kept, (generation) => ({ generation, population: populations[generation] })),
    spec: {
      height: 140,
      mark: { type: "line", strokeWidth: 1, aria: false },
      encoding: {
        x: {
          field: "generation",
          type: "quantitative",
          title: "Generation",
          scale: { nice: false },
          axis: { tickMinStep: 1 },
        },
        y: { field: "population", type: "quantitative", title: "Live cells" },
      },
    },
  };
}
