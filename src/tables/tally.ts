// Exact sums over some runs of one condition. Tallies add up in any order, which is why the summaries do not
// depend on workers, shards or interruptions. Their size does not grow with the number of runs.
import {
  BELOW_ANY_LIFESPAN,
  type Ending,
  lifespanRank,
  NO_RUNS,
  OUTCOME_NAMES,
  type OutcomeCounts,
} from "../life/outcomes.ts";
import { type ObjectCounts, populationAt, type RunResult } from "../life/run.ts";
import { rowAtOrBefore, ROWS_IN_A_DECADE } from "./mean_census_rows.ts";
import { notableAmong, type NotableRun } from "./notable.ts";

/** Stands for the objects of a run in which they could not be counted. */
export const UNKNOWN = "unknown";

export interface ObjectTally {
  count: bigint;
  /** The squares of the runs' counts, added up. */
  squares: bigint;
  runsWith: number;
  firstRunId: number;
}

export interface Tally {
  /** The condition's index in the plan. */
  condition: number;
  outcomes: OutcomeCounts;
  /** How many runs had each known lifespan. */
  lifespans: Map<number, number>;
  /** By `lifespanRank`. Until a run that did not grow is added, it is `NO_LONGEST`. */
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
   * How far the runs were above their own tails, in each row of the mean census. The last generation needs no entry,
   * because by then every run is in its tail.
   */
  excess: BigInt64Array;
  /** By apgcode. Empty unless the experiment counts objects. */
  objects: Map<string, ObjectTally>;
  /** Empty unless the experiment keeps only these. */
  notable: NotableRun[];
}

const NO_LONGEST = { runId: 0, lifespan: BELOW_ANY_LIFESPAN };

export function emptyTally(condition: number, every: number): Tally {
  return {
    condition,
    outcomes: { ...NO_RUNS },
    lifespans: new Map(),
    longest: NO_LONGEST,
    finalSum: 0n,
    finalSquares: 0n,
    censusRows: 0,
    generations: 0,
    every,
    tails: new Map(),
    excess: new BigInt64Array(1),
    objects: new Map(),
    notable: [],
  };
}

export function runsIn({ outcomes }: Tally): number {
  return OUTCOME_NAMES.reduce((runs, outcome) => runs + outcomes[outcome], 0);
}

export function addRun(tally: Tally, runId: number, result: RunResult): void {
  const { generations, period = 1, populations } = result;
  addEnding(tally, runId, result, populationAt(result, generations));
  if ("objects" in result) addObjects(tally, runId, result.objects);
  if (result.outcome !== "growing") addPopulations(tally, populations, period);
}

/** Adds what a row of `runs.csv` says. A growing run is only counted. */
export function addEnding(tally: Tally, runId: number, ending: Ending, finalPopulation: number): void {
  const { outcome, lifespan, generations } = ending;
  tally.outcomes[outcome]++;
  tally.censusRows += Math.ceil(generations / tally.every) + 1;
  if (outcome === "growing") return;
  if (lifespan !== undefined) countLifespan(tally, lifespan, 1);
  considerLongest(tally, runId, lifespanRank(ending));
  const final = BigInt(finalPopulation);
  tally.finalSum += final;
  tally.finalSquares += final * final;
  growTo(tally, generations);
}

function addPopulations(tally: Tally, populations: Uint32Array, period: number): void {
  const { excess } = tally;
  const tailStart = populations.length - period;
  const tail = tailOf(tally, period);
  for (let generation = tailStart; generation < populations.length; generation++) {
    tail[generation % period] += BigInt(populations[generation]);
  }
  // The generation in the tail that is in step with the one at hand. A remainder for each would be slow.
  let inTail = tailStart + (period - tailStart % period) % period;
  for (let row = 0, generation = 0, gap = tally.every, decadeEnd = 1000; generation < tailStart; gap *= 10) {
    const stride = gap % period;
    for (; row < decadeEnd && generation < tailStart; row++, generation += gap) {
      excess[row] += BigInt(populations[generation] - populations[inTail] | 0);
      inTail += stride;
      if (inTail >= populations.length) inTail -= period;
    }
    decadeEnd += ROWS_IN_A_DECADE;
  }
}

function addObjects(tally: Tally, runId: number, objects: ObjectCounts = { [UNKNOWN]: 0 }): void {
  for (const apgcode in objects) {
    const count = BigInt(objects[apgcode]);
    addObjectTally(tally, apgcode, { count, squares: count * count, runsWith: 1, firstRunId: runId });
  }
}

const noObjects = (): ObjectTally => ({ count: 0n, squares: 0n, runsWith: 0, firstRunId: Infinity });

function addObjectTally({ objects }: Tally, apgcode: string, more: ObjectTally): void {
  const sums = objects.getOrInsertComputed(apgcode, noObjects);
  sums.count += more.count;
  sums.squares += more.squares;
  sums.runsWith += more.runsWith;
  sums.firstRunId = Math.min(sums.firstRunId, more.firstRunId);
}

export function addTally(tally: Tally, other: Tally): void {
  for (const outcome of OUTCOME_NAMES) tally.outcomes[outcome] += other.outcomes[outcome];
  for (const [lifespan, runs] of other.lifespans) countLifespan(tally, lifespan, runs);
  considerLongest(tally, other.longest.runId, other.longest.lifespan);
  tally.finalSum += other.finalSum;
  tally.finalSquares += other.finalSquares;
  tally.censusRows += other.censusRows;
  growTo(tally, other.generations);
  addEach(tally.excess, other.excess);
  for (const [period, tail] of other.tails) addEach(tailOf(tally, period), tail);
  for (const [apgcode, sums] of other.objects) addObjectTally(tally, apgcode, sums);
  if (other.notable.length > 0) keepNotable(tally, [...tally.notable, ...other.notable]);
}

/** Gives a tally those of some runs that are notable among all of its own. */
export function keepNotable(tally: Tally, runs: NotableRun[]): void {
  tally.notable = notableAmong(runs, new Set(tally.objects.values().map(({ firstRunId }) => firstRunId)));
}

/** The same runs as another plan numbers them. It shares its sums with the original. */
export function renumbered(tally: Tally, condition: number, newIdOf: (runId: number) => number): Tally {
  const { longest, objects, notable } = tally;
  const hasLongest = runsIn(tally) > tally.outcomes.growing;
  return {
    ...tally,
    condition,
    longest: hasLongest ? { ...longest, runId: newIdOf(longest.runId) } : longest,
    objects: new Map(
      objects.entries().map(([code, sums]) => [code, { ...sums, firstRunId: newIdOf(sums.firstRunId) }]),
    ),
    notable: notable.map((run) => ({ ...run, runId: newIdOf(run.runId) })),
  };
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

export function growTo(tally: Tally, generations: number): void {
  if (generations <= tally.generations) return;
  const longer = new BigInt64Array(rowAtOrBefore(generations, tally.every) + 1);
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

export type Histogram = [lifespan: number, runs: number][];

export function ascendingLifespans({ lifespans }: Tally): Histogram {
  return [...lifespans].sort(([a], [b]) => a - b);
}
