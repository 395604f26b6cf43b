import { MAX_GENERATIONS } from "../config/limits.ts";
import type { StoredRow, StoredRun } from "../store/stored_rows.ts";
import type { Statistics } from "../tables/statistics.ts";

/** A row of `summary.csv`. Where a condition is a single run, it has that run too. */
export type Row = Statistics & StoredRow & { only?: StoredRun };

/** An unknown mean ranks above any other, and higher still the more of its runs had not ended. */
export function longestLived(rows: Row[]): Row {
  const height = (row: Row): number => row.lifespan_mean ?? MAX_GENERATIONS + (row.limit + row.growing) / row.runs;
  return rows.reduce((longest, row) => height(row) > height(longest) ? row : longest);
}
