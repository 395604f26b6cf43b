/** Something the user gave cannot be used. The message says what, where, and what would work. */
export class InputError extends Error {
  override name = "InputError";
}

/** The input was fine but the work could not be done: a busy folder, a failed worker, a mismatch. */
export class WorkError extends Error {
  override name = "WorkError";
}

/** A file that lifesweep wrote is no longer as it was left. */
export class DamageError extends WorkError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and puts `place` in front of any complaint about the input. */
export function locating<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** Users' text as it may appear in a message: quoted, short, and without control characters. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

/** A heading and its items, one to a line. A long list is cut. */
export function listed(heading: string, items: string[], most = 30): string {
  const cut = items.length > most ? [`and ${items.length - most} more`] : [];
  return [`${heading}:`, ...items.slice(0, most), ...cut].join("\n  ");
}
