// The curves of mean_census.csv: survival, and the mean density.
import { finalMeasure } from "../../analysis/measures.ts";
import { totalCutShort } from "../../analysis/row.ts";
import { capitalised } from "../../messages/wording.ts";
import { totalOf } from "../../tables/statistics.ts";
import { curveCharts, readMeanCensuses } from "../charts/curves.ts";
import { MAX_SERIES } from "../charts/encodings.ts";
import type { Section, Subject } from "../subject.ts";
import { crowdOf, LINES } from "../sweep_charts.ts";
import { viewOf } from "../view.ts";

/** Runs of a fixed length up to this are drawn on plain scales, which have room for generation 0. */
const MAX_PLAIN_GENERATIONS = 100;

export function survivalSection(subject: Subject): Section | undefined {
  return overTime(subject, { hasSurvival: subject.isSample, isShort: false });
}

/** For runs of a fixed length. */
export function censusSection(subject: Subject): Section | undefined {
  return overTime(subject, {
    hasSurvival: false,
    isShort: subject.plan.experiment.maxGenerations <= MAX_PLAIN_GENERATIONS,
  });
}

function overTime(
  subject: Subject,
  { hasSurvival, isShort }: Record<"hasSurvival" | "isShort", boolean>,
): Section | undefined {
  const { plan, rows, isSample, dimensions: [along] } = subject;
  // A few curves cannot stand for a whole survey.
  if ((crowdOf(subject)?.levels.length ?? 0) > 2 * MAX_SERIES) return undefined;
  const view = viewOf(subject, undefined, along, { series: MAX_SERIES, panels: LINES.panels });
  const censuses = readMeanCensuses(subject, view);
  const noun = plan.hasPlane ? "population" : "density";
  const isCutShort = totalCutShort(rows) + totalOf(rows, "growing") > 0;
  const survival = !hasSurvival ? [] : curveCharts(subject, view, censuses, {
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
    note: totalOf(rows, "growing") > 0 &&
      "Growing runs are left out. Where there are too many for that, there is no curve.",
    valueOf({ mean_population = 0, condition }) {
      const { width, height } = plan.condition(condition);
      return plan.hasPlane ? mean_population : mean_population / (width * height);
    },
  });
  const sentences = [
    survival.length > 0 && "Survival is the share of runs that have not yet died out or settled. An exponential " +
      "tail is a straight line there, and the lowest steps rest on a run or two.",
    liveCells.length > 0 && !isShort && `Where the ${noun} follows a power law, it is a straight line.`,
    liveCells.length > 0 && subject.measure.hasOutcomes &&
    "A run that has settled keeps its last population, or keeps cycling.",
    !isShort && "A solid curve stops where its longest run does, or where it falls to 0.",
  ];
  return survival.length + liveCells.length > 0
    ? { heading: "Over time", sentences, charts: [...survival, ...liveCells] }
    : undefined;
}
