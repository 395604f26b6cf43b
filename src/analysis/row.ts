import type { StoredRow, StoredRun } from "../store/stored_rows.ts";
import type { Statistics } from "../tables/statistics.ts";

/** A row of `summary.csv`. Where a condition is a single run, it has that run too. */
export type Row = Statistics & StoredRow & { only?: StoredRun };
