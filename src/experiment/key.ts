// What an entry for a config key says. The entries are in axes.ts and keys.ts.
import type { Size } from "../life/board.ts";
import type { Condition } from "../life/run.ts";
import type { ValueType } from "./values.ts";

/** A column of a table. Its type holds whichever values happen to occur. */
export interface Column {
  name: string;
  type: "integer" | "real" | "text";
  about: string;
}

export interface ConditionColumn extends Column {
  valueIn(condition: Condition): string | number;
}

export interface Key<T> {
  about: string;
  type: ValueType<T>;
  default?: T;
  /**
   * The key is in an experiment only where a config asks for it, and its columns come last. Every key added after
   * the first release is so, which keeps the files of other configs as they were.
   */
  isOptional?: boolean;
  /** Whether it takes a list. */
  sweeps?: boolean;
  /** If it takes a range: the type of `from`, `to` and `step`, and the step if none is given. */
  range?: { type: ValueType<number>; step?: number };
  columns?: ConditionColumn[];
}

/** A key whose values make conditions. What is typed is a `T`, and what the experiment holds is a `Value`. */
export interface Axis<T, Value = T> extends Key<T> {
  /** Only soups have it: `pattern` replaces it. */
  isForSoups?: boolean;
  /** What a value decides. `size` is known for every axis that comes after it. */
  decide(value: Value, size: Size): Partial<Condition>;
  /** Why a value cannot be used on boards of a size, if it cannot. */
  conflict?(value: Value, size: Size): string | undefined;
  /** A value where the key is already named, as in a table. The default is the value itself. */
  label?(value: Value): string;
  /** A value in words that stand alone, such as "dead border". */
  phrase(value: Value): string;
  /** A sentence on what these values mean, for someone who has not read the manual. */
  explain(values: Value[]): string;
  /** The title of a chart's axis or legend. */
  title: string;
  /** Where a value lies on a scale of numbers, if it does. */
  numberOf?(value: Value): number | undefined;
}
