import type { Tally } from "../sums/tally.ts";
import type { RunTable } from "../tables/table.ts";

/** Some of a plan's runs, with their rows and sums. It is asked for conditions and runs in plan order. */
export interface Part {
  /** Moves on to a condition, and gives the sums of the runs that it has there. */
  enter(condition: number): Iterable<Tally>;
  /** Moves on to a run that no earlier part has, and says whether this one does. */
  take(runId: number): boolean;
  /** The rows of the run just taken. `tally` is that of its whole condition. */
  rowsOf(table: RunTable, runId: number, tally: Tally): Iterable<Uint8Array>;
}
