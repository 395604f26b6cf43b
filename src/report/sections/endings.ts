// How runs ended, and then what they left, so that dying, filling and exploding look different.
import type { Dimension } from "../../analysis/grid.ts";
import { finalMeasure } from "../../analysis/measures.ts";
import { outcomesSeen } from "../../analysis/outcomes.ts";
import { totalCutShort } from "../../analysis/row.ts";
import { sum } from "../../life/arithmetic.ts";
import { capitalised, inProse, percent } from "../../messages/wording.ts";
import { outcomeCharts } from "../charts/distributions.ts";
import type { Section, Subject } from "../subject.ts";
import { chartsOf, crowdOf, LINES, MIN_SIZES_TO_SCALE } from "../sweep_charts.ts";
import { viewOf } from "../view.ts";
import { defineFinals, hasFinalsBesideLifespans, titleOfFinals } from "./main_charts.ts";

/** Where one outcome has this share in every condition, a chart of outcomes says little. */
const NEARLY_ALL = 0.95;

export function outcomesSection(subject: Subject): Section {
  const { plan, rows, runs, dimensions, isSample } = subject;
  const seen = outcomesSeen(subject);
  const has = (outcome: string): boolean => seen.some(({ name }) => name === outcome);
  const shares = seen.map(({ name, countIn }) => `${name} ${percent(sum(rows.map(countIn)) / runs)}`);
  const isUniform = seen.some(({ countIn }) => rows.every((row) => countIn(row) >= NEARLY_ALL * row.runs));
  const rules = dimensions.find(({ axis }) => axis.name === "rule");
  const along: Dimension | undefined = rules ?? crowdOf(subject) ?? dimensions[0];
  const view = viewOf(subject, along, undefined, { along: 50, panels: LINES.panels });
  const outcomes = isSample && (rules || along && !isUniform) ? outcomeCharts(subject, view, seen) : [];
  return {
    heading: "Outcomes",
    sentences: [
      `Over all runs: ${inProse(shares)}.`,
      has("extinct") && "An extinct run has no live cell left.",
      has("unchanged") && "An unchanged run kept the same population for a whole window of generations.",
      has("frozen") && "In a frozen board, the rule would change no cell. The CSV files call it a cycle.",
      has("cycle") && "In a cycle, the board repeats exactly.",
      has("cycle") && plan.experiment.stop.includes("unchanged") &&
      "Its population keeps changing, so the stop rule “unchanged” would never end it.",
    ],
    charts: outcomes,
  };
}

export function finalsSection(subject: Subject): Section | undefined {
  const { plan, rows, dimensions } = subject;
  const measure = finalMeasure(plan);
  const title = titleOfFinals(subject);
  const sizes = dimensions.slice(1).find(({ axis, levels }) =>
    axis.name === "size" && levels.length >= MIN_SIZES_TO_SCALE
  );
  const againstSize = sizes ? chartsOf(subject, measure, `${title} against size`, sizes).flat() : [];
  const hasOpenedTheReport = subject.measure.noun === measure.noun || hasFinalsBesideLifespans(subject);
  const charts = [...hasOpenedTheReport ? [] : chartsOf(subject, measure, title).flat(), ...againstSize];
  if (charts.length === 0) return undefined;
  return {
    heading: capitalised(measure.noun),
    sentences: [
      defineFinals(plan),
      totalCutShort(rows) > 0 &&
      "The means include runs that reached the cap, with their values at the last generation, so they may be far off.",
    ],
    charts,
  };
}
