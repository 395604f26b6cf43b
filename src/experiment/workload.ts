// The runs of a plan that have to be simulated: all of them, or those that an extension does not keep.
import type { Plan } from "./plan.ts";
import { countSeeds, seedAt, seedFinder, type Seeds } from "./seeds.ts";

/** The runs that an extension takes from the folder: these seeds, in each condition that has a match there. */
export interface Keeping {
  seeds: Seeds;
  /** For each condition of the new plan, its index in the old, or -1 if it is simulated whole. */
  conditions: Int32Array;
}

/** Numbers its runs from 1, in plan order, without listing them. */
export class Workload {
  readonly count: number;
  /** For each condition, and for the end, how many runs of the workload come before it. */
  readonly #before: Float64Array;
  readonly #keptSeeds: number = 0;
  /** The nth lowest index, among the new seeds, of a seed that is kept. */
  readonly #keptIndex: (nth: number) => number = () => 0;

  constructor(readonly plan: Plan, readonly kept?: Keeping) {
    if (kept) {
      this.#keptSeeds = countSeeds(kept.seeds);
      this.#keptIndex = keptIndices(kept.seeds, plan.seedList);
    }
    this.#before = new Float64Array(plan.conditions + 1);
    for (let condition = 0; condition < plan.conditions; condition++) {
      this.#before[condition + 1] = this.#before[condition] + this.runsIn(condition);
    }
    this.count = this.#before[plan.conditions];
  }

  runsIn(condition: number): number {
    return this.plan.seeds - (this.#keepsFrom(condition) ? this.#keptSeeds : 0);
  }

  runId(number: number): number {
    if (!this.kept) return number;
    const condition = countWhile(this.plan.conditions, (index) => this.#before[index + 1] < number);
    const nth = number - 1 - this.#before[condition];
    const keptHere = this.#keepsFrom(condition) ? this.#keptSeeds : 0;
    // The kept seed at index i, with n kept before it, has i - n missing seeds before it.
    const keptBefore = countWhile(keptHere, (n) => this.#keptIndex(n) - n <= nth);
    return this.plan.runIdOf(condition, nth + keptBefore);
  }

  #keepsFrom(condition: number): boolean {
    return this.kept !== undefined && this.kept.conditions[condition] >= 0;
  }
}

function keptIndices(kept: Seeds, all: Seeds): (nth: number) => number {
  const find = seedFinder(all);
  const indexOf = (nth: number): number => find(seedAt(kept, nth))!;
  // Two ranges ascend together. Anything else is no longer than a list in a config.
  if (!Array.isArray(kept) && !Array.isArray(all)) return indexOf;
  const sorted = Float64Array.from({ length: countSeeds(kept) }, (_, nth) => indexOf(nth)).sort();
  return (nth) => sorted[nth];
}

/** How many of the numbers from 0 to `count - 1` pass a test that only the lowest pass. */
function countWhile(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
