// The exact rows of a complete folder whose checksums have been checked.
import { join } from "node:path";
import { CENSUS_FOLDER } from "../disk/names.ts";
import { RunRows } from "../disk/run_rows.ts";
import { censusFileOf } from "../folder/census_folder.ts";
import type { Layout } from "../tables/layout.ts";
import type { RunTable } from "../tables/table.ts";

/** A run table, whether it is one file or a file for each run. */
export interface StoredRows {
  pathOf(runId: number): string;
  /** In chunks of whole lines. */
  of(runId: number): Iterable<Uint8Array>;
}

export function storedRowsOf(folder: string, layout: Layout, table: RunTable): StoredRows {
  if (layout.nameOf(table) === CENSUS_FOLDER) {
    const pathOf = (runId: number): string => censusFileOf(folder, runId);
    return { pathOf, of: (runId) => new RunRows(pathOf(runId)).of(runId) };
  }
  const rows = new RunRows(join(folder, table.file));
  return { pathOf: () => rows.path, of: (runId) => rows.of(runId) };
}
