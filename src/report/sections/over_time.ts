// The curves of mean_census.csv: survival, the mean density and the mean activity.
import { around, type Estimate, finalMeasure, type Measure } from "../../analysis/measures.ts";
import { totalCutShort } from "../../analysis/row.ts";
import { capitalised, withCommas, withError } from "../../messages/wording.ts";
import type { Plan } from "../../plan/plan.ts";
import { finalActivity } from "../../tables/mean_census.ts";
import { totalOf } from "../../tables/statistics.ts";
import { curveCharts, type CurveStyle, readMeanCensuses } from "../charts/curves.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Chart } from "../charts/figure.ts";
import type { Section, Subject } from "../subject.ts";
import { chartsOf, crowdOf, LINES } from "../sweep_charts.ts";
import { viewOf } from "../view.ts";

/** Runs of a fixed length up to this are drawn on plain scales, which have room for generation 0. */
const MAX_PLAIN_GENERATIONS = 100;
const ACTIVITY_AXIS = "Activity per cell";

export function overTimeSection(subject: Subject): Section | undefined {
  const { plan, isSample, measure, dimensions: [along] } = subject;
  const { activity: hasActivity, stop, maxGenerations } = plan.experiment;
  const hasFixedLength = stop.every((rule) => rule === "never");
  const kind = hasFixedLength && maxGenerations <= MAX_PLAIN_GENERATIONS ? "plain" : "log-log";
  // A few curves cannot stand for a whole survey.
  const hasCurves = (crowdOf(subject)?.levels.length ?? 0) <= 2 * MAX_SERIES;
  const view = viewOf(subject, undefined, along, { series: MAX_SERIES, panels: LINES.panels });
  const censuses = hasCurves && readMeanCensuses(subject, view);
  const chartsIn = (style: CurveStyle): Chart[] => censuses ? curveCharts(subject, view, censuses, style) : [];

  const survival = isSample && !hasFixedLength ? chartsIn(survivalStyle(subject)) : [];
  const liveCells = survival.length > 2 ? [] : chartsIn(populationStyle(subject, kind));
  const activity = hasActivity ? chartsIn(activityStyle(subject, kind)) : [];
  const lastActivity = hasActivity && hasFixedLength ? lastActivityCharts(subject) : [];
  const charts = [...survival, ...liveCells, ...activity, ...lastActivity];
  const sentences = [
    survival.length > 0 && "Survival is the share of runs that have not yet died out or settled. On its log scale, " +
      "exponential decay is a straight line. The lowest steps come from only one or two runs.",
    liveCells.length > 0 && kind === "log-log" && "With both axes on a log scale, a power law is a straight line.",
    liveCells.length > 0 && measure.hasOutcomes &&
    "A run that has settled keeps its last population, or keeps cycling.",
    hasActivity && "Activity is the number of cells that were born or died since the generation before.",
    hasCurves && kind === "log-log" && "Each curve ends where its longest run does, or where it falls to 0.",
  ];
  return charts.length > 0 ? { heading: "Over time", sentences, charts } : undefined;
}

function survivalStyle({ rows }: Subject): CurveStyle {
  const isCutShort = totalCutShort(rows) + totalOf(rows, "growing") > 0;
  return {
    title: "Survival",
    axisTitle: "Runs still going",
    note: isCutShort && "Runs that were stopped count as still going, so a dashed line is only an upper bound.",
    kind: "survival",
    read({ surviving, condition }): Estimate {
      const { runs } = rows[condition];
      const value = surviving / runs;
      return { value, error: runs > 1 ? Math.sqrt(value * (1 - value) / (runs - 1)) : undefined };
    },
  };
}

function populationStyle(subject: Subject, kind: CurveStyle["kind"]): CurveStyle {
  const { plan, rows } = subject;
  return {
    title: titleOf(subject, `${plan.hasPlane ? "population" : "density"} over time`),
    axisTitle: finalMeasure(plan).axisTitle,
    kind,
    note: totalOf(rows, "growing") > 0 && "Growing runs are left out. A condition with too many of them has no curve.",
    read: (row) => perCell({ value: row.mean_population, error: row.se_population }, plan, row.condition),
  };
}

function activityStyle(subject: Subject, kind: CurveStyle["kind"]): CurveStyle {
  return {
    title: titleOf(subject, "activity over time"),
    axisTitle: ACTIVITY_AXIS,
    kind,
    read: (row) => perCell({ value: row.mean_activity, error: row.se_activity }, subject.plan, row.condition),
  };
}

function lastActivityCharts(subject: Subject): Chart[] {
  const { plan, results } = subject;
  const measure: Measure = {
    noun: "activity",
    axisTitle: ACTIVITY_AXIS,
    rangeName: "standard error",
    whyUnknown: "runs were stopped for growing",
    describe: ({ value, error }) => withError(value!, error),
    read({ condition }): Estimate {
      const { value, error } = perCell(
        finalActivity(results.tally(condition), plan.condition(condition)),
        plan,
        condition,
      );
      return { value, error, range: error === undefined ? undefined : around(value!, error) };
    },
  };
  const title = titleOf(subject, `activity at generation ${withCommas(plan.experiment.maxGenerations)}`);
  return chartsOf(subject, measure, title).flat();
}

function titleOf({ isSample }: Subject, what: string): string {
  return isSample ? `Mean ${what}` : capitalised(what);
}

/** The plane has no area, so its figures stay counts of cells. */
function perCell({ value, error }: Estimate, plan: Plan, condition: number): Estimate {
  const { width, height } = plan.condition(condition);
  const cells = plan.hasPlane ? 1 : width * height;
  return { value: value && value / cells, error: error && error / cells };
}
