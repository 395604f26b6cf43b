// The table that every summary starts with: the mean lifespans of summary.csv, or after a fixed number of
// generations its final densities.
import { capitalised, rounded, withCommas, wrapped } from "../messages/wording.ts";
import { describeCondition, headingOf } from "../plan/describe.ts";
import { type Axis, labelAt, type Plan } from "../plan/plan.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { outcomesSeen } from "../tables/statistics.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { allOffsets, offsetsOf, otherAxes, thinnedGrid, thinnedLevels } from "./grid.ts";
import { type Estimate, finalMeasure, highestAmong } from "./measures.ts";
import type { Row } from "./row.ts";
import { nameOfOutcome, runsInEach, type Study } from "./study.ts";
import {
  columnOf,
  MAX_LINES,
  MAX_ROWS,
  noteOnLeftOut,
  tablesWithin,
  type TextCell,
  type TextColumn,
  type TextTables,
  widthOfAll,
} from "./text_table.ts";

const HIGHEST = "*";
const WITHIN = "~";
export const UNSETTLED = "†";
export const UNSETTLED_NOTE = `${UNSETTLED} includes runs at the cap, as they stood then.`;
/** No more columns than this fit in one table. */
const MAX_COLUMNS = 12;

/** So few rules get a table each. */
const FEW_RULES = 6;
/** What each of those takes beside its rows. */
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

