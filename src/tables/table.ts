// What an entry for a table says. One entry is enough for writing, resuming, merging, extending, verifying, clearing,
// estimating and exporting. The entries are listed in layout.ts.
import type { Column } from "../config/axes.ts";
import type { Condition, RunResult } from "../life/run.ts";
import type { Experiment } from "../plan/experiment.ts";
import type { RowBuffer } from "./row_buffer.ts";
import type { Tally } from "./tally.ts";

interface TableBase {
  file: string;
  about: string;
  /** Those that follow `run_id` and the condition columns. */
  columns: (Column & { isIn?(experiment: Experiment): boolean })[];
  /** Whether an experiment has it. The default is that all do. */
  isIn?(experiment: Experiment): boolean;
  countRows(tally: Tally): number;
  /** What to do if it is too long for a spreadsheet. */
  remedy: string;
}

/** Adds a run's rows, each of them begun by `rows.startRow()`. */
export type RowWriter = (rows: RowBuffer, result: RunResult, seed: number) => void;

/** Any number of rows for each run, or none, written as the runs end. */
export interface RunTable extends TableBase {
  rowsFor: "run";
  /** Whether the condition columns follow `run_id`. */
  hasCondition: boolean;
  writerFor(condition: Condition, experiment: Experiment): RowWriter;
  /** Where the tally names a run by its number: takes in the fields of a row whose run has been numbered anew. */
  renumber?(tally: Tally, runId: number, fields: string[]): void;
}

/** Rows for each condition, derived from its tally at the end. */
export interface ConditionTable extends TableBase {
  rowsFor: "condition";
  /** The fields that follow the condition columns, joined. */
  rows(tally: Tally, condition: Condition, experiment: Experiment): Iterable<string>;
}

export type Table = RunTable | ConditionTable;

export function ownColumnsOf({ columns }: Table, experiment: Experiment): Column[] {
  return columns.filter(({ isIn }) => isIn?.(experiment) ?? true);
}

export const integer = (name: string, about: string): Column => ({ name, type: "integer", about });
export const real = (name: string, about: string): Column => ({ name, type: "real", about });
export const text = (name: string, about: string): Column => ({ name, type: "text", about });
