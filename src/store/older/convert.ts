// The second door: turns the unfinished work of an earlier release into today's parts, before anything else sees it.
//
// The new part gets its first checkpoint when it has all that the old ones had, and only then are those removed. So
// after any stop there are either the old parts, and it starts again, or the new one, and it only clears up.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isFolder } from "../../config/user_files.ts";
import { Plan } from "../../plan/plan.ts";
import { columnNames, runTablesOf, storedName } from "../../tables/layout.ts";
import { stagedFolderIn } from "../assembling/publish.ts";
import { namesIn, rename } from "../files.ts";
import { inspect, isManifest, lockFolder, manifestOrDamage } from "../folder.ts";
import { amendManifest, columnsByTable, isUpToDate, readManifest } from "../manifest.ts";
import {
  EXTENSION,
  FORMAT,
  kindOfWorkFolder,
  MANIFEST,
  newWorkFolderName,
  shardFolder,
  STAGED_MANIFEST,
} from "../names.ts";
import { extensionOf } from "../opening/extension.ts";
import { removeWorkFolder } from "../removal.ts";
import { purposeOf } from "../signed_names.ts";
import { type FoundPart, partsIn, talliesIn } from "../writing/part.ts";
import { areStale, hadNarrowerIntervals, mayHaveStoppedGrowth } from "./formats.ts";
import { finishRenaming, looseRowsIn, removeLooseFiles, wasRenaming } from "./loose_rows.ts";
import type { Rewriting } from "./rewrite.ts";

export interface Conversion extends Rewriting {
  /** Whether the work is about to be deleted, and so is not worth converting. */
  force?: boolean;
}

export async function convertUnfinished(root: string, conversion: Conversion): Promise<void> {
  const { shard, force } = conversion;
  const extension = join(root, EXTENSION);
  const shardsOf = (folder: string): string[] =>
    (shard ? [shard] : inspect(folder).shards).map((each) => join(folder, shardFolder(each))).filter(isFolder);
  const whole = (folder: string): string[] => !shard && isFolder(folder) ? [folder] : [];
  const ofExtension = isFolder(extension) ? [...whole(extension), ...shardsOf(extension)] : [];
  const homes = [...whole(root), ...shardsOf(root), ...ofExtension];
  for (const home of homes) await signWorkFolders(home);

  const manifest = readManifest(root);
  const isRenaming = manifest !== undefined && wasRenaming(manifest);
  const isAssembled = isRenaming || stagedFolderIn(root) !== undefined;
  if (isAssembled && shard) return;
  if (isRenaming) {
    for (const home of ofExtension) await removeLooseFiles(home);
    await finishRenaming(root, manifest);
  }
  for (const home of homes) {
    const isOfExtension = ofExtension.includes(home);
    const isSpent = isAssembled || manifest?.complete && !isOfExtension;
    // The folders of merged shards are the user's to delete.
    if (isSpent && !force && !isOfExtension && home !== root) continue;
    if (!isSpent && !force) await convertHome(root, home, isOfExtension, conversion);
    await removeLooseFiles(home);
  }
}

/** Release 0.4 did not sign their names, so its folders are known by the manifest in them. */
async function signWorkFolders(home: string): Promise<void> {
  for (const name of namesIn(home)) {
    const kind = kindOfWorkFolder(name);
    if (!kind || purposeOf(name)) continue;
    const isOurs = [MANIFEST, STAGED_MANIFEST].some((file) => isManifest(manifestOrDamage(join(home, name), file)));
    if (isOurs) await rename(join(home, name), join(home, newWorkFolderName(kind)));
  }
}

async function convertHome(root: string, home: string, isOfExtension: boolean, conversion: Conversion): Promise<void> {
  const manifest = manifestOrDamage(home);
  if (!isManifest(manifest)) return;
  const parts = partsIn(home);
  const loose = looseRowsIn(home, manifest);
  const inFolders = parts.filter((part) => !isUpToDate(part.manifest));
  // Release 0.4 and 0.5 went on from loose rows in a part of their own, under a manifest of their own format.
  const old = [...loose ? [{ ...loose, manifest: { ...manifest, format: 2 } }] : [], ...inFolders];
  if (old.length === 0) return;
  using _lock = conversion.shard && await lockFolder(home);

  const isConverted = parts.length > inFolders.length;
  if (!isConverted && !loose && inFolders.every(canGoOnAsItIs)) {
    for (const { folder } of inFolders) {
      await amendManifest(folder, () => ({ format: FORMAT, columns: columnsByTable(manifest.config) }));
    }
    return;
  }
  if (!isConverted) {
    const request = { root, plan: new Plan(manifest.config), force: false, extend: true, command: [] };
    const extension = isOfExtension && inspect(root).state === "complete"
      ? await extensionOf(request, inspect(root))
      : undefined;
    // It needs the engine, which every run would otherwise have to load before its workers could start.
    const { rewriteParts } = await import("./rewrite.ts");
    await rewriteParts(home, old, extension?.kept, conversion);
  }
  for (const { folder } of inFolders) await removeWorkFolder(folder);
}

/** Whether a part has the very runs and rows that today's would have, so that only its manifest has to change. */
function canGoOnAsItIs(part: FoundPart): boolean {
  const { manifest, manifest: { config } } = part;
  const hasTodaysColumns = runTablesOf(config).every((table) =>
    isDeepStrictEqual(manifest.columns[storedName(table, config)], columnNames(table, config))
  );
  if (!hasTodaysColumns || config.precision && hadNarrowerIntervals(manifest)) return false;
  const plan = new Plan(manifest.config);
  return !mayHaveStoppedGrowth(manifest) ||
    !talliesIn(part).some(({ condition, outcomes }) => areStale(manifest, plan.condition(condition), outcomes));
}
