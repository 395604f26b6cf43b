// Rows of a stored table, by column name.
import type { Ending } from "../life/outcomes.ts";
import { DamageError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import type { Table } from "../tables/columns.ts";
import { fieldsOf, linesIn } from "../tables/csv.ts";
import { conditionFields } from "../tables/layout.ts";
import { MANIFEST } from "./names.ts";

/** Beside a table's own columns, a row says which condition it belongs to. What is unknown is absent. */
export interface StoredRow {
  condition: number;
  /** Only in a table of runs. */
  run_id: number;
}

export interface StoredRun extends StoredRow, Ending {
  final_population: number;
}

export interface MeanCensusRow extends StoredRow {
  generation: number;
  mean_population?: number;
  surviving: number;
}

/** Rows are in plan order, so a table of conditions moves on to the next one when its rows start differently. */
export function* parseRows<Row extends StoredRow>(
  pieces: Iterable<Uint8Array>,
  table: Table,
  plan: Plan,
  conditions?: Set<number>,
): Generator<Row> {
  let condition = -1;
  let start = "\n";
  const enter = (next: number): void => {
    if (next >= plan.conditions) throw new DamageError(`${table.file} does not fit the experiment in ${MANIFEST}`);
    condition = next;
    start = conditionFields(table, plan.condition(next));
  };
  for (const piece of pieces) {
    for (const line of linesIn(piece)) {
      const runId = table.rowsFor === "run" ? parseInt(line) : 0;
      while (runId === 0 && !line.startsWith(start)) enter(condition + 1);
      if (runId > 0 && plan.conditionIndexOf(runId) !== condition) enter(plan.conditionIndexOf(runId));
      if (conditions && !conditions.has(condition)) continue;
      const fields = fieldsOf(line.slice((runId > 0 ? line.indexOf(",") + 1 : 0) + start.length));
      const row: Record<string, string | number> = { condition, run_id: runId };
      table.columns.forEach(({ name, type }, at) => {
        if (fields[at] !== "") row[name] = type === "text" ? fields[at] : Number(fields[at]);
      });
      yield row as unknown as Row;
    }
  }
}
