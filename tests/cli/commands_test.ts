import assert from "node:assert/strict";
import { split } from "shlex";
import project from "../../deno.json" with { type: "json" };
import npmPackage from "../../package.json" with { type: "json" };
import { formatDuration } from "../../src/cli/terminal/output.ts";
import { boardFromText, newBoard } from "../../src/mod.ts";
import { screenOf, VARIED } from "../support/experiments.ts";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

Deno.test("bad input exits 2 with the file, the place and the fix, and writes nothing", async () => {
  using scratch = new Scratch({
    "broken.json": '{"size": }',
    "key.json": '{"sise": 5}',
    "range.json": '{"density": 25}',
  });
  const before = scratch.list();
  await scratch.fails(2, /^missing.json: no such file: check/, "run", "missing.json");
  await scratch.fails(2, /^broken.json:1:10: invalid JSON: a value is missing/, "run", "broken.json");
  await scratch.fails(2, /^key.json:1:2: .*did you mean "size"/, "run", "key.json");
  await scratch.fails(2, /^range.json:1:13: .*write 0.25/, "run", "range.json");
  await scratch.fails(2, /--workers must be a whole number/, "run", "key.json", "--workers", "0");
  await scratch.fails(2, /the I of --shard I\/N must be .* 1 to 3/, "run", "key.json", "--shard", "4/3");
  await scratch.fails(2, /unknown option/, "run", "key.json", "--fast");
  await scratch.fails(2, /Usage/);
  assert.deepEqual(scratch.list(), before);
});

slowTest("the default experiment's census fits a spreadsheet, and its report is small", async () => {
  using scratch = new Scratch();
  assert.doesNotMatch((await scratch.ok("run", `${ROOT}/experiments/density.json`)).stderr, /warning/);
  assert.ok(scratch.read("results/density/census.csv").split("\n").length <= 1_048_576);
  assert.ok(Deno.statSync(scratch.path("results/density/report.html")).size < 2e6);
});

Deno.test("a census too long for a spreadsheet gets a warning, with a command for one that fits", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 2500 } } });
  const { stderr } = await scratch.run("out");
  assert.match(stderr, /census.csv has 1,\d{3},\d{3} rows/);
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /warning/);
  assert.ok(scratch.has("out_every-10/census.csv"));
});

slowTest("--dry-run estimates the rows, and writes nothing", async () => {
  using scratch = new Scratch({ "config.json": { size: [20, 30], seeds: { count: 4000 } } });
  const { stdout } = await scratch.ok("run", "config.json", "--dry-run");
  assert.deepEqual(scratch.list(), ["config.json"]);
  assert.match(stdout, /size +20x20, 30x30[^]*2 conditions, 8,000 runs[^]*Time: .*\nDisk: /);
  await scratch.run("out");
  for (const name of ["census.csv", "mean_census.csv"]) {
    const estimated = Number(new RegExp(` ${name} +([\\d,]+) rows`).exec(stdout)[1].replaceAll(",", ""));
    const ratio = estimated / scratch.read(`out/${name}`).split("\n").length;
    assert.ok(ratio > 0.4 && ratio < 2.5, `${name}: ${ratio}`);
  }
});

Deno.test("the shortest time shown is a tenth of a second", () => {
  assert.deepEqual([0.004, 1.26, 150].map(formatDuration), ["0.1 s", "1.3 s", "2.5 min"]);
});

slowTest("--dry-run gives a lower bound when a run is too long to sample", async () => {
  using scratch = new Scratch({ "config.json": { rule: "B2/S", size: 8192 } });
  assert.match((await scratch.ok("run", "config.json", "--dry-run")).stdout, /Time: at least .* up to about/);
});

