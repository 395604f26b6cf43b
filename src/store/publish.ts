// Moves staged tables into a results folder, and takes files out of one. Only what lifesweep wrote is ever replaced or
// deleted. Recovery is one rule: if a staged manifest exists, finish moving.
import { join } from "node:path";
import { InputError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { censusFileOf, moveCensus, runsWithFiles } from "./census_folder.ts";
import { requireUnchanged } from "./checksums.ts";
import { exists, rename, syncFolder } from "./files.ts";
import { workFoldersIn } from "./folder.ts";
import { amendManifest, filesOf, type Manifest, readManifest, storedFiles, writeManifest } from "./manifest.ts";
import { CENSUS_INDEX, EXTENSION, MANIFEST, STAGED_MANIFEST, unfinishedName } from "./names.ts";
import { wasRenaming } from "./older_part.ts";
import { removeSubfolder, removeUnfinished } from "./removal.ts";
import { removeOurReport } from "./report_file.ts";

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
