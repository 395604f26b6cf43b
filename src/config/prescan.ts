// Finds what the JSON parser would overflow on, labour over or garble, before it sees the text.
import { createScanner } from "jsonc-parser";
import { withCommas } from "../messages/wording.ts";
import { MAX_CONDITIONS } from "../plan/experiment.ts";

const MAX_DEPTH = 32;

export interface Prescan {
  /** Why the text must not be parsed at all. */
  refusal?: { offset: number; message: string };
  /** Numbers with commas in them, such as 0,25, that are the values of keys. */
  splitNumbers: { offset: number; text: string }[];
}

export function prescan(text: string): Prescan {
  const scanner = createScanner(text, true);
  const splitNumbers: Prescan["splitNumbers"] = [];
  const open: string[] = [];
  let key = "";
  let commas = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    const first = text[offset];
    const refuse = (message: string): Prescan => ({ refusal: { offset, message }, splitNumbers });

    if (first === "{" || first === "[") open.push(first);
    if (first === "}" || first === "]") open.pop();
    if (open.length > MAX_DEPTH) return refuse(`nested deeper than the limit of ${MAX_DEPTH} levels`);

    if (first === '"' && open.length === 1) {
      key = scanner.getTokenValue().trim().toLowerCase();
      commas = 0;
    }
    if (first === "," && key !== "seeds") commas++;
    if (commas > MAX_CONDITIONS + 1) {
      return refuse(`this list is longer than the limit of ${withCommas(MAX_CONDITIONS)} conditions`);
    }

    const split = open.at(-1) === "{" ? splitNumberAt(text, offset) : undefined;
    if (split) {
      splitNumbers.push({ offset, text: split });
      scanner.setPosition(offset + split.length);
    }
  }
  return { splitNumbers };
}

function splitNumberAt(text: string, offset: number): string | undefined {
  const splitNumber = /\d+(,\d+)+/y;
  splitNumber.lastIndex = offset;
  return splitNumber.exec(text)?.[0];
}

/** The text with each split number turned into a 0 of the same length, so that the rest parses in its place. */
export function withoutSplitNumbers(text: string, { splitNumbers }: Prescan): string {
  const kept: string[] = [];
  let keptTo = 0;
  for (const { offset, text: number } of splitNumbers) {
    kept.push(text.slice(keptTo, offset), "0".padEnd(number.length));
    keptTo = offset + number.length;
  }
  return kept.join("") + text.slice(keptTo);
}
