// Whether a sealed folder's files are as they were written.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asArgument } from "../config/user_files.ts";
import { DamageError, offering } from "../messages/problems.ts";
import { inProse, listed } from "../messages/wording.ts";
import { TABLES } from "../tables/layout.ts";
import { censusFiles, changedCensusFiles, missingCensusFiles } from "./census_folder.ts";
import { exists, hashFile, ifPresent, newHash } from "./files.ts";
import { piecesOf } from "./lines.ts";
import { checksumIn, type Manifest } from "./manifest.ts";
import { CENSUS_FOLDER, FINAL_TALLIES } from "./names.ts";

const CARRIAGE_RETURN = 13;

/** The paths that are missing of one table. A per-run census has many. */
export async function missingPaths(folder: string, manifest: Manifest, name: string): Promise<string[]> {
  const path = join(folder, name);
  if (!await exists(path)) return [path];
  return name === CENSUS_FOLDER ? await missingCensusFiles(folder, manifest.runs) : [];
}

/** Throws unless these files are as they were written. */
export async function requireSound(folder: string, manifest: Manifest, names: string[], lead: string): Promise<void> {
  const faults = await Array.fromAsync(names, (name) => faultsIn(folder, manifest, [name]));
  const faulty = names.filter((_, index) => faults[index].length > 0);
  if (faulty.length > 0) throw damageTo(folder, faulty, listed(lead, faults.flat()));
}

/** The error for files of a complete folder. If all are derived from the tallies, it leads to making them again. */
export function damageTo(folder: string, names: string[], message: string, otherwise = ""): Error {
  const isDerived = (name: string): boolean => TABLES.some(({ file, rowsFor }) => file === name && rowsFor !== "run");
  if (!names.every(isDerived) || !existsSync(join(folder, FINAL_TALLIES))) return new DamageError(message + otherwise);
  const changed = names.filter((name) => existsSync(join(folder, name)));
  const first = changed.length > 0 ? `Move ${inProse(changed)} away. Then this` : "This";
  const them = names.length > 1 ? "them" : "it";
  const advice = `${first} makes ${them} again from ${FINAL_TALLIES}, and simulates nothing:`;
  return offering(new DamageError(`${message}\n${advice}`), ["run", asArgument(folder), "--extend"]);
}

/** What is wrong with these files, each as a sentence that starts with a path. */
export async function faultsIn(folder: string, manifest: Manifest, names: string[]): Promise<string[]> {
  const faults = await Array.fromAsync(names, async (name) => {
    const missing = await missingPaths(folder, manifest, name);
    return missing.length > 0 ? missing.map((path) => `${path} is missing`) : await changesIn(folder, manifest, name);
  });
  return faults.flat();
}

async function changesIn(folder: string, manifest: Manifest, name: string): Promise<string[]> {
  const path = join(folder, name);
  const checksum = checksumIn(manifest, name);
  if (name === CENSUS_FOLDER) {
    const changed = await changedCensusFiles(folder, manifest.runs, checksum);
    if (changed.length === 0) return [];
    const isLineEnds = checksumWithUnixLineEnds(censusFiles(folder, manifest.runs)) === checksum;
    return isLineEnds ? [lineEndsFault(path)] : changed.map((file) => `${file} has changed since it was written`);
  }
  if ((await ifPresent(hashFile(path)))?.digest("hex") === checksum) return [];
  if (checksumWithUnixLineEnds([path]) === checksum) return [lineEndsFault(path)];
  return [`${path} has changed or been cut short since it was written`];
}

function checksumWithUnixLineEnds(paths: Iterable<string>): string {
  const hash = newHash();
  for (const path of paths) {
    for (const piece of piecesOf(path)) {
      hash.update(piece.includes(CARRIAGE_RETURN) ? piece.filter((byte) => byte !== CARRIAGE_RETURN) : piece);
    }
  }
  return hash.digest("hex");
}

function lineEndsFault(path: string): string {
  return `${path} has changed only in its line ends, from LF to CRLF, as when a spreadsheet saves it on Windows. ` +
    'If Git did that, put "* -text" in a .gitattributes file beside it, delete it and check it out again';
}
