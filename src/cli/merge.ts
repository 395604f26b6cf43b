import { join } from "node:path";
import { DamageError, InputError, withAdvice } from "../messages/problems.ts";
import { counted } from "../messages/wording.ts";
import { Plan } from "../plan/plan.ts";
import { Pool } from "../runner/pool.ts";
import { simulateWork } from "../runner/simulate.ts";
import { assemble, type Assembled } from "../store/assemble.ts";
import { prepareHome } from "../store/begin.ts";
import { extensionOf } from "../store/extension.ts";
import { inspect, lockFolder, requireComplete, requireResults } from "../store/folder.ts";
import { EXTENSION, shardFolder } from "../store/names.ts";
import { recover, refuseFilesInTheWay, removeSubfolder, removeUnfinished } from "../store/publish.ts";
import { openResults } from "../store/results.ts";
import { finishedShards } from "../store/shards.ts";
import { printClosing } from "./run/closing.ts";
import { cores } from "./run/job.ts";
import { interruptible } from "./terminal/interruption.ts";
import { note } from "./terminal/output.ts";

const GO_ON = "No run is lost. To go on, type the same command again.";

export async function merge(root: string): Promise<void> {
  requireResults(root);
  using _lock = await lockFolder(root);
  const assembled = await interruptible(GO_ON, (signal) =>
    mergeShards(root, signal).catch((error) => {
      throw withAdvice(error, error instanceof DamageError ? "Restore that file, or run afresh with --force." : GO_ON);
    }));
  await printClosing(assembled?.results ?? await openResults(root, requireComplete(root)), assembled?.rows, {
    report: true,
  });
}

/** Gives nothing if there was nothing left to merge. */
async function mergeShards(root: string, signal: AbortSignal): Promise<Assembled | undefined> {
  const wasMoving = await recover(root);
  const contents = inspect(root);
  const isComplete = contents.state === "complete";
  const folder = isComplete ? join(root, EXTENSION) : root;
  const { manifest, shards } = inspect(folder);
  if (shards.length === 0 && !isComplete) {
    throw new InputError(`${root} has no shards in it: name the folder that was given to run --shard`);
  }
  if (contents.manifest!.kept !== undefined) throw new InputError(`${root} is an extension: merge the folder above it`);
  if (shards.length === 0) {
    await removeUnfinished(root);
    return void note(`${root} is ${wasMoving ? "now" : "already"} complete.`);
  }

  const plan = new Plan(manifest!.config);
  const job = { root, plan, force: false, extend: true, command: [] };
  const extension = isComplete ? await extensionOf(job, contents) : undefined;
  if (isComplete && !extension) return void await removeSubfolder(folder);
  refuseFilesInTheWay(root, plan);
  const { parts, older } = await finishedShards(folder, plan, extension);
  using pool = new Pool(cores());
  for (const shard of older) {
    const work = await prepareHome(join(folder, shardFolder(shard)), plan, shard, extension);
    parts[shard.index - 1] = await simulateWork(work, pool, { signal });
  }
  const assembled = await assemble(root, plan, parts, extension);
  note(
    extension
      ? "Merged the extension."
      : `Merged ${counted(parts.length, "shard")}. Their folders are no longer needed.`,
  );
  return assembled;
}
