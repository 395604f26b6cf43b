// The runs that one part has to hold: all of a plan, or those that an extension does not keep, dealt among shards.
import { ascendingSeeds, seedRange, type Seeds } from "../config/seeds.ts";
import { countWhile } from "../life/arithmetic.ts";
import type { Plan } from "./plan.ts";
import { addMoments, type Moments, NO_MOMENTS } from "./precision.ts";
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
  /** With `precision`: by condition, the runs that this shard made under an earlier release. */
  earlier?: Map<number, Moments>;
}

/**
 * Gives each of its runs a position, from 0 and in plan order, without listing them. Shards are dealt runs or, with
 * `precision`, whole conditions. Then every run that may be needed has a position, and those that are not are skipped.
 */
export class Workload {
  readonly shard: Shard;
  readonly count: number;
  /** The runs that are dealt from: those of all shards, or with `precision` those of this shard's conditions. */
  readonly total: number;
  /** For each condition, and for the end, how many of those come before it. */
  readonly #before: Float64Array;
  /** The indices, among the new seeds, of those that are kept, ascending. */
  readonly #keptIndices: SeedList;

  constructor(readonly plan: Plan, readonly assignment: Assignment = {}) {
    const { shard = { index: 1, count: 1 }, keeping } = assignment;
    this.shard = shard;
    this.#keptIndices = new SeedList(
      // With `precision`, the kept seeds are always the first.
      keeping && !plan.stopping ? ascendingSeeds(plan.seedList.indicesOf(keeping.seeds)) : [seedRange(0, plan.seeds)],
    );
    const all = [...Array(plan.conditions).keys()];
    const own = new Set(plan.stopping ? this.#ownUnderPrecision(all) : all);
    this.#before = new Float64Array(plan.conditions + 1);
    for (const condition of all) {
      const missing = own.has(condition) ? plan.seeds - this.madeBefore(condition).runs : 0;
      this.#before[condition + 1] = this.#before[condition] + missing;
    }
    this.total = this.#before[plan.conditions];
    this.count = plan.stopping ? this.total : countDealt(shard, this.total);
  }

  #ownUnderPrecision(conditions: number[]): number[] {
    const { plan, shard, assignment: { keeping } } = this;
    const unfinished = conditions.filter((at) => !plan.isDone(at, keeping?.moments[at] ?? NO_MOMENTS));
    const dealt = unfinished.filter((_, at) => ownerOf(at + 1, shard.count) === shard.index);
    return dealt.filter((at) => !plan.isDone(at, this.madeBefore(at)));
  }

  /** The runs of a condition that exist already, and so are not in the workload. */
  madeBefore(condition: number): Moments {
    const kept = this.assignment.keeping?.moments[condition] ?? NO_MOMENTS;
    const earlier = this.assignment.earlier?.get(condition);
    return earlier ? addMoments(kept, earlier) : kept;
  }

  /** How many of `total` are in a condition. */
  runsIn(condition: number): number {
    return this.#before[condition + 1] - this.#before[condition];
  }

  runIdAt(position: number): number {
    const index = this.plan.stopping ? position : numberAt(this.shard, position) - 1;
    if (this.total === this.plan.runs) return index + 1;
    const { condition, start } = this.conditionAt(index);
    // The kept seed at index i, with n kept before it, has i - n missing seeds before it.
    const keptBefore = countWhile(this.madeBefore(condition).runs, (n) => this.#keptIndices.at(n) - n <= index - start);
    return this.plan.runIdOf(condition, index - start + keptBefore);
  }

  /** The condition of one of `total`, and where that starts and ends. With `precision` these are positions. */
  conditionAt(index: number): { condition: number; start: number; end: number } {
    const condition = countWhile(this.plan.conditions - 1, (at) => this.#before[at + 1] <= index);
    return { condition, start: this.#before[condition], end: this.#before[condition + 1] };
  }
}
