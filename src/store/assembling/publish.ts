// Moves staged tables into a results folder. Recovery is one rule: if a staged manifest exists, finish moving.
import { basename, join } from "node:path";
import { CENSUS_FOLDER } from "../../tables/layout.ts";
import { moveCensus } from "../census_folder.ts";
import { exists, removeIfEmpty, rename, syncFolder } from "../files.ts";
import { workFoldersIn } from "../folder.ts";
import { type Manifest, readManifest, storedFiles, writeManifest } from "../manifest.ts";
import { CENSUS_INDEX, EXTENSION, MANIFEST, MOVING_MANIFEST, STAGED_MANIFEST, unfinishedName } from "../names.ts";
import { requireUnchanged } from "../reading/checksums.ts";
import { removeSubfolder, removeTables, removeUnfinished } from "../removal.ts";
import { removeOurReport } from "../report_file.ts";
import { whileOwning } from "../writing/part_writer.ts";

/** An extension stages its tables in its own folder, so that deleting that abandons them too. */
export function stagedFolderIn(root: string): string | undefined {
  const folders = [...workFoldersIn(root), ...workFoldersIn(join(root, EXTENSION))];
  return folders.find((folder) => exists(join(folder, STAGED_MANIFEST)));
}

/** Every step that changes the results starts from `staged`, so it fails if that is no longer this process's own. */
export async function publish(root: string, staged: string, manifest: Manifest): Promise<void> {
  // Readers and notebooks must never take a mix of old and new tables for complete.
  const moving = { ...manifest, complete: false, sha256: readManifest(root)?.sha256 ?? {} };
  const folder = join(root, basename(staged));
  await whileOwning(staged, async () => {
    await writeManifest(join(staged, MOVING_MANIFEST), moving);
    await rename(join(staged, MOVING_MANIFEST), join(root, MANIFEST));
    // From here on, there is no going back to the old experiment.
    if (folder !== staged) await rename(staged, folder);
    await syncFolder(root);
  });
  await whileOwning(folder, async () => {
    await removeOurReport(root);
    await moveTables(folder, root, manifest);
    await removeTables(root, moving, storedFiles(moving).filter((name) => !(name in manifest.sha256)));
    await removeSubfolder(join(root, EXTENSION));
    await rename(join(folder, STAGED_MANIFEST), join(root, MANIFEST));
  });
  await syncFolder(root);
  removeIfEmpty(folder);
  await removeUnfinished(root);
}

/** Gives whole files their final names. It is safe to do again. */
export async function moveTables(from: string, to: string, manifest: Manifest): Promise<void> {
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
  if (staged) await publish(root, staged, readManifest(staged, STAGED_MANIFEST)!);
  return staged !== undefined;
}
