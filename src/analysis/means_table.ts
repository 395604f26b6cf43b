// The table that every summary starts with: the mean lifespans of summary.csv, or after a fixed number of
// generations its final densities.
import { capitalised, rounded, withCommas, wrapped } from "../messages/wording.ts";
import { describeCondition, headingOf } from "../plan/describe.ts";
import { type Axis, labelAt, type Plan } from "../plan/plan.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { allOffsets, offsetsOf, otherAxes, thinnedGrid, thinnedLevels } from "./grid.ts";
import { finalMeasure, highestAmong } from "./measures.ts";
import { nameOfOutcome, outcomesSeen } from "./outcomes.ts";
import type { Row } from "./row.ts";
import { runsInEach, type Study } from "./study.ts";
import { MAX_LINES, noteOnLeftOut, tablesWithin, type TextColumn, type TextTables, widthOfAll } from "./text_table.ts";

export const UNSETTLED = "†";
export const UNSETTLED_NOTE =
  `${UNSETTLED} includes runs that reached the cap, with their values at the last generation.`;
/** No more columns than this fit in one table. */
const MAX_COLUMNS = 12;

/** So few rules get a table each. */
const FEW_RULES = 6;
/** The lines that a table takes beside its rows. */
const LINES_AROUND_A_TABLE = 4;

/** One swept key, or a survey of rules, gets a row for each condition. Rules differ most in how their runs end. */
export function hasRowForEachCondition(study: Study): boolean {
  const { swept } = study.plan;
  return swept.length < 2 || swept.some(({ name }) => name === "rule") && !fewRulesOf(study);
}

/** The axis of the rules, where a number is swept beside a few of them. */
function fewRulesOf({ plan, dimensions: [along] }: Study): Axis | undefined {
  return plan.swept.find(({ name, labels }) => name === "rule" && labels.length <= FEW_RULES && along.isNumeric);
}

/** One table, or one for each rule. Together they take about so many letters and lines at most. */
export function meansTables(study: Study, letters: number, lines = MAX_LINES): TextTables[] {
  const layouts = hasRowForEachCondition(study) ? [asList(study, letters, lines)] : asGrids(study, letters, lines);
  const shown = layouts.flatMap((layout) => layout.shown);
  const cells = layouts.flatMap(({ tables }) => tables.flat()).flatMap(({ cells }) => cells);
  const notes = [
    ...study.measure.notes(shown),
    ...cells.some((cell) => cell.startsWith(UNSETTLED)) ? [UNSETTLED_NOTE] : [],
    ...noteOnLeftOut(shown.length, study.rows.length, SUMMARY.file),
  ];
  return layouts.map(({ rule, labels, tables }, at) => ({
    caption: [rule, captionOf(study)].filter(Boolean).join(": "),
    labels,
    tables,
    notes: at === layouts.length - 1 ? notes : [],
  }));
}

interface Layout extends Pick<TextTables, "labels" | "tables"> {
  rule?: string;
  shown: Row[];
}

/** Rows are the key on the chart's axis, and columns are the other keys. Every rule's grid has the same of both. */
function asGrids(study: Study, letters: number, allLines: number): Layout[] {
  const { plan, rows, measure, dimensions: [along] } = study;
  const rules = fewRulesOf(study);
  const groups = allOffsets(rules ? [rules] : []);
  const others = otherAxes(plan, along.axis, rules);
  const offsets = allOffsets(others);
  const rowsAt = (offset: number, levels = along.levels): Row[] => levels.map((level) => rows[offset + level.offset]);
  const highest = offsets.slice(0, MAX_COLUMNS).flatMap((offset) =>
    groups.map((group) => highestAmong(rowsAt(group + offset), measure).condition)
  );
  const lines = Math.floor(allLines / groups.length);
  const { levels } = thinnedLevels(along, Math.max(2, lines - LINES_AROUND_A_TABLE), highest);
  const labels = [{ heading: [along.axis.name], cells: levels.map(({ label }) => label) }];
  const columnsOf = (group: number): IteratorObject<TextColumn> =>
    offsets.values().map((offset) => ({
      heading: others.map((axis) => headingOf(axis, offset)),
      cells: rowsAt(group + offset, levels).map(measure.cellOf),
    }));
  const fitting = Math.min(
    ...groups.map((group) => tablesWithin(letters, labels, columnsOf(group), lines).flat().length),
  );
  return groups.map((group) => ({
    rule: rules && capitalised(describeCondition([rules], group)),
    labels,
    // With no other key, there is room for how the runs ended.
    tables: others.length === 0
      ? tablesWithin(letters, labels, listColumns(study, rowsAt(group, levels)).columns, Infinity)
      : tablesWithin(letters, labels, columnsOf(group).take(fitting), lines),
    shown: offsets.slice(0, fitting).flatMap((offset) => rowsAt(group + offset, levels)),
  }));
}

