// A folder's tables as the exports read them.
import { setImmediate } from "node:timers/promises";
import type { Plan } from "../plan/plan.ts";
import type { Results } from "../store/reading/results.ts";
import type { Table } from "../tables/columns.ts";
import { fieldsOf, guarded } from "../tables/csv.ts";
import type { OnProgress } from "./export.ts";

/** A table's rows without the header, in pieces of whole lines. */
export async function* piecesWithProgress(
  results: Results,
  table: Table,
  onProgress: OnProgress,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for (const piece of results.pieces(table)) {
    onProgress(`MB of ${table.file}`, Math.floor(bytes / 1e6));
    yield piece;
    bytes += piece.length;
    await setImmediate(); // Lets Ctrl-C be heard.
  }
}

/** Splits rows for a format that has types, where a pattern's name needs no guard against being taken for a formula. */
export function typedFieldReader({ experiment }: Plan): (row: string) => string[] {
  const names = new Map(experiment.pattern?.map(({ name }) => [guarded(name), name]));
  return (row) => row.includes("'") ? fieldsOf(row).map((field) => names.get(field) ?? field) : fieldsOf(row);
}

/** `runs` for runs.csv. */
export function stemOf({ file }: Table): string {
  return file.replace(/\.csv$/, "");
}
