// What `run` prints of real experiments.
import assert from "node:assert/strict";
import * as stats from "simple-statistics";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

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

Deno.test("the stop rules are compared seed by seed", async () => {
  using scratch = new Scratch();
  const { text } = await printed(scratch, "--stop unchanged,repeat --seeds 1..4000");
  assert.match(text, /by 5.69 ± 0.53 generations on average \(of 4,000 seeds, 888 longer and 0 shorter\)/);
  const runs = scratch.rows("out/runs.csv");
  const early = runs.slice(0, 4000).filter((run, at) => +run.generations < +runs[4000 + at].lifespan);
  assert.ok(text.includes(`settled in ${(early.length / 40).toFixed(1)}% of runs`));
});

Deno.test("two swept keys make a grid, and one run is one line", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--size 10,20 --density 0.2,0.3,0.4 --seeds 1..30");
  assert.deepEqual(lines[1].split(/  +/), ["density \\ size", "10x10", "20x20"]);
  const lifespans = scratch.rows("out/runs.csv").slice(120, 150).map(({ lifespan }) => +lifespan);
  const [label, , cell] = lines[3].split(/  +/);
  const [mean, error] = cell.split(" ± ").map(Number);
  assert.equal(label, "0.3");
  assert.ok(Math.abs(mean - stats.mean(lifespans)) <= 0.5);
  assert.ok(Math.abs(error - stats.sampleStandardDeviation(lifespans) / Math.sqrt(30)) <= 0.5);

  using single = new Scratch();
  const one = await printed(single, "--seeds 4354..4354");
  assert.match(one.lines[0], /^unchanged: lifespan 308, ended at generation 318; \d+ live cells at the end$/);
  assert.match(one.lines[1], /^Files in/);
});

Deno.test("a survey shows every rule, with its outcomes and what is left", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--rule B3/S..B3/S012345 --size 8 --seeds 1..4 --max-generations 100");
  assert.match(lines[0], /extinct +unchanged +cycle +limit +final density$/);
  assert.deepEqual(
    lines.slice(1, 65).map((line) => line.split(" ")[0]),
    scratch.rows("out/summary.csv").map(({ rule }) => rule),
  );
});

Deno.test("objects are named where their rates differ, and a hunt shows its rarest finds", async () => {
  using scratch = new Scratch();
  const { text } = await printed(
    scratch,
    "--boundary torus --size 47 --density 0.4 --symmetry C1,D2_+ --seeds 1..2500 --objects",
  );
  const rows = scratch.rows("out/object_summary.csv");
  const rateFor = (symmetry) =>
    (rows.find((row) => row.name === "pulsar" && row.symmetry === symmetry)?.count ?? 0) / 2.5;
  assert.ok(text.includes(`pulsar (${rateFor("D2_+")} for D2_+, ${rateFor("C1")} for C1)`), text);

  const totals = Map.groupBy(rows, ({ apgcode }) => apgcode);
  const blocks = stats.sum(totals.get("xs4_33").map(({ count }) => +count));
  const share = (100 * blocks / stats.sum(rows.map(({ count }) => +count))).toFixed(2);
  assert.ok(text.includes(`block xs4_33 ${blocks.toLocaleString("en")} ${share}%`));
  const [, apgcode, runId] = /Rarest: .*?(\w+_\w+) 1 first in run (\d+)/.exec(text);
  assert.deepEqual(totals.get(apgcode).map((row) => [row.count, row.first_run_id]), [["1", runId]]);

  using level = new Scratch();
  const same = await printed(level, "--boundary torus --size 20 --density 0.35,0.4 --seeds 1..200 --objects");
  assert.match(same.text, /no clear effect on how common any object is/);
});

Deno.test("a pattern's room is the first board that gives its lifespan on the plane", async () => {
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/experiments/patterns`, ".");
  const { text } = await printed(
    scratch,
    "--pattern diehard.rle --pattern acorn.rle --boundary dead,plane --size 16,24,32,48 --stop repeat",
  );
  assert.match(text, /lifespan at 32x32 for diehard.rle \(130 generations\) and at no size for acorn.rle/);
});

Deno.test("growing runs are shown with a command, and no higher cap is advised for them", async () => {
  using scratch = new Scratch();
  const { text, stderr } = await printed(scratch, "--rule Seeds --boundary plane --size 16 --seeds 1..2 --objects");
  const [{ final_population }] = scratch.rows("out/runs.csv");
  assert.ok(text.includes(`Run 1, seed 1: ${Number(final_population).toLocaleString("en")} live cells`));
  assert.match(text, /2 runs of 2 kept growing.*replay out 1 --watch/);
  assert.doesNotMatch(text + stderr, /warning|max-generations/);
});

Deno.test("conditions that are not precise are named, and the command for more seeds mends them", async () => {
  for (const seeds of ["1..120", "7,3,20..137"]) {
    using scratch = new Scratch();
    const { lines, stderr } = await printed(scratch, `--size 16 --density 0.1,0.4 --seeds ${seeds} --precision 9%`);
    const [, row] = scratch.rows("out/summary.csv");
    assert.match(
      lines[2],
      new RegExp(`^0.4 +${row.runs} .* ${(100 * row.lifespan_se / row.lifespan_mean).toFixed(2)}%`),
    );
    assert.match(stderr, /Not precise to 9%: density 0.1 \([\d.]+%\)\. To add seeds/);
    assert.doesNotMatch((await scratch.follow(stderr)).stderr, /Not precise/);
  }
  using scratch = new Scratch();
  const { stderr } = await printed(scratch, "--size 20 --seeds 1..5000 --precision 10% --max-generations 100");
  assert.match(stderr, /Not precise to 10%: the mean \(a run reached the cap\)\.\n/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /Not precise/);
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
  assert.match(fleet.stderr, /has over 20,000,000 cells in its cycle, which no cap would change/);
  assert.doesNotMatch(fleet.stderr, /max-generations/);
});
