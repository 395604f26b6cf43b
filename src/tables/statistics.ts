// From a condition's tally to its statistics.
import { MIN_LIFESPANS } from "../config/limits.ts";
import type { Size } from "../life/board.ts";
import type { Outcome, OutcomeCounts } from "../life/outcomes.ts";
import { type Condition, isRandom } from "../life/run.ts";
import { cautiousError, type Moments, NO_MOMENTS, tooManyGrow } from "../plan/precision.ts";
import { pairAt } from "./exact_sums.ts";
import { ascendingLifespans, type Histogram, runsIn, type Tally } from "./tally.ts";

/** Named as in `summary.csv`. What is unknown is absent. */
export interface Statistics extends OutcomeCounts {
  runs: number;
  lifespan_mean?: number;
  lifespan_sd?: number;
  lifespan_se?: number;
  lifespan_low?: number;
  lifespan_high?: number;
  lifespan_min?: number;
  lifespan_q1?: number;
  lifespan_median?: number;
  lifespan_q3?: number;
  lifespan_max?: number;
  longest_run_id?: number;
  final_density_mean?: number;
  final_density_sd?: number;
  final_density_se?: number;
}

/** The subtraction is done in whole numbers, where it cannot lose digits. */
export function standardDeviation(count: number, sum: bigint, squares: bigint): number | undefined {
  const n = BigInt(count);
  return count > 1 ? Math.sqrt(Number(n * squares - sum * sum) / Number(n * (n - 1n))) : undefined;
}

/** Runs without a lifespan rank last and are not in the histogram, so a rank among them finds nothing. */
function lifespanAtRank(histogram: Histogram, rank: number): number | undefined {
  let passed = 0;
  for (const [lifespan, runs] of histogram) {
    passed += runs;
    if (rank < passed) return lifespan;
  }
}

function quantile(histogram: Histogram, runs: number, fraction: number): number | undefined {
  const rank = (runs - 1) * fraction;
  const below = lifespanAtRank(histogram, Math.floor(rank));
  const above = lifespanAtRank(histogram, Math.ceil(rank));
  if (below === undefined || above === undefined) return undefined;
  return below + (above - below) * (rank % 1);
}

export function momentsOf(tally: Tally): Moments {
  const moments = { ...NO_MOMENTS, runs: runsIn(tally), capped: tally.outcomes.limit, growing: tally.outcomes.growing };
  for (const [lifespan, runs] of tally.lifespans) {
    moments.sum += BigInt(runs) * BigInt(lifespan);
    moments.squares += BigInt(runs) * BigInt(lifespan) ** 2n;
    moments.longest = Math.max(moments.longest, lifespan);
  }
  return moments;
}

/** Runs of a fixed length are compared by their populations, and one that grew would have had the largest. */
export function hasMeanPopulation(counts: { runs: number; growing: number }, { stop }: Condition): boolean {
  return stop === "never" ? counts.growing === 0 : !tooManyGrow(counts);
}

/** Past 1%, the objects of the other runs would say little about the condition. */
export function tooManyUnknown(runs: number, unknown: number): boolean {
  return 100 * unknown > runs;
}

export function statisticsOf(tally: Tally, condition: Condition): Statistics {
  const moments = momentsOf(tally);
  const { runs, capped, growing, longest } = moments;
  const histogram = ascendingLifespans(tally);
  return {
    runs,
    ...tally.outcomes,
    ...!tooManyGrow(moments) && capped === 0 && meanLifespan(moments, condition),
    lifespan_min: quantile(histogram, runs, 0),
    lifespan_q1: quantile(histogram, runs, 0.25),
    lifespan_median: quantile(histogram, runs, 0.5),
    lifespan_q3: quantile(histogram, runs, 0.75),
    lifespan_max: capped === 0 && growing < runs ? longest : undefined,
    longest_run_id: growing < runs ? tally.longest.runId : undefined,
    ...hasMeanPopulation(moments, condition) && meanFinalDensity(tally, runs - growing, condition),
  };
}

function meanLifespan(moments: Moments, condition: Condition): Partial<Statistics> {
  const count = moments.runs - moments.growing;
  const mean = Number(moments.sum) / count;
  const sd = standardDeviation(count, moments.sum, moments.squares);
  const se = sd && sd / Math.sqrt(count);
  const figures = { lifespan_mean: mean, lifespan_sd: sd, lifespan_se: se };
  const areAllAlike = condition.pattern && !isRandom(condition);
  if (count < MIN_LIFESPANS || areAllAlike) return figures;
  const high = mean + 2 * cautiousError(moments, condition);
  return { ...figures, lifespan_low: Math.max(0, mean - 2 * se!), lifespan_high: high };
}

function meanFinalDensity({ finals }: Tally, count: number, size: Size): Partial<Statistics> {
  const area = size.width * size.height;
  const [finalSum, finalSquares] = pairAt(finals, 0);
  const sd = standardDeviation(count, finalSum, finalSquares);
  return {
    final_density_mean: Number(finalSum) / (count * area),
    final_density_sd: sd && sd / area,
    final_density_se: sd && sd / area / Math.sqrt(count),
  };
}

/** A count column of the summary, added up over some conditions. */
export function totalOf(summary: Statistics[], column: Outcome | "runs"): number {
  return summary.reduce((total, row) => total + row[column], 0);
}