Deno.test("replay prints a run's census from its run_id, and from the values in its row", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  await scratch.run("out");
  const census = Map.groupBy(scratch.rows("out/census.csv"), (row) => row.run_id);
  for (const runs of Map.groupBy(scratch.rows("out/runs.csv"), (run) => run.outcome).values()) {
    const run = runs.at(-1);
    const rows = census.get(run.run_id).map((row) => `${row.generation},${row.population}\n`);
    const flags = ["density", "boundary", "rule", "stop", "window"].flatMap((name) => [`--${name}`, run[name]])
      .concat(
        "--seed",
        `${run.seed}.0`,
        "--size",
        `${run.width}x${run.height}`,
        "--max-generations",
        run.max_generations,
      );
    for (const args of [["out", run.run_id], ["out", Number(run.run_id).toExponential()], flags]) {
      const { stdout, stderr } = await scratch.ok("replay", ...args);
      assert.equal(stdout, `generation,population\n${rows.join("")}`);
      assert.match(stderr, new RegExp(`^(Run ${run.run_id} of out is: --seed ${run.seed} .*\n)?${run.outcome}: `));
    }
  }
  await scratch.fails(2, /from 1 to 400, got 401/, "replay", "out", "401");
  await scratch.fails(2, /leave out --size/, "replay", "out", "1", "--size", "9");
});

Deno.test("replay refuses what it cannot mean", async () => {
  using scratch = new Scratch();
  await scratch.fails(2, /say which run/, "replay");
  await scratch.fails(2, /add --rle or --cells/, "replay", "--seed", "1", "--at", "5");
  await scratch.fails(2, /--pattern replaces --density/, "replay", "--density", "0.1", "--pattern", "p.rle");
  await scratch.fails(2, /--density: density must be between 0 and 1/, "replay", "--seed", "1", "--density", "25");
  await scratch.fails(2, /--watch needs a terminal/, "replay", "--seed", "1", "--watch");
});

Deno.test("a board printed as RLE or as cells continues the same run", async () => {
  using scratch = new Scratch();
  const setting = ["--size", "31x18", "--boundary", "torus", "--rule", "B36/S23"];
  const populations = async (...args) => (await scratch.ok("replay", ...setting, ...args)).stdout.match(/\d+$/gm);
  const whole = await populations("--seed", "8");
  for (const format of ["rle", "cells"]) {
    scratch.write(
      `board.${format}`,
      (await scratch.ok("replay", ...setting, "--seed", "8", `--${format}`, "--at", "21")).stdout,
    );
    assert.deepEqual(await populations("--pattern", `board.${format}`), whole.slice(21));
  }
});

Deno.test("the screen has two cells to a character, and scales a large board to fit", () => {
  assert.deepEqual(screenOf(boardFromText("O.O.\n.OO.\nO..."), 80, 24), { lines: ["▀▄█ ", "▀   "], scale: 1 });
  const { lines, scale } = screenOf(newBoard(100, 400, 0.3, 1), 80, 24);
  assert.deepEqual([scale, lines.length, lines[0].match(/▀/g).length], [5, 10, 80]);
});

Deno.test("init writes a config that runs, and never overwrites", async () => {
  using scratch = new Scratch({ "mine.json": "mine" });
  const { stdout } = await scratch.ok("init", "new/it's.json");
  await scratch.ok(...split(stdout.split("lifesweep ")[1]), "--no-report");
  await scratch.fails(2, /already exists/, "init", "mine.json");
  assert.equal(scratch.read("mine.json"), "mine");
});

Deno.test("--version is the package's, and --help has an example of each command", async () => {
  using scratch = new Scratch();
  assert.equal((await scratch.ok("--version")).stdout, `${project.version}\n`);
  assert.equal(npmPackage.version, project.version);
  const { stdout } = await scratch.ok("--help");
  for (const command of ["init", "run", "replay", "verify", "merge", "report"]) {
    for (const help of [stdout, (await scratch.ok(command, "--help")).stdout]) {
      assert.ok(help.includes(`\n  lifesweep ${command} `));
    }
  }
});
