// Chooses the charts that suit a sweep's shape.
import type { Plan } from "../experiment/plan.ts";
import { OUTCOMES } from "../life/run.ts";
import { totalOf } from "../results/read.ts";
import type { Statistics } from "../results/tables.ts";
import { type Chart, drawSection } from "./figure.ts";
import { layOut, thinned } from "./grid.ts";
import type { Html } from "./html.ts";
import { FINAL_DENSITY, MEAN_LIFESPAN, type Measure, MEDIAN_LIFESPAN } from "./measures.ts";
import type { Survey } from "./survey.ts";
import { heatMap, histogram, outcomeChart, trendChart } from "./sweep_charts.ts";
import { curveCharts } from "./time_charts.ts";

/** Past this many series, heat maps carry the picture and a few lines show the intervals. */
const MOST_SERIES = 6;
/** How many names fit along an axis, where each needs its label. */
const MOST_NAMES = 20;

export async function chartSections(
  folder: string,
  plan: Plan,
  summary: Statistics[],
  survey: Survey,
): Promise<Html[]> {
  const grid = layOut(plan);
  const crowded = grid.series.places.length > MOST_SERIES;
  const room = (isNumeric: boolean, numbers: number): number => isNumeric ? numbers : MOST_NAMES;
  const lines = thinned(grid, room(grid.along.isNumeric, crowded ? 25 : 100), crowded ? 3 : MOST_SERIES);
  const maps = thinned(grid, room(grid.along.isNumeric, 50), room(grid.series.isNumeric, 50));
  const pointsNote = lines.shown && `The charts with points show ${lines.shown}.`;
  const mapsNote = crowded && maps.shown && `The heat maps show ${maps.shown}.`;

  const chartsOf = (measures: Measure[], distribution: Chart | undefined): (Chart | undefined)[] => [
    ...crowded ? measures.map((measure) => heatMap(maps, summary, measure, (row) => row[measure.column])) : [],
    ...measures.map((measure) => trendChart(lines, summary, measure)),
    distribution,
  ];
  const outcomes = crowded
    ? OUTCOMES.filter((outcome) => totalOf(summary, outcome) > 0).map((outcome) => {
      const titles = { title: `Runs that ended as ${outcome}`, axisTitle: "Share of runs" };
      return heatMap(maps, summary, titles, (row) => row[outcome]! / row.runs!);
    })
    : lines.series.places.map((line) => outcomeChart(lines, line, summary));
  const lifespans = plan.seeds > 1 ? [MEAN_LIFESPAN, MEDIAN_LIFESPAN] : [{ ...MEAN_LIFESPAN, title: "Lifespan" }];
  const curves = curveCharts(folder, plan, grid);
  const { censusEvery } = plan.experiment;

  return [
    await drawSection("Lifespan", [
      "A run's lifespan is the generation at which it died out, or at which its final steady stretch or cycle began.",
      plan.seeds > 1 ? "Intervals are Student's t, cut off at 0." : "Each point is a single run.",
      totalOf(summary, "limit") > 0 && "Whatever depends on a run that reached the cap is unknown, and is left blank.",
      mapsNote,
      pointsNote,
    ], chartsOf(lifespans, histogram("All known lifespans", MEAN_LIFESPAN.axisTitle, survey.lifespans))),

    await drawSection("Over time", [
      "The mean is over all runs: one that has ended keeps its last population, or keeps cycling.",
      "Each curve stops where its longest run does. Later generations are drawn at widening gaps.",
      censusEvery > 1 && `The census was kept every ${censusEvery} generations.`,
      curves.shown && `The curves show ${curves.shown}.`,
    ], curves.charts),

    await drawSection("Outcomes", [
      "A run ends extinct, with its population unchanged for a whole window, in an exact cycle, or at the limit.",
      crowded ? mapsNote : lines.shown && `The bars show ${lines.shown}.`,
    ], outcomes),

    await drawSection("Final density", [
      "The live cells over the board's area, at the generation where each run stopped.",
      mapsNote,
      pointsNote,
    ], chartsOf([FINAL_DENSITY], histogram("All final densities", FINAL_DENSITY.axisTitle, survey.finalDensities))),
  ];
}
