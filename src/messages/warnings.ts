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
