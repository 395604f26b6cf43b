// The runs that one journal has to hold: all of a plan, or those that an extension does not keep, dealt among shards.
import type { Plan } from "./plan.ts";
import { type Moments, NO_MOMENTS } from "./precision.ts";
import { countSeeds, seedAt, seedFinder, type Seeds } from "./seeds.ts";
import { countDealt, numberAt, ownerOf, type Shard, WHOLE } from "./shard.ts";

/** The runs that an extension takes from the folder: these seeds, in each condition that has a match there. */
export interface Keeping {
  seeds: Seeds;
  /** For each condition of the new plan, its index in the old, or -1 if it is simulated whole. */
  conditions: Int32Array;
  /** With `precision` a condition keeps only the first of the seeds. These are the moments of those runs. */
  moments?: Moments[];
}

export function keptIn(keeping: Keeping | undefined, condition: number): number {
  if (!keeping || keeping.conditions[condition] < 0) return 0;
  return keeping.moments?.[condition].runs ?? countSeeds(keeping.seeds);
}

/**
 * Gives each of its runs a position, from 0 and in plan order, without listing them. Shards are dealt runs or, with
 * `precision`, whole conditions. Then every run that may be needed has a position, and those that are not are skipped.
 */
export class Workload {
  readonly count: number;
  /** The runs that are dealt from: those of all shards, or with `precision` those of this shard's conditions. */
  readonly total: number;
  /** For each condition, and for the end, how many of those come before it. */
  readonly #before: Float64Array;
  /** With `precision`, the conditions that are dealt. */
  readonly #unfinished: number[] = [];
  /** The nth lowest index, among the new seeds, of a seed that is kept. */
  readonly #keptIndex: (nth: number) => number = () => 0;

  constructor(readonly plan: Plan, readonly shard = WHOLE, readonly keeping?: Keeping) {
    if (keeping) this.#keptIndex = keptIndices(keeping.seeds, plan.seedList);
    this.#before = new Float64Array(plan.conditions + 1);
    for (let condition = 0; condition < plan.conditions; condition++) {
      const isOwn = !plan.stopping ||
        !plan.stopping.stops(this.keptMoments(condition)) &&
          ownerOf(this.#unfinished.push(condition), shard.count) === shard.index;
      this.#before[condition + 1] = this.#before[condition] + (isOwn ? plan.seeds - keptIn(keeping, condition) : 0);
    }
    this.total = this.#before[plan.conditions];
    this.count = plan.stopping ? this.total : countDealt(shard, this.total);
  }

  /** The count of any shard, if this is the whole workload. */
  countIn(shard: Shard): number {
    if (!this.plan.stopping) return countDealt(shard, this.total);
    const dealt = Array(countDealt(shard, this.#unfinished.length)).keys();
    return dealt.reduce((runs, nth) => runs + this.runsIn(this.#unfinished[numberAt(shard, nth) - 1]), 0);
  }

  /** How many of `total` are in a condition. */
  runsIn(condition: number): number {
    return this.#before[condition + 1] - this.#before[condition];
  }

  runIdAt(position: number): number {
    const index = this.plan.stopping ? position : numberAt(this.shard, position) - 1;
    if (!this.keeping && this.total === this.plan.runs) return index + 1;
    const { condition, start } = this.placeOf(index);
    // The kept seed at index i, with n kept before it, has i - n missing seeds before it.
    const keptBefore = countWhile(keptIn(this.keeping, condition), (n) => this.#keptIndex(n) - n <= index - start);
    return this.plan.runIdOf(condition, index - start + keptBefore);
  }

  /** The condition of one of `total`, and where that starts and ends. With `precision` these are positions. */
  placeOf(index: number): { condition: number; start: number; end: number } {
    const condition = countWhile(this.plan.conditions - 1, (at) => this.#before[at + 1] <= index);
    return { condition, start: this.#before[condition], end: this.#before[condition + 1] };
  }

  keptMoments(condition: number): Moments {
    return this.keeping?.moments?.[condition] ?? NO_MOMENTS;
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
