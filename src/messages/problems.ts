import type { CommandWords } from "./commands.ts";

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

/** Another lifesweep has written in a folder that this one was reading. */
export class ChangedError extends WorkError {
  constructor(folder: string) {
    super(`${folder} changed while it was being read: try again once the other lifesweep has finished`);
  }
}

/** A fault in lifesweep itself. It must reach the user with its stack. */
export function isBug(error: unknown): error is Error {
  return [TypeError, ReferenceError, RangeError, SyntaxError].some((kind) => error instanceof kind);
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
  if (
    isBug(error) || error instanceof InputError || error instanceof ChangedError || commandsOfferedBy(error).length > 0
  ) return error;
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
