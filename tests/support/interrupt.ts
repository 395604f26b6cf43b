import assert from "node:assert/strict";
import { simulateBatch } from "../../src/runner/simulate_batch.ts";
import { prepareHome } from "../../src/store/opening/pending_part.ts";
import { PartWriter } from "../../src/store/writing/part_writer.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { planOf } from "./experiments.ts";

/** Leaves a folder as a sweep would that stopped just after checkpointing exactly `runs` runs. */
export async function interruptedAfter(runs, folder, plan, shard = undefined) {
  await Deno.mkdir(folder, { recursive: true });
  const { manifest, workload } = await prepareHome(folder, { plan, shard });
  using part = await PartWriter.open(folder, manifest, workload);
  const recorder = new Recorder(plan);
  while (part.runs < runs && part.position < workload.count) {
    await part.append(
      simulateBatch(workload, recorder, { kind: "every run", first: part.position, count: 1 }).finished,
    );
    part.skipIfDone();
  }
  await part.checkpoint();
}

/**
 * Runs a config of seeds 1 to 12 into `whole`, and holds that resuming, sharding and pooling give the same tables.
 * The pooled halves are left in `first` and `second`.
 */
export async function assertSameInPieces(scratch, config, stoppedAfter) {
  await scratch.run("whole");
  await interruptedAfter(stoppedAfter, scratch.path("resumed"), planOf(config));
  await scratch.run("resumed");
  await scratch.runShards("sharded", 3);
  await scratch.ok("merge", "sharded");
  await scratch.run("first", "--seeds", "1..5");
  await scratch.run("second", "--seeds", "6..12");
  await scratch.ok("merge", "first", "second", "--out", "pooled");
  for (const folder of ["resumed", "sharded", "pooled"]) scratch.assertSameTables(folder, "whole");
}

/** Any table in `out` under its final name is that of `whole`, and a complete manifest means that all are there. */
export function assertHonest(scratch) {
  if (!scratch.has("out")) return;
  const whole = scratch.tables("whole");
  const final = Object.entries(scratch.tables("out")).filter(([name]) => !name.includes(".part"));
  for (const [name, checksum] of final) assert.equal(checksum, whole[name], name);
  const complete = scratch.has("out/manifest.json") && JSON.parse(scratch.read("out/manifest.json")).complete;
  if (complete) assert.equal(final.length, Object.keys(whole).length);
  return complete;
}
