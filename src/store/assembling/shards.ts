// Finds the finished part of every shard, for `merge`.
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DamageError, InputError } from "../../messages/problems.ts";
import { listed } from "../../messages/wording.ts";
import { differences } from "../../plan/overlap.ts";
import { Plan } from "../../plan/plan.ts";
import { Workload } from "../../plan/workload.ts";
import { inspect } from "../folder.ts";
import { type Manifest, newManifest, readManifest } from "../manifest.ts";
import { shardFolder } from "../names.ts";
import type { Extension } from "../opening/extension.ts";
import { checkPart, type Part, partIn } from "../writing/part.ts";

/** `folder` holds the shards. Throws a refusal that names each one at fault. */
export async function finishedShards(folder: string, plan: Plan, extension?: Extension): Promise<Part[]> {
  const contents = inspect(folder);
  const { count } = contents.manifest!.shard ?? contents.shards[0];
  const faults = contents.shards.filter((shard) => shard.count !== count)
    .map((stray) => `${shardFolder(stray)} is not one of ${count} shards`);
  const reset = extension ? "delete that shard's folder, and run it again" : "run that shard again with --force";
  const parts: Part[] = [];
  for (let index = 1; index <= count; index++) {
    const shard = { index, count };
    const home = join(folder, shardFolder(shard));
    try {
      parts.push(await finishedPart(home, newManifest(plan, shard, extension?.kept.runs), extension));
    } catch (error) {
      if (error instanceof DamageError) faults.push(`${error.message}: ${reset}`);
      else if (error instanceof InputError) faults.push(`${shardFolder(shard)} ${error.message}`);
      else throw error;
    }
  }
  if (faults.length > 0) throw new InputError(listed(`cannot merge ${folder}`, faults));
  return parts;
}

async function finishedPart(home: string, wanted: Manifest, extension?: Extension): Promise<Part> {
  const { config, shard, kept } = wanted;
  const again = `run it with ${extension ? "--extend " : ""}--shard ${shard!.index}/${shard!.count}`;
  const manifest = readManifest(home);
  if (!manifest) throw new InputError(`is missing: ${again}`);
  const keys = differences(manifest.config, config).join(", ");
  if (keys) throw new InputError(`is from another config than the first shard: they differ in ${keys}`);
  if (!isDeepStrictEqual(manifest.shard, shard)) {
    throw new DamageError(`${basename(home)} holds the runs of another shard`);
  }
  if (manifest.kept !== kept) throw new InputError(`was begun when the folder had other runs to keep: ${again}`);

  const part = partIn(home, wanted);
  if (part?.checkpoint.isFinished) {
    await checkPart(part);
    return part;
  }
  const dealt = new Workload(new Plan(config), { shard, keeping: extension?.kept.keeping }).count;
  const howFar = config.precision ? "" : `, with ${part?.checkpoint.runs ?? 0} of ${dealt} runs`;
  throw new InputError(`is unfinished${howFar}: ${again}`);
}
