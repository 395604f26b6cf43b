import assert from "node:assert/strict";
import { whyTooOld } from "../../src/cli/deno_version.ts";
import { Workload } from "../../src/plan/workload.ts";
import { effortMeter } from "../../src/runner/effort.ts";
import { SUMMARY } from "../../src/tables/summaries.ts";
import { planOf } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { LIFESWEEP, ROOT, start, succeed } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a Deno that is too old is named, with the fix", () => {
  for (const version of ["1.46.3", "2.5.6", "2.7.13"]) assert.match(whyTooOld(version), /2.7.14 .*"deno upgrade"/);
  for (const version of ["2.7.14", "2.10.0", "3.0.0-rc.1"]) assert.equal(whyTooOld(version), undefined);
});

Deno.test("a path that needs --allow-all is refused with a command that works", async () => {
  using scratch = new Scratch({ "c.json": { size: 8 } });
  const piped = (command) => ["bash", "-c", `cat c.json | ${command}`];
  const { code, stderr } = await start(piped(`${LIFESWEEP.join(" ")} run /dev/stdin --no-report`), scratch.root).exit;
  assert.equal(code, 1);
  await succeed(piped(/^ +(deno run --allow-all .*)/m.exec(stderr)[1]), scratch.root);
  assert.ok(scratch.has("results/stdin/runs.csv"));
});

Deno.test("a run without permissions gets the advice, and no error from its worker", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await start(
    [Deno.execPath(), "run", "-q", `${ROOT}/main.ts`, "run", "--size", "8"],
    scratch.root,
  ).exit;
  assert.equal(code, 1);
  assert.match(stderr, /deno run --allow-all/);
  assert.doesNotMatch(stderr, /worker/);
});

Deno.test("an error of lifesweep's own keeps its stack", async () => {
  using scratch = new Scratch({ "c.json": {} });
  using undo = new DisposableStack();
  replace(undo, SUMMARY, "rows", () => undefined.length);
  const { code, stderr } = await scratch.call("run", "c.json");
  assert.equal(code, 1);
  assert.match(stderr, /^TypeError: .*\n +at .*messages_test.ts[^]*assemble.ts/);
});

Deno.test("many alike warnings become one with a count", async () => {
  const names = Array.from({ length: 1000 }, (_, at) => `${at}.rle`);
  using scratch = new Scratch({ "c.json": { pattern: names, size: 5, rule: "Life" } });
  for (const name of names) scratch.write(name, "x = 3, y = 1, rule = B36/S23\n3o!");
  const { stderr } = await scratch.ok("run", "c.json", "--dry-run");
  assert.match(stderr, /^warning: 0.rle names the rule B36\/S23.* \(and 999 more like it\)\n1,000 boards: .*\n$/);
});

Deno.test("the time left allows for costlier conditions to come", () => {
  const shareDoneAfter = (config, runs) => effortMeter(new Workload(planOf({ ...config, seeds: [1, 2] })))(runs);
  assert.ok(shareDoneAfter({ size: [16, 32, 64, 512] }, 0.75) < 0.02);
  assert.ok(shareDoneAfter({ size: [512, 16, 32, 64] }, 0.25) > 0.98);
  assert.equal(shareDoneAfter({ window: [5, 10] }, 0.5), 0.5);
});

Deno.test("--dry-run promises no less disk than a run takes, however thin the census", async () => {
  const config = { rule: "Seeds", boundary: "torus", size: 16, maxGenerations: 100_000, census: "none" };
  using scratch = new Scratch();
  for (const censusEvery of [1, 10_000]) {
    scratch.write("config.json", { ...config, density: [0.2, 0.3], censusEvery });
    const { stdout } = await scratch.ok("run", "config.json", "--dry-run");
    const [, ...figures] = /Disk: .*? ([\d.]+) (k|M)B while it runs, and ([\d.]+) (k|M)B in the end/.exec(stdout);
    const [most, final] = [0, 2].map((at) => figures[at] * (figures[at + 1] === "k" ? 1e3 : 1e6));
    await scratch.run("out", "--force");
    const taken = scratch.list("out").reduce((sum, name) => sum + Deno.statSync(scratch.path("out", name)).size, 0);
    assert.ok(most >= final && most >= taken && most < 1e6 + 2 * taken, `${most}, ${final} and ${taken}`);
  }
});
