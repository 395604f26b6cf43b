// A per-run census: one file for each run, which the rest of lifesweep reads as one table.
import { Buffer } from "node:buffer";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import type { Layout } from "../tables/layout.ts";
import { CENSUS } from "../tables/runs.ts";
import type { RunTable } from "../tables/table.ts";
import { exists, ifPresent, namesIn, newHash, removeIfEmpty, rename, syncFolder, writeSynced } from "./files.ts";
import { firstLineOf } from "./lines.ts";
import { CENSUS_FOLDER, CENSUS_INDEX, unfinishedName } from "./names.ts";
import { RunRows } from "./run_rows.ts";

/** File systems commit waiting syncs together, so many at once cost little more than one. */
const WRITES_AT_ONCE = 64;
const BYTES_AT_ONCE = 2 ** 24;

export function censusFileOf(folder: string, runId: number): string {
  return join(folder, CENSUS_FOLDER, `${runId}.csv`);
}

export function* censusFiles(folder: string, runs: number): Generator<string> {
  for (let runId = 1; runId <= runs; runId++) yield censusFileOf(folder, runId);
}

/** The runs up to `last` that have a file in `path`. Anything else there is not ours. */
export async function runsWithFiles(path: string, last: number): Promise<number[]> {
  const numbers = (await namesIn(path)).filter((name) => /^[1-9]\d*\.csv$/.test(name)).map((name) => parseInt(name));
  return numbers.filter((runId) => runId <= last);
}

/** Splits the journal's census into files under the census folder's unfinished name, and gives their checksum. */
export async function splitCensus(folder: string, runs: number): Promise<string> {
  const target = join(folder, unfinishedName(CENSUS_FOLDER));
  const resuming = existsSync(target);
  await Deno.mkdir(target, { recursive: true });
  const pathOf = (runId: number): string => join(target, `${runId}.csv`);
  // A file from a later batch shows that this one's batch was synced before the stop.
  const isWritten = (runId: number, bytes: number): boolean =>
    resuming && existsSync(pathOf(runId + WRITES_AT_ONCE)) &&
    statSync(pathOf(runId), { throwIfNoEntry: false })?.size === bytes;

  const combined = new RunRows(join(folder, unfinishedName(CENSUS.file)));
  const header = Buffer.from(`${firstLineOf(combined.path)}\n`);
  const hash = newHash();
  const index = new Uint32Array(runs);
  for (let runId = 1; runId <= runs;) {
    const files = new Map<string, Uint8Array>();
    const last = Math.min(runs, runId + WRITES_AT_ONCE - 1);
    for (let bytes = 0; runId <= last && bytes < BYTES_AT_ONCE; runId++) {
      const content = Buffer.concat([header, ...combined.of(runId)]);
      hash.update(content);
      index[runId - 1] = crc32(content);
      if (!isWritten(runId, content.length)) files.set(pathOf(runId), content);
      bytes += content.length;
    }
    await Promise.all(files.entries().map(([path, content]) => writeSynced(path, content)));
    if (files.size === 0) await setImmediate(); // Lets Ctrl-C be heard.
  }
  await writeSynced(join(folder, unfinishedName(CENSUS_INDEX)), new Uint8Array(index.buffer));
  await syncFolder(target);
  return hash.digest("hex");
}

/** Moves the census files from one folder to another, and leaves anyone else's where they are. Safe to do again. */
export async function moveCensus(from: string, to: string, runs: number): Promise<void> {
  const ours = await runsWithFiles(from, runs);
  if (ours.length > 0 && ours.length === (await namesIn(from)).length && !await exists(to)) {
    return await rename(from, to);
  }
  await Deno.mkdir(to, { recursive: true });
  for (const runId of ours) await rename(join(from, `${runId}.csv`), join(to, `${runId}.csv`));
  await syncFolder(to);
  await removeIfEmpty(from);
}

export async function removeUnfinishedCensus(folder: string): Promise<void> {
  const path = join(folder, unfinishedName(CENSUS_FOLDER));
  for (const runId of await runsWithFiles(path, Infinity)) await Deno.remove(join(path, `${runId}.csv`));
  await removeIfEmpty(path);
}

export async function missingCensusFiles(folder: string, runs: number): Promise<string[]> {
  const present = new Set(await runsWithFiles(join(folder, CENSUS_FOLDER), runs));
  return present.size === runs ? [] : [...censusFiles(folder, runs).filter((_, index) => !present.has(index + 1))];
}

/** Where the index cannot say which file has changed, this names the whole folder. */
export async function changedCensusFiles(folder: string, runs: number, sha256?: string): Promise<string[]> {
  const index = Buffer.from(await ifPresent(Deno.readFile(join(folder, CENSUS_INDEX))) ?? []);
  const hash = newHash();
  const changed: string[] = [];
  for (let runId = 1; runId <= runs; runId++) {
    const content = await Deno.readFile(censusFileOf(folder, runId));
    hash.update(content);
    const differs = index.length === 4 * runs && index.readUint32LE(4 * (runId - 1)) !== crc32(content);
    if (differs) changed.push(censusFileOf(folder, runId));
  }
  if (hash.digest("hex") === sha256) return [];
  return changed.length > 0 ? changed : [join(folder, CENSUS_FOLDER)];
}

/** The exact rows of a run table whose checksum has been checked, whether it is one file or a file for each run. */
export interface StoredRows {
  pathOf(runId: number): string;
  /** A run's rows, in chunks of whole lines. */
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
