// Joins finished shards into the files of one unsharded run. It only reads the shards, so it can always start again.
import { join } from "node:path";
import { differences } from "../experiment/experiment.ts";
import { Plan } from "../experiment/plan.ts";
import { ownerOf, runIdAt, sameShard, type Shard, shareOf } from "../experiment/shard.ts";
import { DamageError, InputError, listed } from "../messages/errors.ts";
import { CENSUS, journalFilesOf, partOf, RUNS, shardFolder } from "./files.ts";
import { finish, type RowCounts } from "./finish.ts";
import { orDamage } from "./folder.ts";
import { readCheckpoint } from "./journal.ts";
import { type Manifest, newManifest, readManifest, writeManifest } from "./manifest.ts";
import { checkExtent, type Extent, PartFile } from "./part_file.ts";
import { Scanner } from "./scanner.ts";

/** `found` are the shard folders in `folder`, and `first` the manifest that the rest must agree with. */
export async function mergeShards(folder: string, found: Shard[], first: Manifest): Promise<RowCounts> {
  const count = (first.shard ?? found[0]).count;
  const plan = new Plan(first.config);
  const shards = Array.from({ length: count }, (_, index) => ({ index: index + 1, count }));
  const faults = found.filter((shard) => shard.count !== count)
    .map((shard) => `${shardFolder(shard)} is not one of ${count} shards`);
  for (const shard of shards) {
    const fault = await orDamage(faultOf(join(folder, shardFolder(shard)), shard, plan, first));
    if (fault instanceof DamageError) faults.push(`${fault.message}: run that shard again with --force`);
    else if (fault) faults.push(`${shardFolder(shard)} ${fault}`);
  }
  if (faults.length > 0) throw new InputError(listed(`cannot merge ${folder}`, faults));

  // From here the folder answers for this experiment, so what a stopped merge leaves cannot end up in another.
  await writeManifest(folder, newManifest(plan));
  const sources = shards.map((shard) => join(folder, shardFolder(shard)));
  const written: Record<string, Extent> = { [RUNS]: await interleave(folder, sources, RUNS, plan.runs) };
  if (plan.experiment.census !== "none") written[CENSUS] = await interleave(folder, sources, CENSUS, plan.runs);
  return await finish(folder, plan, written, sources);
}

async function faultOf(path: string, shard: Shard, plan: Plan, first: Manifest): Promise<string | undefined> {
  const manifest = await readManifest(path);
  const again = `run it with --shard ${shard.index}/${shard.count}`;
  if (!manifest) return `is missing: ${again}`;
  const keys = differences(manifest.config, plan.experiment).join(", ");
  const model = first.shard ? shardFolder(first.shard) : "the folder's";
  if (keys) return `is from another config than ${model}: they differ in ${keys}`;
  if (!sameShard(manifest.shard, shard)) {
    return `holds the runs of another shard: ${again} --force`;
  }
  const checkpoint = await readCheckpoint(path);
  const share = shareOf(shard, plan.runs);
  if (checkpoint?.runs !== share || checkpoint.tally) {
    return `is unfinished, with ${checkpoint?.runs ?? 0} of ${share} runs: ${again}`;
  }
  for (const name of journalFilesOf(plan.experiment.census)) {
    const file = join(path, partOf(name));
    const extent = checkpoint.files[name];
    await checkExtent(file, extent);
    if ((await Deno.stat(file)).size !== extent.bytes) throw new DamageError(`${file} is damaged`);
  }
}

/** Takes each run's rows in turn from the shard that owns it. They end where that shard's next run begins. */
async function interleave(folder: string, sources: string[], name: string, runs: number): Promise<Extent> {
  const count = sources.length;
  const scanners = Scanner.each(sources.map((source) => join(source, partOf(name))));
  const [header] = scanners.map((scanner) => scanner.line());
  using merged = await PartFile.create(folder, name, `${header}\n`);
  for (let runId = 1; runId <= runs; runId++) {
    const index = ownerOf(runId, count);
    const next = runIdAt({ index, count }, Math.floor((runId - 1) / count) + 1);
    for (const chunk of scanners[index - 1].before(name === RUNS ? "" : `${next},`)) await merged.write(chunk);
  }
  return await merged.sync();
}
