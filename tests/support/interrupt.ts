import assert from "node:assert/strict";
import { simulateBatch } from "../../src/runner/simulate_batch.ts";
import { prepareHome } from "../../src/store/opening/pending_part.ts";
import { PartWriter } from "../../src/store/writing/part_writer.ts";
import { Recorder } from "../../src/tables/recorder.ts";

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
