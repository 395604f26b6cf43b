// Charts against the generation.
import { sweptAxes } from "../experiment/describe.ts";
import { type Plan, spread } from "../experiment/plan.ts";
import { type MeanCensusRow, readMeanCensus } from "../results/read.ts";
import { type Chart, COLOURS, type Spec } from "./figure.ts";
import { type Grid, labelOf, seriesTitle, thinned } from "./grid.ts";
import { colourBy } from "./sweep_charts.ts";

const MOST_PANELS = 3;
/** Dark to light, from the plasma scale, without its palest end. */
const RAMP = ["#0d0887", "#5601a4", "#8f0da4", "#bf3984", "#e16462", "#f89540", "#fdca26"];
const MOST_CURVES = RAMP.length;
/** On a logarithmic axis, points this close are within two pixels. */
const NEXT_POINT_RATIO = 1.03;
const CENSUS_BUCKETS = 300;

interface Panel {
  subtitle?: string;
  legend: string;
  isOrdered: boolean;
  curves: { condition: number; label: string }[];
}

/** Survival and mean population, for as many conditions as can be told apart. */
export function curveCharts(
  folder: string,
  plan: Plan,
  grid: Grid,
): { charts: Chart[]; shown?: string } {
  const { along, series, shown } = thinned(grid, MOST_CURVES, MOST_PANELS);
  const together = plan.conditions <= MOST_CURVES && series.places.length > 1;
  const panels: Panel[] = together
    ? [{
      legend: "Condition",
      isOrdered: false,
      curves: Array.from({ length: plan.conditions }, (_, condition) => ({
        condition,
        label: labelOf(plan, plan.condition(condition), sweptAxes(plan)),
      })),
    }]
    : series.places.map((line) => ({
      subtitle: seriesTitle(series, line),
      legend: along.title,
      isOrdered: along.isNumeric,
      curves: along.places.map(({ offset, label }) => ({ condition: line.offset + offset, label })),
    }));

  const conditions = panels.flatMap(({ curves }) => curves.map(({ condition }) => condition));
  const points = thinCurves(readMeanCensus(folder, plan, conditions));
  const charts = panels.flatMap(({ subtitle, legend, isOrdered, curves }) => {
    const values = curves.flatMap(({ condition, label }) =>
      points.get(condition)!.map((row) => ({ ...row, label, share: row.surviving / plan.seeds }))
    );
    const scale = { range: isOrdered ? spread(RAMP.length, curves.length).map((at) => RAMP[at]) : COLOURS };
    const color = curves.length > 1 ? colourBy("label", legend, curves.map(({ label }) => label), scale) : undefined;
    const x = generationAxis(Math.max(...values.map(({ generation }) => generation)));
    const chart = (title: string, interpolate: string, y: Spec): Chart => ({
      title,
      subtitle,
      spec: {
        data: { values },
        mark: { type: "line", interpolate, aria: false, point: values.length === curves.length },
        encoding: { x, y: { type: "quantitative", ...y }, color },
      },
    });
    return [
      chart("Survival", "step-after", {
        field: "share",
        title: "Runs still going",
        axis: { format: "%" },
        scale: { domain: [0, 1] },
      }),
      chart("Mean population", "linear", { field: "meanPopulation", title: "Live cells" }),
    ];
  });
  return { charts, shown: together ? undefined : shown };
}

function generationAxis(last: number): Spec {
  const values = [0, 1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].filter((tick) => tick <= Math.max(1, last));
  return {
    field: "generation",
    type: "quantitative",
    title: "Generation (logarithmic)",
    scale: { type: "symlog", domain: [0, Math.max(1, last)], nice: false },
    axis: { values, format: ",d" },
  };
}

/** Keeps every early row, later ones at widening gaps, and each condition's last. */
function thinCurves(rows: Iterable<MeanCensusRow>): Map<number, MeanCensusRow[]> {
  const curves = new Map<number, MeanCensusRow[]>();
  for (const row of rows) {
    const curve = curves.getOrInsertComputed(row.condition, () => []);
    const { length } = curve;
    if (length > 1 && curve[length - 1].generation < curve[length - 2].generation * NEXT_POINT_RATIO) curve.pop();
    curve.push(row);
  }
  return curves;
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
    title: `Census of run ${runId}`,
    spec: {
      data: { values: Array.from(kept, (generation) => ({ generation, population: populations[generation] })) },
      height: 160,
      mark: { type: "line", strokeWidth: 1, aria: false, point: kept.size === 1 },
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
