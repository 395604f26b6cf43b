import { sep } from "node:path";
import { withCommas } from "./wording.ts";

/** Something the user gave cannot be used. The message says what, where, and what would work. */
export class InputError extends Error {
  /** Tells this error from others without an import. */
  override name = "InputError";
}

/** The input was fine but the work could not be done: a busy folder, a failed worker, a mismatch. */
export class WorkError extends Error {
  override name = "WorkError";
}

/** A file that lifesweep wrote is no longer as it was left. */
export class DamageError extends WorkError {}

/** A fault in lifesweep itself. It must reach the user with its stack. */
export function isBug(error: unknown): error is Error {
  return [TypeError, ReferenceError, RangeError, SyntaxError].some((kind) => error instanceof kind);
}

/** The words of a command, after the program's name. */
export type CommandWords = string[];

/** A command with more flags. Each is a flag and perhaps its value, and replaces any that was there. */
export function withFlags(words: CommandWords, ...flags: string[][]): CommandWords {
  const isReplaced = (word: string, at: number): boolean =>
    flags.some(([flag, value]) => word.split("=")[0] === flag || value !== undefined && words[at - 1] === flag);
  const kept = words.filter((word, at) => !isReplaced(word, at));
  return kept.toSpliced(kept.includes("--") ? kept.indexOf("--") : kept.length, 0, ...flags.flat());
}

const offers = new WeakMap<object, CommandWords[]>();

/** Gives an error the commands that its message leads up to. Only the terminal knows how the user starts lifesweep. */
export function offering(error: Error, ...commands: CommandWords[]): Error {
  offers.set(error, commands);
  return error;
}

export function commandsOfferedBy(error: unknown): CommandWords[] {
  return offers.get(error as object) ?? [];
}

/** The same failure with what to do about it. A bug, or an error that has its own advice, stays as it is. */
export function withAdvice(error: unknown, advice: string): unknown {
  if (isBug(error) || error instanceof InputError || commandsOfferedBy(error).length > 0) return error;
  return new WorkError(`${messageOf(error)}\n${advice}`, { cause: error });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and puts `place` in front of any complaint about the input. */
export function locating<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw offering(new InputError(`${place}: ${error.message}`), ...commandsOfferedBy(error));
  }
}

const MAX_ALIKE = 3;

/** Warnings gathered before they are shown, so that many of one kind become one with a count. */
export class Warnings {
  readonly #byKind = new Map<string, string[]>();

  add(kind: string, message: string): void {
    this.#byKind.getOrInsert(kind, []).push(message);
  }

  lines(): string[] {
    return [...this.#byKind.values()].flatMap((alike) =>
      alike.length > MAX_ALIKE ? [`${alike[0]} (and ${withCommas(alike.length - 1)} more like it)`] : alike
    );
  }
}

/** A path that starts with a dash would be taken for a flag, and one that starts with ~ for the home folder. */
export function asArgument(path: string): string {
  return /^[-~]/.test(path) ? `.${sep}${path}` : path;
}
