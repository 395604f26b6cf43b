// A per-run census: one file for each run.
import { Buffer } from "node:buffer";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { ifPresent, newHash, syncFolder, writeSynced } from "./disk.ts";
import { CENSUS, CENSUS_FOLDER, CENSUS_INDEX, partOf } from "./files.ts";
import { Scanner } from "./scanner.ts";
import { CENSUS_HEADER } from "./tables.ts";

/** File systems commit waiting syncs together, so many at once cost little more than one. */
const WRITES_AT_ONCE = 64;
const BYTES_AT_ONCE = 2 ** 24;

export function censusFileOf(runId: number): string {
  return `${runId}.csv`;
}

/** Splits the journal's census into files under the census folder's unfinished name, and gives their checksum. */
export async function splitCensus(folder: string, runs: number): Promise<string> {
  const target = join(folder, partOf(CENSUS_FOLDER));
  const resuming = existsSync(target);
  await Deno.mkdir(target, { recursive: true });
  const pathOf = (runId: number): string => join(target, censusFileOf(runId));
  // A file from a later batch shows that this one's batch was synced before the stop.
  const isWritten = (runId: number, bytes: number): boolean =>
    resuming && existsSync(pathOf(runId + WRITES_AT_ONCE)) &&
    statSync(pathOf(runId), { throwIfNoEntry: false })?.size === bytes;

  const combined = new Scanner(join(folder, partOf(CENSUS)));
  const header = Buffer.from(CENSUS_HEADER);
  const hash = newHash();
  const index = new Uint32Array(runs);
  combined.line();
  for (let runId = 1; runId <= runs;) {
    const files = new Map<string, Uint8Array>();
    const last = Math.min(runs, runId + WRITES_AT_ONCE - 1);
    for (let bytes = 0; runId <= last && bytes < BYTES_AT_ONCE; runId++) {
      const content = Buffer.concat([header, ...combined.before(`${runId + 1},`)]);
      hash.update(content);
      index[runId - 1] = crc32(content);
      if (!isWritten(runId, content.length)) files.set(pathOf(runId), content);
      bytes += content.length;
    }
    await Promise.all(files.entries().map(([path, content]) => writeSynced(path, content)));
    if (files.size === 0) await setImmediate(); // Lets Ctrl-C be heard.
  }
  await writeSynced(join(folder, CENSUS_INDEX), new Uint8Array(index.buffer));
  await syncFolder(target);
  return hash.digest("hex");
}

/** What is wrong with a finished folder's census files, if anything. */
export async function checkCensusFolder(folder: string, runs: number, sha256: string): Promise<string[]> {
  const index = Buffer.from(await ifPresent(Deno.readFile(join(folder, CENSUS_INDEX))) ?? []);
  const hash = newHash();
  const faults: string[] = [];
  for (let runId = 1; runId <= runs; runId++) {
    const path = join(folder, CENSUS_FOLDER, censusFileOf(runId));
    const content = await ifPresent(Deno.readFile(path));
    if (!content) faults.push(`${path} is missing`);
    else {
      hash.update(content);
      const changed = index.length === 4 * runs && index.readUint32LE(4 * (runId - 1)) !== crc32(content);
      if (changed) faults.push(`${path} has changed since it was written`);
    }
  }
  if (hash.digest("hex") === sha256) return [];
  return faults.length > 0 ? faults : [`a file in ${join(folder, CENSUS_FOLDER)} has changed since it was written`];
}
