import { type Board, newBoard } from "./board.ts";
import { type Boundary, isBounded } from "./boundaries.ts";
import type { Ending } from "./outcomes.ts";
import { liveBounds, type Pattern, placePattern } from "./pattern.ts";
import { symmetrise, type Symmetry } from "./symmetry.ts";

/** What ends a run: a steady population, only an exact repeat of the board, or nothing before the cap. */
export type Stop = "unchanged" | "repeat" | "never";

/** The values of a condition, as in the columns of `runs.csv`. */
export interface ConditionValues {
  /** The rule in its one spelling, such as `B3/S23`. */
  rule: string;
  /** What lies past the edge. */
  boundary: Boundary;
  /** The board's columns. */
  width: number;
  /** The board's rows. */
  height: number;
  /** The chance that a cell starts alive. For a pattern, its live cells over the board's area. */
  density: number;
  /** The soup's symmetry. `C1` is none, and patterns have that too. */
  symmetry: Symmetry;
  /** The stop rule. */
  stop: Stop;
  /** The unchanged generations that end a run. */
  window: number;
  /** The chance that a cell follows the rule in a generation. */
  synchrony: number;
  /** The chance that a cell is then flipped. */
  noise: number;
  /** The cap on a run's length. */
  maxGenerations: number;
}

/** Everything that decides a run, except the seed. */
export interface Condition extends ConditionValues {
  pattern?: Pattern;
}

export interface Run {
  condition: Condition;
  /** Unused when the condition has a pattern, and is not random. */
  seed: number;
  /** Whether to count what the run leaves behind. */
  countsObjects?: boolean;
  /** Whether to count the cells that change in each generation. */
  countsActivity?: boolean;
}

/** How many there are of each object, by apgcode. */
export type ObjectCounts = Record<string, number>;

/** What came of a run. */
export interface RunResult extends Ending {
  /** The census, from generation 0 to `generations`. */
  populations: Uint32Array;
  /** The cells that changed in each generation, if they were asked for. */
  activities?: Uint32Array;
  /** There only if they were asked for, and `undefined` then if they are unknown. */
  objects?: ObjectCounts;
}

/** What an engine may add to a result. The library does not give it out. */
export interface EngineResult extends RunResult {
  /** No population is above this. It is the peak, unless the engine met a larger one when it looked past the end. */
  ceiling?: number;
}

/** Under `"stop": "never"` a run goes on to the cap, however early it settled. Only the bound on growth ends it. */
export function lastGenerationOf({ outcome, generations }: Ending, { stop, maxGenerations }: Condition): number {
  return stop === "never" && outcome !== "growing" ? maxGenerations : generations;
}

/** Whether the rule is not followed perfectly. */
export function isRandom({ synchrony, noise }: Condition): boolean {
  return synchrony < 1 || noise > 0;
}

/**
 * Whether an unchanged population says too little. On the plane, gliders in flight keep it so in one soup of five.
 * Where few cells update, it stays level by chance.
 */
export function needsExactRepeat({ boundary, synchrony }: Pick<Condition, "boundary" | "synchrony">): boolean {
  return boundary === "plane" || synchrony < 1;
}

/** The same run without the rule of an unchanged population. It reaches the cycle on which objects are counted. */
export function untilSettled({ condition, seed }: Run): Run {
  return { condition: condition.stop === "unchanged" ? { ...condition, stop: "repeat" } : condition, seed };
}

/** What a run starts from. An engine may draw the kinds that it knows its own way, and takes `startingBoard` for the rest. */
export type Start =
  | { kind: "soup"; density: number; seed: number }
  | { kind: "symmetric soup"; density: number; seed: number; symmetry: Symmetry }
  | { kind: "pattern"; pattern: Pattern };

export function startOf({ condition: { pattern, density, symmetry }, seed }: Run): Start {
  if (pattern) return { kind: "pattern", pattern };
  return symmetry === "C1" ? { kind: "soup", density, seed } : { kind: "symmetric soup", density, seed, symmetry };
}

export function startingBoard(run: Run): Board {
  const { height, width } = run.condition;
  const start = startOf(run);
  switch (start.kind) {
    case "soup":
      return newBoard(height, width, start.density, start.seed);
    case "symmetric soup":
      return symmetrise(newBoard(height, width, start.density, start.seed), start.symmetry);
    case "pattern":
      return placePattern(start.pattern, run.condition);
  }
}

export function dependsOnSeed(condition: Condition): boolean {
  const { pattern, density } = condition;
  return isRandom(condition) || !pattern && density > 0 && density < 1;
}

/** The first generation with the largest population. */
export function peakGeneration({ populations, ceiling }: EngineResult): number {
  let peak = 0;
  let highest = 0;
  for (let generation = 0; generation < populations.length && highest !== ceiling; generation++) {
    if (populations[generation] <= highest) continue;
    highest = populations[generation];
    peak = generation;
  }
  return peak;
}

/** About how many cells a run keeps busy. On the plane a soup burns on for some way past its box. */
export function busyArea(condition: Condition): number {
  if (isBounded(condition)) return condition.width * condition.height;
  const { width, height } = condition.pattern ? liveBounds(condition.pattern) : condition;
  return (width + 64) * (height + 64);
}
