// From a condition's tally to its statistics.
import { countRanked, countWithLifespan, type Outcome, type OutcomeCounts } from "../life/outcomes.ts";
import type { Moments } from "../plan/precision.ts";
import { runsIn, type Tally } from "./tally.ts";

/** Named as in `summary.csv`. */
export interface Statistics extends OutcomeCounts {
  runs: number;
  lifespan_mean?: number;
  lifespan_sd?: number;
  lifespan_se?: number;
  lifespan_min?: number;
  lifespan_q1?: number;
  lifespan_median?: number;
  lifespan_q3?: number;
  lifespan_max?: number;
  longest_run_id?: number;
  final_density_mean?: number;
  final_density_sd?: number;
}

type Histogram = { lifespan: number; runs: number }[];

export function ascendingLifespans({ lifespans }: Tally): Histogram {
  return Array.from(lifespans, ([lifespan, runs]) => ({ lifespan, runs })).sort((a, b) => a.lifespan - b.lifespan);
}

/** The subtraction is done in whole numbers, where it cannot lose digits. */
export function standardDeviation(count: number, sum: bigint, squares: bigint): number | undefined {
  const n = BigInt(count);
  return count > 1 ? Math.sqrt(Number(n * squares - sum * sum) / Number(n * (n - 1n))) : undefined;
}

/** `limit` runs rank last and are not in the histogram, so a rank among them finds nothing. */
function lifespanAtRank(histogram: Histogram, rank: number): number | undefined {
  let passed = 0;
  for (const { lifespan, runs } of histogram) {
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
  let sum = 0n;
  let squares = 0n;
  for (const [lifespan, runs] of tally.lifespans) {
    sum += BigInt(runs) * BigInt(lifespan);
    squares += BigInt(runs) * BigInt(lifespan) ** 2n;
  }
  const known = countWithLifespan(tally.outcomes, "known");
  return { runs: runsIn(tally), known, capped: countWithLifespan(tally.outcomes, "longer"), sum, squares };
}

export function statisticsOf(tally: Tally, area: number): Statistics {
  const runs = countRanked(tally.outcomes);
  if (runs === 0) return { runs: runsIn(tally), ...tally.outcomes };
  const histogram = ascendingLifespans(tally);
  const { sum, squares } = momentsOf(tally);
  const allKnown = countWithLifespan(tally.outcomes, "longer") === 0;
  const sd = allKnown ? standardDeviation(runs, sum, squares) : undefined;
  const finalSd = standardDeviation(runs, tally.finalSum, tally.finalSquares);
  return {
    runs: runsIn(tally),
    ...tally.outcomes,
    lifespan_mean: allKnown ? Number(sum) / runs : undefined,
    lifespan_sd: sd,
    lifespan_se: sd && sd / Math.sqrt(runs),
    lifespan_min: quantile(histogram, runs, 0),
    lifespan_q1: quantile(histogram, runs, 0.25),
    lifespan_median: quantile(histogram, runs, 0.5),
    lifespan_q3: quantile(histogram, runs, 0.75),
    lifespan_max: quantile(histogram, runs, 1),
    longest_run_id: tally.longest.runId,
    final_density_mean: Number(tally.finalSum) / (runs * area),
    final_density_sd: finalSd && finalSd / area,
  };
}

/** A count column of the summary, added up over all conditions. */
export function totalOf(summary: Statistics[], column: Outcome | "runs"): number {
  return summary.reduce((total, row) => total + row[column], 0);
}
