// How runs ended, and then what they left, so that dying, filling and exploding look different.
import type { Dimension } from "../../analysis/grid.ts";
import { finalMeasure } from "../../analysis/measures.ts";
import { totalCutShort } from "../../analysis/row.ts";
import { nameOfOutcome } from "../../analysis/study.ts";
import { capitalised, inProse, percent } from "../../messages/wording.ts";
import { outcomesSeen, totalOf } from "../../tables/statistics.ts";
import { outcomeCharts } from "../charts/distributions.ts";
import type { Section, Subject } from "../subject.ts";
import { chartsOf, crowdOf, LINES, MIN_SIZES_TO_SCALE } from "../sweep_charts.ts";
import { viewOf } from "../view.ts";

/** Where one outcome has this share in every condition, a chart of outcomes says little. */
const NEARLY_ALL = 0.95;

export function outcomesSection(subject: Subject): Section {
  const { plan, rows, runs, dimensions, isSample } = subject;
  const seen = outcomesSeen(rows);
  const isUniform = seen.some((outcome) => rows.every((row) => row[outcome] >= NEARLY_ALL * row.runs));
  const rules = dimensions.find(({ axis }) => axis.name === "rule");
  const along: Dimension | undefined = rules ?? crowdOf(subject) ?? dimensions[0];
  const view = viewOf(subject, along, undefined, { along: 50, panels: LINES.panels });
  const outcomes = isSample && (rules || along && !isUniform) ? outcomeCharts(subject, view, seen) : [];
  return {
    heading: "Outcomes",
    sentences: [
      `Over all runs: ${
        inProse(seen.map((name) => `${nameOfOutcome(name, subject)} ${percent(totalOf(rows, name) / runs)}`))
      }.`,
      seen.includes("extinct") && "An extinct run has no live cell left.",
      seen.includes("unchanged") && "An unchanged run kept one population for a whole window.",
      seen.includes("cycle") && "A cycle is proved to repeat exactly.",
      seen.includes("cycle") && plan.experiment.stop.includes("unchanged") &&
      "The rule of an unchanged population would never stop one.",
    ],
    charts: outcomes,
  };
}

export function finalsSection(subject: Subject): Section | undefined {
  const { plan, rows, dimensions, isSample } = subject;
  const measure = finalMeasure(plan);
  const title = capitalised(`${isSample ? "mean " : ""}${measure.noun}`);
  const sizes = dimensions.slice(1).find(({ axis, levels }) =>
    axis.name === "size" && levels.length >= MIN_SIZES_TO_SCALE
  );
  const againstSize = sizes ? chartsOf(subject, measure, `${title} against size`, sizes).flat() : [];
  const hasOpenedTheReport = subject.measure.noun === measure.noun;
  const charts = [...hasOpenedTheReport ? [] : chartsOf(subject, measure, title).flat(), ...againstSize];
  if (charts.length === 0) return undefined;
  return {
    heading: capitalised(measure.noun),
    sentences: [
      `The ${measure.noun} is the live cells${plan.hasPlane ? "" : " over the board's area"} when a run ended.`,
      totalCutShort(rows) > 0 &&
      "A run at the cap counts as it stood then, so where there is one, this may be far from the settled figure.",
    ],
    charts,
  };
}
