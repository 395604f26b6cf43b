import { type Ending, lifespanRank } from "../../life/outcomes.ts";
import { RUNS } from "../tables/runs.ts";
import { type Statistics, totalOf } from "../tally/statistics.ts";
import type { StoredTables } from "./stored_tables.ts";

export interface StoredRun extends Ending {
  runId: number;
  condition: number;
  final_population: number;
}

/** Every run. It throws at the end if any are missing. */
export function* storedRuns(tables: StoredTables, summary: Statistics[]): Generator<StoredRun> {
  let unread = totalOf(summary, "runs");
  for (const { runId, condition, row } of tables.rows<StoredRun>(RUNS)) {
    row.runId = runId;
    row.condition = condition;
    unread--;
    yield row;
  }
  if (unread !== 0) throw tables.damageTo(RUNS);
}

/** Keeps the longest-lived of the runs that it is shown: `limit` runs, then the rest, with ties by `run_id`. */
export class Ranking {
  #runs: StoredRun[] = [];

  constructor(readonly most: number) {}

  add(run: StoredRun): void {
    this.#runs.push(run);
    if (this.#runs.length > 2 * this.most) this.#runs = this.leaders();
  }

  leaders(): StoredRun[] {
    return this.#runs.sort((a, b) => lifespanRank(b) - lifespanRank(a) || a.runId - b.runId).slice(0, this.most);
  }
}
