// What `--force` does: deletes the files that lifesweep wrote, and no others.
import { join } from "node:path";
import { censusFileOf } from "./census_folder.ts";
import { ifPresent, namesIn, syncFolder } from "./disk.ts";
import {
  CENSUS_FOLDER,
  CENSUS_INDEX,
  CHECKPOINT,
  journalFilesOf,
  LOCK,
  MANIFEST,
  partOf,
  REPORT,
  shardFolder,
  tablesOf,
} from "./files.ts";
import { type Contents, inspect } from "./folder.ts";
import { isSealed, writeManifest } from "./manifest.ts";

/** Claims go before the data that they describe, so a stop at any point leaves an honest folder. The manifest stays. */
export async function clearFolder(folder: string, { manifest, anyManifest, shards }: Contents): Promise<void> {
  if (manifest && isSealed(manifest)) await writeManifest(folder, { ...manifest, complete: false, sha256: {} });
  await ifPresent(Deno.remove(join(folder, CHECKPOINT)));
  await syncFolder(folder);

  if (anyManifest) {
    const { config: { census }, runs } = anyManifest;
    const derived = [...tablesOf(census), REPORT];
    // Final names are ours only beside a manifest of the whole experiment.
    const names = [...derived, ...journalFilesOf(census), CHECKPOINT, MANIFEST].map(partOf)
      .concat(CENSUS_INDEX, manifest && !manifest.shard ? derived : []);
    for (const name of names) {
      if (name === CENSUS_FOLDER || name === partOf(CENSUS_FOLDER)) await clearCensusFolder(join(folder, name), runs);
      else await ifPresent(Deno.remove(join(folder, name)));
    }
  }

  for (const shard of shards) {
    const path = join(folder, shardFolder(shard));
    const contents = await inspect(path);
    await clearFolder(path, { ...contents, anyManifest: contents.manifest ?? anyManifest });
    for (const name of [MANIFEST, LOCK]) await ifPresent(Deno.remove(join(path, name)));
    await removeIfEmpty(path);
  }
}

async function clearCensusFolder(path: string, runs: number): Promise<void> {
  for (const name of await namesIn(path)) {
    const runId = parseInt(name);
    if (runId >= 1 && runId <= runs && name === censusFileOf(runId)) await Deno.remove(join(path, name));
  }
  await removeIfEmpty(path);
}

async function removeIfEmpty(path: string): Promise<void> {
  if ((await namesIn(path)).length === 0) await ifPresent(Deno.remove(path));
}
