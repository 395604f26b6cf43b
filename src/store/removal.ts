// Takes files out of a results folder.
import { join } from "node:path";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { removeCensus } from "./census_folder.ts";
import { exists, namesIn, removeIfEmpty, removeIfPresent } from "./files.ts";
import { inspect, workFoldersIn } from "./folder.ts";
import { FORMAT } from "./formats.ts";
import { storedFiles, writeManifest } from "./manifest.ts";
import {
  CHECKPOINT,
  EXTENSION,
  LOCK,
  MANIFEST,
  OWN_FILES,
  parseShardFolder,
  shardFolder,
  STAGED_MANIFEST,
  unfinishedName,
  type WorkKind,
} from "./names.ts";
import { removeOurReport } from "./report_file.ts";

/** What `--force` does. The manifest stays, and lists the tables until they are gone. */
export async function clearFolder(folder: string): Promise<void> {
  const { state, manifest, shards } = inspect(folder);
  await removeSubfolder(join(folder, EXTENSION));
  await removeOurReport(folder);
  await removeUnfinished(folder);
  if (state === "complete") {
    await writeManifest(join(folder, MANIFEST), { ...manifest, format: FORMAT, complete: false });
  }
  for (const name of manifest ? storedFiles(manifest) : []) {
    await (name === CENSUS_FOLDER ? removeCensus(folder, manifest!.runs) : removeIfPresent(join(folder, name)));
  }
  for (const shard of shards) await removeSubfolder(join(folder, shardFolder(shard)));
}

/** Removes parts and half-written files. A checkpoint goes before its rows, so that it never points at missing data. */
export async function removeUnfinished(folder: string): Promise<void> {
  await removeWorkFolders(folder);
  await removeIfPresent(join(folder, CHECKPOINT));
  for (const name of OWN_FILES) await removeIfPresent(join(folder, unfinishedName(name)));
  await removeIfPresent(join(folder, unfinishedName(CENSUS_FOLDER)), { recursive: true });
}

export async function removeWorkFolders(home: string, kind?: WorkKind): Promise<void> {
  for (const folder of workFoldersIn(home, kind)) {
    for (const name of [STAGED_MANIFEST, CHECKPOINT]) await removeIfPresent(join(folder, name));
    await removeIfPresent(folder, { recursive: true });
  }
}

/** A shard's folder or an extension's. It stays if someone else's files are in it. */
export async function removeSubfolder(path: string): Promise<void> {
  if (!exists(path)) return;
  await removeUnfinished(path);
  for (const name of namesIn(path).filter(parseShardFolder)) await removeSubfolder(join(path, name));
  for (const name of [MANIFEST, LOCK]) await removeIfPresent(join(path, name));
  await removeIfEmpty(path);
}
