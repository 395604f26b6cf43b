// The sections that chart the summary and the mean census against what was swept.
import { type Dimension, otherAxes } from "../../analysis/grid.ts";
import { type Estimate, finalMeasure, LIFESPAN, type Measure, MEDIAN } from "../../analysis/measures.ts";
import type { Row } from "../../analysis/row.ts";
import { statementsOnWhatIsLeft } from "../../analysis/statements.ts";
import { MAX_NAMES_SHOWN } from "../../analysis/study.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../life/outcomes.ts";
import { capitalised, counted, inProse, percent, withError } from "../../messages/wording.ts";
import { describeCondition } from "../../plan/describe.ts";
import { tooManyGrow } from "../../plan/precision.ts";
import { totalOf } from "../../tables/statistics.ts";
import { curveCharts, readMeanCensuses } from "../charts/curves.ts";
import { histogram, outcomeCharts } from "../charts/distributions.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import { heatMaps } from "../charts/heat_map.ts";
import { trendCharts } from "../charts/trend.ts";
import { statementsBox, tableOf } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { viewOf } from "../view.ts";

const LINES = { along: 100, series: MAX_SERIES, panels: 4 };
/** Where one outcome has this share in every condition, a chart of outcomes says little. */
const NEARLY_ALL = 0.95;

/** The dimension of names that are too many for a chart's series, if there is one. Charts list those in rows. */
function crowdOf({ dimensions }: Subject): Dimension | undefined {
  return dimensions.find(({ isNumeric, levels }) => !isNumeric && levels.length > MAX_SERIES);
}

/** Lines, and where there are too many series for those, heat maps first. A crowd of names gets only the maps. */
function chartsOf(subject: Subject, measure: Measure, title: string): Chart[] {
  const [along, ...others] = subject.dimensions;
  if (!along) return [];
  const series = others.find((each) => each === crowdOf(subject)) ?? others.at(0);
  // Patterns differ widely, so they get a log scale.
  const isLog = { y: series?.axis.name === "pattern" };
  const lines = trendCharts(subject, viewOf(subject, along, series, LINES), measure, title, isLog);
  if (!series || series.levels.length <= MAX_SERIES) return lines;
  const most = { along: 40, series: series.isNumeric ? 25 : MAX_NAMES_SHOWN, panels: 2 };
  const maps = heatMaps(subject, viewOf(subject, along, series, most), measure, title);
  return series.isNumeric ? [...maps, ...lines] : maps;
}

export function lifespanSection(subject: Subject): Section | undefined {
  const { plan, rows, isSample, results } = subject;
  const means = chartsOf(subject, LIFESPAN, isSample ? "Mean lifespan" : "Lifespan");
  const isMeanUnknown = rows.some((row) => row.lifespan_mean === undefined);
  // The median is worth its room in a small sweep, and wherever the mean is unknown.
  const medians = isSample && (means.length <= 1 || isMeanUnknown) ? chartsOf(subject, MEDIAN, "Median lifespan") : [];
  const unknown = rows[0].limit + rows[0].growing;
  const note = unknown > 0 && `Without the ${counted(unknown, "run")} whose lifespans are unknown.`;
  const spread = plan.conditions === 1 ? histogram(results.tally(0).lifespans, note) : [];
  const charts = isMeanUnknown ? [...medians, ...means, ...spread] : [...means, ...medians, ...spread];
  const sentences = [
    isSample
      ? "An interval of a mean reaches further up than down, to allow for a rare long run."
      : "Each point is a single run.",
    medians.length > 0 && "Half of a condition's runs lie between its quartiles.",
    "Point at a mark for its value.",
  ];
  return charts.length > 0 ? { heading: "Lifespan", sentences, charts } : undefined;
}

export function overTimeSection(subject: Subject): Section | undefined {
  const { plan, rows, isSample, dimensions: [along] } = subject;
  // A few curves cannot stand for a whole survey.
  if (crowdOf(subject)?.levels.length! > 2 * MAX_SERIES) return undefined;
  const view = viewOf(subject, undefined, along, { series: MAX_SERIES, panels: 2 });
  const censuses = readMeanCensuses(subject, view);
  const noun = plan.hasPlane ? "population" : "density";
  const isCutShort = totalOf(rows, "limit") + totalOf(rows, "growing") > 0;
  const survival = !isSample ? [] : curveCharts(subject, view, censuses, {
    title: "Survival",
    axisTitle: "Runs still going",
    note: isCutShort && "Runs that were stopped count as still going, so the last stretch is only an upper bound.",
    isSurvival: true,
    valueOf: ({ surviving, condition }) => surviving / rows[condition].runs,
  });
  const liveCells = survival.length > 2 ? [] : curveCharts(subject, view, censuses, {
    title: `${isSample ? `Mean ${noun}` : capitalised(noun)} over time`,
    axisTitle: finalMeasure(plan).axisTitle,
    note: rows.some(tooManyGrow) && "There is no curve where over 1% of the runs were still growing.",
    valueOf({ mean_population = 0, condition }) {
      const { width, height } = plan.condition(condition);
      return plan.hasPlane ? mean_population : mean_population / (width * height);
    },
  });
  const sentences = [
    survival.length > 0 && "Survival is the share of runs that have not yet died out or settled. An exponential " +
      "tail is a straight line there, and the lowest steps rest on a run or two.",
    liveCells.length > 0 &&
    `Where the ${noun} follows a power law, it is a straight line. A run that has ended keeps its last population, or keeps cycling.`,
    "A curve stops where its longest run does, or where it falls to 0.",
  ];
  return survival.length + liveCells.length > 0
    ? { heading: "Over time", sentences, charts: [...survival, ...liveCells] }
    : undefined;
}

