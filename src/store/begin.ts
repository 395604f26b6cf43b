// Decides what `run` may do with a folder, and what is left to simulate there.
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../messages/problems.ts";
import { isSameExperiment } from "../plan/overlap.ts";
import type { Plan } from "../plan/plan.ts";
import type { Shard } from "../plan/shards.ts";
import { Workload } from "../plan/workload.ts";
import { runTablesOf } from "../tables/layout.ts";
import { momentsOf } from "../tables/statistics.ts";
import type { Part } from "./checkpoint.ts";
import { type Extension, extensionOf, lackingColumn } from "./extension.ts";
import { exists, removeTemporaries, syncFolder } from "./files.ts";
import { type Contents, inspect, lockFolder } from "./folder.ts";
import { inTheWay, refuseFilesInTheWay } from "./in_the_way.ts";
import { amendManifest, type Manifest, newManifest, readManifest, storedFiles, writeManifest } from "./manifest.ts";
import { EXTENSION, LOCK, MANIFEST, shardFolder } from "./names.ts";
import { canKeepOlderPart, olderPartIn } from "./older_part.ts";
import { checkPart, fileOfPart, isSameWorkload, talliesOfPart } from "./part.ts";
import { recover, stagedFolderIn } from "./publish.ts";
import { refuseOtherExperiment, refuseOtherExtension, WAYS_OUT, WAYS_OUT_FOR_A_SHARD } from "./refusals.ts";
import { clearFolder, removeSubfolder, removeUnfinished } from "./removal.ts";
import type { RunRequest } from "./request.ts";
import type { Results } from "./results.ts";
import { RunRows } from "./run_rows.ts";

/** The runs that one process has to make. */
export interface PendingPart {
  /** Where its part goes: the results folder, or that of a shard or an extension. */
  home: string;
  manifest: Manifest;
  workload: Workload;
  /** The runs that an earlier release made there, and the position in the workload that follows them. */
  older?: Part;
  start: number;
  extension?: Extension;
}

/**
 * Gives nothing if the results are complete. The caller has locked the results folder, and `locks` takes that of the
 * subfolder in which the work is done. `checked` is the folder's results, if this process has just written them.
 */
export async function beginPart(
  request: RunRequest,
  locks: DisposableStack,
  checked?: Results,
): Promise<PendingPart | undefined> {
  const { root, plan, shard, force } = request;
  // Only the moving of tables is left, and that is for `merge`.
  if (shard && stagedFolderIn(root)) return undefined;
  const wasMoving = !shard && await recover(root);
  const contents = inspect(root);
  const isUpgrade = wasMoving && !force && isSameExperiment(contents.manifest!.config, plan.experiment);
  const extension = request.extend || isUpgrade ? await extensionOf(request, contents, checked) : undefined;
  if (extension) {
    refuseOtherExtension(request);
    // What is left there of an extension to the folder's own experiment may be in other shards.
    if (!shard && inspect(join(root, EXTENSION)).shards.length > 0) await removeSubfolder(join(root, EXTENSION));
    const home = join(root, EXTENSION, shard ? shardFolder(shard) : "");
    if (inspect(home).whyForeign) throw inTheWay(home);
    locks.use(await lockFolder(home));
    await syncFolder(root);
    return await prepareHome(home, plan, shard, extension);
  }
  return await (shard ? beginShard(request, shard, contents, locks) : beginWhole(request, contents));
}

async function beginWhole(request: RunRequest, contents: Contents): Promise<PendingPart | undefined> {
  const { root, plan, force } = request;
  const { state, manifest, shards } = contents;
  if (!force) refuseOtherExperiment(root, contents, request, WAYS_OUT);
  if (!force && state === "complete") {
    const { description } = plan.experiment;
    if (description !== manifest!.config.description) {
      await amendManifest(root, ({ config }) => ({ config: { ...config, description } }));
    }
    await removeUnfinished(root);
    return undefined;
  }
  const shard = manifest?.shard ?? shards[0];
  if (!force && shard) {
    throw new InputError(`${root} is split into ${shard.count} shards: go on with --shard and merge, or ${WAYS_OUT}`);
  }
  refuseFilesInTheWay(root, plan);
  // An unfinished manifest that lists tables is that of a --force which was stopped.
  if (force || manifest && storedFiles(manifest).length > 0) await clearFolder(root);
  return await prepareHome(root, plan);
}

