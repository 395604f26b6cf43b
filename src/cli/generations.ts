// Reads `--at`.
import { refuseDoubtfulNumbers, splitList, type TypedRange } from "../config/flags.ts";
import { wholeNumber } from "../config/values.ts";
import { InputError, locating } from "../messages/problems.ts";

/** It may lie far past a run's end. */
const GENERATION = wholeNumber(0, 1_000_000_000);
const STEP = wholeNumber(1, 1_000_000_000);

export type Generation = number | "end";

/** One generation in a list is a range from itself to itself. */
export interface GenerationRange {
  from: Generation;
  to: Generation;
  step: number;
}

export function readGeneration(typed: string, name = "--at"): Generation {
  return typed.trim().toLowerCase() === "end" ? "end" : GENERATION.parse(typed, `${name}, unless it is "end",`);
}

export function readGenerations(typed: string): Generation | GenerationRange[] {
  const items = locating("--at", () => {
    refuseDoubtfulNumbers(typed);
    return splitList(typed, "0..100 or 0..end..10");
  });
  if (items.length === 1 && typeof items[0] === "string") return readGeneration(typed);
  return items.map((item) =>
    typeof item === "string" ? { from: readGeneration(item), to: readGeneration(item), step: 1 } : readRange(item)
  );
}

function readRange(typed: TypedRange): GenerationRange {
  const from = GENERATION.parse(typed.from, "the start of --at");
  const to = readGeneration(typed.to, "the end of --at");
  const step = STEP.parse(typed.step ?? "1", "the step of --at");
  if (to === "end") return { from, to, step };
  if (from > to) throw new InputError(`--at runs backwards, from ${from} to ${to}: swap them`);
  if (step > 1 && from + step > to) {
    throw new InputError(`a step of ${step} leaves only generation ${from}: a range is FROM..TO..STEP`);
  }
  return { from, to, step };
}
