// The runs that one part has to hold: all of a plan, or those that an extension does not keep, dealt among shards.
//
// A run has three numbers. Here an extension keeps seed 1 of two conditions, and this is one of two shards:
//
//   run id     1  2  3  4 │ 5  6  7  8     its place in the plan, from 1
//   index         0  1  2 │    3  4  5     among the runs that are missing
//   position      0     1 │       2        among those that this shard is dealt
//
// With `precision`, shards are dealt whole conditions. Only this shard's count as missing, so an index is a position.
// Every run that may be needed has one, and those that are not are skipped.
import { ascendingSeeds, seedRange, type Seeds } from "../config/seeds.ts";
import { countWhile } from "../life/arithmetic.ts";
import type { Plan } from "./plan.ts";
import { type Moments, NO_MOMENTS } from "./precision.ts";
import { SeedList } from "./seed_list.ts";
import { countDealt, numberAt, ownerOf, type Shard } from "./shards.ts";

/** The runs that an extension takes from the folder. */
export interface Keeping {
  seeds: Seeds;
  /** For each condition of the new plan, the runs that it keeps: none, every seed, or with `precision` the first ones. */
  moments: Moments[];
}

/** All that a worker needs to make the same workload. */
export interface Assignment {
  shard?: Shard;
  keeping?: Keeping;
}

/** It finds any run from its position, and never lists them. */
export class Workload {
  readonly shard: Shard;
  /** How many indices there are, and how many positions. */
  readonly missing: number;
  readonly count: number;
  /** The first index of each condition, and then the end of the last. */
  readonly #firstIndices: Float64Array;
  /** The places of the kept seeds in the plan's list of seeds, ascending. */
  readonly #keptPlaces: SeedList;

  constructor(readonly plan: Plan, readonly assignment: Assignment = {}) {
    const { shard = { index: 1, count: 1 }, keeping } = assignment;
    this.shard = shard;
    this.#keptPlaces = new SeedList(
      // With `precision`, the kept seeds are always the first.
      keeping && !plan.stopping ? ascendingSeeds(plan.seedList.indicesOf(keeping.seeds)) : [seedRange(0, plan.seeds)],
    );
    const all = [...Array(plan.conditions).keys()];
    const own = new Set(plan.stopping ? this.#ownUnderPrecision(all) : all);
    this.#firstIndices = new Float64Array(plan.conditions + 1);
    for (const condition of all) {
      const missing = own.has(condition) ? plan.seeds - this.keptIn(condition).runs : 0;
      this.#firstIndices[condition + 1] = this.#firstIndices[condition] + missing;
    }
    this.missing = this.#firstIndices[plan.conditions];
    this.count = plan.stopping ? this.missing : countDealt(shard, this.missing);
  }

  #ownUnderPrecision(conditions: number[]): number[] {
    const unfinished = conditions.filter((condition) => !this.plan.isDone(condition, this.keptIn(condition)));
    return unfinished.filter((_, at) => ownerOf(at + 1, this.shard.count) === this.shard.index);
  }

  keptIn(condition: number): Moments {
    return this.assignment.keeping?.moments[condition] ?? NO_MOMENTS;
  }

  missingIn(condition: number): number {
    return this.#firstIndices[condition + 1] - this.#firstIndices[condition];
  }

  runIdAt(position: number): number {
    const index = this.plan.stopping ? position : numberAt(this.shard, position) - 1;
    return this.missing === this.plan.runs ? index + 1 : this.#runIdOfIndex(index);
  }

  #runIdOfIndex(index: number): number {
    const { condition, start } = this.conditionAt(index);
    const missingBefore = index - start;
    // The kept seed in place p, with n kept before it, has p - n missing seeds before it.
    const keptBefore = countWhile(this.keptIn(condition).runs, (n) => this.#keptPlaces.at(n) - n <= missingBefore);
    return this.plan.runIdOf(condition, missingBefore + keptBefore);
  }

  /** The condition of an index, and the indices at which that starts and ends. */
  conditionAt(index: number): { condition: number; start: number; end: number } {
    const condition = countWhile(this.plan.conditions - 1, (at) => this.#firstIndices[at + 1] <= index);
    return { condition, start: this.#firstIndices[condition], end: this.#firstIndices[condition + 1] };
  }
}
