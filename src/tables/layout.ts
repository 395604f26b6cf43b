// The list of tables, and which of them an experiment has.
import type { Column, ConditionColumn } from "../config/axes.ts";
import type { Condition } from "../life/run.ts";
import { conditionColumnsOf, type Experiment } from "../plan/experiment.ts";
import { CENSUS_FOLDER, JOURNAL_TALLIES } from "../store/names.ts";
import { csvText, plainNumber } from "./csv.ts";
import { OBJECT_SUMMARY, OBJECTS } from "./objects.ts";
import { CENSUS, RUNS } from "./runs.ts";
import { MEAN_CENSUS, SUMMARY } from "./summaries.ts";
import { type ConditionTable, integer, ownColumnsOf, type RunTable, type Table } from "./table.ts";

export const TABLES: Table[] = [RUNS, CENSUS, SUMMARY, MEAN_CENSUS, OBJECTS, OBJECT_SUMMARY];

/** With its header, a table of more rows does not open whole in Excel or LibreOffice. */
export const SPREADSHEET_ROWS = 1_048_576;

const RUN_ID = integer("run_id", "The run's number in this folder, from 1");

export class Layout {
  readonly tables: Table[];
  readonly runTables: RunTable[];
  readonly conditionTables: ConditionTable[];
  readonly conditionColumns: ConditionColumn[];

  constructor(readonly experiment: Experiment) {
    this.tables = TABLES.filter((table) => table.isIn?.(experiment) ?? true);
    this.runTables = this.tables.filter((table) => table.rowsFor === "run");
    this.conditionTables = this.tables.filter((table) => table.rowsFor === "condition");
    this.conditionColumns = conditionColumnsOf(experiment);
  }

  /** The tables of a complete folder, as the manifest's checksums name them. */
  get names(): string[] {
    return this.tables.map((table) => this.nameOf(table));
  }

  /** The files that grow as a sweep works. A per-run census is one of them until the end, when it is split. */
  get journalFiles(): string[] {
    return [...this.runTables.map(({ file }) => file), JOURNAL_TALLIES];
  }

  nameOf(table: Table): string {
    return table === CENSUS && this.experiment.census === "per-run" ? CENSUS_FOLDER : table.file;
  }

  columnsOf(table: Table): Column[] {
    if (table.rowsFor === "condition") return [...this.conditionColumns, ...ownColumnsOf(table, this.experiment)];
    return [RUN_ID, ...table.hasCondition ? this.conditionColumns : [], ...table.columns];
  }

  /** The header row, without a line end. */
  headerOf(table: Table): string {
    return this.columnsOf(table).map(({ name }) => name).join(",");
  }

  /** A condition's fields, each with a comma after it. */
  conditionFields(condition: Condition): string {
    const values = this.conditionColumns.map((column) => column.valueIn(condition));
    return values.map((value) => `${typeof value === "string" ? csvText(value) : plainNumber(value)},`).join("");
  }

  /** What comes between `run_id` and a table's own fields, in the rows of one condition. */
  leadIn(table: RunTable, condition: Condition): string {
    return `,${table.hasCondition ? this.conditionFields(condition) : ""}`;
  }
}
