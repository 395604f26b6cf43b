import assert from "node:assert/strict";
import { nextStretch } from "../../src/cli/run/timed.ts";
import { stoppedAt } from "../support/in_process.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const CONFIG = { size: [6, 8], density: 0.4, objects: true, seeds: [5, 6] };

Deno.test("a timed run leaves the plain experiment of its seeds, and the same command goes on", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok("run", "config.json", "--for", "1h", "--seeds", "3..40", "--out", "timed", ...QUIETLY);
  await scratch.run("plain", "--seeds", "3..40");
  scratch.assertSameTables("timed", "plain");

  const seeds = () => JSON.parse(scratch.read("results/config_timed/manifest.json")).config.seeds;
  await scratch.ok("run", "config.json", "--for", "0.0001s", ...QUIETLY);
  assert.deepEqual(seeds(), [5]);
  await scratch.ok("run", "config.json", "--for", "0.2s", ...QUIETLY);
  assert.equal(seeds().from, 5);
  await scratch.run("again", "--seeds", `5..${seeds().to}`);
  scratch.assertSameTables("results/config_timed", "again");
});

slowTest("after a stop at any step, a timed run can be reported and goes on to the same bytes", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("whole", "--seeds", "1..9");
  await scratch.run("start", "--seeds", "1..4");
  const words = ["run", "config.json", "--for", "1h", "--seeds", "1..9", "--out", "out", "--no-report"];
  let said = "";
  for (let step = 1, wasStopped = true; wasStopped; step += 3) {
    scratch.copy("start", "out");
    wasStopped = await stoppedAt(step, words, scratch.root);
    await scratch.ok("export", "out", "--boards", "boards", "--top", "1", "--force");
    said += (await scratch.ok(...words)).stderr;
    scratch.assertSameTables("out", "whole");
    scratch.remove("out");
  }
  assert.match(said, /Finishing the last stretch first, up to seed 5\./);
});

Deno.test("--for is refused where seeds cannot simply be added", async () => {
  using scratch = new Scratch({ "glider.rle": "bo$2bo$3o!" });
  const cases = [
    [/a time such as 30s/, "--for", "2"],
    [/a time such as 30s/, "--for", "0s"],
    [/with patterns/, "--for", "1s", "--pattern", "glider.rle"],
    [/with precision/, "--for", "1s", "--precision", "0.1", "--seeds", "1..99"],
    [/with --shard/, "--for", "1s", "--shard", "1/2"],
    [/a range such as/, "--for", "1s", "--seeds", "1,5,6"],
  ];
  for (const [message, ...flags] of cases) await scratch.fails(2, message, "run", "--size", "6", ...flags);
  assert.ok(!scratch.has("results"));
});

Deno.test("a stretch fits in the time that is left, and is long beside the writing of the tables", () => {
  const limit = { milliseconds: 100_000, mostSeeds: 1e9 };
  const pace = { largestStretch: 1000, forASeed: 1, writing: 0 };
  assert.equal(nextStretch(10, pace, limit, 90_000), 1000);
  assert.equal(nextStretch(5000, pace, limit, 90_000), 5000);
  assert.equal(nextStretch(5000, { ...pace, writing: 500 }, limit, 90_000), 12_500);
  assert.equal(nextStretch(5000, { ...pace, writing: 1250 }, limit, 11_250), 8000);
  // 20,000 seeds fit, and 7,500 would be left over.
  assert.equal(nextStretch(5000, { ...pace, writing: 500 }, limit, 22_500), 20_000);
  assert.equal(nextStretch(5000, pace, limit, 2000), 0);
  assert.equal(nextStretch(5000, pace, { ...limit, mostSeeds: 5007 }, 90_000), 7);
});
