import { join } from "node:path";
import { DamageError, InputError, withAdvice } from "../messages/problems.ts";
import { counted } from "../messages/wording.ts";
import { isSameExperiment } from "../plan/experiment.ts";
import { Plan } from "../plan/plan.ts";
import { type Finished, finishSealed } from "../store/finish.ts";
import { inspect, type Results, sealedManifest } from "../store/inspect.ts";
import { Locks } from "../store/lock.ts";
import type { Manifest } from "../store/manifest.ts";
import { finishExtension, mergeShards } from "../store/merge.ts";
import { EXTENSION } from "../store/names.ts";
import { printClosing, warnOfLongTables } from "./run/closing.ts";
import { interruptible } from "./terminal/interruption.ts";
import { note, warn } from "./terminal/output.ts";

const GO_ON = "The shards are untouched. To go on, type the same command again.";

export async function merge(folder: string): Promise<void> {
  using locks = new Locks(warn);
  const { config } = await interruptible(GO_ON, async () => {
    const contents = await locks.enterResults(folder);
    return await mergeWhatIsThere(folder, contents).catch((error) => {
      throw withAdvice(error, error instanceof DamageError ? "Restore that file, or run afresh with --force." : GO_ON);
    });
  });
  await printClosing(folder, new Plan(config), { report: true });
}

async function mergeWhatIsThere(folder: string, contents: Results): Promise<Manifest> {
  const { state, manifest, firstShard } = contents;
  if (state === "complete") {
    const extension = await inspect(join(folder, EXTENSION));
    if (extension.state === "sharded" && !isSameExperiment(extension.manifest.config, manifest.config)) {
      return announce(await finishExtension(folder, new Plan(extension.manifest.config)), "Merged the extension.");
    }
  }
  if (sealedManifest(contents)) {
    const done = `${folder} is ${state === "complete" ? "already" : "now"} complete.`;
    return announce(await finishSealed(folder, manifest), done);
  }
  if (!firstShard) throw new InputError(`${folder} has no shards in it: name the folder that was given to run --shard`);
  if (manifest.kept !== undefined) {
    throw new InputError(`${folder} is an extension: merge the folder above it`);
  }
  const done = `Merged ${counted(firstShard.count, "shard")}. Their folders are no longer needed.`;
  return announce(await mergeShards(folder, contents), done);
}

function announce({ manifest, rows }: Finished, line: string): Manifest {
  warnOfLongTables(manifest.config, rows);
  note(line);
  return manifest;
}
