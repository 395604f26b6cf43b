// Which files are lifesweep's own. No others are ever overwritten or deleted.
import { join } from "node:path";
import { InputError } from "../messages/problems.ts";
import { TABLES } from "../tables/layout.ts";
import { censusFileOf, runsWithFiles } from "./census_folder.ts";
import { exists, ifPresent } from "./files.ts";
import { filesOf, type Manifest } from "./manifest.ts";
import { BESIDE_TABLES, CENSUS_FOLDER, EXTENSION, LOCK, parseShardFolder, REPORT } from "./names.ts";

/** Every report of every version starts so, and has this credit. */
export const REPORT_START = '<!doctype html>\n<html lang="en">';
export const REPORT_CREDIT = "Report by lifesweep";

/** The files that are written under an unfinished name first. */
export const WRITTEN_UNFINISHED = [...TABLES.map(({ file }) => file), ...BESIDE_TABLES];

/** Whether lifesweep may keep something of this name in a results folder. Some systems ignore letter case. */
export function isReservedName(name: string): boolean {
  const whole = name.toLowerCase().replace(/\.part$/, "");
  return [...WRITTEN_UNFINISHED, LOCK].includes(whole) || `${whole}/` === CENSUS_FOLDER || name === EXTENSION ||
    parseShardFolder(name) !== undefined;
}

export function inTheWay(path: string): InputError {
  return new InputError(`${path} is not lifesweep's and would be overwritten: move it`);
}

/** Throws if a file that `next` will write is there, unless it belongs to `held`, the folder's sealed manifest. */
export async function refuseFilesInTheWay(folder: string, next: Manifest, held?: Manifest): Promise<void> {
  const ours = held ? filesOf(held) : [];
  for (const name of filesOf(next)) {
    if (name === CENSUS_FOLDER) {
      const lastOfOurs = ours.includes(name) ? held!.runs : 0;
      const taken = (await runsWithFiles(join(folder, name), next.runs)).find((runId) => runId > lastOfOurs);
      if (taken) throw inTheWay(censusFileOf(folder, taken));
    } else if (!ours.includes(name) && await exists(join(folder, name))) throw inTheWay(join(folder, name));
  }
}

export async function whoseReport(folder: string): Promise<"ours" | "foreign" | "absent"> {
  const path = join(folder, REPORT);
  const info = await ifPresent(Deno.lstat(path));
  if (!info) return "absent";
  const text = info.isFile ? (await Deno.readTextFile(path)).replaceAll("\r\n", "\n") : "";
  return text.startsWith(REPORT_START) && text.includes(REPORT_CREDIT) ? "ours" : "foreign";
}

export async function removeOurReport(folder: string): Promise<void> {
  if (await whoseReport(folder) === "ours") await Deno.remove(join(folder, REPORT));
}
