// Exact sums over some runs of one condition. Tallies add up in any order, which is why the summaries do not
// depend on workers, shards or interruptions. Their size grows with the longest run, not with the number of runs.
import { type Outcome, OUTCOMES, type RunResult } from "../life/run.ts";
import { countCensusRows } from "./tables.ts";

/** A lifespan to compare by: a `limit` run's is unknown, and it outlives all others. */
export function lifespanRank(lifespan: number | undefined): number {
  return lifespan ?? Number.MAX_SAFE_INTEGER;
}

export interface Tally {
  /** The condition's index in the plan. */
  condition: number;
  outcomes: Record<Outcome, number>;
  /** How many runs had each known lifespan. */
  lifespans: Map<number, number>;
  longest: { runId: number; lifespan: number };
  finalSum: bigint;
  finalSquares: bigint;
  censusRows: number;
  /** The largest `generations`. */
  generations: number;
  /**
   * An ended run repeats a tail for ever, of period 1 unless it is a cycle. `tails` sums those by period, at
   * generation modulo period; `excess` sums how far each run was above its own tail before it ended.
   */
  tails: Map<number, BigInt64Array>;
  excess: BigInt64Array;
}

export function emptyTally(condition: number): Tally {
  return {
    condition,
    outcomes: { extinct: 0, unchanged: 0, cycle: 0, limit: 0 },
    lifespans: new Map(),
    longest: { runId: 0, lifespan: -1 },
    finalSum: 0n,
    finalSquares: 0n,
    censusRows: 0,
    generations: 0,
    tails: new Map(),
    excess: new BigInt64Array(1),
  };
}

export function addRun(tally: Tally, runId: number, result: RunResult, censusEvery: number): void {
  const { outcome, lifespan, generations, period = 1, populations } = result;
  tally.outcomes[outcome]++;
  if (lifespan !== undefined) countLifespan(tally, lifespan, 1);
  considerLongest(tally, runId, lifespanRank(lifespan));
  const final = BigInt(populations[generations]);
  tally.finalSum += final;
  tally.finalSquares += final * final;
  tally.censusRows += countCensusRows(generations, censusEvery);
  reach(tally, generations);

  const tail = tailOf(tally, period);
  const { excess } = tally;
  for (let inTail = generations; inTail > generations - period; inTail--) {
    const repeated = populations[inTail];
    tail[inTail % period] += BigInt(repeated);
    for (let at = inTail - period; at >= 0; at -= period) excess[at] += BigInt(populations[at] - repeated | 0);
  }
}

export function addTally(tally: Tally, other: Tally): void {
  for (const outcome of OUTCOMES) tally.outcomes[outcome] += other.outcomes[outcome];
  for (const [lifespan, runs] of other.lifespans) countLifespan(tally, lifespan, runs);
  considerLongest(tally, other.longest.runId, other.longest.lifespan);
  tally.finalSum += other.finalSum;
  tally.finalSquares += other.finalSquares;
  tally.censusRows += other.censusRows;
  reach(tally, other.generations);
  addEach(tally.excess, other.excess);
  for (const [period, tail] of other.tails) addEach(tailOf(tally, period), tail);
}

/** The sum of all runs' populations at a generation up to `generations`. */
export function totalPopulation({ excess, tails }: Tally, generation: number): bigint {
  let total = excess[generation];
  for (const tail of tails.values()) total += tail[generation % tail.length];
  return total;
}

function countLifespan({ lifespans }: Tally, lifespan: number, runs: number): void {
  lifespans.set(lifespan, (lifespans.get(lifespan) ?? 0) + runs);
}

function considerLongest(tally: Tally, runId: number, lifespan: number): void {
  const { longest } = tally;
  if (lifespan > longest.lifespan || lifespan === longest.lifespan && runId < longest.runId) {
    tally.longest = { runId, lifespan };
  }
}

function reach(tally: Tally, generations: number): void {
  if (generations <= tally.generations) return;
  const longer = new BigInt64Array(generations + 1);
  longer.set(tally.excess);
  tally.excess = longer;
  tally.generations = generations;
}

function tailOf({ tails }: Tally, period: number): BigInt64Array {
  return tails.getOrInsertComputed(period, () => new BigInt64Array(period));
}

function addEach(sums: BigInt64Array, more: BigInt64Array): void {
  for (let index = 0; index < more.length; index++) sums[index] += more[index];
}

/** One line of JSON. Arrays of sums are little-endian 64-bit integers in base 64. */
export function encodeTally(tally: Tally): string {
  const encode = (sums: BigInt64Array): string => new Uint8Array(sums.buffer).toBase64();
  return JSON.stringify({
    ...tally,
    lifespans: [...tally.lifespans],
    finalSum: String(tally.finalSum),
    finalSquares: String(tally.finalSquares),
    tails: [...tally.tails.values()].map(encode),
    excess: encode(tally.excess),
  });
}

export function decodeTally(line: string): Tally {
  const decode = (text: string): BigInt64Array => new BigInt64Array(Uint8Array.fromBase64(text).buffer);
  const stored: Omit<Tally, "tails" | "excess"> & { tails: string[]; excess: string } = JSON.parse(line);
  return {
    ...stored,
    lifespans: new Map(stored.lifespans),
    finalSum: BigInt(stored.finalSum),
    finalSquares: BigInt(stored.finalSquares),
    tails: new Map(stored.tails.map(decode).map((tail) => [tail.length, tail])),
    excess: decode(stored.excess),
  };
}
