import { Plan } from "../experiment/plan.ts";
import { counted } from "../messages/wording.ts";
import { InputError, messageOf, WorkError } from "../messages/errors.ts";
import { claimResults } from "../results/claim.ts";
import { publish } from "../results/finish.ts";
import { Locks } from "../results/lock.ts";
import { isSealed } from "../results/manifest.ts";
import { mergeShards } from "../results/merge.ts";
import { printClosing, warnOfLongTables } from "./closing.ts";
import { interruptible } from "./interruption.ts";
import { note, warn } from "./output.ts";

export async function merge(folder: string): Promise<void> {
  const goOn = "The shards are untouched. To go on, type the same command again.";
  const plan = await interruptible(goOn, async () => {
    const { manifest, anyManifest, shards } = await claimResults(folder, new Locks(warn));

    if (manifest && isSealed(manifest)) {
      if (manifest.complete) note(`${folder} is already complete.`);
      await publish(folder, manifest);
    } else if (shards.length === 0) {
      throw new InputError(`${folder} has no shards in it: name the folder that was given to run --shard`);
    } else {
      const rows = await mergeShards(folder, shards, anyManifest).catch((error) => {
        throw error instanceof InputError ? error : new WorkError(`${messageOf(error)}\n${goOn}`);
      });
      warnOfLongTables(rows);
      note(`Merged ${counted(shards.length, "shard")}. Their folders are no longer needed.`);
    }
    return new Plan(anyManifest.config);
  });
  await printClosing(folder, plan, { report: true });
}
