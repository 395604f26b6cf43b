// Whether a complete folder's files are as they were written.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asArgument } from "../../messages/commands.ts";
import { DamageError, offering } from "../../messages/problems.ts";
import { listed } from "../../messages/wording.ts";
import { CENSUS_FOLDER, TABLES } from "../../tables/layout.ts";
import { changedCensusFiles, missingCensusFiles } from "../census_folder.ts";
import { checksumOfFile } from "../files.ts";
import type { Manifest } from "../manifest.ts";
import { SUMS } from "../names.ts";

const USUAL_CAUSES = "A spreadsheet changes a table when it saves it, and Git on Windows changes line endings unless " +
  'a .gitattributes file says "* -text".';

/** The paths that are missing of one file. A per-run census has many. */
export function missingPaths(folder: string, { runs }: Manifest, name: string): string[] {
  const path = join(folder, name);
  if (!existsSync(path)) return [path];
  return name === CENSUS_FOLDER ? missingCensusFiles(folder, runs) : [];
}

async function changedPaths(folder: string, { runs, sha256 }: Manifest, name: string): Promise<string[]> {
  if (name === CENSUS_FOLDER) return await changedCensusFiles(folder, runs, sha256[name]);
  const path = join(folder, name);
  return await checksumOfFile(path) === sha256[name] ? [] : [path];
}

/** Throws unless these files are as they were written. The error leads to making them again. */
export async function requireUnchanged(folder: string, manifest: Manifest, names: string[]): Promise<void> {
  const missing: string[] = [];
  const changed: string[] = [];
  const faulty = new Set<string>();
  for (const name of names) {
    const absent = missingPaths(folder, manifest, name);
    const paths = absent.length > 0 ? absent : await changedPaths(folder, manifest, name);
    for (const path of paths) (absent.length > 0 ? missing : changed).push(path);
    if (paths.length > 0) faulty.add(name);
  }
  if (faulty.size === 0) return;
  const faults = [...changed.map((path) => `${path} has changed`), ...missing.map((path) => `${path} is missing`)];
  const summaries = TABLES.filter(({ madeFrom }) => madeFrom === "tallies").map(({ file }) => file);
  const needsRuns = !(SUMS in manifest.sha256) || faulty.values().some((name) => !summaries.includes(name));
  const message = [
    listed(`${folder} is not as lifesweep left it`, faults),
    changed.length > 0 && `${USUAL_CAUSES} Restore what has changed, or move it away.`,
    `This command makes whatever is missing again, ${needsRuns ? "by simulating the runs" : "and simulates nothing"}:`,
  ];
  throw offering(new DamageError(message.filter(Boolean).join("\n")), ["run", asArgument(folder), "--extend"]);
}
