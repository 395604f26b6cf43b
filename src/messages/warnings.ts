import { withCommas } from "./wording.ts";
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

let listener: ((message: string) => void) | undefined;
const heard = new Set<string>();

/** Some things turn up in the middle of writing a file, far from any code that prints. */
export function hearPassingWarnings(hear: (message: string) => void): void {
  listener = hear;
  heard.clear();
}

export function warnOnce(message: string): void {
  if (!heard.has(message)) listener?.(message);
  heard.add(message);
}
