// The sections that chart the summary and the mean census against what was swept.
import {
  describeReading,
  liveCellsIn,
  MEAN_LIFESPAN,
  type Measure,
  MEDIAN_LIFESPAN,
  whatIsLeft,
} from "../../analysis/measures.ts";
import { MAX_NAMES_SHOWN } from "../../analysis/study.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { capitalised, counted, inProse, percent, withCommas } from "../../messages/wording.ts";
import { totalOf } from "../../tables/statistics.ts";
import { curveCharts, readCurves } from "../charts/curves.ts";
import { histogram, outcomeCharts } from "../charts/distributions.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { heatMaps } from "../charts/heat_map.ts";
import { trendCharts } from "../charts/trend.ts";
import type { Section, Subject } from "../subject.ts";
import { viewOf } from "../view.ts";
import { sizesToScale } from "./scaling.ts";

const LINES = { along: 100, series: MAX_SERIES, panels: 4 };
/** Where one outcome has this share in every condition, a chart of outcomes says little. */
const NEARLY_ALL = 0.95;

/** Lines, and where there are too many series for those, heat maps first. A crowd of names gets only the maps. */
function chartsOf(subject: Subject, measure: Measure): Chart[] {
  const { plan, summary, crowd, sides: [along, ...others] } = subject;
  if (!along) return [];
  // The plane is the line of reference for patterns on boards. Patterns differ widely, so they get a log scale.
  const reference = plan.hasPlane && plan.experiment.pattern && others.find(({ axis }) => axis!.name === "boundary");
  const series = others.find((side) => side === crowd) ?? (reference || others.at(0));
  const lines = trendCharts(viewOf(subject, along, series, LINES), summary, measure, { y: Boolean(reference) });
  if (!series || series.places.length <= MAX_SERIES) return lines;
  const most = { along: 40, series: series.isNumeric ? 30 : MAX_NAMES_SHOWN, panels: 2 };
  const maps = heatMaps(viewOf(subject, along, series, most), summary, measure);
  return series.isNumeric ? [...maps, ...lines] : maps;
}

export function lifespanSection(subject: Subject): Section | undefined {
  const { plan, summary, capped, isSample } = subject;
  const means = chartsOf(subject, isSample ? MEAN_LIFESPAN : { ...MEAN_LIFESPAN, title: "Lifespan" });
  // The median is worth its room in a small sweep, and wherever the mean is unknown.
  const medians = isSample && (means.length <= 1 || capped > 0) ? chartsOf(subject, MEDIAN_LIFESPAN) : [];
  const leftOut = capped > 0 && `Without the ${counted(capped, "run")} that reached the cap.`;
  const spread = histogram("Lifespans", MEAN_LIFESPAN.axisTitle, subject.survey().lifespans, leftOut);
  if (means.length + medians.length + spread.length === 0 && capped === 0) return undefined;

  const known = (column: "lifespan_mean" | "lifespan_median"): string =>
    withCommas(summary.filter((row) => row[column] !== undefined).length);
  return {
    heading: "Lifespan",
    sentences: [
      means.length > 0 && (isSample ? "A 95% interval is Student's t, cut off at 0." : "Each point is a single run."),
      medians.length > 0 && "Half of a condition's runs lie between its quartiles.",
      means.length + medians.length > 0 && "Point at a mark for its value.",
    ],
    warning: capped > 0 &&
      `Runs reached the cap. Of ${counted(plan.conditions, "condition")}, the mean is known in ` +
        `${known("lifespan_mean")} and the median in ${known("lifespan_median")}.`,
    charts: [...means, ...medians, ...spread],
  };
}

