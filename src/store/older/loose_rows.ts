// Formats 1 and 2 kept unfinished work loose beside the manifest, where today it has a folder of its own.
import { join } from "node:path";
import { DamageError } from "../../messages/problems.ts";
import { CENSUS_FOLDER } from "../../tables/layout.ts";
import { CENSUS } from "../../tables/runs.ts";
import { moveTables } from "../assembling/publish.ts";
import {
  checksumOfFile,
  exists,
  isPlainFile,
  jsonOrNothing,
  namesIn,
  newHash,
  readAt,
  removeIfPresent,
  rename,
} from "../files.ts";
import { isManifest, manifestOrDamage } from "../folder.ts";
import { amendManifest, isReplacingTables, type Manifest, storedFiles } from "../manifest.ts";
import { CHECKPOINT, EXTENSION, MANIFEST, PART_TALLIES, STAGED_FILES, unfinishedName } from "../names.ts";
import { removeSubfolder } from "../removal.ts";
import { purposeOf, signedName } from "../signed_names.ts";
import type { Checkpoint, Part } from "../writing/part.ts";
import { isFormat1Or2 } from "./formats.ts";

const RETIRED = ".checkpoint";

interface LooseCheckpoint extends Pick<Checkpoint, "runs" | "files" | "tally"> {
  skipped?: number;
  sha256: string;
}

export function looseRowsIn(home: string, manifest: Manifest): Part | undefined {
  const checkpoint = looseCheckpointIn(home);
  if (checkpoint) return { folder: home, checkpoint };
  // Beside a later manifest, a file of that name is the user's.
  const path = join(home, CHECKPOINT);
  if (isFormat1Or2(manifest) && exists(path)) throw new DamageError(`${path} is damaged`);
}

/** Nothing unless its own checksum shows that lifesweep wrote it. */
function looseCheckpointIn(folder: string, name = CHECKPOINT): Checkpoint | undefined {
  const path = join(folder, name);
  if (!isPlainFile(path) || !startsAsCheckpoint(path)) return undefined;
  const stored = jsonOrNothing<LooseCheckpoint>(Deno.readTextFileSync(path));
  const { runs: position = 0, skipped = 0, files = {}, tally, sha256 } = stored ?? {};
  const signed = JSON.stringify([position, files, tally, ...skipped ? [skipped] : []]);
  if (sha256 !== newHash().update(signed).digest("hex")) return undefined;
  return { position, runs: position - skipped, files, tally, isFinished: false };
}

/** Another program's checkpoint may be too large to read whole. */
function startsAsCheckpoint(path: string): boolean {
  using file = Deno.openSync(path);
  return new TextDecoder().decode(readAt(file, 0, 200)).includes('"runs"');
}

export async function removeLooseFiles(home: string): Promise<void> {
  await removeLooseRows(home);
  await removeLooseTables(home);
}

/** Their checkpoint is all that shows them to be ours. So it is put out of use under a signed name, and goes last. */
async function removeLooseRows(home: string): Promise<void> {
  if (looseCheckpointIn(home)) await rename(join(home, CHECKPOINT), join(home, signedName(RETIRED)));
  for (const retired of namesIn(home).filter((name) => purposeOf(name) === RETIRED)) {
    const { files = {} } = looseCheckpointIn(home, retired) ?? {};
    for (const name of [...STAGED_FILES, PART_TALLIES].filter((name) => name in files)) {
      await removeIfPresent(join(home, unfinishedName(name)));
    }
    await Deno.remove(join(home, retired));
  }
}

/** Whole tables were staged beside the results, and then a manifest with their checksums. */
async function removeLooseTables(home: string): Promise<void> {
  const staged = manifestOrDamage(home, unfinishedName(MANIFEST));
  if (!isManifest(staged) || staged.complete) return;
  for (const name of storedFiles(staged)) {
    const path = join(home, unfinishedName(name));
    if (isPlainFile(path) && await checksumOfFile(path) === staged.sha256[name]) await Deno.remove(path);
  }
  await Deno.remove(join(home, unfinishedName(MANIFEST)));
}

/** Whether the whole tables were being given their final names when the release was stopped. */
export function wasRenaming(manifest: Manifest): boolean {
  return isFormat1Or2(manifest) && isReplacingTables(manifest);
}

export async function finishRenaming(root: string, manifest: Manifest): Promise<void> {
  await moveTables(root, root, manifest);
  // A per-run census was split from this file.
  if (CENSUS_FOLDER in manifest.sha256) await removeIfPresent(join(root, unfinishedName(CENSUS.file)));
  await removeSubfolder(join(root, EXTENSION));
  await amendManifest(root, () => ({ complete: true }));
}
