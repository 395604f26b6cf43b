// Moves staged tables into a results folder, and takes files out of one. Only what lifesweep wrote is ever replaced or
// deleted. Recovery is one rule: if a staged manifest exists, finish moving.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { censusFileOf, moveCensus, removeCensus, runsWithFiles } from "./census_folder.ts";
import { requireUnchanged } from "./checksums.ts";
import { exists, namesIn, removeIfEmpty, removeIfPresent, rename, syncFolder } from "./files.ts";
import { inspect, workFoldersIn } from "./folder.ts";
import { FORMAT, wasRenaming } from "./formats.ts";
import { amendManifest, filesOf, type Manifest, readManifest, storedFiles, writeManifest } from "./manifest.ts";
import {
  CENSUS_INDEX,
  CHECKPOINT,
  EXTENSION,
  LOCK,
  MANIFEST,
  OWN_FILES,
  parseShardFolder,
  REPORT,
  shardFolder,
  STAGED_MANIFEST,
  unfinishedName,
  type WorkKind,
} from "./names.ts";

/** Every report of every version starts so, and has this credit. */
export const REPORT_START = '<!doctype html>\n<html lang="en">';
export const REPORT_CREDIT = "Report by lifesweep";

export function stagedFolderIn(root: string): string | undefined {
  return workFoldersIn(root).find((folder) => exists(join(folder, STAGED_MANIFEST)));
}

/** Every step that changes the results starts from `staged`, so it fails if that is no longer this process's own. */
export async function publish(root: string, staged: string, manifest: Manifest): Promise<void> {
  // Readers and notebooks must never take a mix of old and new tables for complete.
  await writeManifest(join(staged, "moving.json"), { ...manifest, complete: false, sha256: {} });
  await rename(join(staged, "moving.json"), join(root, MANIFEST));
  await syncFolder(root);
  await removeOurReport(root);
  await moveTables(staged, root, manifest);
  await removeSubfolder(join(root, EXTENSION));
  await rename(join(staged, STAGED_MANIFEST), join(root, MANIFEST));
  await syncFolder(root);
}

/** Gives whole files their final names. It is safe to do again. */
async function moveTables(from: string, to: string, manifest: Manifest): Promise<void> {
  for (const name of [CENSUS_INDEX, ...storedFiles(manifest)]) {
    const source = join(from, unfinishedName(name));
    if (exists(source)) await (name === CENSUS_FOLDER ? moveCensus : rename)(source, join(to, name));
    else if (name !== CENSUS_INDEX) await requireUnchanged(to, manifest, [name]);
  }
  await syncFolder(to);
}

/** Finishes whatever was stopped while files were being moved. Gives whether there was any such thing. */
export async function recover(root: string): Promise<boolean> {
  const staged = stagedFolderIn(root);
  if (staged) {
    await publish(root, staged, readManifest(staged, STAGED_MANIFEST)!);
    await removeUnfinished(root);
  }
  const manifest = readManifest(root);
  if (!manifest || !wasRenaming(manifest)) return Boolean(staged);
  await moveTables(root, root, manifest);
  await removeSubfolder(join(root, EXTENSION));
  await amendManifest(root, () => ({ complete: true }));
  return true;
}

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

export function inTheWay(path: string): InputError {
  return new InputError(`${path} is not lifesweep's and would be overwritten: move it`);
}

/** Throws if a file that the plan will write is there, and the folder's manifest does not list it. */
export function refuseFilesInTheWay(folder: string, { experiment, runs }: Plan): void {
  const manifest = readManifest(folder);
  const ours = manifest ? storedFiles(manifest) : [];
  for (const name of filesOf(experiment)) {
    if (name === CENSUS_FOLDER) {
      const lastOfOurs = ours.includes(name) ? manifest!.runs : 0;
      const taken = runsWithFiles(join(folder, name)).find((runId) => runId > lastOfOurs && runId <= runs);
      if (taken) throw inTheWay(censusFileOf(folder, taken));
    } else if (!ours.includes(name) && exists(join(folder, name))) throw inTheWay(join(folder, name));
  }
}

export function hasForeignReport(folder: string): boolean {
  const path = join(folder, REPORT);
  if (!exists(path)) return false;
  const text = lstatSync(path).isFile() ? Deno.readTextFileSync(path).replaceAll("\r\n", "\n") : "";
  return !text.startsWith(REPORT_START) || !text.includes(REPORT_CREDIT);
}

async function removeOurReport(folder: string): Promise<void> {
  if (!hasForeignReport(folder)) await removeIfPresent(join(folder, REPORT));
}
