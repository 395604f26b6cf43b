// When a condition has had enough runs.
// @ts-types="@types/big.js"
import Big from "big.js";
import { type Ending, OUTCOMES } from "../life/outcomes.ts";

/** A condition is checked after so many runs, times any power of ten. */
const CHECKS = [10, 12, 16, 20, 25, 32, 40, 50, 63, 80];
export const MIN_LIFESPANS = 10;

/** All that the stopping rule needs to know of a condition's first runs. */
export interface Moments {
  runs: number;
  /** The runs that have a lifespan, and those that reached the cap. */
  known: number;
  capped: number;
  /** The lifespans, and their squares, added up. */
  sum: bigint;
  squares: bigint;
}

export const NO_MOMENTS: Moments = { runs: 0, known: 0, capped: 0, sum: 0n, squares: 0n };

export function addMoments(a: Moments, b: Moments): Moments {
  return {
    runs: a.runs + b.runs,
    known: a.known + b.known,
    capped: a.capped + b.capped,
    sum: a.sum + b.sum,
    squares: a.squares + b.squares,
  };
}

export function momentsOfRun({ outcome, lifespan = 0 }: Ending): Moments {
  const kind = OUTCOMES[outcome].lifespan;
  const sum = BigInt(lifespan);
  return { runs: 1, known: Number(kind === "known"), capped: Number(kind === "longer"), sum, squares: sum * sum };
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
  stops(moments: Moments): boolean {
    const { runs, known, capped } = moments;
    if (runs !== this.nextCheck(runs - 1)) return false;
    return runs === this.seeds || capped > 0 || known === 0 || this.#isPrecise(moments);
  }

  /** se ≤ precision × mean, with both sides squared and multiplied by n²(n − 1), so that nothing is rounded. */
  #isPrecise({ known, sum, squares }: Moments): boolean {
    if (known < MIN_LIFESPANS) return false;
    const spread = BigInt(known) * squares - sum * sum;
    return new Big(this.precision).pow(2).times(String(sum * sum * BigInt(known - 1))).gte(String(spread));
  }

  /** Where a condition will probably stop, from a sample of its runs. */
  expectedRuns({ runs, known, capped, sum, squares }: Moments): number {
    const relativeVariance = sum > 0n && known > 1
      ? known * (known * Number(squares) / Number(sum) ** 2 - 1) / (known - 1)
      : 0;
    const forPrecision = known > 0 ? runs / known * Math.max(relativeVariance / this.precision ** 2, MIN_LIFESPANS) : 0;
    return this.nextCheck(Math.min(forPrecision, capped > 0 ? runs / capped : Infinity, this.seeds) - 1);
  }
}
