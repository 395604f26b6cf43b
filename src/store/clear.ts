// Deletes files that lifesweep wrote, and no others. Claims go before the data that they describe, so a stop at any
// point leaves an honest folder.
import { join } from "node:path";
import { isSameExperiment } from "../plan/experiment.ts";
import { removeUnfinishedCensus } from "./census_folder.ts";
import { exists, namesIn, removeIfEmpty, removeIfPresent, syncFolder } from "./files.ts";
import { type Contents, inspect, sealedManifest } from "./inspect.ts";
import type { Manifest } from "./manifest.ts";
import { CHECKPOINT, EXTENSION, LOCK, MANIFEST, shardFolder, unfinishedName } from "./names.ts";
import { removeOurReport, WRITTEN_UNFINISHED } from "./ownership.ts";
import { unpublish } from "./publish.ts";

const UNFINISHED_FILES = WRITTEN_UNFINISHED.map(unfinishedName);

/** What `--force` does. The manifest stays. */
export async function clearFolder(folder: string, contents: Contents): Promise<void> {
  const sealed = sealedManifest(contents);
  await removeSubfolder(join(folder, EXTENSION));
  await removeOurReport(folder);
  await removeIfPresent(join(folder, CHECKPOINT));
  if (contents.state === "complete") await removeUnfinishedFiles(folder);
  if (sealed) await unpublish(folder, sealed);
  await removeUnfinishedFiles(folder);
  for (const shard of contents.shards) await removeSubfolder(join(folder, shardFolder(shard)));
}

/** Clears away what a complete folder no longer needs: its journal, and that of the extension that made it. */
export async function tidy(folder: string, { config }: Manifest): Promise<void> {
  await removeUnfinishedFiles(folder);
  const extension = join(folder, EXTENSION);
  const { manifest: begun } = await inspect(extension);
  if (!begun || isSameExperiment(begun.config, config)) await removeSubfolder(extension);
}

export async function removeUnfinishedFiles(folder: string): Promise<void> {
  const names = await namesIn(folder);
  if (names.includes(CHECKPOINT)) {
    await removeIfPresent(join(folder, CHECKPOINT));
    await syncFolder(folder);
  }
  for (const name of names) if (UNFINISHED_FILES.includes(name)) await removeIfPresent(join(folder, name));
  await removeUnfinishedCensus(folder);
}

/** A shard's folder or an extension's. It stays if someone else's files are in it. */
async function removeSubfolder(path: string): Promise<void> {
  if (!await exists(path)) return;
  await clearFolder(path, await inspect(path));
  for (const name of [MANIFEST, LOCK]) await removeIfPresent(join(path, name));
  await removeIfEmpty(path);
}