/** Outcomes stand beside what is left, so that dying, filling and exploding look different. */
export function endingsSection(subject: Subject): Section {
  const { plan, rows, runs, dimensions, isSample } = subject;
  const seen = OUTCOME_NAMES.filter((outcome) => totalOf(rows, outcome) > 0);
  const isUniform = seen.some((outcome) => rows.every((row) => row[outcome] >= NEARLY_ALL * row.runs));
  const rules = dimensions.find(({ axis }) => axis.name === "rule");
  const along: Dimension | undefined = rules ?? crowdOf(subject) ?? dimensions[0];
  const view = viewOf(subject, along, undefined, { along: 50, panels: 2 });
  const outcomes = rules || along && !isUniform && isSample ? outcomeCharts(subject, view, seen) : [];
  const measure = finalMeasure(plan);
  return {
    heading: `Outcomes and ${measure.noun}`,
    sentences: [
      `Over all runs: ${inProse(seen.map((name) => `${OUTCOMES[name].word} ${percent(totalOf(rows, name) / runs)}`))}.`,
      seen.includes("unchanged") && "An unchanged run kept one population for a whole window.",
      seen.includes("cycle") && "A cycle is proved to repeat exactly.",
      seen.includes("cycle") && plan.experiment.stop.includes("unchanged") &&
      "The rule of an unchanged population would never stop one.",
      `The ${measure.noun} is the live cells${plan.hasPlane ? "" : " over the board's area"} when a run ended.`,
      seen.includes("limit") &&
      "A run that reached the cap counts as it stood then, so where there is one, this may be far from the settled figure.",
    ],
    lead: statementsBox(statementsOnWhatIsLeft(subject)),
    charts: [...outcomes, ...chartsOf(subject, measure, capitalised(`${isSample ? "mean " : ""}${measure.noun}`))],
  };
}

const MIN_SIZES_TO_SCALE = 3;

/** The slope of log lifespan against log side between two sizes, whose runs are taken as independent. */
export function effectiveExponent(smaller: Row, larger: Row, sideRatio: number): Estimate {
  if (!smaller.lifespan_mean || !larger.lifespan_mean) return {};
  const relativeErrors = [smaller, larger].map((row) => (row.lifespan_se ?? 0) / row.lifespan_mean!);
  const value = Math.log(larger.lifespan_mean / smaller.lifespan_mean) / Math.log(sideRatio);
  return { value, error: Math.hypot(...relativeErrors) / Math.log(sideRatio) };
}

/** How lifespan grows with the board. No single exponent is fitted, because the slope changes with the size. */
export function scalingSection(subject: Subject): Section | undefined {
  const { plan, rows, dimensions } = subject;
  const sizes = dimensions.find(({ axis }) => axis.name === "size");
  const levels = sizes?.levels.filter(({ value }) => value !== undefined).sort((a, b) => a.value! - b.value!) ?? [];
  if (levels.length < MIN_SIZES_TO_SCALE || plan.experiment.pattern) return undefined;
  const series = dimensions.find((each) => each !== sizes);
  const squares = { ...sizes!, isNumeric: true, levels };
  const view = viewOf(subject, squares, series, { along: 25, series: MAX_SERIES, panels: 2 });
  const pairs = view.along.levels.slice(1).map((larger, at) => [view.along.levels[at], larger]);
  const lines = view.panels.flatMap((panel) => view.series.levels.map(({ offset }) => panel.offset + offset));
  const exponents = lines.map((line) => [
    describeCondition(otherAxes(plan, sizes!.axis), line) || "Exponent",
    ...pairs.map(([a, b]) => {
      const { value, error } = effectiveExponent(rows[line + a.offset], rows[line + b.offset], b.value! / a.value!);
      return value === undefined ? undefined : withError(value, error);
    }),
  ]);
  return {
    heading: "Scaling with size",
    sentences: [
      "If lifespan grew as a power of the side of a square, it would be a straight line on log-log axes.",
      "The table gives the effective exponent: the slope between neighbouring sizes, with its standard error if it has one.",
      "Neighbouring exponents share a point, so their errors are not independent. There is none beside a mean that is 0 or unknown.",
    ],
    charts: trendCharts(subject, view, LIFESPAN, "Lifespan against size", { x: true, y: true }),
    rest: tableOf([["Side", ...pairs.map(([a, b]) => `${a.value} to ${b.value}`)], ...exponents]),
  };
}
