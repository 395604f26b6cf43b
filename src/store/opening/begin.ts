// Decides what a request may do with its folder, and where its part goes:
//
//   run                       DIR
//   run --shard               DIR/shard-I-of-N
//   run --extend              DIR/extension.part
//   run --extend --shard      DIR/extension.part/shard-I-of-N
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sum } from "../../life/arithmetic.ts";
import { InputError } from "../../messages/problems.ts";
import type { Shard } from "../../plan/shards.ts";
import { recover, stagedFolderIn } from "../assembling/publish.ts";
import { exists, syncFolder } from "../files.ts";
import { type Contents, inspect, lockFolder } from "../folder.ts";
import { inTheWay, refuseFilesInTheWay } from "../in_the_way.ts";
import { amendManifest, isReplacingTables } from "../manifest.ts";
import { EXTENSION, LOCK, MANIFEST, shardFolder } from "../names.ts";
import { clearFolder, removeSubfolder, removeUnfinished } from "../removal.ts";
import { describeDiscarded } from "../writing/part.ts";
import { type Extension, extensionOf } from "./extension.ts";
import { keptFrom } from "./kept.ts";
import { type PendingPart, prepareHome, runsCheckpointedIn } from "./pending_part.ts";
import { refuseOtherExperiment, refuseOtherExtension, WAYS_OUT, WAYS_OUT_FOR_A_SHARD } from "./refusals.ts";
import type { RunRequest } from "./request.ts";

/** A part to write, or why there is none: the tables are there, or they are whole and only `merge` may move them in. */
export type Beginning = PendingPart | "complete" | "awaits merge";

/** The caller has locked the results folder, and `locks` takes that of the subfolder in which the part is written. */
export async function beginPart(request: RunRequest, locks: DisposableStack): Promise<Beginning> {
  const { root, shard } = request;
  if (shard && stagedFolderIn(root)) return "awaits merge";
  if (!shard) await recover(root);
  const contents = inspect(root);
  const extension = request.extend ? await extensionOf(request, contents) : undefined;
  if (extension) return await beginExtension(request, extension, locks);
  return await (shard ? beginShard(request, shard, contents, locks) : beginWhole(request, contents));
}

async function beginExtension(request: RunRequest, extension: Extension, locks: DisposableStack): Promise<PendingPart> {
  const { root, shard } = request;
  refuseOtherExtension(request);
  const folder = join(root, EXTENSION);
  // What is left there of an extension to the folder's own experiment may be in shards.
  const strays = shard ? [] : inspect(folder).shards;
  const lost = sum(strays.map((stray) => runsCheckpointedIn(join(folder, shardFolder(stray)))));
  if (strays.length > 0) await removeSubfolder(folder);
  const home = shard ? join(folder, shardFolder(shard)) : folder;
  if (inspect(home).whyForeign) throw inTheWay(home);
  locks.use(await lockFolder(home));
  await syncFolder(root);
  const pending = await prepareHome(home, request, extension);
  if (lost > 0) pending.warnings.push(describeDiscarded(folder, lost));
  return pending;
}

async function beginWhole(request: RunRequest, contents: Contents): Promise<Beginning> {
  const { root, plan, force } = request;
  if (force || contents.state !== "complete") return await beginWithoutTables(request, contents);
  refuseOtherExperiment(root, contents, request, WAYS_OUT);
  const { description } = plan.experiment;
  if (description !== contents.manifest!.config.description) {
    await amendManifest(root, ({ config }) => ({ config: { ...config, description } }));
  }
  await removeUnfinished(root);
  return "complete";
}

/** For a locked and recovered folder that has no complete tables, or whose tables --force removes. */
export async function beginWithoutTables(request: RunRequest, contents = inspect(request.root)): Promise<PendingPart> {
  const { root, plan, force } = request;
  const { manifest, shards } = contents;
  if (!force) refuseOtherExperiment(root, contents, request, WAYS_OUT);
  const shard = manifest?.shard ?? shards[0];
  if (!force && shard) {
    throw new InputError(`${root} is split into ${shard.count} shards: go on with --shard and merge, or ${WAYS_OUT}`);
  }
  refuseFilesInTheWay(root, plan);
  // Any move has been finished, so this is a --force that was stopped, or a move that was abandoned.
  if (force || manifest && isReplacingTables(manifest)) await clearFolder(root);
  return await prepareHome(root, request, { kept: request.pooled && keptFrom(request.pooled, plan) });
}

/**
 * A shard answers to the results folder first, and then to its own. Its --force resets only its own.
 *
 *   The results folder has                   Its own folder has
 *     another experiment, merged   refuse      nothing, beside shards of another config   refuse, unless --force
 *     these runs, and --extend     done        another config, or another shard's runs    refuse, unless --force
 *     no shards, or another N      refuse      its own runs                               resume, or with --force reset
 *     these runs, merged           done, unless --force
 */
async function beginShard(
  request: RunRequest,
  shard: Shard,
  ofRoot: Contents,
  locks: DisposableStack,
): Promise<Beginning> {
  const { root, force, extend } = request;
  const isMerged = ofRoot.state === "complete";
  if (exists(join(root, MANIFEST))) refuseOtherExperiment(root, ofRoot, request, WAYS_OUT_FOR_A_SHARD);
  if (isMerged && extend) return "complete";
  refuseOtherShardCount(root, ofRoot, shard);
  if (isMerged && !force) return "complete";

  const home = join(root, shardFolder(shard));
  const own = inspect(home);
  if (!force && own.manifest) refuseOtherShard(home, own, request);
  if (!force && !own.manifest) refuseOtherExperiment(root, ofRoot, request, WAYS_OUT);
  // A shard whose manifest is damaged still has its lock.
  if (force && own.whyForeign && exists(join(home, LOCK))) await removeSubfolder(home);
  locks.use(await lockFolder(home));
  if (force) await removeUnfinished(home);
  return await prepareHome(home, request);
}

function refuseOtherShardCount(root: string, { manifest, shards }: Contents, { count }: Shard): void {
  const other = shards.find((shard) => shard.count !== count);
  const isUnsharded = manifest && shards.length === 0;
  if (!other && !isUnsharded) return;
  const found = other ? `${other.count} shards` : "a run without shards";
  throw new InputError(`${root} holds ${found}, not ${count} shards: ${WAYS_OUT_FOR_A_SHARD}`);
}

function refuseOtherShard(home: string, own: Contents, request: RunRequest): void {
  refuseOtherExperiment(home, own, request, WAYS_OUT);
  const { shard } = own.manifest!;
  if (isDeepStrictEqual(shard, request.shard)) return;
  throw new InputError(`${home} holds ${shard ? shardFolder(shard) : "a whole run"}: ${WAYS_OUT}`);
}
