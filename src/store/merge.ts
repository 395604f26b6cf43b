// Joins finished shards, or an old experiment and its extension, into the files of one plain run.
import { join } from "node:path";
import { DamageError, InputError, WorkError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import { differences } from "../plan/experiment.ts";
import { Plan } from "../plan/plan.ts";
import { sameShard, type Shard, WHOLE } from "../plan/shard.ts";
import { Workload } from "../plan/workload.ts";
import { Layout } from "../tables/layout.ts";
import { checkExtent } from "./append_file.ts";
import { removeUnfinishedFiles } from "./clear.ts";
import { type Extension, planExtension } from "./extension.ts";
import { finish, type Finished } from "./finish.ts";
import { firstBegun, inspect, orDamage, requireComplete, requireResults, type Results } from "./inspect.ts";
import { checkHeaders, readCheckpoint } from "./journal.ts";
import { type Manifest, newManifest, readManifest, writeManifest } from "./manifest.ts";
import { EXTENSION, shardFolder, unfinishedName } from "./names.ts";
import { refuseFilesInTheWay } from "./ownership.ts";
import { KeptRuns, SimulatedRuns } from "./sources.ts";

export async function mergeShards(folder: string, contents: Results): Promise<Finished> {
  const plan = new Plan(contents.manifest.config);
  const journals = await finishedShards(folder, contents);
  await refuseFilesInTheWay(folder, newManifest(plan));
  // From here the folder answers for this experiment, so what a stopped merge leaves cannot end up in another.
  await writeManifest(folder, newManifest(plan));
  return await finish(folder, plan, [new SimulatedRuns(journals, plan.experiment)], {});
}

/** Extending is merging, with the old experiment as one more source. */
export async function finishExtension(root: string, plan: Plan): Promise<Finished> {
  // Planned again, because the old files may have been touched in the hours since it began.
  const extension = await planExtension(root, requireComplete(root, await inspect(root)), plan);
  const home = join(root, EXTENSION);
  const contents = requireResults(home, await inspect(home));
  const journals = contents.state === "sharded" ? await finishedShards(home, contents, extension) : [home];
  if (contents.state !== "sharded" && contents.manifest.kept !== extension.kept) {
    throw new WorkError(`a file in ${root} has gone or come back since the extension began`);
  }
  // What an abandoned extension left must not be taken for this one's work.
  await removeUnfinishedFiles(root);
  using kept = new KeptRuns(extension);
  const sources = [kept, new SimulatedRuns(journals, plan.experiment)];
  return await finish(root, plan, sources, { replacing: extension.held });
}

/** The folders of all the shards, or a refusal that names each one at fault. */
async function finishedShards(folder: string, contents: Results, extension?: Extension): Promise<string[]> {
  const kept = extension?.kept;
  const model = { ...contents.manifest, kept };
  const { count } = model.shard ?? contents.firstShard!;
  const workload = new Workload(new Plan(model.config), WHOLE, extension?.keeping);
  const shards = Array.from({ length: count }, (_, index) => ({ index: index + 1, count }));
  const stray = await firstBegun(folder, contents.shards.filter((shard) => shard.count !== count));
  const faults = stray ? [`${shardFolder(stray)} is not one of ${count} shards`] : [];
  const reset = kept === undefined
    ? "run that shard again with --force"
    : "delete that shard's folder, and run it again";
  for (const shard of shards) {
    const fault = await orDamage(faultOf(join(folder, shardFolder(shard)), shard, model, workload.countIn(shard)));
    if (fault instanceof DamageError) faults.push(`${fault.message}: ${reset}`);
    else if (fault) faults.push(`${shardFolder(shard)} ${fault}`);
  }
  if (faults.length > 0) throw new InputError(listed(`cannot merge ${folder}`, faults));
  return shards.map((shard) => join(folder, shardFolder(shard)));
}

/** `model` is the manifest that every shard must agree with, and `dealt` is the count of this one's workload. */
async function faultOf(path: string, shard: Shard, model: Manifest, dealt: number): Promise<string | undefined> {
  const manifest = await readManifest(path);
  const again = `run it with ${model.kept === undefined ? "" : "--extend "}--shard ${shard.index}/${shard.count}`;
  if (!manifest) return `is missing: ${again}`;
  const keys = differences(manifest.config, model.config).join(", ");
  const modelName = model.shard ? shardFolder(model.shard) : "the folder's";
  if (keys) return `is from another config than ${modelName}: they differ in ${keys}`;
  if (!sameShard(manifest.shard, shard)) throw new DamageError(`${shardFolder(shard)} holds the runs of another shard`);
  if (manifest.kept !== model.kept) return `was begun when the folder held other files: ${again}`;

  const checkpoint = await readCheckpoint(path);
  if (checkpoint?.runs !== dealt || checkpoint.tally) {
    return `is unfinished${model.config.precision ? "" : `, with ${checkpoint?.runs ?? 0} of ${dealt} runs`}: ${again}`;
  }
  const layout = new Layout(model.config);
  for (const name of layout.journalFiles) {
    const file = join(path, unfinishedName(name));
    await checkExtent(file, checkpoint.files[name]);
    if ((await Deno.stat(file)).size !== checkpoint.files[name].bytes) throw new DamageError(`${file} is damaged`);
  }
  checkHeaders(path, layout);
}
