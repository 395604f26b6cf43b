import { lifespanRank } from "../life/outcomes.ts";
import type { StoredRun } from "./stored_rows.ts";

/** Keeps the longest-lived of the runs that it is shown: `limit` runs, then the rest, with ties by `run_id`. */
export class Ranking {
  #runs: StoredRun[] = [];

  constructor(readonly most: number) {}

  add(run: StoredRun): void {
    this.#runs.push(run);
    if (this.#runs.length > 2 * this.most + 100) this.#runs = this.leaders();
  }

  leaders(): StoredRun[] {
    return this.#runs.sort((a, b) => lifespanRank(b) - lifespanRank(a) || a.run_id - b.run_id).slice(0, this.most);
  }
}
