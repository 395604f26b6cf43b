// Decides what a command may do with a folder: start, resume, leave it be, or refuse.
import { dirname, join } from "node:path";
import type { Plan } from "../../experiment/plan.ts";
import { sameShard, type Shard } from "../../experiment/shard.ts";
import { InputError } from "../../messages/problems.ts";
import { syncFolder } from "../disk/files.ts";
import { LOCK, shardFolder } from "../disk/names.ts";
import { clearFolder } from "./clear.ts";
import { type Contents, firstBegun, inspect, requireResults, type Results } from "./inspect.ts";
import type { Locks } from "./lock.ts";
import { isSealed, type Manifest, newManifest, writeManifest } from "./manifest.ts";
import { refuseOtherExperiment, WAYS_OUT, WAYS_OUT_FOR_A_SHARD } from "./other_experiment.ts";
import { refuseFilesInTheWay } from "./ownership.ts";

/** What `run` was asked to do. */
export interface Request {
  /** The results folder. */
  root: string;
  plan: Plan;
  shard?: Shard;
  force: boolean;
  locks: Locks;
  /** The user's command with `--extend` added, for a refusal to offer. */
  extendCommand: string;
}

export interface Claim {
  /** Where this process writes: the results folder, or a shard's or an extension's folder in it. */
  folder: string;
  manifest: Manifest;
}

/** Locks a folder, making it if need be. A foreign one is left without even a lock file. */
export async function enter(folder: string, how: "alone" | "shared", locks: Locks): Promise<Contents> {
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

/** For `merge` and `report`: a folder that must already hold results, to this process alone. */
export async function claimResults(folder: string, locks: Locks): Promise<Results> {
  const before = await inspect(folder);
  if (!before.names.includes(LOCK)) requireResults(folder, before);
  await locks.take(folder, "alone");
  return requireResults(folder, await inspect(folder));
}

/** `contents` are those of the results folder, which has been entered. */
export async function claimWhole(request: Request, contents: Contents): Promise<Claim> {
  const { root, plan, force } = request;
  const { manifest, anyManifest, firstShard } = contents;
  const fresh = newManifest(plan);
  const held = force ? undefined : manifest;
  if (!force) {
    refuseOtherExperiment(root, anyManifest, request, WAYS_OUT);
    const shard = held && isSealed(held) ? undefined : anyManifest?.shard ?? firstShard;
    if (shard) {
      throw new InputError(`${root} is split into ${shard.count} shards: go on with --shard and merge, or ${WAYS_OUT}`);
    }
  }
  if (!held || !isSealed(held)) await refuseFilesInTheWay(root, fresh, manifest);
  return await settle(root, contents, fresh, force);
}

export async function claimShard(request: Request, shard: Shard, ofRoot: Contents): Promise<Claim> {
  const { root, plan, force, locks } = request;
  const { manifest: whole, anyManifest, shards, firstShard, names } = ofRoot;
  const folder = join(root, shardFolder(shard));
  // A shard that is at work is refused before anything else, but a refusal must not make its folder.
  const existing = names.includes(shardFolder(shard)) ? await enter(folder, "alone", locks) : undefined;

  refuseOtherExperiment(root, whole, request, WAYS_OUT_FOR_A_SHARD);
  const other = await firstBegun(root, shards.filter(({ count }) => count !== shard.count));
  if (other || whole && !firstShard) {
    const held = other ? `${other.count} shards` : "a run without shards";
    throw new InputError(`${root} holds ${held}, not ${shard.count} shards: ${WAYS_OUT_FOR_A_SHARD}`);
  }
  if (whole?.complete && !force) return { folder: root, manifest: whole };

  // A shard that has begun answers only to its own manifest, so that shards can be reset one by one.
  const begun = existing?.manifest;
  if (!force) refuseOtherExperiment(begun ? folder : root, begun ?? anyManifest, request, WAYS_OUT);
  if (!force && begun && !sameShard(begun.shard, shard)) {
    throw new InputError(`${folder} holds ${begun.shard ? shardFolder(begun.shard) : "a whole run"}: ${WAYS_OUT}`);
  }
  const contents = existing ?? await enter(folder, "alone", locks);
  return await settle(folder, contents, newManifest(plan, shard), force);
}

/** Leaves the folder with the manifest to work under, after clearing it if `afresh`. */
export async function settle(folder: string, contents: Contents, fresh: Manifest, afresh: boolean): Promise<Claim> {
  if (afresh) await clearFolder(folder, contents);
  const held = afresh ? undefined : contents.manifest;
  // A journal goes on in the present format. Sealed tables stay in theirs, and take only a new description.
  const manifest = held && isSealed(held) ? { ...held, config: fresh.config } : fresh;
  if (JSON.stringify(manifest) !== JSON.stringify(held)) await writeManifest(folder, manifest);
  if (!held) await syncFolder(dirname(folder));
  return { folder, manifest };
}
