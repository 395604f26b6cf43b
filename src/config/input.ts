// What was written, in a file, a flag, a manifest or a program, as one kind of tree that knows where each value is.
import leven from "leven";
import type { Pattern } from "../life/pattern.ts";
import { InputError } from "../messages/problems.ts";
import { Warnings } from "../messages/warnings.ts";
import { quoted } from "../messages/wording.ts";
import type { ValueType } from "./values.ts";

const MAX_PROBLEMS_SHOWN = 50;
export const FOR_A_FIXED_LENGTH =
  'to run for a fixed number of generations, set "stop" to "never" and give "maxGenerations"';

export interface Origin {
  /** Advice about a flag is written as flags, and any other as a config. */
  isFlag?: boolean;
  /** For a file: where its relative paths start. */
  folder?: string;
  /** A place in it, as a message starts. */
  locate(offset: number): string;
}

/** That of a manifest, or of a script's options. */
export const FROM_PROGRAM: Origin = { locate: () => "" };

/** It has one of `text`, `items`, `fields` and `pattern`, or is null. A number's text is just as it was written. */
export interface Input {
  origin: Origin;
  offset: number;
  text?: string;
  isBoolean?: boolean;
  items?: Input[];
  fields?: [key: Input, value: Input][];
  /** Cells that need no file. */
  pattern?: Pattern;
}

export function inputOf(value: unknown, origin: Origin): Input {
  const at = { origin, offset: 0 };
  if (value === null || value === undefined) return at;
  if (typeof value !== "object") return { ...at, text: String(value), isBoolean: typeof value === "boolean" };
  if (Array.isArray(value)) return { ...at, items: value.map((item) => inputOf(item, origin)) };
  if (value instanceof ReadyPattern) return { ...at, pattern: value.pattern };
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return { ...at, fields: entries.map(([name, field]) => [inputOf(name, origin), inputOf(field, origin)]) };
}

/** Marks a pattern among plain values. */
export class ReadyPattern {
  constructor(readonly pattern: Pattern) {}
}

class InputErrorAt extends InputError {
  constructor(readonly input: Input, message: string) {
    super(message);
  }
}

export function refuse(input: Input, message: string): never {
  throw new InputErrorAt(input, message);
}

/** Keys, with values as their flags take them, that would put a problem right. */
export type Cure = Record<string, string | boolean>;

export class CurableError extends InputError {
  constructor(message: string, readonly cure: Cure) {
    super(message);
  }
}

/** Gathers what is wrong, so that all of it can be listed at once. */
export class Problems {
  readonly warnings = new Warnings();
  readonly #found: { input?: Input; message: string; cure?: Cure }[] = [];

  add(input: Input | undefined, message: string, cure?: Cure): undefined {
    this.#found.push({ input, message, cure });
  }

  /** Gives nothing if `read` finds fault with the input, and notes why. */
  attempt<T>(input: Input | undefined, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.add(error instanceof InputErrorAt ? error.input : input, error.message);
    }
  }

  /** Once no more can be shown, looking for more in a huge list only delays the answer. */
  get isFull(): boolean {
    return this.#found.length > MAX_PROBLEMS_SHOWN;
  }

  throwIfAny(): void {
    if (this.#found.length === 0) return;
    const inOrder = this.#found.toSorted((a, b) => (a.input?.offset ?? 0) - (b.input?.offset ?? 0));
    // A folder of patterns is one input, and all its files at fault are named.
    const byInput = [...Map.groupBy(inOrder, ({ input }) => input).values()];
    const lines = byInput.slice(0, MAX_PROBLEMS_SHOWN).flat().map(({ input, message }) => located(input, message));
    const message = [...lines, ...byInput.length > MAX_PROBLEMS_SHOWN ? ["and more"] : []].join("\n");
    const cures = this.#found.map(({ cure }) => cure);
    throw cures.every(Boolean) ? new CurableError(message, Object.assign({}, ...cures)) : new InputError(message);
  }

  /** An object's values by key. Keys match in any letter case; unknown and repeated ones are problems. */
  fieldsOf<Name extends string>(object: Input, names: readonly Name[]): Partial<Record<Name, Input>> {
    const found: Partial<Record<Name, Input>> = {};
    for (const [key, value] of object.fields ?? []) {
      const written = key.text!.trim().toLowerCase();
      const name = names.find((name) => name.toLowerCase() === written);
      if (!name) this.add(key, `unknown key ${quoted(key.text!)}: ${suggestion(written, names)}`);
      else if (found[name]) this.add(key, `"${name}" is given twice: keep one`);
      else found[name] = value;
    }
    return found;
  }
}

export function located(input: Input | undefined, message: string): string {
  return (input?.origin.locate(input.offset) ?? "") + message;
}

export function readValue<T>(input: Input, name: string, type: Omit<ValueType<T>, "schema">): T {
  if (input.text === undefined || input.isBoolean && !type.isSwitch) {
    const got = input.items ? "a list" : input.fields ? "an object" : input.text ?? "null";
    refuse(input, `${name} must be ${type.isSwitch ? "true or false" : "a single number or text"}, got ${got}`);
  }
  try {
    return type.parse(input.text, name);
  } catch (error) {
    throw error instanceof InputError ? new InputErrorAt(input, error.message) : error;
  }
}

function suggestion(written: string, names: readonly string[]): string {
  if (written === "generations" && names.includes("maxGenerations")) return FOR_A_FIXED_LENGTH;
  if (written === "runs" && names.includes("seeds")) return 'each seed gives one run, so write "seeds": {"count": 100}';
  const distance = (name: string): number => leven(written.slice(0, 60), name.toLowerCase());
  const nearest = names.reduce((best, name) => distance(name) < distance(best) ? name : best);
  const isNear = distance(nearest) <= Math.max(2, nearest.length / 2);
  return isNear ? `did you mean "${nearest}"?` : `the keys are ${names.join(", ")}`;
}