/** Where its columns need several tables, it has fewer rows in each. */
function asList(study: Study, letters: number, lines: number): Layout {
  const { plan, rows, measure } = study;
  const anchors = [highestAmong(rows, measure).condition];
  for (let mostRows = lines - LINES_AROUND_A_TABLE;; mostRows = Math.floor(mostRows / 2) - 1) {
    const shown = offsetsOf(thinnedGrid(plan.swept, mostRows, anchors)).map((condition) => rows[condition]);
    const { labels, columns } = listColumns(study, shown);
    if (widthOfAll([...labels, ...columns], 1) <= letters) return { labels, tables: [columns], shown };
    const tables = tablesWithin(letters, labels, columns, lines);
    if (tables.flat().length === columns.length || mostRows < 4) return { labels, tables, shown };
  }
}

/** The columns of a table that has a row for each of these conditions. */
export function listColumns(
  study: Study,
  shown: Row[],
): { labels: TextColumn[]; columns: TextColumn[] } {
  const { plan, isSample, measure } = study;
  const column = (heading: string, text: (row: Row) => string): TextColumn => ({
    heading: heading.split(" "),
    cells: shown.map(text),
  });
  const axes = plan.conditions > 1 ? plan.swept : plan.axes.filter(({ name }) => /size|density|pattern/.test(name));
  const labels = axes.map((axis) => column(axis.name, ({ condition }) => labelAt(axis, condition)));
  const own = { heading: [isSample ? `mean ${measure.noun}` : measure.noun], cells: shown.map(measure.cellOf) };
  const ofRun = (heading: string, text: (run: StoredRun) => string): TextColumn[] =>
    isSample ? [] : [column(heading, ({ only }) => text(only!))];
  const single = {
    outcome: ofRun("outcome", (run) => nameOfOutcome(run, plan.condition(run.condition), study)),
    generations: ofRun("last generation", ({ generations }) => withCommas(generations)),
    population: ofRun("final population", ({ final_population }) => withCommas(final_population)),
  };
  const finals = { heading: finalMeasure(plan).noun.split(" "), cells: shown.map((row) => finalCell(row, plan)) };
  const sample = {
    runs: plan.stopping && isSample ? [column("runs", ({ runs }) => withCommas(runs))] : [],
    outcomes: (isSample ? outcomesSeen(study) : []).map(({ name, countIn }) => ({
      heading: wrapped(name, 9),
      cells: shown.map((row) => withCommas(countIn(row))),
    })),
    finals: isSample ? [finals] : [],
  };
  return { labels, columns: measure.columns(own, { sample, single }) };
}

/** The sign comes first, so that the figures line up. */
function finalCell(row: Row, plan: Plan): string {
  const { value, atCap } = finalMeasure(plan).read(row, plan);
  if (value === undefined) return "unknown";
  return atCap ? `${UNSETTLED} ${rounded(value)}` : rounded(value);
}

export function captionOf({ plan, rows, isSample, measure }: Study): string {
  if (!isSample) return measure.title;
  const interval = rows.some((row) => measure.read(row, plan).range) ? ` ${measure.rangeInTitle}` : "";
  return `${measure.title}${interval}, ${runsInEach(rows)} runs${rows.length > 1 ? " each" : ""}`;
}
