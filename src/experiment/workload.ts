// The runs that one journal has to hold: all of a plan, or those that an extension does not keep, dealt among shards.
import type { Plan } from "./plan.ts";
import { countSeeds, seedAt, seedFinder, type Seeds } from "./seeds.ts";
import { countDealt, numberAt, WHOLE } from "./shard.ts";

/** The runs that an extension takes from the folder: these seeds, in each condition that has a match there. */
export interface Keeping {
  seeds: Seeds;
  /** For each condition of the new plan, its index in the old, or -1 if it is simulated whole. */
  conditions: Int32Array;
}

/** Gives each of its runs a position, from 0 and in plan order, without listing them. */
export class Workload {
  readonly count: number;
  /** The runs to simulate in all shards together. */
  readonly total: number;
  /** For each condition, and for the end, how many runs to simulate come before it. */
  readonly #before: Float64Array;
  readonly #keptSeeds: number = 0;
  /** The nth lowest index, among the new seeds, of a seed that is kept. */
  readonly #keptIndex: (nth: number) => number = () => 0;

  constructor(readonly plan: Plan, readonly shard = WHOLE, readonly keeping?: Keeping) {
    if (keeping) {
      this.#keptSeeds = countSeeds(keeping.seeds);
      this.#keptIndex = keptIndices(keeping.seeds, plan.seedList);
    }
    this.#before = new Float64Array(plan.conditions + 1);
    for (let condition = 0; condition < plan.conditions; condition++) {
      this.#before[condition + 1] = this.#before[condition] + this.runsIn(condition);
    }
    this.total = this.#before[plan.conditions];
    this.count = countDealt(shard, this.total);
  }

  /** The runs to simulate in a condition, in all shards together. */
  runsIn(condition: number): number {
    return this.plan.seeds - (this.#keepsFrom(condition) ? this.#keptSeeds : 0);
  }

  runIdAt(position: number): number {
    const number = numberAt(this.shard, position);
    if (!this.keeping) return number;
    const condition = countWhile(this.plan.conditions, (index) => this.#before[index + 1] < number);
    const nth = number - 1 - this.#before[condition];
    const keptHere = this.#keepsFrom(condition) ? this.#keptSeeds : 0;
    // The kept seed at index i, with n kept before it, has i - n missing seeds before it.
    const keptBefore = countWhile(keptHere, (n) => this.#keptIndex(n) - n <= nth);
    return this.plan.runIdOf(condition, nth + keptBefore);
  }

  #keepsFrom(condition: number): boolean {
    return this.keeping !== undefined && this.keeping.conditions[condition] >= 0;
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
