// Where the runs of new tables come from: parts, and complete folders. A source is asked for conditions, and then for
// their runs, in plan order.
import type { RunTable } from "../tables/columns.ts";

export interface Source {
  /** The rows of so many runs, as they will be written. `first` is by the source's own numbers, and `runId` by the new. */
  rowsOf(table: RunTable, runId: number, first: number, count: number): Iterable<Uint8Array>;
}
