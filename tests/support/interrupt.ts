import assert from "node:assert/strict";
import { Workload } from "../../src/plan/workload.ts";
import { BlockMaker } from "../../src/runner/block.ts";
import { skipIfStopped } from "../../src/runner/fill_journal.ts";
import { Journal } from "../../src/store/journal.ts";
import { newManifest, writeManifest } from "../../src/store/manifest.ts";
import { Layout } from "../../src/tables/layout.ts";

/** Leaves a folder as a sweep would that stopped just after checkpointing exactly `runs` runs. */
export async function interruptedAfter(runs, folder, plan, shard = undefined) {
  await Deno.mkdir(folder, { recursive: true });
  await writeManifest(folder, newManifest(plan, shard));
  using journal = await Journal.open(folder, new Layout(plan.experiment));
  const workload = new Workload(plan, shard);
  const maker = new BlockMaker(workload);
  while (journal.position - journal.skipped < runs && journal.position < workload.count) {
    await journal.append(maker.simulate({ first: journal.position, count: 1 }));
    skipIfStopped(journal, workload);
  }
  await journal.checkpoint();
}

/** Any table in `out` under its final name is that of `whole`, and a complete manifest means that all are there. */
export function assertHonest(scratch) {
  if (!scratch.has("out")) return;
  const whole = scratch.tables("whole");
  const final = Object.entries(scratch.tables("out")).filter(([name]) => !name.startsWith("census.part"));
  for (const [name, checksum] of final) assert.equal(checksum, whole[name], name);
  const complete = scratch.has("out/manifest.json") && JSON.parse(scratch.read("out/manifest.json")).complete;
  if (complete) assert.equal(final.length, Object.keys(whole).length);
  return complete;
}
