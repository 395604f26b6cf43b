import { existsSync } from "node:fs";
import { join } from "node:path";
import { FLAG_KEYS, keyNamed } from "../config/keys.ts";
import { inputOfExperiment, readConfig } from "../config/read.ts";
import { DamageError, InputError, offering, withAdvice, withFlags } from "../messages/problems.ts";
import { counted, inProse, listed } from "../messages/wording.ts";
import { describeKeys } from "../plan/describe.ts";
import { differences } from "../plan/overlap.ts";
import { Plan } from "../plan/plan.ts";
import { Pool } from "../runner/pool.ts";
import { simulatePart } from "../runner/simulate.ts";
import { assemble, type Assembled } from "../store/assemble.ts";
import { prepareHome } from "../store/begin.ts";
import { extensionOf } from "../store/extension.ts";
import { inspect, lockFolder, requireComplete, requireResults } from "../store/folder.ts";
import { refuseFilesInTheWay } from "../store/in_the_way.ts";
import { EXTENSION, shardFolder } from "../store/names.ts";
import { describeShared, pooled } from "../store/pooling.ts";
import { recover } from "../store/publish.ts";
import { refuseOtherExperiment } from "../store/refusals.ts";
import { removeSubfolder, removeUnfinished } from "../store/removal.ts";
import { openResults } from "../store/results.ts";
import { finishedShards } from "../store/shards.ts";
import { typedCommand } from "./invocation.ts";
import { printClosing } from "./run/closing.ts";
import { cores } from "./run/command.ts";
import { runToTheEnd } from "./run/run.ts";
import { interruptible } from "./terminal/interruption.ts";
import { note } from "./terminal/output.ts";

const GO_ON = "No run is lost. To go on, type the same command again.";

export async function merge(
  folders: string[],
  { out, extend = false }: { out?: string; extend?: boolean },
): Promise<void> {
  if (folders.length > 1) return await poolFolders(folders, extend, out);
  if (out) throw new InputError("--out is for pooling several folders: shards are merged where they are");
  const [root] = folders;
  requireResults(root);
  using _lock = await lockFolder(root);
  const assembled = await interruptible(GO_ON, (signal) =>
    mergeShards(root, signal).catch((error) => {
      throw withAdvice(error, error instanceof DamageError ? "Restore that file, or run afresh with --force." : GO_ON);
    }));
  await printClosing(root, assembled, { report: true });
}

/** The folders' runs are simulated again, which takes no longer than they did, and gives the bytes of a fresh run. */
async function poolFolders(folders: string[], extend: boolean, out?: string): Promise<void> {
  const all = folders.map((folder) => requireComplete(folder).config);
  const keys = FLAG_KEYS.filter((name) => all.some((config) => differences(all[0], config).includes(name)));
  if (all.some(({ precision }) => precision)) {
    throw new InputError("folders with precision cannot be pooled: extend one of them");
  }
  if (keys.length === 0) throw new InputError("these folders hold the same experiment, so there is nothing to pool");
  if (keys.length > 1 || !keyNamed(keys[0]).sweeps) {
    const each = folders.map((folder, at) => `${folder} has ${describeKeys(all[at], keys)}`);
    throw new InputError(
      listed(`these cannot be pooled, for they differ in ${inProse(keys)}, and not in one swept key`, each),
    );
  }
  if (!out) {
    throw offering(
      new InputError("name a new folder for the pooled runs:"),
      withFlags(typedCommand(), ["--out", "results/pooled"]),
    );
  }
  if (existsSync(out) && folders.some((folder) => Deno.realPathSync(folder) === Deno.realPathSync(out))) {
    throw new InputError(`${out} is one of the folders to pool, and those are never changed: name a new one`);
  }
  const { experiment } = readConfig([inputOfExperiment(pooled(all, keys[0]))]);
  for (const [at, folder] of folders.entries()) {
    await openResults(folder, requireComplete(folder));
    for (const [earlier, other] of folders.slice(0, at).entries()) {
      const shared = describeShared(all[earlier], all[at], keys[0]);
      if (shared) note(`${other} and ${folder} overlap in ${keys[0]} ${shared}. Those runs count once.`);
    }
  }
  const request = {
    root: out,
    plan: new Plan({ ...experiment, description: inspect(out).manifest?.config.description ?? experiment.description }),
    force: false,
    extend,
    command: typedCommand(),
  };
  if (!request.extend) refuseOtherExperiment(out, inspect(out), request, "name another folder with --out");
  await runToTheEnd({ request, workers: cores() }, { report: true });
}

/** Gives nothing if there was nothing left to merge. */
async function mergeShards(root: string, signal: AbortSignal): Promise<Assembled | undefined> {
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
  const request = { root, plan, force: false, extend: true, command: [] };
  const extension = isComplete ? await extensionOf(request, contents) : undefined;
  if (isComplete && !extension) return void await removeSubfolder(folder);
  refuseFilesInTheWay(root, plan);
  const { parts, older } = await finishedShards(folder, plan, extension);
  using pool = new Pool(cores());
  for (const shard of older) {
    const pending = await prepareHome(join(folder, shardFolder(shard)), plan, shard, extension);
    parts[shard.index - 1] = await simulatePart(pending, pool, { signal });
  }
  const assembled = await assemble(root, plan, parts, extension);
  note(
    extension
      ? "Merged the extension."
      : `Merged ${counted(parts.length, "shard")}. Their folders are no longer needed.`,
  );
  return assembled;
}
