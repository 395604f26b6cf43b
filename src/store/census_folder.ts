// A per-run census: one file for each run, which the rest of lifesweep reads as one table.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Plan } from "../plan/plan.ts";
import { CENSUS_FOLDER, columnNames, columnsOf } from "../tables/layout.ts";
import { CENSUS } from "../tables/runs.ts";
import { exists, namesIn, newHash, removeIfEmpty, removeIfPresent, rename, syncFolder, writeSynced } from "./files.ts";
import { CENSUS_INDEX, unfinishedName } from "./names.ts";
import { RunRows, wholeFile } from "./reading/run_rows.ts";

/** File systems commit waiting syncs together, so many at once cost little more than one. */
const WRITES_AT_ONCE = 64;
const BYTES_AT_ONCE = 2 ** 24;

export function censusFileOf(folder: string, runId: number): string {
  return join(folder, CENSUS_FOLDER, `${runId}.csv`);
}

/** The runs that have a file in `path`. Anything else there is not ours. */
export function runsWithFiles(path: string): number[] {
  return namesIn(path).filter((name) => /^[1-9]\d*\.csv$/.test(name)).map((name) => parseInt(name));
}

/** Splits a staged census into a file for each run, and gives their checksum. */
export async function splitCensus(staged: string, { runs, experiment }: Plan): Promise<string> {
  const target = join(staged, unfinishedName(CENSUS_FOLDER));
  if (!exists(target)) await Deno.mkdir(target);
  const combined = new RunRows(wholeFile(join(staged, unfinishedName(CENSUS.file))), columnsOf(CENSUS, experiment));
  const header = Buffer.from(`${columnNames(CENSUS, experiment).join(",")}\n`);
  const hash = newHash();
  const index = new Uint32Array(runs);
  for (let runId = 1; runId <= runs;) {
    const writes: Promise<void>[] = [];
    for (let bytes = 0; runId <= runs && writes.length < WRITES_AT_ONCE && bytes < BYTES_AT_ONCE; runId++) {
      const content = Buffer.concat([header, ...combined.of(runId)]);
      hash.update(content);
      index[runId - 1] = crc32(content);
      writes.push(writeSynced(join(target, `${runId}.csv`), content));
      bytes += content.length;
    }
    await Promise.all(writes);
  }
  await writeSynced(join(staged, unfinishedName(CENSUS_INDEX)), new Uint8Array(index.buffer));
  await syncFolder(target);
  return hash.digest("hex");
}

/** Leaves anyone else's files in `to` where they are. */
export async function moveCensus(from: string, to: string): Promise<void> {
  if (!exists(to)) return await rename(from, to);
  for (const runId of runsWithFiles(from)) await rename(join(from, `${runId}.csv`), join(to, `${runId}.csv`));
  await syncFolder(to);
  removeIfEmpty(from);
}

export async function removeCensus(folder: string, runs: number): Promise<void> {
  const path = join(folder, CENSUS_FOLDER);
  for (const runId of runsWithFiles(path)) if (runId <= runs) await Deno.remove(censusFileOf(folder, runId));
  await removeIfPresent(join(folder, CENSUS_INDEX));
  removeIfEmpty(path);
}

export function missingCensusFiles(folder: string, runs: number): string[] {
  const present = new Set(runsWithFiles(join(folder, CENSUS_FOLDER)));
  return [...Array(runs).keys()].filter((at) => !present.has(at + 1)).map((at) => censusFileOf(folder, at + 1));
}

/** Where the index cannot say which file has changed, this names the whole folder. */
export async function changedCensusFiles(folder: string, runs: number, sha256: string): Promise<string[]> {
  const index = exists(join(folder, CENSUS_INDEX)) ? readFileSync(join(folder, CENSUS_INDEX)) : Buffer.alloc(0);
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
