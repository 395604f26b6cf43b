// The tallies of earlier formats, which formats.ts describes.
import type { Experiment } from "../../config/keys.ts";
import { NO_RUNS } from "../../life/outcomes.ts";
import type { Plan } from "../../plan/plan.ts";
import { addLarge, type ExactSums, zeros } from "../../tables/exact_sums.ts";
import { generationInRow, rowAtOrBefore } from "../../tables/mean_census_rows.ts";
import type { SeriesTally } from "../../tables/series_tally.ts";
import { decodeTally } from "../../tables/stored_tally.ts";
import { addEnding, emptyTally, type Tally } from "../../tables/tally.ts";
import type { MeanCensusRow, StoredRun } from "../reading/stored_rows.ts";
import { isFormat1Or2 } from "./formats.ts";

/** Reads a line of tallies in any format. A part that has been resumed may have lines of two formats. */
export function readTally(line: string, { format, config }: { format: number; config: Experiment }): Tally {
  const { tails, excess, ...stored } = JSON.parse(line);
  if (stored.series) return decodeTally(stored);
  const every = config.censusEvery;
  const decode = (text: string): BigInt64Array => new BigInt64Array(Uint8Array.fromBase64(text).buffer);
  const listed = decode(excess);
  const inRow = (_: unknown, row: number): bigint => listed[generationInRow(row, every) / (stored.every ?? 1)];
  const byRow = isFormat1Or2({ format })
    ? BigInt64Array.from({ length: rowAtOrBefore(stored.generations, every) + 1 }, inRow)
    : listed;
  const tally = decodeTally({
    objects: [],
    ...stored,
    every,
    outcomes: { ...NO_RUNS, ...stored.outcomes },
    series: [],
  });
  return { ...tally, series: [populationOf(tails.map(decode), byRow)], lacksSquares: true };
}

function populationOf(tails: BigInt64Array[], excess: BigInt64Array): SeriesTally {
  const withoutSquares = (values: BigInt64Array): ExactSums => {
    const sums = zeros(2 * values.length);
    values.forEach((value, at) => addLarge(sums, 2 * at, value));
    return sums;
  };
  return {
    tails: new Map(tails.map((tail) => [tail.length, withoutSquares(tail)])),
    excess: withoutSquares(excess),
    lastExcess: zeros(2),
  };
}

/**
 * Tallies for a complete folder of format 1, from its tables. Its means have eight digits, so these give the same
 * tables again, but are not exact enough to extend.
 */
export function talliesWithoutSums(plan: Plan, runs: Iterable<StoredRun>, means: Iterable<MeanCensusRow>): Tally[] {
  const every = plan.experiment.censusEvery;
  const tallies = Array.from({ length: plan.conditions }, (_, condition) => emptyTally(condition, plan.experiment));
  for (const run of runs) addEnding(tallies[run.condition], run.run_id, run, run.final_population);
  let totals: bigint[] = [];
  for (const { condition, generation, mean_population } of means) {
    const tally = tallies[condition];
    const total = BigInt(Math.round(mean_population! * plan.seeds));
    if (generation === generationInRow(totals.length, every)) totals.push(total);
    if (generation < tally.generations) continue;
    tally.series = [populationOf([BigInt64Array.of(total)], BigInt64Array.from(totals, (each) => each - total))];
    tally.lacksSquares = true;
    totals = [];
  }
  return tallies;
}
