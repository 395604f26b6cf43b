// The sections that chart the summary and the mean census against what was swept.
import type { Dimension } from "../../analysis/grid.ts";
import { finalMeasure, LIFESPAN, type Measure, MEDIAN, titleOfFixedLength } from "../../analysis/measures.ts";
import { totalCutShort, wordFor } from "../../analysis/row.ts";
import { MAX_NAMES_SHOWN } from "../../analysis/study.ts";
import { capitalised, counted, inProse, percent } from "../../messages/wording.ts";
import { tooManyGrow } from "../../plan/precision.ts";
import { outcomesSeen, totalOf } from "../../tables/statistics.ts";
import { curveCharts, readMeanCensuses } from "../charts/curves.ts";
import { histogram, outcomeCharts } from "../charts/distributions.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { heatMaps } from "../charts/heat_map.ts";
import { trendCharts } from "../charts/trend.ts";
import type { Section, Subject } from "../subject.ts";
import { viewOf } from "../view.ts";

const LINES = { along: 100, series: MAX_SERIES, panels: 4 };
/** Where one outcome has this share in every condition, a chart of outcomes says little. */
const NEARLY_ALL = 0.95;
/** Runs of a fixed length up to this are drawn on plain scales, which have room for generation 0. */
const MAX_PLAIN_GENERATIONS = 100;

/** The dimension of names that are too many for a chart's series, if there is one. Charts list those in rows. */
function crowdOf({ dimensions }: Subject): Dimension | undefined {
  return dimensions.find(({ isNumeric, levels }) => !isNumeric && levels.length > MAX_SERIES);
}

/** The charts of a measure: lines, and where there are too many series for those, heat maps first. */
function chartsOf(
  subject: Subject,
  measure: Measure,
  title: string,
  along = subject.dimensions.at(0),
): [first: Chart[], more: Chart[]] {
  if (!along) return [[], []];
  const others = subject.dimensions.filter((each) => each !== along);
  const series = others.find((each) => each === crowdOf(subject)) ?? others.at(0);
  // Patterns differ widely, so they get a log scale.
  const isLog = { y: series?.axis.name === "pattern" };
  const lines = trendCharts(subject, viewOf(subject, along, series, LINES), measure, title, isLog);
  if (!series || series.levels.length <= MAX_SERIES) return [lines, []];
  const most = { along: 40, series: series.isNumeric ? 25 : MAX_NAMES_SHOWN, panels: LINES.panels };
  // A few lines cannot stand for a crowd of names.
  return [heatMaps(subject, viewOf(subject, along, series, most), measure, title), series.isNumeric ? lines : []];
}

/** The charts that the report opens with, and the section that has the rest. */
export function mainCharts(subject: Subject): { opening: Chart[]; section?: Section } {
  const { plan, isSample } = subject;
  if (!plan.hasFixedLength) return lifespanCharts(subject);
  return { opening: chartsOf(subject, finalMeasure(plan), titleOfFixedLength(plan, isSample)).flat() };
}

function lifespanCharts(subject: Subject): ReturnType<typeof mainCharts> {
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

export function overTimeSection(subject: Subject): Section | undefined {
  const { plan, rows, isSample, dimensions: [along] } = subject;
  // A few curves cannot stand for a whole survey.
  if ((crowdOf(subject)?.levels.length ?? 0) > 2 * MAX_SERIES) return undefined;
  const view = viewOf(subject, undefined, along, { series: MAX_SERIES, panels: LINES.panels });
  const censuses = readMeanCensuses(subject, view);
  const noun = plan.hasPlane ? "population" : "density";
  const isCutShort = totalCutShort(rows) + totalOf(rows, "growing") > 0;
  const isShort = plan.hasFixedLength && plan.experiment.maxGenerations <= MAX_PLAIN_GENERATIONS;
  const survival = !isSample || plan.hasFixedLength ? [] : curveCharts(subject, view, censuses, {
    title: "Survival",
    axisTitle: "Runs still going",
    note: isCutShort && "Runs that were stopped count as still going, so a dashed line is only an upper bound.",
    kind: "survival",
    valueOf: ({ surviving, condition }) => surviving / rows[condition].runs,
  });
  const liveCells = survival.length > 2 ? [] : curveCharts(subject, view, censuses, {
    title: `${isSample ? `Mean ${noun}` : capitalised(noun)} over time`,
    axisTitle: finalMeasure(plan).axisTitle,
    kind: isShort ? "plain" : "log-log",
    note: rows.some(tooManyGrow) && "There is no curve where over 1% of the runs were still growing.",
    valueOf({ mean_population = 0, condition }) {
      const { width, height } = plan.condition(condition);
      return plan.hasPlane ? mean_population : mean_population / (width * height);
    },
  });
  const sentences = [
    survival.length > 0 && "Survival is the share of runs that have not yet died out or settled. An exponential " +
      "tail is a straight line there, and the lowest steps rest on a run or two.",
    liveCells.length > 0 && !isShort && `Where the ${noun} follows a power law, it is a straight line.`,
    liveCells.length > 0 && "A run that has settled keeps its last population, or keeps cycling.",
    !isShort && "A solid curve stops where its longest run does, or where it falls to 0.",
  ];
  return survival.length + liveCells.length > 0
    ? { heading: "Over time", sentences, charts: [...survival, ...liveCells] }
    : undefined;
}

/** Outcomes stand beside what is left, so that dying, filling and exploding look different. */
export function endingsSection(subject: Subject): Section {
  const { plan, rows, runs, dimensions, isSample } = subject;
  const seen = outcomesSeen(rows);
  const isUniform = seen.some((outcome) => rows.every((row) => row[outcome] >= NEARLY_ALL * row.runs));
  const rules = dimensions.find(({ axis }) => axis.name === "rule");
  const along: Dimension | undefined = rules ?? crowdOf(subject) ?? dimensions[0];
  const view = viewOf(subject, along, undefined, { along: 50, panels: LINES.panels });
  const outcomes = isSample && (rules || along && !isUniform) ? outcomeCharts(subject, view, seen) : [];
  const measure = finalMeasure(plan);
  const title = capitalised(`${isSample ? "mean " : ""}${measure.noun}`);
  const sizes = dimensions.slice(1).find(({ axis }) => axis.name === "size");
  const againstSize = sizes ? chartsOf(subject, measure, `${title} against size`, sizes).flat() : [];
  // After a fixed number of generations, the report has opened with these.
  const finals = plan.hasFixedLength ? [] : chartsOf(subject, measure, title).flat();
  return {
    heading: `Outcomes and ${measure.noun}`,
    sentences: [
      `Over all runs: ${inProse(seen.map((name) => `${wordFor(name, rows)} ${percent(totalOf(rows, name) / runs)}`))}.`,
      seen.includes("unchanged") && "An unchanged run kept one population for a whole window.",
      seen.includes("cycle") && "A cycle is proved to repeat exactly.",
      seen.includes("cycle") && plan.experiment.stop.includes("unchanged") &&
      "The rule of an unchanged population would never stop one.",
      `The ${measure.noun} is the live cells${plan.hasPlane ? "" : " over the board's area"} when a run ended.`,
      totalCutShort(rows) > 0 &&
      "A run that reached the cap counts as it stood then, so where there is one, this may be far from the settled figure.",
    ],
    charts: [...outcomes, ...finals, ...againstSize],
  };
}
