// The unfinished folders of formats 1 and 2, which formats.ts describes.
import { join } from "node:path";
import { DamageError } from "../../messages/problems.ts";
import { exists, isPlainFile, jsonOrNothing, newHash, readAt } from "../files.ts";
import { type Manifest, readManifest } from "../manifest.ts";
import { CHECKPOINT } from "../names.ts";
import type { Checkpoint, Part } from "../writing/part.ts";
import { isOlderFormat } from "./formats.ts";

interface OlderCheckpoint extends Pick<Checkpoint, "runs" | "files" | "tally"> {
  skipped?: number;
  sha256: string;
}

/** The rows that an earlier release left beside the manifest. They are only read: new runs go into a new part. */
export function olderPartIn(folder: string): Part | undefined {
  const checkpoint = olderCheckpointIn(folder);
  if (checkpoint) return { folder, isOlder: true, checkpoint };
  // Beside today's manifest, a file of that name is the user's.
  const manifest = exists(join(folder, CHECKPOINT)) ? readManifest(folder) : undefined;
  if (manifest && isOlderFormat(manifest)) throw new DamageError(`${join(folder, CHECKPOINT)} is damaged`);
}

/** Nothing unless its own checksum shows that lifesweep wrote it. */
export function olderCheckpointIn(folder: string, name = CHECKPOINT): Checkpoint | undefined {
  const path = join(folder, name);
  if (!isPlainFile(path) || !startsAsCheckpoint(path)) return undefined;
  const stored = jsonOrNothing<OlderCheckpoint>(Deno.readTextFileSync(path));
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

/** With `precision` an extension deals out the conditions that lack runs, and the earlier rule picked others. */
export function canKeepOlderPart({ config, shard, kept }: Manifest): boolean {
  return !(config.precision && shard && kept !== undefined);
}

/** Whether an earlier release was stopped while it gave its whole tables their names. They lie beside the manifest. */
export function wasRenaming(manifest: Manifest): boolean {
  return isOlderFormat(manifest) && !manifest.complete && Object.keys(manifest.sha256).length > 0;
}
