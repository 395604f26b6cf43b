// The plane in the tables and the commands.
import assert from "node:assert/strict";
import { planOf } from "../support/experiments.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

/** Under Life, seed 490842 makes a switch engine. Under Seeds every run explodes. */
const SWEEP = {
  rule: ["Life", "Seeds"],
  boundary: "plane",
  size: 16,
  density: 0.5,
  stop: "repeat",
  seeds: [3, 490842, 4, 6],
  objects: true,
};

Deno.test("growing runs rank highest and survive, and where over 1% grow the means are unknown", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  assert.doesNotMatch((await scratch.run("out")).stderr, /cap/);
  await scratch.run("without", "--rule", "Life", "--seeds", "3,4,6");
  const [life, seeds] = scratch.rows("out/summary.csv");
  assert.match(scratch.read("out/summary.csv"), /,cycle,limit,growing,lifespan_mean,/);
  const [a, b, c] = scratch.rows("without/runs.csv").map(({ lifespan }) => +lifespan).sort((a, b) => a - b);
  const figures = Object.entries(life).filter(([name, value]) => /^(life|final|longest)/.test(name) && value !== "");
  assert.deepEqual(Object.fromEntries(figures), {
    lifespan_min: `${a}`,
    lifespan_q1: `${a + 0.75 * (b - a)}`,
    lifespan_median: `${(b + c) / 2}`,
    lifespan_max: `${c}`,
    longest_run_id: "3",
  });
  assert.match(Object.values(seeds).join(), /,100000,C1,4,0,0,0,0,4,{14}$/);
  const withGrowing = (row) => ({ ...row, mean_population: "", se_population: "", surviving: `${+row.surviving + 1}` });
  assert.deepEqual(scratch.rows("out/mean_census.csv"), scratch.rows("without/mean_census.csv").map(withGrowing));
  assert.match(scratch.read("out/runs.csv"), /,490842,growing,,4096,144,110,675,\d+,626,2.4453125\n/);
  assert.equal(scratch.rows("out/census.csv").filter(({ run_id }) => run_id === "2").length, 4097);
  assert.deepEqual(scratch.read("out/object_summary.csv").match(/unknown.*/g), [
    "unknown,,,,,,1,2",
    "unknown,,,,,,4,5",
  ]);

  const { stderr } = await scratch.ok("run", "out", "--max-generations", "200000", "--extend", "--no-report");
  assert.match(stderr, /keeping 8 runs, and simulating 0/);
  assert.equal(scratch.rows("out/summary.csv")[0].longest_run_id, "3");
});

slowTest("a folder of bounded runs extends to the plane, and shards and stops give the same bytes", async () => {
  const config = {
    ...SWEEP,
    rule: "Life",
    boundary: ["plane", "dead"],
    symmetry: ["C1", "D8"],
    stop: ["unchanged", "repeat"],
  };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("whole");
  await scratch.run("extended", "--boundary", "dead");

  await scratch.run("extended", "--extend");
  await scratch.runShards("merged", 3);
  await scratch.ok("merge", "merged");
  await interruptedAfter(6, scratch.path("resumed"), planOf(config));
  await scratch.run("resumed");
  for (const folder of ["extended", "merged", "resumed"]) scratch.assertSameTables(folder, "whole");
});

Deno.test("a pattern need not fit its box, and verify, --dry-run and the exports know the plane", async () => {
  using scratch = new Scratch({
    "config.json": { boundary: "plane", pattern: "p.rle", size: [1, 50] },
    "p.rle": "3o$obo$obo!",
  });
  assert.match((await scratch.ok("run", "config.json", "--dry-run")).stdout, /runs.csv +2 rows/);
  await scratch.ok("run", "config.json", "--out", "out");
  assert.deepEqual(scratch.rows("out/runs.csv").map((run) => [run.density, run.lifespan, run.final_density]), [
    ["7", "173", "55"],
    ["0.0028", "173", "0.022"],
  ]);
  assert.match((await scratch.ok("verify", "out")).stdout, /2 of 2 runs/);
  await scratch.ok("export", "out", "--xlsx", "a.xlsx", "--parquet", "p", "--charts", "c", "--boards", "b");
  assert.match(scratch.read("b/01-run-1.rle"), /^#CXRLE Pos=-1,-1\n[^]*\nx = 3, y = 3, rule = B3\/S23\n3o\$obo\$obo!/);
  await scratch.fails(2, /does not fit a 1x1 board/, "run", "config.json", "--boundary", "plane,dead");
});

Deno.test("replay prints the box around the live cells, and refuses what it cannot print or reach", async () => {
  using scratch = new Scratch({ "g.rle": "bo$2bo$3o!", "two.rle": "3o$o$bo5$6bo$7bo$5b3o!" });
  const replay = (name, ...flags) => ["replay", "--pattern", name, "--boundary", "plane", ...flags];
  assert.equal((await scratch.ok(...replay("g.rle", "--cells", "--at", "4000"))).stdout, ".O.\n..O\nOOO\n");
  await scratch.fails(2, /past the limit of 8192 a side: use --rle/, ...replay("two.rle", "--cells", "--at", "20000"));
  await scratch.fails(
    2,
    /passes 100,050 at generation \d+/,
    ...replay("g.rle", "--rule", "Replicator", "--rle", "--at", "9999"),
  );
  await scratch.ok(...replay("g.rle", "--rule", "Replicator", "--rle", "--at", "end"));
});

Deno.test("where 1% of the runs grow, the means leave those out", async () => {
  using scratch = new Scratch({ "config.json": { ...SWEEP, rule: "Life", objects: false, census: "none" } });
  await scratch.run("out", "--seeds", "1..99,490842");
  await scratch.run("without", "--seeds", "1..99");
  const means = (folder) =>
    Object.entries(scratch.rows(`${folder}/summary.csv`)[0]).filter(([name]) => /_(mean|sd|se|low|high)$/.test(name));
  assert.deepEqual(means("out"), means("without"));
  assert.ok(means("out").every(([, value]) => value > 0));
  const populations = (folder) => scratch.rows(`${folder}/mean_census.csv`).map((row) => row.mean_population);
  assert.deepEqual(populations("out"), populations("without"));
});
