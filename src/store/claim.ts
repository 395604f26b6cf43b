// Decides what `run` may do with a folder, and gives back what to simulate and how to finish.
import { dirname, join } from "node:path";
import { InputError } from "../messages/problems.ts";
import { sameShard, type Shard } from "../plan/shard.ts";
import { Workload } from "../plan/workload.ts";
import { clearFolder, tidy } from "./clear.ts";
import { type Extension, extensionOf } from "./extension.ts";
import { syncFolder } from "./files.ts";
import { finish, type Finished, finishSealed } from "./finish.ts";
import { type Contents, firstBegun, ownManifest, sealedManifest } from "./inspect.ts";
import type { Checkpoint } from "./journal.ts";
import type { Locks } from "./lock.ts";
import { type Manifest, newManifest, writeManifest } from "./manifest.ts";
import { finishExtension } from "./merge.ts";
import { EXTENSION, shardFolder } from "./names.ts";
import { refuseFilesInTheWay } from "./ownership.ts";
import { type Job, refuseOtherExperiment, refuseOtherExtension, WAYS_OUT, WAYS_OUT_FOR_A_SHARD } from "./refusals.ts";
import { SimulatedRuns } from "./sources.ts";

export interface Claim {
  /** The runs to simulate, and the folder of their journal. Absent if the tables are already on disk. */
  missing?: { folder: string; workload: Workload };
  /** What is kept of another experiment, if one is being extended. */
  extension?: Extension;
  isComplete?: boolean;
  /** Makes the final tables from the journal. A shard leaves that to `merge`, and has no such step. */
  finish?(checkpoint?: Checkpoint): Promise<Finished>;
}

export async function claimFolder(job: Job, locks: Locks): Promise<Claim> {
  const { root, shard, extend } = job;
  const contents = await locks.enter(root, shard ? "shared" : "alone");
  const extension = extend ? await extensionOf(job, contents) : undefined;
  if (extension) return await claimExtension(job, extension, locks);
  if (!shard) return await claimWhole(job, contents);
  // An extension that is done is done for every shard, whatever shards the folder once had.
  if (extend && sealedManifest(contents)) return { isComplete: contents.state === "complete" };
  return await claimShard(job, shard, contents, locks);
}

async function claimWhole(job: Job, contents: Contents): Promise<Claim> {
  const { root, plan, force } = job;
  const sealed = sealedManifest(contents);
  if (!force) await refuseOtherExperiment(root, contents, job, WAYS_OUT);
  if (!force && sealed) {
    // Sealed tables stay in their format, and take only a new description.
    const described = { ...sealed, config: plan.experiment };
    await updateManifest(root, sealed, described);
    return { isComplete: contents.state === "complete", finish: () => finishSealed(root, described, job.extend) };
  }

  const shard = contents.manifest?.shard ?? contents.firstShard;
  if (!force && shard) {
    throw new InputError(`${root} is split into ${shard.count} shards: go on with --shard and merge, or ${WAYS_OUT}`);
  }
  await refuseFilesInTheWay(root, newManifest(plan), sealed);
  await prepareJournal(root, contents, newManifest(plan), force);
  return {
    missing: { folder: root, workload: new Workload(plan) },
    finish: (checkpoint) =>
      finish(root, plan, [new SimulatedRuns([root], plan.experiment)], { written: checkpoint!.files }),
  };
}

async function claimShard(job: Job, shard: Shard, ofRoot: Contents, locks: Locks): Promise<Claim> {
  const { root, plan, force } = job;
  const folder = join(root, shardFolder(shard));
  // A shard that is at work is refused before anything else, but a refusal must not make its folder.
  const existing = ofRoot.names.includes(shardFolder(shard)) ? await locks.enter(folder, "alone") : undefined;

  if (ownManifest(ofRoot)) await refuseOtherExperiment(root, ofRoot, job, WAYS_OUT_FOR_A_SHARD);
  const other = await firstBegun(root, ofRoot.shards.filter(({ count }) => count !== shard.count));
  if (other || ofRoot.manifest && !ofRoot.firstShard) {
    const held = other ? `${other.count} shards` : "a run without shards";
    throw new InputError(`${root} holds ${held}, not ${shard.count} shards: ${WAYS_OUT_FOR_A_SHARD}`);
  }
  if (ofRoot.state === "complete" && !force) return { isComplete: true };

  // A shard that has begun answers only to its own manifest, so that shards can be reset one by one.
  const begun = existing?.manifest;
  if (!force) await refuseOtherExperiment(begun ? folder : root, begun ? existing : ofRoot, job, WAYS_OUT);
  if (!force && begun && !sameShard(begun.shard, shard)) {
    throw new InputError(`${folder} holds ${begun.shard ? shardFolder(begun.shard) : "a whole run"}: ${WAYS_OUT}`);
  }
  await prepareJournal(folder, existing ?? await locks.enter(folder, "alone"), newManifest(plan, shard), force);
  return { missing: { folder, workload: new Workload(plan, shard) } };
}

/** An extension simulates its missing runs in a subfolder, so that the old experiment stays whole until the end. */
async function claimExtension(job: Job, extension: Extension, locks: Locks): Promise<Claim> {
  const { root, plan, shard } = job;
  const { held, kept, keeping } = extension;
  if (!shard) await tidy(root, held);
  await refuseOtherExtension(job);

  const folder = join(root, EXTENSION, shard ? shardFolder(shard) : "");
  const contents = await locks.enter(folder, "alone");
  await syncFolder(root);
  // If a table has gone or come back since it began, the journal is of other runs than are missing now.
  const isOutdated = contents.manifest !== undefined && contents.manifest.kept !== kept;
  await prepareJournal(folder, contents, newManifest(plan, shard, kept), isOutdated);
  return {
    missing: { folder, workload: new Workload(plan, shard, keeping) },
    extension,
    finish: shard ? undefined : () => finishExtension(root, plan),
  };
}

/** Leaves a folder with this manifest, after clearing it if `afresh`. An older journal goes on in the present format. */
async function prepareJournal(folder: string, contents: Contents, manifest: Manifest, afresh: boolean): Promise<void> {
  if (afresh) await clearFolder(folder, contents);
  const held = afresh ? undefined : ownManifest(contents);
  await updateManifest(folder, held, manifest);
  if (!held) await syncFolder(dirname(folder));
}

async function updateManifest(folder: string, held: Manifest | undefined, manifest: Manifest): Promise<void> {
  if (JSON.stringify(manifest) !== JSON.stringify(held)) await writeManifest(folder, manifest);
}