async function beginShard(
  request: RunRequest,
  shard: Shard,
  ofRoot: Contents,
  locks: DisposableStack,
): Promise<PendingPart | undefined> {
  const { root, plan, force } = request;
  const home = join(root, shardFolder(shard));
  if (exists(join(root, MANIFEST))) refuseOtherExperiment(root, ofRoot, request, WAYS_OUT_FOR_A_SHARD);
  // An extension that is done is done for every shard, whatever shards the folder once had.
  if (ofRoot.state === "complete" && request.extend) return undefined;
  const other = ofRoot.shards.find(({ count }) => count !== shard.count);
  if (other || ofRoot.manifest && ofRoot.shards.length === 0) {
    const found = other ? `${other.count} shards` : "a run without shards";
    throw new InputError(`${root} holds ${found}, not ${shard.count} shards: ${WAYS_OUT_FOR_A_SHARD}`);
  }
  if (ofRoot.state === "complete" && !force) return undefined;
  // A shard that has begun answers only to its own manifest, so that shards can be reset one by one.
  const own = inspect(home);
  if (!force) refuseOtherExperiment(own.manifest ? home : root, own.manifest ? own : ofRoot, request, WAYS_OUT);
  if (!force && own.manifest && !isDeepStrictEqual(own.manifest.shard, shard)) {
    throw new InputError(
      `${home} holds ${own.manifest.shard ? shardFolder(own.manifest.shard) : "a whole run"}: ${WAYS_OUT}`,
    );
  }
  if (force && own.whyForeign && exists(join(home, LOCK))) await removeSubfolder(home);
  locks.use(await lockFolder(home));
  if (force) await removeUnfinished(home);
  return await prepareHome(home, plan, shard);
}

/** Gives `home` the manifest of this work, and finds the runs that an earlier release has made of it. */
export async function prepareHome(
  home: string,
  plan: Plan,
  shard?: Shard,
  extension?: Extension,
): Promise<PendingPart> {
  const manifest = newManifest(plan, shard, extension?.kept);
  const found = readManifest(home);
  await removeTemporaries(home);
  const older = olderPartIn(home);
  // If a table has gone or come back since an extension began, its rows are of other runs than are missing now.
  const isUsable = older && found && isSameWorkload(found, manifest) && canKeepOlderPart(found) &&
    hasEveryColumn(older, plan);
  if (older && !isUsable) await removeUnfinished(home);
  if (JSON.stringify(found) !== JSON.stringify(manifest)) await writeManifest(join(home, MANIFEST), manifest);
  if (!found) await syncFolder(dirname(home));

  const assignment = { shard, keeping: extension?.keeping };
  const work = { home, manifest, extension, start: 0 };
  if (!isUsable) return { ...work, workload: new Workload(plan, assignment) };
  await checkPart(older);
  if (!plan.stopping) {
    return { ...work, older, start: older.checkpoint.position, workload: new Workload(plan, assignment) };
  }
  // Its conditions stopped by an earlier rule, so any of them may lack runs.
  const tallies = talliesOfPart(older, plan.experiment.censusEvery);
  const earlier = new Map(tallies.map((tally) => [tally.condition, momentsOf(tally)]));
  return { ...work, older, workload: new Workload(plan, { ...assignment, earlier }) };
}

function hasEveryColumn(part: Part, { experiment }: Plan): boolean {
  return runTablesOf(experiment).every((table) =>
    !lackingColumn(table, new RunRows(fileOfPart(part, table.file), table).stored)
  );
}
