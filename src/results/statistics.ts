// From a condition's tally to its rows of `summary.csv` and `mean_census.csv`.
import type { Condition } from "../life/run.ts";
import { figure } from "./csv.ts";
import { conditionFields, STATISTIC_COLUMNS, type Statistics } from "./tables.ts";
import { type Tally, totalPopulation } from "./tally.ts";

function runsIn({ outcomes }: Tally): number {
  return outcomes.extinct + outcomes.unchanged + outcomes.cycle + outcomes.limit;
}

function ascendingLifespans({ lifespans }: Tally): [lifespan: number, runs: number][] {
  return [...lifespans].sort(([a], [b]) => a - b);
}

/** The subtraction is done in whole numbers, where it cannot lose digits. */
function standardDeviation(count: number, sum: bigint, squares: bigint): number | undefined {
  const n = BigInt(count);
  return count > 1 ? Math.sqrt(Number(n * squares - sum * sum) / Number(n * (n - 1n))) : undefined;
}

function statisticsOf(tally: Tally, area: number): Statistics {
  const runs = runsIn(tally);
  const histogram = ascendingLifespans(tally);
  let sum = 0n;
  let squares = 0n;
  for (const [lifespan, count] of histogram) {
    sum += BigInt(count) * BigInt(lifespan);
    squares += BigInt(count) * BigInt(lifespan) ** 2n;
  }

  // `limit` runs rank last and are not in the histogram, so a rank among them finds nothing.
  const atRank = (rank: number): number | undefined => histogram.find(([, count]) => (rank -= count) < 0)?.[0];
  const quantile = (share: number): number | undefined => {
    const rank = (runs - 1) * share;
    const below = atRank(Math.floor(rank));
    const above = atRank(Math.ceil(rank));
    return below === undefined || above === undefined ? undefined : below + (above - below) * (rank % 1);
  };

  const allKnown = tally.outcomes.limit === 0;
  const sd = allKnown ? standardDeviation(runs, sum, squares) : undefined;
  const finalSd = standardDeviation(runs, tally.finalSum, tally.finalSquares);
  return {
    runs,
    ...tally.outcomes,
    lifespan_mean: allKnown ? Number(sum) / runs : undefined,
    lifespan_sd: sd,
    lifespan_se: sd && sd / Math.sqrt(runs),
    lifespan_min: quantile(0),
    lifespan_q1: quantile(0.25),
    lifespan_median: quantile(0.5),
    lifespan_q3: quantile(0.75),
    lifespan_max: quantile(1),
    longest_run_id: tally.longest.runId,
    final_density_mean: Number(tally.finalSum) / (runs * area),
    final_density_sd: finalSd && finalSd / area,
  };
}

export function summaryRow(condition: Condition, tally: Tally): string {
  const statistics = statisticsOf(tally, condition.width * condition.height);
  // Counts and run numbers may pass eight digits, and must not be rounded.
  const fields = STATISTIC_COLUMNS.map((column) =>
    /^(lifespan|final)_/.test(column) ? figure(statistics[column]) : statistics[column]
  );
  return `${conditionFields(condition)},${fields.join(",")}\n`;
}

/** Gives the rows some thousands at a time. */
export function* meanCensusRows(condition: Condition, tally: Tally, every: number): Generator<string> {
  const fields = conditionFields(condition);
  const runs = runsIn(tally);
  const histogram = ascendingLifespans(tally);
  let rows = "";
  let surviving = runs;
  let ended = 0;
  for (let generation = 0;; generation = Math.min(generation + every, tally.generations)) {
    while (ended < histogram.length && histogram[ended][0] <= generation) surviving -= histogram[ended++][1];
    rows += `${fields},${generation},${figure(Number(totalPopulation(tally, generation)) / runs)},${surviving}\n`;
    if (generation === tally.generations) return yield rows;
    if (rows.length > 2 ** 18) {
      yield rows;
      rows = "";
    }
  }
}
