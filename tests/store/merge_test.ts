import assert from "node:assert/strict";
import { VARIED } from "../support/experiments.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("more shards than runs merge too, and a merged folder is complete to every command", async () => {
  using scratch = new Scratch({ "config.json": { size: [6, 7, 8] } });
  await scratch.run("whole");
  await scratch.runShards("out", 5);
  await scratch.ok("merge", "out");
  assert.match((await scratch.ok("merge", "out")).stderr, /already complete/);
  await scratch.run("out");
  await scratch.run("out", "--shard", "2/5");
  scratch.assertSameTables("out", "whole");
});

Deno.test("merge names every shard that is missing, unfinished, damaged or foreign, until each is put right", async () => {
  using scratch = new Scratch({ "config.json": VARIED, "other.json": { ...VARIED, window: 5 } });
  await scratch.run("whole");
  await scratch.runShards("out", 7);
  scratch.remove("out/shard-2-of-7");
  scratch.remove(scratch.inPart("out/shard-3-of-7", "checkpoint.json"));
  scratch.edit(scratch.inPart("out/shard-4-of-7", "census.csv.part"), (text) => text.replace(",1,", ",2,"));
  const other = ["run", "other.json", "--out", "out", ...QUIETLY, "--shard"];
  await scratch.fails(2, /another experiment/, ...other, "2/7");
  await scratch.ok(...other, "5/7", "--force");
  scratch.copy("out/shard-1-of-7", "out/shard-6-of-7");

  const message = await scratch.fails(2, /cannot merge out/, "merge", "out");
  for (
    const fault of [
      /shard-2-of-7 is missing/,
      /shard-3-of-7 is unfinished/,
      /shard-4-of-7.*census.csv.part is damaged/,
      /shard-5-of-7 is from another config.*window/,
      /shard-6-of-7 holds the runs of another shard/,
    ]
  ) assert.match(message, fault);
  assert.doesNotMatch(message, /shard-7-of-7/);
  assert.deepEqual(scratch.tables("out"), {});

  for (const index of [2, 3]) await scratch.run("out", "--shard", `${index}/7`);
  for (const index of [4, 5, 6]) await scratch.run("out", "--shard", `${index}/7`, "--force");
  await scratch.ok("merge", "out");
  scratch.assertSameTables("out", "whole");
});
