// What `run` prints of real experiments.
import assert from "node:assert/strict";
import * as stats from "simple-statistics";
import { stored } from "../support/frozen.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";
import { studyOf } from "../support/study.ts";

async function printed(scratch, flags: string) {
  const { stdout, stderr } = await scratch.ok(
    "run",
    ...flags.split(" "),
    "--census",
    "none",
    "--out",
    "out",
    "--no-report",
  );
  return { lines: stdout.split("\n"), text: stdout.replace(/\s+/g, " "), stderr };
}

Deno.test("two swept keys make a grid, whose cells agree with the runs", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--size 20,10 --density 0.2,0.3,0.4 --seeds 1..30");
  assert.deepEqual(lines[2].split(/  +/), ["density", "10x10", "20x20"]);
  const lifespans = scratch.rows("out/runs.csv").slice(30, 60).map(({ lifespan }) => +lifespan);
  const [label, , cell] = lines[4].split(/  +/);
  const [mean, low] = cell.match(/[\d.]+/g).map(Number);
  assert.equal(label, "0.3");
  assert.ok(Math.abs(mean - stats.mean(lifespans)) <= 0.5);
  assert.ok(Math.abs(mean - low - 2 * stats.sampleStandardDeviation(lifespans) / Math.sqrt(30)) <= 1);
});

Deno.test("a new run at the cap is the first of what is new, and an old one is no news", async () => {
  using scratch = new Scratch();
  const newsOf = async (seeds) => {
    const { text } = await printed(scratch, `--size 20 --max-generations 150 --extend --seeds ${seeds}`);
    return text.split("What is new")[1];
  };
  await newsOf("1..30");
  const news = await newsOf("1..90");
  const capped = scratch.rows("out/runs.csv").filter(({ outcome }) => outcome === "limit");
  const added = capped.filter(({ seed }) => seed > 30);
  assert.ok(added.length > 1 && added.length < capped.length);
  const first = `${added.length} new runs stopped at the cap of 150 generations, the first from seed ${added[0].seed}.`;
  assert.ok(news.startsWith(` ${first} Of the runs that died out or settled, the longest life is`), news);
  assert.match(await newsOf("1..91"), /^ Of the runs that died out or settled, the longest life is still/);
});

Deno.test("a survey shows every rule, with its outcomes and what is left", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--rule B3/S..B3/S012345 --size 4 --seeds 1..4");
  assert.match(lines[3], /extinct +unchanged .*density$/);
  assert.deepEqual(
    lines.slice(4, 68).map((line) => line.split(" ")[0]),
    scratch.rows("out/summary.csv").map(({ rule }) => rule),
  );
});

Deno.test("growing runs are shown with a command, and no higher cap is advised for them", async () => {
  using scratch = new Scratch();
  const { text, stderr } = await printed(scratch, "--rule Seeds --boundary plane --size 16 --seeds 1..2 --objects");
  assert.match(
    text,
    /2 of 2 growing.*First of 2 runs still growing: .*seed 1 .*replay --seed 1 --rule B2.S --boundary plane --size 16 --density 0.25 --watch/,
  );
  assert.doesNotMatch(text + stderr, /warning|max-generations/);
});

slowTest("conditions that are not precise are named, and the command for more seeds makes them so", async () => {
  for (const seeds of ["1..120", "7,3,20..137"]) {
    using scratch = new Scratch();
    const { lines, stderr } = await printed(scratch, `--size 16 --density 0.1,0.4 --seeds ${seeds} --precision 9%`);
    const [, row] = scratch.rows("out/summary.csv");
    assert.match(lines[5], new RegExp(`^0.4 +${row.runs} `));
    assert.match(stderr, /did not reach the precision of 9%:\n {2}density 0.1: its error is [\d.]+%\nTo add seeds/);
    assert.doesNotMatch((await scratch.follow(stderr)).stderr, /did not reach/);
  }
  using scratch = new Scratch();
  const { stderr } = await printed(scratch, "--size 20 --seeds 1..5000 --precision 10% --max-generations 100");
  assert.match(stderr, /did not reach the precision of 10%:\n {2}the mean: it has runs at the cap\n/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /did not reach/);
});

Deno.test("for unknown objects, a higher cap is advised only where it could help", async () => {
  using scratch = new Scratch();
  // This run stops at generation 318, and settles at 1328.
  const { stderr } = await printed(scratch, "--seeds 4354..4354 --objects --max-generations 1000");
  assert.match(stderr, /objects of 1 run are unknown.*does not repeat within the cap/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /unknown/);
  assert.match((await scratch.ok("replay", "out", "1", "--objects")).stderr, /counted later.*generation 1328/);

  // 1,000 gliders go round a torus of 1,300 a side in 5,200 generations: 26,000,000 cells.
  const row = (cells) => `${cells}3b`.repeat(100);
  using large = new Scratch({ "fleet.rle": `${row("bob")}$${row("2bo")}$${row("3o")}4$`.repeat(10) + "!" });
  const fleet = await printed(large, "--pattern fleet.rle --boundary torus --size 1300 --objects");
  assert.match(fleet.stderr, /has over 20,000,000 cells in its cycle, so a higher cap would not help/);
  assert.doesNotMatch(fleet.stderr, /max-generations/);
});

Deno.test("patterns show their last generation and population, and a cycle says why it is one", async () => {
  using scratch = new Scratch({ "beacon.rle": "2o$2o$2b2o$2b2o!", "block.rle": "2o$2o!" });
  const { text } = await printed(scratch, "--pattern beacon.rle --pattern block.rle");
  assert.match(
    text,
    /generation population beacon.rle cycle 0, repeats with period 2 2 8 block.rle unchanged 0 10 4 .* would never end/,
  );
  assert.match((await scratch.ok("replay", "--pattern", "beacon.rle")).stderr, /"unchanged" would never end it/);
});

Deno.test("an older folder that lacks runs under today's precision says so, with the command that adds them", async () => {
  using scratch = stored("format-2-last", "precise");
  const { stderr } = await scratch.ok("run", "precise", "--no-report");
  assert.match(stderr, /have not used all their seeds/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /did not reach/);
});

Deno.test("growing runs are left out of a mean that counts runs at the cap, and of the errors over time", async () => {
  using scratch = new Scratch();
  // Seed 490842 makes a switch engine.
  await printed(scratch, "--boundary plane --size 16 --density 0.5 --seeds 1..400,490842 --max-generations 4096");
  const runs = scratch.rows("out/runs.csv");
  const counted = runs.filter(({ outcome }) => outcome !== "growing");
  assert.equal(counted.length, 400);
  assert.ok(counted.some(({ outcome }) => outcome === "limit"));
  const expected = stats.mean(counted.map(({ lifespan }) => lifespan === "" ? 4096 : Number(lifespan)));
  assert.ok(Math.abs(studyOf(scratch).rows[0].meanWithCap - expected) < 1e-9);
  const error = stats.sampleStandardDeviation(counted.map(({ initial_population }) => Number(initial_population))) / 20;
  assert.ok(Math.abs(scratch.rows("out/mean_census.csv")[0].se_population / error - 1) < 1e-7);
});
