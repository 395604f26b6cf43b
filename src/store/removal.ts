// Takes files out of a results folder. A name is no proof that lifesweep wrote a file. These are:
//
//   a table                      the manifest lists it
//   report.html                  its own checksum (report_file.ts)
//   a work folder, a temporary   the checksum in its name (signed_names.ts)
//   a shard, an extension        its manifest says so
//   an older release's rows      their checkpoint or their manifest has their checksums
//
// No folder is removed with what it holds. It stays if anyone else's file is in it.
import { join } from "node:path";
import { isFolder } from "../config/user_files.ts";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { removeCensus, runsWithFiles } from "./census_folder.ts";
import {
  checksumOfFile,
  isPlainFile,
  namesIn,
  removeIfEmpty,
  removeIfPresent,
  removeTemporaries,
  rename,
} from "./files.ts";
import { inspect, isManifest, manifestOrDamage, workFoldersIn } from "./folder.ts";
import { type Manifest, storedFiles, writeManifest } from "./manifest.ts";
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
  type WorkKind,
} from "./names.ts";
import { FORMAT } from "./older/formats.ts";
import { olderCheckpointIn } from "./older/parts.ts";
import { removeOurReport } from "./report_file.ts";
import { purposeOf, signedName } from "./signed_names.ts";

const RETIRED = ".checkpoint";

/** What `--force` does. The manifest stays, and lists the tables until they are gone. */
export async function clearFolder(folder: string): Promise<void> {
  const { state, manifest, shards } = inspect(folder);
  await removeSubfolder(join(folder, EXTENSION));
  await removeOurReport(folder);
  await removeUnfinished(folder);
  if (state === "complete") {
    await writeManifest(join(folder, MANIFEST), { ...manifest!, format: FORMAT, complete: false });
  }
  if (manifest) await removeTables(folder, manifest, storedFiles(manifest));
  for (const shard of shards) await removeSubfolder(join(folder, shardFolder(shard)));
}

export async function removeTables(folder: string, { runs }: Manifest, names: string[]): Promise<void> {
  for (const name of names) {
    await (name === CENSUS_FOLDER ? removeCensus(folder, runs) : removeIfPresent(join(folder, name)));
  }
}

/** Removes parts and half-written files. A checkpoint goes before its rows, so that it never points at missing data. */
export async function removeUnfinished(folder: string): Promise<void> {
  await removeWorkFolders(folder);
  await removeTemporaries(folder);
  await removeOlderRows(folder);
  await removeOlderStagedTables(folder);
}

/** Their checkpoint is all that shows them to be ours. So it is put out of use under a signed name, and goes last. */
async function removeOlderRows(folder: string): Promise<void> {
  if (olderCheckpointIn(folder)) await rename(join(folder, CHECKPOINT), join(folder, signedName(RETIRED)));
  for (const retired of namesIn(folder).filter((name) => purposeOf(name) === RETIRED)) {
    const { files = {} } = olderCheckpointIn(folder, retired) ?? {};
    for (const name of [...STAGED_FILES, PART_TALLIES].filter((name) => name in files)) {
      await removeIfPresent(join(folder, unfinishedName(name)));
    }
    await Deno.remove(join(folder, retired));
  }
}

/** An earlier release staged its tables beside the results, and then a manifest with their checksums. */
async function removeOlderStagedTables(folder: string): Promise<void> {
  const staged = manifestOrDamage(folder, unfinishedName(MANIFEST));
  if (!isManifest(staged) || staged.complete) return;
  for (const name of storedFiles(staged)) {
    const path = join(folder, unfinishedName(name));
    if (isPlainFile(path) && await checksumOfFile(path) === staged.sha256[name]) await Deno.remove(path);
  }
  await Deno.remove(join(folder, unfinishedName(MANIFEST)));
}

export async function removeWorkFolders(home: string, kind?: WorkKind): Promise<void> {
  const rows = [...STAGED_FILES, PART_TALLIES].map(unfinishedName);
  for (const folder of workFoldersIn(home, kind)) {
    for (const name of [STAGED_MANIFEST, CHECKPOINT, MOVING_MANIFEST, ...rows]) {
      await removeIfPresent(join(folder, name));
    }
    const census = join(folder, unfinishedName(CENSUS_FOLDER));
    for (const runId of runsWithFiles(census)) await Deno.remove(join(census, `${runId}.csv`));
    await removeIfEmpty(census);
    await removeTemporaries(folder);
    await removeIfPresent(join(folder, MANIFEST));
    await removeIfEmpty(folder);
  }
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
  await removeIfEmpty(path);
}
