// Reads a complete folder's tables for the terminal and the report. A spreadsheet may have sorted them and saved them
// again, so a row is known by what it says and never by where it stands.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Column } from "../config/axes.ts";
import { isBounded } from "../life/boundaries.ts";
import { countRanked, type Ending, lifespanRank, OUTCOME_NAMES } from "../life/outcomes.ts";
import type { Plan } from "../plan/plan.ts";
import { fieldsOf, guarded } from "../tables/csv.ts";
import { Layout } from "../tables/layout.ts";
import { RUNS } from "../tables/runs.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { ownColumnsOf, type Table } from "../tables/table.ts";
import { damageTo } from "./checksums.ts";
import { linesIn, piecesOf } from "./lines.ts";

/** A table's own columns by name. Unknown is absent. */
export type Fields = Record<string, string | number | undefined>;

export interface StoredRow<Row> {
  condition: number;
  /** 0 in a table of conditions. */
  runId: number;
  row: Row;
}

export class StoredTables {
  readonly #layout: Layout;
  #conditionsByKey?: Map<string, number>;

  constructor(readonly folder: string, readonly plan: Plan) {
    this.#layout = new Layout(plan.experiment);
  }

  damageTo(table: Table): Error {
    const path = join(this.folder, table.file);
    const fault = existsSync(path) ? "has been changed, and no longer fits its experiment" : "is missing";
    const advice = ": restore it, or run the experiment afresh with --force";
    return damageTo(this.folder, [table.file], `${path} ${fault}`, advice);
  }

  /** The rows of some conditions, or of all, in the file's order. */
  *rows<Row = Fields>(table: Table, conditions?: Set<number>): Generator<StoredRow<Row>> {
    const path = join(this.folder, table.file);
    if (!existsSync(path)) throw this.damageTo(table);
    const columns = ownColumnsOf(table, this.plan.experiment);
    const conditionOf = table.rowsFor === "run" ? this.#conditionByRunId() : this.#conditionByColumns(columns.length);
    let header: string | undefined;
    for (const piece of piecesOf(path)) {
      for (const line of linesIn(piece)) {
        if (header === undefined) {
          header = fieldsOf(line).join(",");
          if (header !== this.#layout.headerOf(table)) throw this.damageTo(table);
          continue;
        }
        const condition = conditionOf(line);
        if (condition === undefined) throw this.damageTo(table);
        if (conditions && !conditions.has(condition)) continue;
        const runId = table.rowsFor === "run" ? runIdOf(line) : 0;
        yield { condition, runId, row: this.#ownFields(table, columns, line) as Row };
      }
    }
  }

  #ownFields(table: Table, columns: Column[], line: string): Fields {
    const fields = fieldsOf(line).slice(-columns.length);
    const row: Fields = {};
    for (const [index, { name, type }] of columns.entries()) {
      if (fields[index] === "") continue;
      row[name] = type === "text" ? fields[index] : Number(fields[index]);
      if (Number.isNaN(row[name])) throw this.damageTo(table);
    }
    return row;
  }

  #conditionByRunId(): (line: string) => number | undefined {
    return (line) => {
      const runId = runIdOf(line);
      return runId >= 1 && runId <= this.plan.runs ? this.plan.conditionIndexOf(runId) : undefined;
    };
  }

  #conditionByColumns(ownColumns: number): (line: string) => number | undefined {
    const { plan } = this;
    const columns = this.#layout.conditionColumns;
    const conditions = this.#conditionsByKey ??= new Map(Array.from({ length: plan.conditions }, (_, index) => {
      const values = columns.map((column) => String(column.valueIn(plan.condition(index))));
      return [this.#keyOf(values), index];
    }));
    // Most rows start as the one before them does, and need not be parsed.
    let start = "\n";
    let condition: number | undefined;
    return (line) => {
      if (line.startsWith(start)) return condition;
      const fields = fieldsOf(line);
      const ownFields = line.split(",").slice(-ownColumns).join(",");
      start = line.slice(0, line.length - ownFields.length) || "\n";
      condition = conditions.get(this.#keyOf(fields.slice(0, -ownColumns)));
      return condition;
    };
  }

  /** The same for every way in which a spreadsheet may write a condition's fields. */
  #keyOf(fields: string[]): string {
    return fields.map((field, index) => {
      const column = this.#layout.conditionColumns[index];
      if (column?.type === "text") return guarded(field);
      // A pattern's density follows from the rest, and has digits that a spreadsheet may drop.
      return column?.name === "density" && this.plan.experiment.pattern ? "" : Number(field);
    }).join("\n");
  }
}

function runIdOf(line: string): number {
  return parseInt(line.startsWith('"') ? line.slice(1) : line);
}

/** A spreadsheet may round what it saves. */
const TOLERANCE = 1e-3;

/** One entry for each condition, in plan order. */
export function readSummary(tables: StoredTables): Statistics[] {
  const { plan } = tables;
  const summary = new Array<Statistics>(plan.conditions);
  let rows = 0;
  for (const { condition, row } of tables.rows<Statistics>(SUMMARY)) {
    for (const outcome of OUTCOME_NAMES) row[outcome] ??= 0;
    if (summary[condition] || !isConsistent(row, condition, plan)) throw tables.damageTo(SUMMARY);
    summary[condition] = row;
    rows++;
  }
  if (rows !== plan.conditions) throw tables.damageTo(SUMMARY);
  return summary;
}

/** False for the usual accidents: some columns sorted without the rest, or a decimal point taken for a separator. */
function isConsistent(row: Statistics, condition: number, plan: Plan): boolean {
  const ascends = (...values: (number | undefined)[]): boolean =>
    values.filter((value) => value !== undefined).every((value, at, known) => at === 0 || known[at - 1] <= value);
  const { lifespan_min: min, lifespan_max: max, lifespan_sd: sd = 0, lifespan_se: se = 0 } = row;
  return row.runs === (plan.stopping?.nextCheck(row.runs - 1) ?? plan.seeds) &&
    OUTCOME_NAMES.reduce((runs, outcome) => runs + row[outcome], 0) === row.runs &&
    (countRanked(row) === 0 || plan.conditionIndexOf(row.longest_run_id!) === condition) &&
    ascends(min, row.lifespan_q1, row.lifespan_median, row.lifespan_q3, max) &&
    ascends(min, row.lifespan_mean, max) &&
    ascends(0, row.final_density_mean, isBounded(plan.condition(condition)) ? 1 : Infinity) &&
    Math.abs(se * Math.sqrt(countRanked(row)) - sd) <= TOLERANCE * sd;
}

export interface StoredRun extends Ending {
  runId: number;
  condition: number;
  final_population: number;
}

/** Every run. It throws at the end if any are missing. */
export function* storedRuns(tables: StoredTables, summary: Statistics[]): Generator<StoredRun> {
  let unread = totalOf(summary, "runs");
  for (const { runId, condition, row } of tables.rows<StoredRun>(RUNS)) {
    row.runId = runId;
    row.condition = condition;
    unread--;
    yield row;
  }
  if (unread !== 0) throw tables.damageTo(RUNS);
}

/** Keeps the longest-lived of the runs that it is shown: `limit` runs, then the rest, with ties by `run_id`. */
export class Ranking {
  #runs: StoredRun[] = [];

  constructor(readonly most: number) {}

  add(run: StoredRun): void {
    this.#runs.push(run);
    if (this.#runs.length > 2 * this.most) this.#runs = this.leaders();
  }

  leaders(): StoredRun[] {
    return this.#runs.sort((a, b) => lifespanRank(b) - lifespanRank(a) || a.runId - b.runId).slice(0, this.most);
  }
}
