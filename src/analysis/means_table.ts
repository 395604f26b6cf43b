// The table that every summary starts with: the mean lifespans of summary.csv, or after a fixed number of
// generations its final densities.
import { rounded, withCommas, wrapped } from "../messages/wording.ts";
import { headingOf } from "../plan/describe.ts";
import { labelAt, type Plan } from "../plan/plan.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { outcomesSeen } from "../tables/statistics.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { allOffsets, otherAxes, thinned } from "./grid.ts";
import { type Estimate, finalMeasure, highestAmong } from "./measures.ts";
import type { Row } from "./row.ts";
import { nameOfOutcome, runsInEach, type Study } from "./study.ts";
import {
  columnOf,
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

/** One swept key, or rules, get a row for each condition. Rules differ most in how their runs end. */
export function hasRowForEachCondition({ plan }: Study): boolean {
  return plan.swept.length < 2 || plan.swept.some(({ name }) => name === "rule");
}

export function meansTable(study: Study, letters: number): TextTables {
  const { labels, tables, shown } = hasRowForEachCondition(study) ? asList(study, letters) : asGrid(study, letters);
  const marks = new Set(tables.flat().flatMap(({ cells }) => cells.map(({ mark }) => mark)));
  const notes = [...notesOn(study, shown, marks), ...noteOnLeftOut(shown.length, study.rows.length, SUMMARY.file)];
  return { caption: captionOf(study), labels, tables, notes };
}

interface Layout extends Pick<TextTables, "labels" | "tables"> {
  shown: Row[];
}

/** Rows are the key on the chart's axis, and columns are the other keys. */
function asGrid(study: Study, letters: number): Layout {
  const { plan, rows, measure, dimensions: [along] } = study;
  const others = otherAxes(plan, along.axis);
  const offsets = allOffsets(others);
  const rowsAt = (offset: number, levels = along.levels): Row[] => levels.map((level) => rows[offset + level.offset]);
  const highest = offsets.slice(0, MAX_COLUMNS).map((offset) => {
    const { condition } = highestAmong(rowsAt(offset), measure);
    return along.levels.find((level) => offset + level.offset === condition)!;
  });
  const levels = thinned(along.levels, MAX_ROWS, highest);
  const labels = [columnOf([along.axis.name], levels.map(({ label }) => label))];
  const columns = offsets.values().map((offset) => ({
    heading: others.map((axis) => headingOf(axis, offset)),
    cells: meanCells(rowsAt(offset, levels), rowsAt(offset), study),
  }));
  const tables = tablesWithin(letters, labels, columns);
  return { labels, tables, shown: offsets.slice(0, tables.flat().length).flatMap((offset) => rowsAt(offset, levels)) };
}

/** Where its columns need several tables, it has fewer rows in each. */
function asList(study: Study, letters: number): Layout {
  const all = allOffsets(study.plan.swept).map((condition) => study.rows[condition]);
  for (let mostRows = MAX_ROWS;; mostRows = Math.floor(mostRows / 2) - 1) {
    const shown = thinned(all, mostRows, [highestAmong(all, study.measure)]);
    const { labels, columns } = listColumns(study, shown);
    if (widthOfAll([...labels, ...columns], 1) <= letters) return { labels, tables: [columns], shown };
    const tables = tablesWithin(letters, labels, columns);
    if (tables.flat().length === columns.length || mostRows < 4) return { labels, tables, shown };
  }
}

/** The columns of a table that has a row for each of these conditions. */
export function listColumns(study: Study, shown: Row[]): { labels: TextColumn[]; columns: TextColumn[] } {
  const { plan, rows, isSample, measure } = study;
  const column = (heading: string, text: (row: Row) => string): TextColumn =>
    columnOf(heading.split(" "), shown.map(text));
  const axes = plan.conditions > 1 ? plan.swept : plan.axes.filter(({ name }) => /size|density|pattern/.test(name));
  const labels = axes.map((axis) => column(axis.name, ({ condition }) => labelAt(axis, condition)));
  const own = { heading: [isSample ? `mean ${measure.noun}` : measure.noun], cells: meanCells(shown, rows, study) };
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
