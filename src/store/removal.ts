// Takes files out of a results folder. A name is no proof that lifesweep wrote a file. These are:
//
//   a table                      the manifest lists it
//   report.html                  its own checksum (report_file.ts)
//   a work folder, a temporary   the checksum in its name (signed_names.ts)
//   a shard, an extension        its manifest says so
//
// No folder is removed with what it holds. It stays if anyone else's file is in it.
import { join } from "node:path";
import { isFolder } from "../config/user_files.ts";
import { Plan } from "../plan/plan.ts";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { removeCensus, runsWithFiles } from "./census_folder.ts";
import { isPlainFile, namesIn, removeIfEmpty, removeIfPresent, removeTemporaries } from "./files.ts";
import { inspect, isManifest, manifestOrDamage, workFoldersIn } from "./folder.ts";
import { type Manifest, newManifest, storedFiles, writeManifest } from "./manifest.ts";
import {
  CHECKPOINT,
  EXTENSION,
  LOCK,
  MANIFEST,
  MOVING_MANIFEST,
  parseShardFolder,
  PART_TALLIES,
  shardFolder,
  STAGED_FILES,
  STAGED_MANIFEST,
  unfinishedName,
} from "./names.ts";
import { removeOurReport } from "./report_file.ts";

/** What `--force` does. The manifest stays, and lists the tables until they are gone. */
export async function clearFolder(folder: string): Promise<void> {
  const { state, manifest, shards } = inspect(folder);
  await removeSubfolder(join(folder, EXTENSION));
  await removeOurReport(folder);
  await removeUnfinished(folder);
  if (state === "complete") {
    const { config, runs, sha256 } = manifest!;
    await writeManifest(join(folder, MANIFEST), { ...newManifest(new Plan(config)), runs, sha256 });
  }
  if (manifest) await removeTables(folder, manifest, storedFiles(manifest));
  for (const shard of shards) await removeSubfolder(join(folder, shardFolder(shard)));
}

export async function removeTables(folder: string, { runs }: Manifest, names: string[]): Promise<void> {
  for (const name of names) {
    await (name === CENSUS_FOLDER ? removeCensus(folder, runs) : removeIfPresent(join(folder, name)));
  }
}

/** Removes parts and half-written files. */
export async function removeUnfinished(folder: string): Promise<void> {
  for (const each of workFoldersIn(folder)) await removeWorkFolder(each);
  await removeTemporaries(folder);
}

/** A checkpoint goes before its rows, so that it never points at missing data. */
export async function removeWorkFolder(folder: string): Promise<void> {
  const rows = [...STAGED_FILES, PART_TALLIES].map(unfinishedName);
  for (const name of [STAGED_MANIFEST, CHECKPOINT, MOVING_MANIFEST, ...rows]) await removeIfPresent(join(folder, name));
  const census = join(folder, unfinishedName(CENSUS_FOLDER));
  for (const runId of runsWithFiles(census)) await Deno.remove(join(census, `${runId}.csv`));
  removeIfEmpty(census);
  await removeTemporaries(folder);
  await removeIfPresent(join(folder, MANIFEST));
  removeIfEmpty(folder);
}

/** A shard's folder or an extension's. */
export async function removeSubfolder(path: string): Promise<void> {
  if (!isFolder(path)) return;
  await removeUnfinished(path);
  for (const name of namesIn(path).filter(parseShardFolder)) await removeSubfolder(join(path, name));

  const lock = join(path, LOCK);
  const hasOurLock = isPlainFile(lock) && Deno.statSync(lock).size === 0;
  const manifest = manifestOrDamage(path);
  // A damaged manifest is ours if it lies beside our lock.
  const isOurs = isManifest(manifest) ? manifest.shard !== undefined || manifest.kept !== undefined : hasOurLock;
  if (isOurs) await removeIfPresent(join(path, MANIFEST));
  if (isOurs && hasOurLock) await Deno.remove(lock);
  removeIfEmpty(path);
}
