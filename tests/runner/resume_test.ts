// Whatever stops a sweep, the same command finishes it with the bytes of an undisturbed run.
import assert from "node:assert/strict";
import { soupGenerator } from "../../src/life/board.ts";
import { RUNS } from "../../src/results/tables/runs.ts";
import { ENDLESS, planOf, VARIED } from "../support/experiments.ts";
import { replace, stoppedAt } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { LIFESWEEP, start, until } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];
const MODES = ["combined", "per-run", "none"];
/** Long enough to pass a checkpoint. */
const SLOW = { size: [12, 230], density: [0.2, 0.4], seeds: { count: 260 }, censusEvery: 25 };

/** Any table under its final name is whole, and a complete manifest means that all are there. */
function assertHonest(scratch) {
  if (!scratch.has("out")) return;
  const whole = scratch.tables("whole");
  const final = Object.entries(scratch.tables("out")).filter(([name]) => !name.startsWith("census.part"));
  for (const [name, checksum] of final) assert.equal(checksum, whole[name], name);
  const complete = scratch.has("out/manifest.json") && JSON.parse(scratch.read("out/manifest.json")).complete;
  if (complete) assert.equal(final.length, Object.keys(whole).length);
  return complete;
}

async function timed(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

async function killAfter(milliseconds, process) {
  const timer = setTimeout(() => process.kill("SIGKILL"), milliseconds);
  const { code, stderr } = await process.exit;
  clearTimeout(timer);
  assert.ok(code === 0 || code === 137, stderr);
  return code === 137;
}

for (const [seed, census] of MODES.entries()) {
  Deno.test(`a sweep killed at random moments ends with the same bytes, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...SLOW, census } });
    const random = soupGenerator(seed);
    const whole = await timed(() => scratch.run("whole"));
    for (let killedAtWork = 0; killedAtWork < 3;) {
      const sweep = scratch.start(...RUN, "--workers", String(1 + Math.floor(3 * random())));
      await until(() => scratch.has("out/runs.csv.part") || scratch.has("out/runs.csv"), "the journal");
      const wasKilled = await killAfter(1.2 * whole * random(), sweep);
      if (assertHonest(scratch)) {
        scratch.assertSameTables("out", "whole");
        scratch.remove("out");
      } else if (wasKilled) killedAtWork++;
    }
    await scratch.run("out");
    scratch.assertSameTables("out", "whole");
    assert.deepEqual(scratch.list("out"), scratch.list("whole"));
  });
}

Deno.test("a merge killed at random moments ends with the same bytes", async () => {
  using scratch = new Scratch({ "config.json": { size: 12, density: [0.3, 0.5], seeds: { count: 15_000 } } });
  await scratch.run("whole");
  await scratch.runShards("shards", 3);
  const random = soupGenerator(9);
  let killedAtWork = 0;
  for (let tries = 0; killedAtWork < 3; tries++) {
    assert.ok(tries < 40, "no kill lands in the middle of the merge");
    if (scratch.has("out")) scratch.remove("out");
    scratch.copy("shards", "out");
    const merge = scratch.start("merge", "out");
    await until(() => scratch.has("out/runs.csv.part") || scratch.has("out/runs.csv"), "the merge to start");
    await killAfter(150 * random(), merge);
    if (!assertHonest(scratch)) killedAtWork++;
    await scratch.ok("merge", "out");
    scratch.assertSameTables("out", "whole");
  }
});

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

for (const [signal, status] of [["SIGINT", 130], ["SIGTERM", 143]]) {
  Deno.test(`${signal} in the middle of a huge board exits ${status}, and says how to go on`, async () => {
    using scratch = new Scratch({ "config.json": ENDLESS });
    const sweep = scratch.start(...RUN);
    await until(() => scratch.has("out/checkpoint.json"), "a checkpoint").finally(() => sweep.kill(signal));
    const { code, stderr } = await sweep.exit;
    assert.equal(code, status);
    assert.match(stderr, /type the same command again/);
    assert.equal(JSON.parse(scratch.read("out/checkpoint.json")).runs, 1);
    assert.deepEqual(scratch.tables("out"), {});
  });
}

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
