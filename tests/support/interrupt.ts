import { WHOLE } from "../../src/experiment/shard.ts";
import { Workload } from "../../src/experiment/workload.ts";
import { newManifest, writeManifest } from "../../src/results/folder/manifest.ts";
import { Journal } from "../../src/results/journal/journal.ts";
import { Layout } from "../../src/results/tables/layout.ts";
import { BlockMaker } from "../../src/runner/block.ts";

/** Leaves a folder as a sweep would that stopped just after checkpointing exactly `runs` runs. */
export async function interruptedAfter(runs, folder, plan, shard = undefined) {
  await Deno.mkdir(folder, { recursive: true });
  await writeManifest(folder, newManifest(plan, shard));
  using journal = await Journal.open(folder, new Layout(plan.experiment));
  const maker = new BlockMaker(new Workload(plan), shard ?? WHOLE);
  while (journal.runs < runs) await journal.append(maker.simulate({ first: journal.runs, count: runs - journal.runs }));
  await journal.checkpoint();
}
