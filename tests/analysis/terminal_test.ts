// What `run` prints of real experiments.
import assert from "node:assert/strict";
import * as stats from "simple-statistics";
import { rounded, withCommas } from "../../src/messages/wording.ts";
import { nameOfObject } from "../../src/tables/objects.ts";
import { stored } from "../support/frozen.ts";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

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

slowTest("the stop rules are compared seed by seed", async () => {
  using scratch = new Scratch();
  const { text } = await printed(scratch, "--stop unchanged,repeat --seeds 1..4000");

  const runs = scratch.rows("out/runs.csv");
  const early = runs.slice(0, 4000).filter((run, at) => +run.generations < +runs[4000 + at].lifespan);
  assert.ok(text.includes(`settled is ${rounded(early.length / 40)}%`));
  assert.ok(
    text.includes(`never end is ${rounded(runs.slice(0, 4000).filter((run) => run.outcome === "cycle").length / 40)}%`),
  );
});

Deno.test("two swept keys make a grid, and one run is one line", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--size 10,20 --density 0.2,0.3,0.4 --seeds 1..30");
  assert.deepEqual(lines[1].split(/  +/), ["density \\ size", "10x10", "20x20"]);
  const lifespans = scratch.rows("out/runs.csv").slice(120, 150).map(({ lifespan }) => +lifespan);
  const [label, , cell] = lines[3].split(/  +/);
  const [mean, low] = cell.match(/[\d.]+/g).map(Number);
  assert.equal(label, "0.3");
  assert.ok(Math.abs(mean - stats.mean(lifespans)) <= 0.5);
  assert.ok(Math.abs(mean - low - 2 * stats.sampleStandardDeviation(lifespans) / Math.sqrt(30)) <= 1);

  using single = new Scratch();
  const one = await printed(single, "--seeds 4354..4354");
  assert.match(one.lines[0], /^unchanged: lifespan 308, ended at generation 318. It has \d+ live cells then.$/);
  assert.match(one.lines[1], /^Files in/);
});

Deno.test("a survey shows every rule, with its outcomes and what is left", async () => {
  using scratch = new Scratch();
  const { lines } = await printed(scratch, "--rule B3/S..B3/S012345 --size 8 --seeds 1..4 --max-generations 100");
  assert.match(lines[0], /extinct +unchanged .*final density$/);
  assert.deepEqual(
    lines.slice(1, 65).map((line) => line.split(" ")[0]),
    scratch.rows("out/summary.csv").map(({ rule }) => rule),
  );
});

slowTest("a table has each condition's objects, and a hunt shows its rarest finds", async () => {
  using scratch = new Scratch();
  const { text } = await printed(
    scratch,
    "--boundary torus --size 47 --density 0.4 --symmetry C1,D2_+ --seeds 1..2500 --objects",
  );
  const rows = scratch.rows("out/object_summary.csv");
  const ofSecond = scratch.rows("out/objects.csv").filter(({ run_id, count }) => run_id > 2500 && count);
  const isRare = ({ apgcode }) =>
    /^x[pq]/.test(apgcode) && !/^(blinker|toad|beacon|glider)$/.test(nameOfObject(apgcode));
  const known = 2500 - (rows.find((row) => row.apgcode === "unknown" && row.symmetry === "D2_+")?.runs_with ?? 0);
  const figures = [
    rounded(stats.sum(ofSecond.map(({ count }) => +count)) / known),
    new Set(ofSecond.map(({ apgcode }) => apgcode)).size,
    new Set(ofSecond.filter(isRare).map(({ run_id }) => run_id)).size,
  ];
  assert.ok(figures[2] > 0 && text.includes(`D2_+ ${figures.join(" ")} of ${withCommas(known)}`), text);

  const totals = Map.groupBy(rows, ({ apgcode }) => apgcode);
  const blocks = stats.sum(totals.get("xs4_33").map(({ count }) => +count));
  const share = (100 * blocks / stats.sum(rows.map(({ count }) => +count))).toFixed(2);
  assert.ok(text.includes(`block xs4_33 ${blocks.toLocaleString("en")} ${share}%`));
  const [, apgcode, runId] = /Rarest: .*?(\w+_\w+) 1 first in run (\d+)/.exec(text);
  assert.deepEqual(totals.get(apgcode).map((row) => [row.count, row.first_run_id]), [["1", runId]]);
});

Deno.test("a pattern's room is the first board that gives its lifespan on the plane", async () => {
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/experiments/patterns`, ".");
  const { text } = await printed(
    scratch,
    "--pattern diehard.rle --pattern acorn.rle --boundary dead,plane --size 16,24,32,48 --stop repeat",
  );
  assert.match(
    text,
    /diehard.rle, the run lives 130 generations, as on the plane, at sizes 32x32 and 48x48.*5,206 .* at none of these/,
  );
});

Deno.test("growing runs are shown with a command, and no higher cap is advised for them", async () => {
  using scratch = new Scratch();
  const { text, stderr } = await printed(scratch, "--rule Seeds --boundary plane --size 16 --seeds 1..2 --objects");
  const [{ final_population }] = scratch.rows("out/runs.csv");
  assert.ok(text.includes(`with ${Number(final_population).toLocaleString("en")} live cells`));
  assert.match(text, /2 of 2 runs were still growing.*seed 1 was still growing at generation \d.*replay out 1 --watch/);
  assert.doesNotMatch(text + stderr, /warning|max-generations/);
});

slowTest("conditions that are not precise are named, and the command for more seeds makes them so", async () => {
  for (const seeds of ["1..120", "7,3,20..137"]) {
    using scratch = new Scratch();
    const { lines, stderr } = await printed(scratch, `--size 16 --density 0.1,0.4 --seeds ${seeds} --precision 9%`);
    const [, row] = scratch.rows("out/summary.csv");
    assert.match(
      lines[2],
      new RegExp(`^0.4 +${row.runs} .* ${Number(row.lifespan_se).toPrecision(2)} .* yes `),
    );
    assert.match(stderr, /Not precise to 9%: density 0.1 \(its error is [\d.]+%\)\. To add seeds/);
    assert.doesNotMatch((await scratch.follow(stderr)).stderr, /Not precise/);
  }
  using scratch = new Scratch();
  const { stderr } = await printed(scratch, "--size 20 --seeds 1..5000 --precision 10% --max-generations 100");
  assert.match(stderr, /Not precise to 10%: the mean \(runs reached the cap\)\.\n/);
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

Deno.test("patterns show their last generation and population, and a cycle says why it is one", async () => {
  using scratch = new Scratch({ "beacon.rle": "2o$2o$2b2o$2b2o!", "block.rle": "2o$2o!" });
  const { text } = await printed(scratch, "--pattern beacon.rle --pattern block.rle");
  assert.match(
    text,
    /generations final population beacon.rle cycle 0 2 8 block.rle unchanged 0 10 4 .* would never stop/,
  );
  assert.match((await scratch.ok("replay", "--pattern", "beacon.rle")).stderr, /so that rule would never stop it/);
});

Deno.test("an older folder that lacks runs under today's precision says so, with the command that adds them", async () => {
  using scratch = stored("format-2-last", "precise");
  const { stderr } = await scratch.ok("run", "precise", "--no-report");
  assert.match(stderr, /An earlier release stopped them by a looser rule/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /Not precise/);
});
