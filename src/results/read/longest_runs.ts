import { type Ending, lifespanRank } from "../../life/outcomes.ts";
import { RUNS } from "../tables/runs.ts";
import type { Statistics } from "../tally/statistics.ts";
import type { StoredTables } from "./stored_tables.ts";

export interface StoredRun extends Ending {
  runId: number;
  final_density: number;
}

/** Longest first: `limit` runs, then the rest, with ties by `run_id`. `visit` sees each run that had to be read. */
export function longestRuns(
  tables: StoredTables,
  summary: Statistics[],
  most: number,
  visit?: (run: StoredRun) => void,
): StoredRun[] {
  // The longest runs of all lie in the conditions with the longest runs.
  const rankOf = (condition: number): number =>
    summary[condition].limit > 0 ? Number.MAX_SAFE_INTEGER : summary[condition].lifespan_max!;
  const conditions = new Set([...summary.keys()].sort((a, b) => rankOf(b) - rankOf(a)).slice(0, most));
  const keepLongest = (runs: StoredRun[]): StoredRun[] =>
    runs.sort((a, b) => lifespanRank(b) - lifespanRank(a) || a.runId - b.runId).slice(0, most);

  let longest: StoredRun[] = [];
  let read = 0;
  for (const { runId, row } of tables.rows<StoredRun>(RUNS, conditions)) {
    row.runId = runId;
    visit?.(row);
    read++;
    longest.push(row);
    if (longest.length > 2 * most) longest = keepLongest(longest);
  }
  if (read !== conditions.values().reduce((runs, condition) => runs + summary[condition].runs, 0)) {
    throw tables.damageTo(RUNS);
  }
  return keepLongest(longest);
}
