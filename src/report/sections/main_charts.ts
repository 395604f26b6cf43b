// The charts of the main measure: those that the report opens with, and for lifespans a section of the rest.
import { finalMeasure, MEDIAN } from "../../analysis/measures.ts";
import { capitalised, counted } from "../../messages/wording.ts";
import type { Plan } from "../../plan/plan.ts";
import { histogram } from "../charts/distributions.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { trendCharts } from "../charts/trend.ts";
import type { Section, Subject } from "../subject.ts";
import { chartsOf } from "../sweep_charts.ts";
import { viewOf } from "../view.ts";

/** Where each measure is one chart of lines, the first screen has room for both. */
export function hasFinalsBesideLifespans({ dimensions: [along, series, panels], measure }: Subject): boolean {
  const isOneChart = along?.isNumeric && !panels && (series?.levels.length ?? 1) <= MAX_SERIES;
  return isOneChart && measure.sections.includes("lifespans");
}

export function titleOfFinals({ plan, isSample }: Subject): string {
  return capitalised(`${isSample ? "mean " : ""}${finalMeasure(plan).noun}`);
}

export function defineFinals({ hasPlane }: Plan): string {
  return hasPlane
    ? "The final population is the number of live cells when a run ended."
    : "The final density is the share of the board's cells that were alive when a run ended.";
}

export function openingCharts(subject: Subject): Chart[] {
  const { plan, rows: [row], measure, results } = subject;
  if (!measure.sections.includes("lifespans")) return chartsOf(subject, measure, measure.title).flat();
  if (plan.conditions > 1) {
    const finals = hasFinalsBesideLifespans(subject)
      ? chartsOf(subject, finalMeasure(plan), titleOfFinals(subject)).flat()
      : [];
    return [...chartsOf(subject, measure, measure.title)[0], ...finals];
  }
  const unknown = row.limit + row.growing;
  const note = unknown > 0 && `Without the ${counted(unknown, "run")} whose lifespans are unknown.`;
  const bars = histogram(results.tally(0).lifespans, note);
  // A histogram has no place for a run at the cap, and the mean has.
  const hasMean = row.runs > 1 && row.limit > 0;
  const mean = hasMean
    ? trendCharts(subject, viewOf(subject, undefined, undefined, { panels: 1 }), measure, measure.title)
    : [];
  return [...bars, ...mean];
}

export function lifespansSection(subject: Subject): Section | undefined {
  const { rows, isSample, measure } = subject;
  const [opening, moreMeans] = chartsOf(subject, measure, measure.title);
  // The median is worth its room in a small sweep, and wherever the mean is unknown.
  const wantsMedians = opening.length + moreMeans.length === 1 || rows.some((row) => row.lifespan_mean === undefined);
  const medians = isSample && wantsMedians ? chartsOf(subject, MEDIAN, "Median lifespan").flat() : [];
  const sentences = [
    medians.length > 0 && "Half of a condition's runs lie between its quartiles.",
    "Hold the pointer over a point to see its value.",
  ];
  const charts = [...moreMeans, ...medians];
  return charts.length > 0
    ? { heading: moreMeans.length > 0 ? "Lifespan" : "Median lifespan", sentences, charts }
    : undefined;
}
