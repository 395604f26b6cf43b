// When a condition has had enough runs.
// @ts-types="@types/big.js"
import Big from "big.js";
import { MIN_LIFESPANS } from "../config/limits.ts";
import { isBounded } from "../life/boundaries.ts";
import type { Ending } from "../life/outcomes.ts";
import { type Condition, dependsOnSeed, isRandom } from "../life/run.ts";

/** A condition is checked after so many runs, times any power of ten. */
const CHECKS = [10, 12, 16, 20, 25, 32, 40, 50, 63, 80];
/** The unseen run lives this long, or on a small board one generation for each cell. */
const RARE_LIFESPAN = 1000;
/** Near the transition, a rare random run lives about so many generations for each cell. */
const RARE_GENERATIONS_PER_CELL = 10;

/** All that the stopping rule needs to know of a condition's first runs. */
export interface Moments {
  runs: number;
  capped: number;
  growing: number;
  /** The lifespans, and their squares, added up. */
  sum: bigint;
  squares: bigint;
  longest: number;
}

export const NO_MOMENTS: Moments = { runs: 0, capped: 0, growing: 0, sum: 0n, squares: 0n, longest: 0 };

export function addMoments(a: Moments, b: Moments): Moments {
  return {
    runs: a.runs + b.runs,
    capped: a.capped + b.capped,
    growing: a.growing + b.growing,
    sum: a.sum + b.sum,
    squares: a.squares + b.squares,
    longest: Math.max(a.longest, b.longest),
  };
}

export function momentsOfRun({ outcome, lifespan = 0 }: Ending): Moments {
  const counts = { runs: 1, capped: Number(outcome === "limit"), growing: Number(outcome === "growing") };
  return { ...counts, sum: BigInt(lifespan), squares: BigInt(lifespan * lifespan), longest: lifespan };
}

/** Past 1%, a mean of the other runs would say little about the condition. */
export function tooManyGrow({ runs, growing }: { runs: number; growing: number }): boolean {
  return 100 * growing > runs;
}

/** The lifespan of one long run that the sample may have missed. The cautious error allows for it. */
export function rareLifespan({ longest }: Pick<Moments, "longest">, condition: Condition): number {
  if (!dependsOnSeed(condition)) return 0;
  const cells = isBounded(condition) ? condition.width * condition.height : Infinity;
  const unseen = isRandom(condition)
    ? Math.min(condition.maxGenerations, RARE_GENERATIONS_PER_CELL * cells)
    : Math.min(RARE_LIFESPAN, cells);
  return Math.max(longest, unseen);
}

/** The squares of the mean lifespan's two errors are these over `divisor`. Nothing in them is rounded. */
function squaredErrors(moments: Moments, condition: Condition): Record<"standard" | "cautious" | "divisor", bigint> {
  const n = BigInt(moments.runs - moments.growing);
  const standard = n * moments.squares - moments.sum ** 2n;
  const cautious = standard + n * BigInt(rareLifespan(moments, condition)) ** 2n;
  return { standard, cautious, divisor: n * n * (n - 1n) };
}

/** The standard error of the mean lifespan, widened to allow for one long run that the sample has missed. */
export function cautiousError(moments: Moments, condition: Condition): number {
  const { cautious, divisor } = squaredErrors(moments, condition);
  return Math.sqrt(Number(cautious) / Number(divisor));
}

/** The first check that is at least this. */
export function checkFrom(runs: number): number {
  for (let scale = 1;; scale *= 10) {
    for (const check of CHECKS) if (check * scale >= runs) return check * scale;
  }
}

export class StoppingRule {
  constructor(readonly precision: number, readonly minSeeds: number, readonly seeds: number) {}

  /** After how many runs a condition is next checked, or has used all the seeds. */
  nextCheck(runs: number): number {
    return Math.min(checkFrom(Math.max(runs + 1, this.minSeeds)), this.seeds);
  }

  /** Whether a condition stops after just these runs. */
  stops(moments: Moments, condition: Condition): boolean {
    const { runs, capped } = moments;
    if (runs !== this.nextCheck(runs - 1)) return false;
    return runs === this.seeds || capped > 0 || tooManyGrow(moments) || this.isPrecise(moments, condition);
  }

  /** Each test has both sides squared and multiplied by n²(n − 1), so that nothing is rounded. */
  isPrecise(moments: Moments, condition: Condition): boolean {
    const { sum } = moments;
    const n = BigInt(moments.runs - moments.growing);
    const { standard, cautious } = squaredErrors(moments, condition);
    const isWithin = (squaredError: bigint, total: bigint): boolean =>
      new Big(this.precision).pow(2).times(String(total * total * (n - 1n))).gte(String(squaredError));
    return n >= MIN_LIFESPANS && isWithin(standard, sum) && isWithin(cautious, sum > n ? sum : n);
  }

  /** Where a condition will probably stop, from a sample of its runs. */
  expectedRuns(moments: Moments, condition: Condition): number {
    const { runs, capped, growing } = moments;
    if (tooManyGrow(moments)) return this.nextCheck(0);
    const mean = Number(moments.sum) / (runs - growing);
    const variance = Number(moments.squares) / (runs - growing) - mean ** 2;
    const needed = runsForError(variance, rareLifespan(moments, condition), this.precision * Math.max(mean, 1));
    return this.nextCheck(Math.min(needed, capped > 0 ? runs / capped : Infinity, this.seeds) - 1);
  }
}

/** The n at which the cautious error, the root of variance / n + (rare / n)², falls to `error`. */
export function runsForError(variance: number, rare: number, error: number): number {
  return (variance + Math.hypot(variance, 2 * rare * error)) / (2 * error ** 2);
}
