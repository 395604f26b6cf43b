// Whatever stops a sweep, the same command finishes it with the bytes of an undisturbed run.
import assert from "node:assert/strict";
import { RUNS } from "../../src/tables/runs.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { replace, stoppedAt } from "../support/in_process.ts";
import { assertHonest, interruptedAfter } from "../support/interrupt.ts";
import { LIFESWEEP, start } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];
const MODES = ["combined", "per-run", "none"];

// Random kills seldom land in the last milliseconds, so also stop before each change of a name, one by one.
for (const flags of [[], ["--force"]]) {
  Deno.test(`a sweep stopped before any rename or removal ends with the same bytes: run ${flags}`, async () => {
    using scratch = new Scratch({ "config.json": { size: 8, seeds: [1, 2], census: "per-run" } });
    await scratch.run("whole");
    for (let step = 1;; step++) {
      if (flags.length > 0) scratch.copy("whole", "out");
      if (!await stoppedAt(step, [...RUN, ...flags, "--workers", "1"], scratch.root)) return assert.ok(step > 8);
      assertHonest(scratch);
      await scratch.run("out", "--workers", "1");
      scratch.assertSameTables("out", "whole");
      assert.deepEqual(scratch.list("out"), scratch.list("whole"));
      scratch.remove("out");
    }
  });
}

Deno.test("a journal whose columns are not those of its manifest is never added to", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  {
    using undo = new DisposableStack();
    replace(undo, RUNS, "columns", RUNS.columns.slice(1));
    await interruptedAfter(130, scratch.path("out"), planOf(VARIED));
  }
  await scratch.fails(1, /runs.csv.part has other columns/, ...RUN);
});

for (const census of MODES) {
  Deno.test(`torn last lines are dropped on resuming, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, census } });
    await scratch.run("whole");
    await interruptedAfter(130, scratch.path("out"), planOf({ ...VARIED, census }));
    for (const name of scratch.list("out").filter((name) => name.endsWith(".part"))) {
      scratch.edit(`out/${name}`, (text) => `${text}131,B3/S23,de\0\0`);
    }
    scratch.write("out/checkpoint.json.part", '{"runs":1');
    assert.match(
      (await scratch.ok("run", "config.json", "--out", "out", "--no-report")).stderr,
      /Resuming after 130 of 400/,
    );
    scratch.assertSameTables("out", "whole");
  });
}

Deno.test("splitting a per-run census goes on from the files that were safely written", async () => {
  const config = { ...VARIED, census: "per-run" };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("whole");
  await interruptedAfter(400, scratch.path("out"), planOf(config));
  for (let runId = 1; runId <= 128; runId++) scratch.copy(`whole/census/${runId}.csv`, `out/census.part/${runId}.csv`);
  Deno.utimeSync(scratch.path("out/census.part/1.csv"), 1, 1);
  scratch.remove("out/census.part/2.csv");
  scratch.edit("out/census.part/3.csv", (text) => text.slice(0, 9));
  // What a power cut can leave of the last batch: the right length, and no data.
  scratch.edit("out/census.part/65.csv", (text) => "\0".repeat(text.length));
  await scratch.run("out");
  scratch.assertSameTables("out", "whole");
  assert.equal(Deno.statSync(scratch.path("out/census/1.csv")).mtime.getTime(), 1000);
});

Deno.test("damage behind the checkpoint is named, and never built on", async () => {
  for (
    const [name, harm] of [["runs.csv.part", (text) => text.slice(0, -5)], [
      "checkpoint.json",
      (text) => text.replace("130", "131"),
    ]]
  ) {
    using scratch = new Scratch({ "config.json": VARIED });
    await interruptedAfter(130, scratch.path("out"), planOf(VARIED));
    scratch.edit(`out/${name}`, harm);
    await scratch.fails(1, new RegExp(`${name} is damaged\n.*--force`), ...RUN);
    await scratch.run("out", "--force");
  }
});

Deno.test("a worker that fails stops the sweep and names the run", async () => {
  using scratch = new Scratch({ "config.json": { size: [10, 3000], seeds: [1, 2], maxGenerations: 20 } });
  const shortOfMemory = LIFESWEEP.toSpliced(2, 0, "--v8-flags=--wasm-max-mem-pages=20");
  const { code, stderr } = await start([...shortOfMemory, ...RUN, "--workers", "1"], scratch.root).exit;
  assert.equal(code, 1);
  assert.match(stderr, /run 3 failed: .*memory/i);
  await scratch.run("out");
  await scratch.run("whole");
  scratch.assertSameTables("out", "whole");
});