export function overTimeSection(subject: Subject): Section | undefined {
  const { plan, capped, isSample, crowd, sides: [along] } = subject;
  // A few curves cannot stand for a whole survey.
  if (crowd && crowd.places.length > 2 * MAX_SERIES) return undefined;
  const view = viewOf(subject, undefined, along, { series: MAX_SERIES, panels: 2 });
  const curves = readCurves(subject, view);
  const { censusEvery: every, maxGenerations } = plan.experiment;
  const { noun, axisTitle } = liveCellsIn(plan);
  const atCap = capped > 0 && `Nothing is known past the cap of ${counted(maxGenerations, "generation")}.`;
  const bound = atCap && `${atCap} A run may have settled just before it, so the last stretch is only an upper bound.`;
  const survivalStyle = { title: "Survival", axisTitle: "Runs still going", note: bound, every };
  const survival = isSample ? curveCharts(view, curves, "survival", survivalStyle) : [];
  const title = `${isSample ? `Mean ${noun}` : capitalised(noun)} over time`;
  const liveCells = survival.length > 2
    ? []
    : curveCharts(view, curves, "liveCells", { title, axisTitle, note: atCap, every });
  const charts = [...survival, ...liveCells];
  if (charts.length === 0) return undefined;
  return {
    heading: "Over time",
    sentences: [
      survival.length > 0 &&
      "Survival is the share of runs that have not yet died out or settled. An exponential " +
        "tail is a straight line there, and the lowest steps rest on a run or two.",
      liveCells.length > 0 && `Where the ${noun} follows a power law, it is a straight line.`,
      liveCells.length > 0 && isSample &&
      "In its mean, a run that has ended keeps its last population, or keeps cycling.",
      "A curve stops where its longest run does, or where it falls to 0.",
    ],
    charts,
  };
}

/** Outcomes stand beside what is left, so that dying, filling and exploding look different. */
export function endingsSection(subject: Subject): Section {
  const { plan, summary, capped, crowd, sides: [along = undefined] } = subject;
  const seen = OUTCOME_NAMES.filter((outcome) => totalOf(summary, outcome) > 0);
  const shares = seen.map((name) => `${OUTCOMES[name].word} ${percent(totalOf(summary, name) / subject.runs)}`);
  const isUniform = seen.some((outcome) => summary.every((row) => row[outcome] >= NEARLY_ALL * row.runs));
  const view = viewOf(subject, crowd ?? along, undefined, { along: 50, panels: 2 });
  const outcomes = along && !isUniform && (subject.isSample || crowd) ? outcomeCharts(view, summary, seen) : [];

  const measure = whatIsLeft(plan);
  const { noun } = liveCellsIn(plan);
  return {
    heading: `Outcomes and final ${noun}`,
    sentences: [
      `Over all runs: ${inProse(shares)}.`,
      seen.includes("unchanged") && "An unchanged run kept one population for a whole window.",
      seen.includes("cycle") && "A cycle is proved to repeat exactly.",
      `The final ${noun} is the live cells${plan.hasPlane ? "" : " over the board's area"} when a run ended.`,
      plan.conditions === 1 && `Its mean is ${describeReading(measure, measure.read(summary[0], 0))}.`,
    ],
    warning: capped > 0 &&
      `A run that reached the cap counts as it stood then, so wherever there is one, this may be far from the settled ${noun}.`,
    charts: [...outcomes, ...chartsOfWhatIsLeft(subject, measure)],
  };
}

function chartsOfWhatIsLeft(subject: Subject, measure: Measure): Chart[] {
  const { plan, summary, capped, sides } = subject;
  if (summary.every((row) => !row.final_density_mean)) return [];
  if (plan.conditions === 1) {
    const { noun, fromPopulation } = liveCellsIn(plan);
    const finals = subject.survey().finalPopulations.entries();
    const counts = new Map(finals.map(([population, runs]) => [fromPopulation(population, 0), runs]));
    const included = capped > 0 && `With ${counted(capped, "run")} stopped at the cap.`;
    return histogram(`Final ${noun} of each run`, measure.axisTitle, counts, included);
  }
  // The section on scaling has the same figures against size.
  const isTold = sizesToScale(subject) && capped === 0 && !subject.crowd &&
    (sides[0].axis!.name === "size" || sides.length > 2);
  return isTold ? [] : chartsOf(subject, measure);
}
