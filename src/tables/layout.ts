// The list of tables, and what their rows start with.
import { Buffer } from "node:buffer";
import type { Experiment } from "../config/keys.ts";
import type { Plan } from "../plan/plan.ts";
import {
  type Column,
  conditionColumnsOf,
  integer,
  ownColumnsOf,
  type RunTable,
  type Table,
  type TallyTable,
} from "./columns.ts";
import { csvText, fieldsOf, linesIn, plainNumber } from "./csv.ts";
import { OBJECT_SUMMARY, OBJECTS } from "./objects.ts";
import { CENSUS, NOTABLE_RUNS, RUNS } from "./runs.ts";
import { MEAN_CENSUS } from "./mean_census.ts";
import { LIFESPANS, SUMMARY } from "./summaries.ts";
import type { Tally } from "./tally.ts";

export const TABLES: Table[] = [RUNS, NOTABLE_RUNS, CENSUS, SUMMARY, LIFESPANS, MEAN_CENSUS, OBJECTS, OBJECT_SUMMARY];
/** With its header, a table of more rows does not open whole in Excel or LibreOffice. */
export const SPREADSHEET_ROWS = 1_048_576;
export const CENSUS_FOLDER = "census/";

const RUN_ID = integer("run_id", "The run's number in this folder, from 1");

export function tablesOf(experiment: Experiment): Table[] {
  return TABLES.filter((table) => table.isIn?.(experiment) ?? true);
}

export function runTablesOf(experiment: Experiment): RunTable[] {
  return tablesOf(experiment).filter((table) => table.madeFrom === "runs");
}

/** A table's name in a complete folder, and in its manifest. */
export function storedName(table: Table, { census }: Experiment): string {
  return table === CENSUS && census === "per-run" ? CENSUS_FOLDER : table.file;
}

export function columnsOf(table: Table, experiment: Experiment): Column[] {
  const ofCondition = table.hasCondition ? conditionColumnsOf(experiment) : [];
  return [...table.hasRunId ? [RUN_ID] : [], ...ofCondition, ...ownColumnsOf(table, experiment)];
}

export function columnNames(table: Table, experiment: Experiment): string[] {
  return columnsOf(table, experiment).map(({ name }) => name);
}

/** The condition's fields in a row of this table, each with a comma after it. */
export function conditionFields(table: Table, plan: Plan, index: number): string {
  if (!table.hasCondition) return "";
  const condition = plan.condition(index);
  const values = conditionColumnsOf(plan.experiment).map((column) => column.of(condition));
  return values.map((value) => `${typeof value === "string" ? csvText(value) : plainNumber(value)},`).join("");
}

/** The whole rows of one condition. */
export function conditionRows(table: TallyTable, tally: Tally, plan: Plan): string {
  const condition = plan.condition(tally.condition);
  const rows = [...table.rows(tally, conditionFields(table, plan, tally.condition), condition)];
  return [...rows, ""].join("\n");
}

/** Rows that were written under the names `stored`, as they would be under `columns`. */
export function withColumns(rows: Uint8Array, stored: string[], columns: Column[]): Uint8Array {
  if (stored.length === columns.length && columns.every(({ name }, at) => name === stored[at])) return rows;
  const sources = columns.map(({ name }) => stored.indexOf(name));
  const rearranged = (fields: string[]): string =>
    `${columns.map(({ whenAbsent = "" }, at) => csvText(fields[sources[at]] ?? whenAbsent)).join(",")}\n`;
  return Buffer.from(linesIn(rows).map(fieldsOf).map(rearranged).join(""));
}
