// Writes the exports of one command, and keeps each folder's record of them.
import { join, resolve } from "node:path";
import { InputError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import type { Results } from "../store/reading/results.ts";
import { realPathOf } from "./allowed_paths.ts";
import type { NamedExport } from "./export.ts";
import { EXPORT_RECORD, recordAfter, staleFiles } from "./export_record.ts";
import { EXPORTERS } from "./exporters.ts";
import type { OutputWriter, Staged } from "./outputs.ts";

/** Gives the files of earlier exports that it removed. */
export async function writeExports(results: Results, exports: NamedExport[], writer: OutputWriter): Promise<string[]> {
  const intoFolders = exports.filter(({ kind }) => EXPORTERS[kind].target === "folder");
  const stale = (await Array.fromAsync(intoFolders, staleFiles)).flat();
  if (stale.length > 0 && !writer.force) {
    const refusal = listed("these files are from an earlier export, and would be mixed with the new ones", stale);
    throw new InputError(`${refusal}\nAdd --force to remove them, or use another folder.`);
  }

  const staged = await writer.stage(exports.flatMap(({ outputs }) => outputs));
  const records: Staged[] = [];
  for (const alike of Map.groupBy(intoFolders, ({ target }) => realPathOf(resolve(target))).values()) {
    const folder = alike[0].target;
    const text = await recordAfter(folder, alike, staged);
    const write = (path: string): Promise<void> => Deno.writeTextFile(path, text);
    records.push(await writer.stageUnchecked({ path: join(folder, EXPORT_RECORD), write }));
  }
  results.confirm();
  // The records go first, so that after a kill no file of ours is without one.
  await writer.moveIn(records);
  for (const path of stale) await Deno.remove(path);
  await writer.moveIn(staged);
  return stale;
}
