// What an entry for a table says, and the columns that name a condition. One entry is enough for writing, resuming,
// merging, extending, verifying, estimating and exporting. The entries are listed in layout.ts.
import { type Experiment, hasRandomness } from "../config/keys.ts";
import { toEightDigits } from "../config/values.ts";
import type { Condition, EngineResult, Run } from "../life/run.ts";
import type { RowBuffer } from "./row_buffer.ts";
import type { Tally } from "./tally.ts";

/** A column's type holds whichever values happen to occur. */
export interface Column {
  name: string;
  type: "integer" | "real" | "text";
  about: string;
  /** Its value in a stored table that lacks it. With none it is empty there, and `--extend` simulates again. */
  whenAbsent?: string;
  /** Whether an experiment has it. The default is that all do. */
  isIn?(experiment: Experiment): boolean;
}

interface TableBase {
  file: string;
  about: string;
  /** Those that follow `run_id` and the condition columns. */
  columns: Column[];
  /** What its rows start with: a `run_id`, the condition columns, or both. */
  hasRunId: boolean;
  hasCondition: boolean;
  /** Whether an experiment has it. The default is that all do. */
  isIn?(experiment: Experiment): boolean;
  countRows(tally: Tally): number;
}

/** Any number of rows for each run, or none, written as the runs end. */
export interface RunTable extends TableBase {
  madeFrom: "runs";
  /** Adds a run's rows, each of them begun by `rows.startRow()`. */
  write(rows: RowBuffer, result: EngineResult, run: Run, experiment: Experiment): void;
}

/** Rows for each condition, derived from its tally at the end. */
export interface TallyTable extends TableBase {
  madeFrom: "tallies";
  /** Without their line ends. `conditionFields` ends in a comma. */
  rows(tally: Tally, conditionFields: string, condition: Condition): Iterable<string>;
}

export type Table = RunTable | TallyTable;

export const integer = (name: string, about: string): Column => ({ name, type: "integer", about });
export const real = (name: string, about: string): Column => ({ name, type: "real", about });
export const text = (name: string, about: string): Column => ({ name, type: "text", about });

/** A column that only an experiment with `activity` has. Such columns come last. */
export const ofActivity = (column: Column): Column => ({ ...column, isIn: ({ activity }) => activity });

/** Those of a table's own columns that an experiment has. */
export function ownColumnsOf({ columns }: Table, experiment: Experiment): Column[] {
  return columns.filter(({ isIn }) => isIn?.(experiment) ?? true);
}

interface ConditionColumn extends Column {
  of(condition: Condition): string | number;
}

export function conditionColumnsOf(experiment: Experiment): ConditionColumn[] {
  return hasRandomness(experiment) ? [...CONDITION_COLUMNS, ...RANDOM_COLUMNS] : CONDITION_COLUMNS;
}

const CONDITION_COLUMNS: ConditionColumn[] = [
  { ...text("rule", "The rule: the neighbour counts for birth (B) and for survival (S)"), of: (c) => c.rule },
  { ...text("boundary", "dead, torus or plane"), of: (c) => c.boundary },
  { ...integer("width", "The board's columns"), of: (c) => c.width },
  { ...integer("height", "The board's rows"), of: (c) => c.height },
  {
    ...text("start", "soup for a random starting board, or else the pattern's file name"),
    of: (c) => c.pattern?.name ?? "soup",
  },
  {
    ...real("density", "The chance that a cell starts alive; for a pattern, its live cells over the board's area"),
    of: (c) => c.pattern ? toEightDigits(c.density) : c.density,
  },
  { ...text("stop", "The stop rule: unchanged, repeat or never"), of: (c) => c.stop },
  { ...integer("window", "The unchanged generations that end a run"), of: (c) => c.window },
  { ...integer("max_generations", "The cap on a run's length"), of: (c) => c.maxGenerations },
  { ...text("symmetry", "The soup's symmetry; C1 is none"), of: (c) => c.symmetry, whenAbsent: "C1" },
];

const RANDOM_COLUMNS: ConditionColumn[] = [
  { ...real("synchrony", "The chance that a cell follows the rule in a generation"), of: (c) => c.synchrony },
  { ...real("noise", "The chance that a cell is flipped after each generation"), of: (c) => c.noise },
];
