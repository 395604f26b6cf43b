// Decides what a command may do with a folder: start, resume, leave it be, or refuse.
import { dirname, join } from "node:path";
import { differences } from "../experiment/experiment.ts";
import type { Plan } from "../experiment/plan.ts";
import { sameShard, type Shard } from "../experiment/shard.ts";
import { InputError } from "../messages/errors.ts";
import { clearFolder } from "./clear.ts";
import { syncFolder } from "./disk.ts";
import { LOCK, shardFolder, tablesOf } from "./files.ts";
import { type Contents, inspect, requireResults, type Results } from "./folder.ts";
import type { Locks } from "./lock.ts";
import { type Manifest, newManifest, writeManifest } from "./manifest.ts";

export interface Claim {
  /** Where this process writes: the results folder, or a shard's folder in it. */
  folder: string;
  manifest: Manifest;
}

const WAYS_OUT = "use --out for another folder, or --force to delete those results and start afresh";
const WAYS_OUT_FOR_A_SHARD = "use --out for another folder (with --shard, --force resets only that shard)";

export async function claimWhole(folder: string, plan: Plan, force: boolean, locks: Locks): Promise<Claim> {
  const contents = await enter(folder, "alone", locks);
  const { manifest, anyManifest } = contents;
  if (!force) {
    refuseOtherExperiment(folder, anyManifest, plan, WAYS_OUT);
    const shard = anyManifest?.shard ?? (manifest?.complete ? undefined : contents.shards[0]);
    if (shard) {
      throw new InputError(
        `${folder} is split into ${shard.count} shards: go on with --shard and merge, or ${WAYS_OUT}`,
      );
    }
  }
  return await settle(folder, contents, newManifest(plan), force);
}

export async function claimShard(root: string, plan: Plan, shard: Shard, force: boolean, locks: Locks): Promise<Claim> {
  const { manifest: whole, anyManifest, shards, names } = await enter(root, "shared", locks);
  const folder = join(root, shardFolder(shard));
  const existing = names.includes(shardFolder(shard)) ? await enter(folder, "alone", locks) : undefined;
  const begun = existing?.manifest;

  refuseOtherExperiment(root, whole, plan, WAYS_OUT_FOR_A_SHARD);
  const otherCount = shards.find(({ count }) => count !== shard.count)?.count;
  if (otherCount || whole && shards.length === 0) {
    const held = otherCount ? `${otherCount} shards` : "a run without shards";
    throw new InputError(`${root} holds ${held}, not ${shard.count} shards: ${WAYS_OUT_FOR_A_SHARD}`);
  }
  if (whole?.complete && !force) return { folder: root, manifest: whole };
  // A shard that has begun answers only to its own manifest, so that shards can be reset one by one.
  if (!force) refuseOtherExperiment(begun ? folder : root, begun ?? anyManifest, plan, WAYS_OUT);

  const contents = existing ?? await enter(folder, "alone", locks);
  const held = contents.manifest?.shard;
  if (!force && contents.manifest && !sameShard(held, shard)) {
    throw new InputError(`${folder} holds ${held ? shardFolder(held) : "a whole run"}: ${WAYS_OUT}`);
  }
  return await settle(folder, contents, newManifest(plan, shard), force);
}

/** For `merge` and `report`: a folder that must already hold results, to this process alone. */
export async function claimResults(folder: string, locks: Locks): Promise<Results> {
  const before = await inspect(folder);
  if (!before.names.includes(LOCK)) requireResults(folder, before);
  await locks.take(folder, "alone");
  return requireResults(folder, await inspect(folder));
}

/** Locks a folder, making it if need be. A foreign one is left without even a lock file. */
async function enter(folder: string, how: "alone" | "shared", locks: Locks): Promise<Contents> {
  const refuseForeign = ({ foreign }: Contents): void => {
    if (foreign) throw new InputError(`${folder} is not a results folder (${foreign}): use --out for another folder`);
  };
  const before = await inspect(folder);
  if (!before.names.includes(LOCK)) refuseForeign(before);
  await Deno.mkdir(folder, { recursive: true });
  await locks.take(folder, how);
  const contents = await inspect(folder);
  refuseForeign(contents);
  return contents;
}

function refuseOtherExperiment(folder: string, held: Manifest | undefined, plan: Plan, waysOut: string): void {
  const keys = held ? differences(held.config, plan.experiment) : [];
  if (keys.length > 0) {
    throw new InputError(`${folder} holds another experiment, which differs in ${keys.join(", ")}: ${waysOut}`);
  }
}

async function settle(folder: string, contents: Contents, fresh: Manifest, force: boolean): Promise<Claim> {
  const held = force ? undefined : contents.manifest;
  if (force) {
    const old = contents.manifest;
    const ours = old && !old.shard ? tablesOf(old.config.census) : [];
    const inTheWay = tablesOf(fresh.config.census).find((name) =>
      contents.names.includes(name) && !ours.includes(name)
    );
    if (inTheWay) {
      throw new InputError(`${join(folder, inTheWay)} is not lifesweep's and would be overwritten: move it`);
    }
    await clearFolder(folder, contents);
  }
  // The description, and where pattern files are, may change without making it another experiment.
  const manifest = held ? { ...held, config: fresh.config } : fresh;
  if (JSON.stringify(manifest) !== JSON.stringify(held)) await writeManifest(folder, manifest);
  if (!held) await syncFolder(dirname(folder));
  return { folder, manifest };
}
