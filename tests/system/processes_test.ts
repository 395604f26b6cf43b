// What needs processes of its own, or takes seconds.
import assert from "node:assert/strict";
import { ENDLESS, VARIED } from "../support/experiments.ts";
import { LIFESWEEP, ROOT, succeed, until } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];

for (const [count, census] of [[1, "none"], [3, "per-run"], [7, "combined"]]) {
  Deno.test(`${count} shards run at once merge to the bytes of an unsharded run, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, census } });
    await scratch.run("whole");
    const shard = (index) => [...LIFESWEEP, "run", "config.json", "--out", "out", "--shard", `${index}/${count}`];
    await Promise.all(Array.from({ length: count }, (_, at) => succeed(shard(at + 1), scratch.root)));
    assert.deepEqual(scratch.tables("out"), {});
    await scratch.ok("merge", "out");
    scratch.assertSameTables("out", "whole");
    assert.ok(scratch.has("out/report.html"));
  });
}

for (const [signal, status] of [["SIGINT", 130], ["SIGTERM", 143]]) {
  Deno.test(`${signal} in the middle of a huge board exits ${status}, and says how to go on`, async () => {
    using scratch = new Scratch({ "config.json": ENDLESS });
    const sweep = scratch.start(...RUN);
    await until(() => scratch.hasInPart("out", "checkpoint.json"), "a checkpoint").finally(() => sweep.kill(signal));
    const { code, stderr } = await sweep.exit;
    assert.equal(code, status);
    assert.match(stderr, /type the same command again/);
    assert.equal(JSON.parse(scratch.read(scratch.inPart("out", "checkpoint.json"))).runs, 1);
    assert.deepEqual(scratch.tables("out"), {});
  });
}

Deno.test("a task works from the folder where it was typed, with spaces and accents in paths", async () => {
  using scratch = new Scratch({ "mes expériences/$essai 1.json": { size: [9, 12], seeds: { count: 3 } } });
  const task = [Deno.execPath(), "task", "--quiet", "--config", `${ROOT}/deno.json`];
  const { stdout } = await succeed([...task, "run", "mes expériences/$essai 1.json"], scratch.root);
  assert.match(
    stdout,
    /3 runs each[^]*\n9x9 .*\n12x12 [^]*Outcomes: [^]*\nTables in results.\$essai 1/,
  );
  for (const command of ["verify", "report", "merge"]) {
    await succeed([...task, command, "results/$essai 1"], scratch.root);
  }
  await succeed([...task, "replay", "results/$essai 1", "6"], scratch.root);
  await succeed([...task, "init"], scratch.root);
  assert.ok(scratch.has("experiment.json"));
});

Deno.test("a run too large for the budget is checked for its first generations", async () => {
  using scratch = new Scratch({ "config.json": { size: 700, censusEvery: 4 } });
  await scratch.run("out");
  const { stdout } = await scratch.ok("verify", "out");
  assert.match(stdout, /first 51 generations or more of 1 run/);
  assert.doesNotMatch(stdout, / 0 of /);
  scratch.forge("out/census.csv", (text) => text.replace("\n1,8,", "\n1,8,1"));
  await scratch.fails(1, /census.csv: run 1 is not/, "verify", "out");
});

Deno.test("inside another task, paths start from the folder that the task has moved to", async () => {
  const inner = `cd sub && deno task -q --config ${ROOT}/deno.json run --size 5 --out res --force --no-report`;
  using scratch = new Scratch({ "deno.json": { tasks: { outer: inner } }, "sub/.keep": "" });
  await succeed([Deno.execPath(), "task", "outer"], scratch.root);
  assert.deepEqual([scratch.has("sub/res/runs.csv"), scratch.has("res")], [true, false]);
});
