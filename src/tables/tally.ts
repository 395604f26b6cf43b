// Exact sums over some runs of one condition. Tallies add up in any order, which is why the summaries do not
// depend on workers, shards or interruptions. Their size does not grow with the number of runs.
import type { Experiment } from "../config/keys.ts";
import { sum } from "../life/arithmetic.ts";
import {
  BELOW_ANY_LIFESPAN,
  type Ending,
  lifespanRank,
  NO_RUNS,
  OUTCOME_NAMES,
  type OutcomeCounts,
} from "../life/outcomes.ts";
import type { ObjectCounts, RunResult } from "../life/run.ts";
import { seriesOf, valueAt } from "../life/series.ts";
import { addEach, addPair, type ExactSums, zeros } from "./exact_sums.ts";
import type { ExcessAdder } from "./excess_adder.ts";
import { rowAtOrBefore } from "./mean_census_rows.ts";
import { notableAmong, type NotableRun } from "./notable.ts";
import {
  addSeries,
  addSeriesTally,
  bytesOfSeries,
  emptySeriesTally,
  growSeries,
  type SeriesTally,
} from "./series_tally.ts";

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
  /** The sum of the final populations, and that of their squares. */
  finals: ExactSums;
  censusRows: number;
  /** The largest `generations`. */
  generations: number;
  /** The experiment's `censusEvery`. */
  every: number;
  /** The population's, and then the activity's if the experiment counts it. */
  series: SeriesTally[];
  /** Whether it has runs whose squares were not added to `series`, so that the mean census has no standard errors. */
  lacksSquares?: true;
  /** By apgcode. Empty unless the experiment counts objects. */
  objects: Map<string, ObjectTally>;
  /** Empty unless the experiment keeps only these. */
  notable: NotableRun[];
}

const NO_LONGEST = { runId: 0, lifespan: BELOW_ANY_LIFESPAN };

export function emptyTally(condition: number, { censusEvery, activity }: Experiment): Tally {
  return {
    condition,
    outcomes: { ...NO_RUNS },
    lifespans: new Map(),
    longest: NO_LONGEST,
    finals: zeros(2),
    censusRows: 0,
    generations: 0,
    every: censusEvery,
    series: Array.from({ length: activity ? 2 : 1 }, emptySeriesTally),
    objects: new Map(),
    notable: [],
  };
}

export function runsIn({ outcomes }: Tally): number {
  return OUTCOME_NAMES.reduce((runs, outcome) => runs + outcomes[outcome], 0);
}

/** There is an adder for each series, and the tally is complete only once they have been flushed. */
export function addRun(tally: Tally, runId: number, result: RunResult, adders: ExcessAdder[]): void {
  addEnding(tally, runId, result, valueAt(result.populations, result, result.generations));
  if ("objects" in result) addObjects(tally, runId, result.objects);
  if (result.outcome === "growing") return;
  const series = seriesOf(result);
  for (let at = 0; at < series.length; at++) addSeries(tally.series[at], series[at], result, tally, adders[at]);
}

/** Adds what a row of `runs.csv` says. A growing run is only counted. */
export function addEnding(tally: Tally, runId: number, ending: Ending, finalPopulation: number): void {
  const { outcome, lifespan, generations } = ending;
  tally.outcomes[outcome]++;
  tally.censusRows += Math.ceil(generations / tally.every) + 1;
  if (outcome === "growing") return;
  if (lifespan !== undefined) countLifespan(tally, lifespan, 1);
  considerLongest(tally, runId, lifespanRank(ending));
  addPair(tally.finals, 0, finalPopulation);
  growTo(tally, generations);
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
  addEach(tally.finals, other.finals);
  tally.censusRows += other.censusRows;
  growTo(tally, other.generations);
  const hasSameEnd = other.generations === tally.generations;
  other.series.forEach((series, at) => addSeriesTally(tally.series[at], series, hasSameEnd));
  tally.lacksSquares ||= other.lacksSquares;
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
export function arrayBytesIn({ series }: Tally): number {
  return sum(series.map(bytesOfSeries));
}

export function considerLongest(tally: Tally, runId: number, lifespan: number): void {
  const { longest } = tally;
  if (lifespan > longest.lifespan || lifespan === longest.lifespan && runId < longest.runId) {
    tally.longest = { runId, lifespan };
  }
}

export function growTo(tally: Tally, generations: number): void {
  if (generations <= tally.generations) return;
  for (const series of tally.series) growSeries(series, rowAtOrBefore(generations, tally.every) + 1);
  tally.generations = generations;
}

function countLifespan({ lifespans }: Tally, lifespan: number, runs: number): void {
  lifespans.set(lifespan, (lifespans.get(lifespan) ?? 0) + runs);
}

export type Histogram = [lifespan: number, runs: number][];

export function ascendingLifespans({ lifespans }: Tally): Histogram {
  return [...lifespans].sort(([a], [b]) => a - b);
}