/** One, or one for each rule. */
export function meansTables(study: Study, letters: number): TextTables[] {
  const layouts = hasRowForEachCondition(study) ? [asList(study, letters)] : asGrids(study, letters);
  const shown = layouts.flatMap((layout) => layout.shown);
  const columns = layouts.flatMap(({ tables }) => tables.flat());
  const marks = new Set(columns.flatMap(({ cells }) => cells.map(({ mark }) => mark)));
  const notes = [...notesOn(study, shown, marks), ...noteOnLeftOut(shown.length, study.rows.length, SUMMARY.file)];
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
function asGrids(study: Study, letters: number): Layout[] {
  const { plan, rows, measure, dimensions: [along] } = study;
  const rules = fewRulesOf(study);
  const groups = allOffsets(rules ? [rules] : []);
  const others = otherAxes(plan, along.axis, rules);
  const offsets = allOffsets(others);
  const rowsAt = (offset: number, levels = along.levels): Row[] => levels.map((level) => rows[offset + level.offset]);
  const highest = offsets.slice(0, MAX_COLUMNS).flatMap((offset) =>
    groups.map((group) => highestAmong(rowsAt(group + offset), measure).condition)
  );
  const lines = Math.floor(MAX_LINES / groups.length);
  const { levels } = thinnedLevels(along, lines - LINES_AROUND_A_TABLE, highest);
  const labels = [columnOf([along.axis.name], levels.map(({ label }) => label))];
  const columnsOf = (group: number): IteratorObject<TextColumn> =>
    offsets.values().map((offset) => ({
      heading: others.map((axis) => headingOf(axis, offset)),
      cells: meanCells(rowsAt(group + offset, levels), rowsAt(group + offset), study),
    }));
  const fitting = Math.min(
    ...groups.map((group) => tablesWithin(letters, labels, columnsOf(group), lines).flat().length),
  );
  return groups.map((group) => ({
    rule: rules && capitalised(describeCondition([rules], group)),
    labels,
    // With no other key, there is room for how the runs ended.
    tables: others.length === 0
      ? tablesWithin(letters, labels, listColumns(study, rowsAt(group, levels), rowsAt(group)).columns, Infinity)
      : tablesWithin(letters, labels, columnsOf(group).take(fitting), lines),
    shown: offsets.slice(0, fitting).flatMap((offset) => rowsAt(group + offset, levels)),
  }));
}

/** Where its columns need several tables, it has fewer rows in each. */
function asList(study: Study, letters: number): Layout {
  const { plan, rows, measure } = study;
  const anchors = [highestAmong(rows, measure).condition];
  for (let mostRows = MAX_ROWS;; mostRows = Math.floor(mostRows / 2) - 1) {
    const shown = offsetsOf(thinnedGrid(plan.swept, mostRows, anchors)).map((condition) => rows[condition]);
    const { labels, columns } = listColumns(study, shown);
    if (widthOfAll([...labels, ...columns], 1) <= letters) return { labels, tables: [columns], shown };
    const tables = tablesWithin(letters, labels, columns);
    if (tables.flat().length === columns.length || mostRows < 4) return { labels, tables, shown };
  }
}

/** The columns of a table that has a row for each of these conditions. Marks go by all that they are `among`. */
export function listColumns(
  study: Study,
  shown: Row[],
  among = study.rows,
): { labels: TextColumn[]; columns: TextColumn[] } {
  const { plan, rows, isSample, measure } = study;
  const column = (heading: string, text: (row: Row) => string): TextColumn =>
    columnOf(heading.split(" "), shown.map(text));
  const axes = plan.conditions > 1 ? plan.swept : plan.axes.filter(({ name }) => /size|density|pattern/.test(name));
  const labels = axes.map((axis) => column(axis.name, ({ condition }) => labelAt(axis, condition)));
  const own = { heading: [isSample ? `mean ${measure.noun}` : measure.noun], cells: meanCells(shown, among, study) };
  const ofRun = (heading: string, text: (run: StoredRun) => string): TextColumn[] =>
    isSample ? [] : [column(heading, ({ only }) => text(only!))];
  const single = {
    outcome: ofRun("outcome", ({ outcome }) => nameOfOutcome(outcome, study)),
    generations: ofRun("last generation", ({ generations }) => withCommas(generations)),
    population: ofRun("final population", ({ final_population }) => withCommas(final_population)),
  };
  const finals = { heading: finalMeasure(plan).noun.split(" "), cells: shown.map((row) => finalCell(row, plan)) };
  const sample = {
    runs: plan.stopping && isSample ? [column("runs", ({ runs }) => withCommas(runs))] : [],
    outcomes: (isSample ? outcomesSeen(rows) : []).map((outcome) =>
      columnOf(wrapped(nameOfOutcome(outcome, study), 9), shown.map((row) => withCommas(row[outcome])))
    ),
    finals: isSample ? [finals] : [],
  };
  return { labels, columns: measure.columns(own, { sample, single }) };
}

/** The marks go by the whole column, of which only some rows may be shown. */
function meanCells(shown: Row[], column: Row[], { plan, measure }: Study): TextCell[] {
  const estimateOf = (row: Row): Estimate => measure.read(row, plan);
  const highest = estimateOf(highestAmong(column, measure));
  const areAllEqual = column.every((row) => estimateOf(row).value === highest.value);
  const hasMarks = !areAllEqual && column.every((row) => measure.isMarkable(estimateOf(row)));
  const markOf = (estimate: Estimate): string | undefined => {
    if (estimate.value === highest.value) return HIGHEST;
    return measure.isNear(estimate, highest) ? WITHIN : undefined;
  };
  return shown.map((row) => ({ text: measure.cellOf(row), mark: hasMarks ? markOf(estimateOf(row)) : undefined }));
}

function finalCell(row: Row, plan: Plan): TextCell {
  const { value, atCap } = finalMeasure(plan).read(row, plan);
  return value === undefined ? { text: "unknown" } : { text: rounded(value), mark: atCap ? UNSETTLED : undefined };
}

export function captionOf({ plan, rows, isSample, measure }: Study): string {
  if (!isSample) return measure.title;
  const interval = rows.some((row) => measure.read(row, plan).range) ? ` ${measure.rangeInTitle}` : "";
  return `${measure.title}${interval}, ${runsInEach(rows)} runs${rows.length > 1 ? " each" : ""}`;
}

function notesOn({ measure }: Study, shown: Row[], marks: Set<string | undefined>): string[] {
  return [
    marks.has(HIGHEST) &&
    `${HIGHEST} is the highest in its column${marks.has(WITHIN) ? `, and ${WITHIN} lies within its interval` : ""}. ` +
      "That is no test, since conditions share their seeds.",
    ...measure.notes(shown),
    marks.has(UNSETTLED) && UNSETTLED_NOTE,
  ].filter((note) => note !== false);
}
