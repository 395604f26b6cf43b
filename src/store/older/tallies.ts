// The tallies of formats 1 and 2, which formats.ts describes.
import type { Experiment } from "../../config/keys.ts";
import { NO_RUNS } from "../../life/outcomes.ts";
import type { Plan } from "../../plan/plan.ts";
import { generationInRow, rowAtOrBefore } from "../../tables/mean_census_rows.ts";
import { decodeTally } from "../../tables/stored_tally.ts";
import { addEnding, addTally, emptyTally, growTo, type Tally } from "../../tables/tally.ts";
import type { MeanCensusRow, StoredRun } from "../reading/stored_rows.ts";
import { isFormat1Or2 } from "./formats.ts";

/** Reads a line of tallies in any format. */
export function readTally(line: string, { format, config }: { format: number; config: Experiment }): Tally {
  const stored = JSON.parse(line);
  if (!isFormat1Or2({ format })) return decodeTally(stored);
  const every = config.censusEvery;
  const older = decodeTally({ objects: [], ...stored });
  const tally = emptyTally(older.condition, every);
  growTo(tally, older.generations);
  const excess = tally.excess.map((_, row) => older.excess[generationInRow(row, every) / (stored.every ?? 1)]);
  addTally(tally, { ...older, outcomes: { ...NO_RUNS, ...older.outcomes }, excess });
  return tally;
}

/**
 * Tallies for a complete folder of format 1, from its tables. Its means have eight digits, so these give the same
 * tables again, but are not exact enough to extend.
 */
export function talliesWithoutSums(plan: Plan, runs: Iterable<StoredRun>, means: Iterable<MeanCensusRow>): Tally[] {
  const every = plan.experiment.censusEvery;
  const tallies = Array.from({ length: plan.conditions }, (_, condition) => emptyTally(condition, every));
  for (const run of runs) addEnding(tallies[run.condition], run.run_id, run, run.final_population);
  for (const { condition, generation, mean_population } of means) {
    const { excess, tails, generations } = tallies[condition];
    const total = BigInt(Math.round(mean_population! * plan.seeds));
    const row = rowAtOrBefore(generation, every);
    if (generation === generationInRow(row, every)) excess[row] = total;
    if (generation < generations) continue;
    tails.set(1, BigInt64Array.of(total));
    for (const at of excess.keys()) excess[at] -= total;
  }
  return tallies;
}
