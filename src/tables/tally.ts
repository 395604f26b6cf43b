// Exact sums over some runs of one condition. Tallies add up in any order, which is why the summaries do not
// depend on workers, shards or interruptions. Their size grows with the mean census, not with the number of runs.
import { lifespanRank, NO_RUNS, OUTCOME_NAMES, type OutcomeCounts, OUTCOMES } from "../life/outcomes.ts";
import type { RunResult } from "../life/run.ts";
import { addObjects, addObjectTallies, type ObjectTallies, UNKNOWN } from "./object_tally.ts";

export interface Tally {
  /** The condition's index in the plan. */
  condition: number;
  outcomes: OutcomeCounts;
  /** How many runs had each known lifespan. */
  lifespans: Map<number, number>;
  longest: { runId: number; lifespan: number };
  finalSum: bigint;
  finalSquares: bigint;
  censusRows: number;
  /** The largest `generations`. */
  generations: number;
  /** The experiment's `censusEvery`. */
  every: number;
  /** An ended run repeats a tail for ever, of period 1 unless it is a cycle. By period, at generation modulo period. */
  tails: Map<number, BigInt64Array>;
  /**
   * How far the runs were above their own tails, at each multiple of `every`. The last generation needs no entry,
   * because by then every run is in its tail.
   */
  excess: BigInt64Array;
  /** Empty unless the experiment counts objects. */
  objects: ObjectTallies;
}

export function emptyTally(condition: number, every: number): Tally {
  return {
    condition,
    outcomes: { ...NO_RUNS },
    lifespans: new Map(),
    longest: { runId: 0, lifespan: -1 },
    finalSum: 0n,
    finalSquares: 0n,
    censusRows: 0,
    generations: 0,
    every,
    tails: new Map(),
    excess: new BigInt64Array(1),
    objects: new Map(),
  };
}

/** How many generations a census keeps: the multiples of `every` up to `last`, and `last`. */
export function countKeptGenerations(last: number, every: number): number {
  return Math.ceil(last / every) + 1;
}

export function runsIn({ outcomes }: Tally): number {
  return OUTCOME_NAMES.reduce((runs, outcome) => runs + outcomes[outcome], 0);
}

export function addRun(tally: Tally, runId: number, result: RunResult): void {
  const { outcome, lifespan, generations, period = 1, populations } = result;
  tally.outcomes[outcome]++;
  tally.censusRows += countKeptGenerations(generations, tally.every);
  if ("objects" in result) addObjects(tally.objects, runId, result.objects);
  if (OUTCOMES[outcome].lifespan === "none") return;

  if (lifespan !== undefined) countLifespan(tally, lifespan, 1);
  considerLongest(tally, runId, lifespanRank(result));
  const final = BigInt(populations[generations]);
  tally.finalSum += final;
  tally.finalSquares += final * final;
  reach(tally, generations);
  addPopulations(tally, populations, period);
}

function addPopulations(tally: Tally, populations: Uint32Array, period: number): void {
  const { excess, every } = tally;
  const tailStart = populations.length - period;
  const tail = tailOf(tally, period);
  for (let generation = tailStart; generation < populations.length; generation++) {
    tail[generation % period] += BigInt(populations[generation]);
  }

  // The generation in the tail that is in step with the one at hand. A remainder for each would be slow.
  let inTail = tailStart + (period - tailStart % period) % period;
  const stride = every % period;
  for (let entry = 0; entry * every < tailStart; entry++) {
    excess[entry] += BigInt(populations[entry * every] - populations[inTail] | 0);
    inTail += stride;
    if (inTail >= populations.length) inTail -= period;
  }
}

export function addTally(tally: Tally, other: Tally): void {
  for (const outcome of OUTCOME_NAMES) tally.outcomes[outcome] += other.outcomes[outcome];
  for (const [lifespan, runs] of other.lifespans) countLifespan(tally, lifespan, runs);
  considerLongest(tally, other.longest.runId, other.longest.lifespan);
  tally.finalSum += other.finalSum;
  tally.finalSquares += other.finalSquares;
  tally.censusRows += other.censusRows;
  reach(tally, other.generations);
  addEach(tally.excess, other.excess);
  for (const [period, tail] of other.tails) addEach(tailOf(tally, period), tail);
  addObjectTallies(tally.objects, other.objects);
}

/** For runs that are about to be numbered anew. The tables' `renumber` puts the numbers back. */
export function forgetRunIds(tally: Tally): void {
  tally.longest = { runId: 0, lifespan: -1 };
  for (const sum of tally.objects.values()) sum.firstRunId = Infinity;
}

/** Whether a higher cap could change anything about these runs. */
export function wasCutShort({ outcomes, objects }: Tally): boolean {
  return outcomes.limit > 0 || (objects.get(UNKNOWN)?.runsWith ?? 0) > outcomes.growing;
}

/** The sum of all runs' populations at a multiple of `every`, or at `generations`. */
export function totalPopulation({ excess, tails, every }: Tally, generation: number): bigint {
  let total = generation % every === 0 ? excess[generation / every] : 0n;
  for (const tail of tails.values()) total += tail[generation % tail.length];
  return total;
}

/** The memory of its arrays, which is nearly all of a large tally. */
export function arrayBytesIn({ excess, tails }: Tally): number {
  return tails.values().reduce((bytes, tail) => bytes + tail.byteLength, excess.byteLength);
}

export function considerLongest(tally: Tally, runId: number, lifespan: number): void {
  const { longest } = tally;
  if (lifespan > longest.lifespan || lifespan === longest.lifespan && runId < longest.runId) {
    tally.longest = { runId, lifespan };
  }
}

export function reach(tally: Tally, generations: number): void {
  if (generations <= tally.generations) return;
  const longer = new BigInt64Array(Math.floor(generations / tally.every) + 1);
  longer.set(tally.excess);
  tally.excess = longer;
  tally.generations = generations;
}

function countLifespan({ lifespans }: Tally, lifespan: number, runs: number): void {
  lifespans.set(lifespan, (lifespans.get(lifespan) ?? 0) + runs);
}

const zeros = (length: number): BigInt64Array => new BigInt64Array(length);

function tailOf({ tails }: Tally, period: number): BigInt64Array {
  return tails.getOrInsertComputed(period, zeros);
}

function addEach(sums: BigInt64Array, more: BigInt64Array): void {
  for (let index = 0; index < more.length; index++) sums[index] += more[index];
}
