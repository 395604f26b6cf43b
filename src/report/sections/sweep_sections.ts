// The sections that chart the summary and the mean census against what was swept.
import { FINAL_DENSITY, MEAN_LIFESPAN, type Measure, MEDIAN_LIFESPAN } from "../../findings/measures.ts";
import { percent, rounded } from "../../findings/numbers.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { counted, inProse, withCommas } from "../../messages/wording.ts";
import { totalOf } from "../../results/tally/statistics.ts";
import { curveCharts, readCurves } from "../charts/curves.ts";
import { histogram, outcomeCharts } from "../charts/distributions.ts";
import { MOST_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { heatMaps } from "../charts/heat_map.ts";
import { trendCharts } from "../charts/trend.ts";
import type { Section } from "../page.ts";
import type { Subject, Survey } from "../subject.ts";

const LINES = { along: 100, series: MOST_SERIES, panels: 4 };
const MAPS = { along: 40, series: 30, panels: 2 };

/** Lines, and where there are too many series for those, heat maps first. */
function chartsOf(subject: Subject, measure: Measure): Chart[] {
  const [along, series] = subject.sides;
  if (!along) return [];
  const lines = trendCharts(subject.view(along, series, LINES), subject.summary, measure);
  const isCrowded = series && series.places.length > MOST_SERIES;
  return isCrowded ? [...heatMaps(subject.view(along, series, MAPS), subject.summary, measure), ...lines] : lines;
}

export function lifespanSection(subject: Subject, survey: Survey): Section | undefined {
  const { plan, summary, capped, isSample } = subject;
  const means = chartsOf(subject, isSample ? MEAN_LIFESPAN : { ...MEAN_LIFESPAN, title: "Lifespan" });
  // The median is worth its room in a small sweep, and wherever the mean is unknown.
  const medians = isSample && (means.length <= 2 || capped > 0) ? chartsOf(subject, MEDIAN_LIFESPAN) : [];
  const leftOut = capped > 0 && `Without the ${counted(capped, "run")} that reached the cap, and lived longer.`;
  const charts = [...means, ...medians, ...histogram("Lifespans", MEAN_LIFESPAN.axisTitle, survey.lifespans, leftOut)];
  if (charts.length === 0 && capped === 0) return undefined;

  const known = (column: "lifespan_mean" | "lifespan_median"): string =>
    withCommas(summary.filter((row) => row[column] !== undefined).length);
  return {
    heading: "Lifespan",
    sentences: [
      means.length > 0 && (isSample ? "A 95% interval is Student's t, cut off at 0." : "Each point is a single run."),
      medians.length > 0 && "Half of a condition's runs lie between its quartiles.",
      means.length + medians.length > 0 && "Point at a mark for its value.",
    ],
    warning: subject.capWarning(
      `One run that reaches the cap makes the mean unknown, and half of them the median. Of ` +
        `${counted(plan.conditions, "condition")}, the mean is known in ${known("lifespan_mean")} and the median in ` +
        `${known("lifespan_median")}. Survival up to the cap is known in all.`,
    ),
    charts,
  };
}

export function overTimeSection(subject: Subject): Section | undefined {
  const { plan, tables, capped, sides: [along] } = subject;
  const view = subject.view(undefined, along, { along: 1, series: MOST_SERIES, panels: 4 });
  const curves = readCurves(tables, subject.summary, view);
  const every = plan.experiment.censusEvery;
  const atCap = capped > 0 && `Nothing is known past ${subject.cap}.`;
  const survival = subject.isSample
    ? curveCharts(view, curves, { title: "Survival", which: "survival", note: atCap, every })
    : [];
  const title = subject.isSample ? "Mean density over time" : "Density over time";
  const charts = [...survival, ...curveCharts(view, curves, { title, which: "density", note: atCap, every })];
  if (charts.length === 0) return undefined;
  return {
    heading: "Over time",
    sentences: [
      survival.length > 0 &&
      "Survival is the share of runs whose lifespan is longer than a generation. An exponential " +
        "tail is a straight line here, and the lowest steps rest on a run or two.",
      "Density is the live cells over the board's area, and a power law is a straight line.",
      subject.isSample && "Its mean is over all runs: one that has ended keeps its last population, or keeps cycling.",
      "A curve stops where its longest run does, or where it falls to 0.",
    ],
    charts,
  };
}

export function outcomesSection(subject: Subject): Section {
  const { plan, summary, sides: [along] } = subject;
  const seen = OUTCOME_NAMES.filter((outcome) => totalOf(summary, outcome) > 0);
  const shares = seen.map((outcome) =>
    `${OUTCOMES[outcome].word} ${percent(totalOf(summary, outcome) / subject.runs)}`
  );
  const view = subject.view(along, undefined, { along: 50, series: 1, panels: 2 });
  const byWindow = plan.experiment.stop!.includes("unchanged")
    ? "when its population is unchanged for a whole window, "
    : "";
  return {
    heading: "Outcomes",
    sentences: [
      `A run ends when it dies out, ${byWindow}when it is proved to be in an exact cycle, or when it reaches the cap.`,
      `Over all runs: ${inProse(shares)}.`,
    ],
    charts: seen.length > 1 && along && subject.isSample ? outcomeCharts(view, summary) : [],
  };
}

export function finalDensitySection(subject: Subject, survey: Survey): Section | undefined {
  const { plan, summary, capped } = subject;
  if (summary.every((row) => row.final_density_mean === 0)) return undefined;
  const measure = subject.isSample ? FINAL_DENSITY : { ...FINAL_DENSITY, title: "Final density" };
  const included = capped > 0 && `With ${counted(capped, "run")} stopped at the cap, before they settled.`;
  return {
    heading: "Final density",
    sentences: [
      "The live cells over the board's area, at the generation where each run ended.",
      plan.conditions === 1 && `Its mean is ${rounded(summary[0].final_density_mean ?? 0)}.`,
    ],
    warning: subject.capWarning(
      "A run that reached the cap counts here as it stood then, still active. So wherever there is one, " +
        "this is not the density of a settled board, and may be far from it.",
    ),
    charts: [
      ...chartsOf(subject, measure),
      ...histogram("Final densities", measure.axisTitle, survey.finalDensities, included),
    ],
  };
}
