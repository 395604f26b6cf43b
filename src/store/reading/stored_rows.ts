// Rows of a stored table, by column name.
import type { Ending } from "../../life/outcomes.ts";
import { DamageError } from "../../messages/problems.ts";
import type { Plan } from "../../plan/plan.ts";
import { ownColumnsOf, type Table } from "../../tables/columns.ts";
import { fieldsOf, linesIn } from "../../tables/csv.ts";
import { conditionFields } from "../../tables/layout.ts";
import { MANIFEST } from "../names.ts";

/** Beside a table's own columns, a row says which condition it belongs to. What is unknown is absent. */
export interface StoredRow {
  condition: number;
  /** Only in a table of runs. */
  run_id: number;
}

export interface StoredRun extends StoredRow, Ending {
  initial_population: number;
  peak_population: number;
  final_population: number;
}

export interface MeanCensusRow extends StoredRow {
  generation: number;
  mean_population?: number;
  surviving: number;
  se_population?: number;
  mean_activity?: number;
  se_activity?: number;
}

/** Rows are in plan order, so a table without `run_id` moves on to the next condition when its rows start differently. */
export function* parseRows<Row extends StoredRow>(
  pieces: Iterable<Uint8Array>,
  table: Table,
  plan: Plan,
  conditions?: Set<number>,
): Generator<Row> {
  const fieldsOfCondition = (index: number): string => {
    if (index >= plan.conditions) throw new DamageError(`${table.file} does not fit the experiment in ${MANIFEST}`);
    return conditionFields(table, plan, index);
  };
  const columns = ownColumnsOf(table, plan.experiment);
  let condition = 0;
  let start = fieldsOfCondition(0);
  for (const piece of pieces) {
    for (const line of linesIn(piece)) {
      const runId = table.hasRunId ? parseInt(line) : undefined;
      if (runId === undefined) {
        while (!line.startsWith(start)) start = fieldsOfCondition(++condition);
      } else if (plan.conditionIndexOf(runId) !== condition) {
        condition = plan.conditionIndexOf(runId);
        start = fieldsOfCondition(condition);
      }
      if (conditions && !conditions.has(condition)) continue;

      const afterRunId = table.hasRunId ? line.indexOf(",") + 1 : 0;
      const fields = fieldsOf(line.slice(afterRunId + start.length));
      const row: Record<string, string | number | undefined> = { condition, run_id: runId };
      columns.forEach(({ name, type }, at) => {
        if (fields[at] !== "") row[name] = type === "text" ? fields[at] : Number(fields[at]);
      });
      yield row as unknown as Row;
    }
  }
}
