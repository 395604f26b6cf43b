// The charts of the mean lifespan, or after a fixed number of generations those of the final density.
import { finalMeasure, LIFESPAN, MEDIAN, titleOfFixedLength } from "../../analysis/measures.ts";
import { counted } from "../../messages/wording.ts";
import { histogram } from "../charts/distributions.ts";
import type { Chart } from "../charts/figure.ts";
import type { Section, Subject } from "../subject.ts";
import { chartsOf } from "../sweep_charts.ts";

interface MainCharts {
  /** The report opens with these. */
  opening: Chart[];
  /** The rest. */
  section?: Section;
}

export function mainCharts(subject: Subject): MainCharts {
  const { plan, isSample } = subject;
  if (!plan.hasFixedLength) return lifespanCharts(subject);
  return { opening: chartsOf(subject, finalMeasure(plan), titleOfFixedLength(plan, isSample)).flat() };
}

function lifespanCharts(subject: Subject): MainCharts {
  const { plan, rows, isSample, results } = subject;
  if (plan.conditions === 1) {
    const unknown = rows[0].limit + rows[0].growing;
    const note = unknown > 0 && `Without the ${counted(unknown, "run")} whose lifespans are unknown.`;
    return { opening: histogram(results.tally(0).lifespans, note) };
  }
  const [opening, moreMeans] = chartsOf(subject, LIFESPAN, isSample ? "Mean lifespan" : "Lifespan");
  // The median is worth its room in a small sweep, and wherever the mean is unknown.
  const wantsMedians = opening.length + moreMeans.length === 1 || rows.some((row) => row.lifespan_mean === undefined);
  const medians = isSample && wantsMedians ? chartsOf(subject, MEDIAN, "Median lifespan").flat() : [];
  const sentences = [
    medians.length > 0 && "Half of a condition's runs lie between its quartiles.",
    "Point at a mark for its value.",
  ];
  const charts = [...moreMeans, ...medians];
  return { opening, section: charts.length > 0 ? { heading: "Lifespan", sentences, charts } : undefined };
}
