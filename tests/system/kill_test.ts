// Kills real processes at random moments. tests/runner/resume_test.ts stops them at chosen ones.
import assert from "node:assert/strict";
import { soupGenerator } from "../../src/life/board.ts";
import { assertHonest } from "../support/interrupt.ts";
import { until } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];
/** Long enough to pass a checkpoint. */
const SLOW = { size: [12, 230], density: [0.2, 0.4], seeds: { count: 260 }, censusEvery: 25 };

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

const VARIANTS = [{ census: "combined" }, { census: "per-run" }, { census: "none" }, {
  precision: 0.025,
  seeds: { count: 1e6 },
}];

for (const [seed, variant] of VARIANTS.entries()) {
  Deno.test(`a sweep killed at random moments ends with the same bytes: ${JSON.stringify(variant)}`, async () => {
    using scratch = new Scratch({ "config.json": { ...SLOW, ...variant } });
    const random = soupGenerator(seed);
    const whole = await timed(() => scratch.run("whole"));
    for (let killedAtWork = 0; killedAtWork < 3;) {
      const sweep = scratch.start(...RUN, "--workers", String(1 + Math.floor(3 * random())));
      await until(() => scratch.hasInPart("out", "runs.csv.part") || scratch.has("out/runs.csv"), "the part");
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
    await until(
      () => scratch.hasInPart("out", "runs.csv.part", "tables") || scratch.has("out/runs.csv"),
      "the merge to start",
    );
    await killAfter(150 * random(), merge);
    if (!assertHonest(scratch)) killedAtWork++;
    await scratch.ok("merge", "out");
    scratch.assertSameTables("out", "whole");
  }
});

Deno.test("an extension killed at random moments loses no run, and ends with the same bytes", async () => {
  using scratch = new Scratch({ "config.json": { ...SLOW, seeds: { from: 2, to: 260, step: 2 } } });
  await scratch.run("old");
  scratch.write("config.json", SLOW);
  const whole = await timed(() => scratch.run("whole"));
  const random = soupGenerator(12);
  let killedAtWork = 0;
  for (let tries = 0; killedAtWork < 3; tries++) {
    assert.ok(tries < 40, "no kill lands in the middle of the extension");
    scratch.copy("old", "out");
    const extension = scratch.start(...RUN, "--extend");
    await until(() => scratch.has("out/extension.part"), "the extension to start");
    await killAfter(0.7 * whole * random(), extension);
    const { complete, runs } = JSON.parse(scratch.read("out/manifest.json"));
    if (complete && runs === 520) {
      assert.deepEqual(scratch.tables("out"), scratch.tables("old"));
      killedAtWork++;
    }
    await scratch.run("out", "--extend");
    scratch.assertSameTables("out", "whole");
    scratch.remove("out");
  }
});
