// Reads `--at`.
import { wholeNumber } from "../config/values.ts";
import { InputError } from "../messages/problems.ts";

/** It may lie far past a run's end. */
const GENERATION = wholeNumber(0, 1_000_000_000);
const STEP = wholeNumber(1, 1_000_000_000);

export type Generation = number | "end";

export interface GenerationRange {
  from: number;
  to: Generation;
  step: number;
}

export function readGeneration(typed: string, name = "--at"): Generation {
  return typed.trim().toLowerCase() === "end" ? "end" : GENERATION.parse(typed, `${name}, unless it is "end",`);
}

export function readGenerations(typed: string): Generation | GenerationRange {
  if (!typed.includes("..")) return readGeneration(typed);
  const [from, to, step = "1", ...more] = typed.split("..");
  if (more.length > 0 || typed.includes("...")) {
    throw new InputError("write a range of generations as FROM..TO or FROM..TO..STEP, as in 0..100 or 0..end..10");
  }
  const range = {
    from: GENERATION.parse(from, "the start of --at"),
    to: readGeneration(to, "the end of --at"),
    step: STEP.parse(step, "the step of --at"),
  };
  if (range.to === "end") return range;
  if (range.from > range.to) throw new InputError(`--at runs backwards, from ${range.from} to ${range.to}: swap them`);
  if (range.step > 1 && range.from + range.step > range.to) {
    throw new InputError(`a step of ${range.step} leaves only generation ${range.from}: a range is FROM..TO..STEP`);
  }
  return range;
}
