import { join } from "node:path";
import { DamageError, InputError, withAdvice } from "../messages/problems.ts";
import { counted } from "../messages/wording.ts";
import { Plan } from "../plan/plan.ts";
import { assemble } from "../store/assembling/assemble.ts";
import { recover } from "../store/assembling/publish.ts";
import { finishedShards } from "../store/assembling/shards.ts";
import type { Assembled } from "../store/assembling/staging.ts";
import { inspect, lockFolder, requireResults } from "../store/folder.ts";
import { refuseFilesInTheWay } from "../store/in_the_way.ts";
import { EXTENSION } from "../store/names.ts";
import { convertUnfinished } from "../store/older/convert.ts";
import { extensionOf } from "../store/opening/extension.ts";
import { removeSubfolder, removeUnfinished } from "../store/removal.ts";
import { type MergeFlags, poolFolders } from "./pooling.ts";
import { printClosing } from "./run/closing.ts";
import { readWorkers } from "./run/workers.ts";
import { interruptible } from "./terminal/interruption.ts";
import { note, warn } from "./terminal/output.ts";

const GO_ON = "No run is lost. To go on, type the same command again.";

export async function merge(
  folders: string[],
  flags: MergeFlags,
): Promise<void> {
  if (folders.length > 1) return await poolFolders(folders, flags);
  const ofPooling = flags.out ? "--out" : flags.extend && "--extend";
  if (ofPooling) throw new InputError(`${ofPooling} is for pooling several folders: shards are merged where they are`);
  // Only pooling has a use for it, but a slip is still worth a word.
  readWorkers(flags.workers);
  const [root] = folders;
  requireResults(root);
  using _lock = await lockFolder(root);
  const assembled = await interruptible(GO_ON, (signal) =>
    mergeShards(root, signal).catch((error) => {
      throw withAdvice(error, error instanceof DamageError ? "Restore that file, or run afresh with --force." : GO_ON);
    }));
  await printClosing(root, assembled, { report: true });
}

/** Gives nothing if there was nothing left to merge. */
async function mergeShards(root: string, signal: AbortSignal): Promise<Assembled | undefined> {
  await convertUnfinished(root, { signal, warn });
  const wasMoving = await recover(root);
  const contents = inspect(root);
  const isComplete = contents.state === "complete";
  const folder = isComplete ? join(root, EXTENSION) : root;
  const { manifest, shards } = inspect(folder);
  const hasShards = manifest !== undefined && shards.length > 0;
  if (!hasShards && !isComplete) {
    throw new InputError(`${root} has no shards in it: name the folder that was given to run --shard`);
  }
  if (contents.manifest!.kept !== undefined) throw new InputError(`${root} is an extension: merge the folder above it`);
  if (!hasShards) {
    await removeUnfinished(root);
    return void note(`${root} is ${wasMoving ? "now" : "already"} complete.`);
  }

  const plan = new Plan(manifest.config);
  const request = { root, plan, force: false, extend: true, fillsErrors: manifest.fillsErrors, command: [] };
  const extension = isComplete ? await extensionOf(request, contents) : undefined;
  if (isComplete && !extension) return void await removeSubfolder(folder);
  refuseFilesInTheWay(root, plan);
  const parts = await finishedShards(folder, plan, extension);
  const assembled = await assemble(root, plan, parts, extension ?? {});
  note(
    extension
      ? "Merged the extension."
      : `Merged ${counted(parts.length, "shard")}. Their folders are no longer needed.`,
  );
  return assembled;
}
