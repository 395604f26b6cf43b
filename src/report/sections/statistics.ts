// The figures of summary.csv, as a table to look things up in.
import { offsetsOf, thinnedGrid } from "../../analysis/grid.ts";
import { UNSETTLED, UNSETTLED_NOTE } from "../../analysis/means_table.ts";
import { describeRange, type Estimate, finalMeasure, LIFESPAN } from "../../analysis/measures.ts";
import { outcomesSeen } from "../../analysis/outcomes.ts";
import type { Row } from "../../analysis/row.ts";
import { MAX_NAMES_SHOWN } from "../../analysis/study.ts";
import { percent, toErrorPlace, withCommas, withError } from "../../messages/wording.ts";
import { labelAt, type Plan } from "../../plan/plan.ts";
import { totalOf } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { markup } from "../page.ts";
import type { Section, Subject } from "../subject.ts";
import { tableOf } from "../tables.ts";

const MAX_ROWS = 100;

/** A heading, and the cell in each row. Unknown is absent. */
type TableColumn = [heading: string, cell: (row: Row) => string | number | undefined];

export function statisticsSection(subject: Subject): Section {
  const { plan, rows, anchors } = subject;
  const hasNames = plan.swept.some(({ name }) => name === "rule");
  const shown = offsetsOf(thinnedGrid(plan.swept, hasNames ? MAX_NAMES_SHOWN : MAX_ROWS, anchors)).map((at) =>
    rows[at]
  );
  const columns = columnsFor(subject);
  const cells = shown.map((row) => [
    plan.swept.map((axis) => labelAt(axis, row.condition)).join(", ") || "all runs",
    ...columns.map(([, cell]) => cell(row)),
  ]);
  const headings = [plan.swept.map(({ name }) => name).join(", "), ...columns.map(([heading]) => heading)];
  return {
    heading: "Summary",
    sentences: [
      subject.measure.hasOutcomes &&
      "The first columns count the runs, and how they ended. A dash stands for an unknown value.",
      "± is the standard error of a mean.",
      subject.measure.showsLifespans &&
      "For the lifespans, s.e. is the standard error, s.d. is the standard deviation, and Q1 and Q3 are the quartiles.",
      plan.stopping &&
      "The tested error is the one that had to fall to the precision. It is the standard error, widened to allow for " +
        "one long run that the sample may have missed.",
      shown.some((row) => finalMeasure(plan).read(row, plan).atCap) && UNSETTLED_NOTE,
      subject.measure.showsLifespans && totalOf(shown, "limit") > 0 &&
      "This table gives no mean lifespan for a condition in which any run reached the cap.",
      markup`<code>${SUMMARY.file}</code> has every condition, to eight digits.`,
    ],
    rest: tableOf([headings, ...cells], plan.conditions, "summary"),
  };
}

function columnsFor(subject: Subject): TableColumn[] {
  const { plan } = subject;
  const counts: TableColumn[] = [
    ["runs", (row) => row.runs],
    ...(subject.measure.hasOutcomes ? outcomesSeen(subject) : []).map((
      { name, countIn },
    ): TableColumn => [name, countIn]),
  ];
  const measure = finalMeasure(plan);
  const final: TableColumn = [measure.noun, (row) => withErrorAndMark(measure.read(row, plan))];
  if (!subject.measure.showsLifespans) return [...counts, final];
  const longest: TableColumn = [
    "longest run's seed",
    ({ limit, longest_run_id: runId }) => limit > 1 || runId === undefined ? undefined : String(plan.seedOf(runId)),
  ];
  return [...counts, ...lifespanColumns(plan), final, longest];
}

function lifespanColumns(plan: Plan): TableColumn[] {
  const figure = (name: "lifespan_mean" | "lifespan_se" | "lifespan_sd") => (row: Row): string | undefined =>
    row[name] === undefined ? undefined : toErrorPlace(row[name], row.lifespan_se);
  const ofPrecision: TableColumn[] = [
    ["tested error", (row) => row.testedError === undefined ? undefined : percent(row.testedError)],
    ["precise", (row) => row.whyNotPrecise ? "no" : "yes"],
  ];
  return [
    ["mean lifespan", figure("lifespan_mean")],
    ["s.e.", figure("lifespan_se")],
    ["95% interval", (row) => describeRange(LIFESPAN.read(row, plan))],
    ...plan.stopping ? ofPrecision : [],
    ["s.d.", figure("lifespan_sd")],
    ["min", (row) => row.lifespan_min],
    ["Q1", (row) => row.lifespan_q1],
    ["median", (row) => row.lifespan_median],
    ["Q3", (row) => row.lifespan_q3],
    // A run that was still growing has lived longer.
    ["max", ({ lifespan_max: max, growing }) => max !== undefined && growing > 0 ? `${withCommas(max)}+` : max],
  ];
}

function withErrorAndMark({ value, error, atCap }: Estimate): string | undefined {
  return value === undefined ? undefined : withError(value, error) + (atCap ? ` ${UNSETTLED}` : "");
}
