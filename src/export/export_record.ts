// What exports have written in a folder. A later one removes a file only if this record shows it to be one of those,
// unchanged.
import { basename, join } from "node:path";
import { InputError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import { checksumOfFile, exists, isPlainFile, jsonOrNothing, namesIn } from "../store/files.ts";
import { refuseNonFolder } from "../store/folder.ts";
import { inTheWay } from "../store/in_the_way.ts";
import type { NamedExport } from "./export.ts";
import type { Staged } from "./outputs.ts";

export const EXPORT_RECORD = ".lifesweep-exports.json";

interface Entry {
  name: string;
  /** The export that wrote it, such as `charts`. */
  kind: string;
  sha256: string;
}

/**
 * The files of an earlier export of the same kind that this one does not replace, and may remove. It refuses tables or
 * boards that would be mixed with the new ones, and that it cannot show to be its own.
 */
export async function staleFiles({ kind, target: folder, outputs, wouldBeMixedIn }: NamedExport): Promise<string[]> {
  refuseNonFolder(folder);
  const written = new Set(outputs.map(({ path }) => path));
  const recorded = Map.groupBy(readRecord(folder).filter((entry) => entry.kind === kind), ({ name }) => name);
  const stale: string[] = [];
  const mixed: string[] = [];
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    if (written.has(path) || !isPlainFile(path)) continue;
    const sha256 = recorded.has(name) && await checksumOfFile(path);
    if (recorded.get(name)?.some((entry) => entry.sha256 === sha256)) stale.push(path);
    else if (wouldBeMixedIn && (recorded.has(name) || wouldBeMixedIn(path))) mixed.push(path);
  }
  if (mixed.length === 0) return stale;
  const refusal = listed("these files are from an earlier export, and would be mixed with the new ones", mixed);
  const why = "They have changed since, or there is no record of them, so lifesweep will not remove them.";
  throw new InputError(`${refusal}\n${why} Move them away, or use another folder.`);
}

/** The record as it will be once the staged files are in place. It still holds for the files that are there now. */
export async function recordAfter(folder: string, exports: NamedExport[], staged: Staged[]): Promise<string> {
  const entries = new Map<string, Entry>();
  const add = (entry: Entry): unknown => entries.set(JSON.stringify(entry), entry);
  readRecord(folder).filter(({ name }) => exists(join(folder, name))).forEach(add);
  const temporaries = new Map(staged.map(({ path, temporaryPath }) => [path, temporaryPath]));
  for (const { kind, outputs } of exports) {
    for (const { path } of outputs) {
      add({ name: basename(path), kind, sha256: await checksumOfFile(temporaries.get(path)!) });
    }
  }
  return `${JSON.stringify({ lifesweepExports: [...entries.values()] }, null, 2)}\n`;
}

function readRecord(folder: string): Entry[] {
  const path = join(folder, EXPORT_RECORD);
  if (!exists(path)) return [];
  const stored = isPlainFile(path) && jsonOrNothing<{ lifesweepExports?: Entry[] }>(Deno.readTextFileSync(path));
  if (!stored || !Array.isArray(stored.lifesweepExports)) throw inTheWay(path);
  return stored.lifesweepExports;
}
