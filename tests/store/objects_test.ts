// Objects and symmetric soups in the tables and the commands.
import assert from "node:assert/strict";
import { mean, sampleStandardDeviation, sum } from "simple-statistics";
import { runExperiment, simulate } from "../../src/mod.ts";
import { planOf, read } from "../support/experiments.ts";
import { conditionRows } from "../../src/tables/layout.ts";
import { ExcessAdder } from "../../src/tables/excess_adder.ts";
import { OBJECT_SUMMARY } from "../../src/tables/objects.ts";
import { addRun, emptyTally } from "../../src/tables/tally.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { Scratch } from "../support/scratch.ts";

/** Has extinct runs, unknown ones, and objects at the edge. */
const SWEEP = { size: [7, 16], density: 0.35, seeds: { count: 40 }, maxGenerations: 120, objects: true };

Deno.test("objects.csv has each run's objects, and the summary agrees with a statistics library", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  await scratch.run("out");
  const runs = await Array.fromAsync(runExperiment(SWEEP));
  const rowsOf = ({ runId, objects = { unknown: "" } }) =>
    Object.keys(objects).sort().map((code) => `${runId},${code},${objects[code]}\n`);
  assert.equal(scratch.read("out/objects.csv"), `run_id,apgcode,count\n${runs.flatMap(rowsOf).join("")}`);
  assert.ok(runs.some(({ objects }) => !objects) && runs.some(({ outcome }) => outcome === "extinct"));

  const expected = [...Map.groupBy(runs, ({ width }) => width)].flatMap(([width, all]) => {
    const known = all.filter(({ objects }) => objects);
    const unknown = all.filter(({ objects }) => !objects);
    const total = sum(known.flatMap(({ objects }) => Object.values(objects)));
    const rows = [...new Set(known.flatMap(({ objects }) => Object.keys(objects)))].sort().map((code) => {
      const counts = known.map(({ objects }) => objects[code] ?? 0);
      const having = known.filter(({ objects }) => objects[code]);
      const fractions = [sum(counts) / total, mean(counts), sampleStandardDeviation(counts) / Math.sqrt(known.length)];
      const figures = fractions.map((x) => unknown.length > all.length / 100 ? "" : +x.toPrecision(8));
      return [width, code, sum(counts), ...figures, having.length, having[0].runId];
    }).sort((a, b) => b[2] - a[2]);
    return unknown.length > 0 ? [...rows, [width, "unknown", "", "", "", "", unknown.length, unknown[0].runId]] : rows;
  });
  const summary = scratch.rows("out/object_summary.csv");
  const columns = ["width", "apgcode", "count", "share", "mean_per_run", "se_per_run", "runs_with", "first_run_id"];
  assert.deepEqual(summary.map((row) => columns.map((name) => row[name]).join()), expected.map(String));
  assert.equal(summary.find(({ apgcode }) => apgcode === "xs4_33").name, "block");
});

Deno.test("the means of objects stay with up to 1% of the runs unknown, and no more", () => {
  const plan = planOf({ objects: true });
  const meansWith = (runs) => {
    const tally = emptyTally(0, { censusEvery: 1 });
    const ending = { outcome: "limit", generations: 0, populations: Uint32Array.of(4) };
    for (let runId = 1; runId <= runs; runId++) {
      addRun(tally, runId, { ...ending, objects: runId > 1 ? { xs4_33: 2 } : undefined }, [new ExcessAdder()]);
    }
    return /block,\d+,(.*,.*,.*),\d+,2\n/.exec(conditionRows(OBJECT_SUMMARY, tally, plan))[1];
  };
  assert.deepEqual([meansWith(100), meansWith(99)], ["1,2,0", ",,"]);
});

Deno.test("objects change no other table, and do not depend on workers, shards or interruptions", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  await scratch.run("whole", "--workers", "1");
  await scratch.run("plain", "--no-objects");
  const { "objects.csv": _, "object_summary.csv": __, ...others } = scratch.tables("whole");
  assert.deepEqual(scratch.tables("plain"), others);
  assert.doesNotMatch(scratch.read("plain/manifest.json"), /objects.csv/);

  await interruptedAfter(47, scratch.path("resumed"), planOf(SWEEP));
  await scratch.run("resumed", "--workers", "3");
  await scratch.runShards("merged", 3);
  await scratch.ok("merge", "merged");
  for (const folder of ["resumed", "merged"]) scratch.assertSameTables(folder, "whole");
});

Deno.test("the terminal, --dry-run, replay and verify know objects", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  assert.match((await scratch.ok("run", "config.json", "--dry-run")).stdout, /objects.csv +\d+ rows/);
  const { stdout, stderr } = await scratch.ok("run", "config.json", "--out", "out", "--no-report");
  assert.match(stdout, /Commonest of \d+ objects, counted in \d+ of 80 runs\n\nname .*\nblock +xs4_33 /);
  assert.match(stderr, /The objects of \d+ runs are unknown/);

  const names = new Map(scratch.rows("out/object_summary.csv").map(({ apgcode, name }) => [apgcode, name]));
  const byRun = Map.groupBy(scratch.rows("out/objects.csv"), (row) => row.run_id);
  for (const [runId, rows] of [...byRun].slice(-8)) {
    const lines = rows.map(({ apgcode, count }) => `${apgcode},${names.get(apgcode)},${count}\n`);
    assert.equal(
      (await scratch.ok("replay", "out", runId, "--objects")).stdout,
      `apgcode,name,count\n${lines.join("")}`,
    );
  }

  await scratch.ok("verify", "out");
  scratch.forge("out/objects.csv", (text) => text.replaceAll("xs4_33,", "xs4_33,1"));
  await scratch.fails(1, /objects.csv: run \d+ is not/, "verify", "out");
});

Deno.test("symmetry sweeps between density and stop, and is the last condition column", async () => {
  const config = { size: 10, density: [0.3, 0.4], symmetry: ["c1", "d2+"], stop: ["unchanged", "repeat"], seeds: [5] };
  using scratch = new Scratch({ "config.json": { ...config, objects: true } });
  await scratch.run("out");
  for (const name of ["runs", "summary", "mean_census", "object_summary"]) {
    assert.match(scratch.read(`out/${name}.csv`), /^.*,window,max_generations,symmetry,/);
  }
  const runs = scratch.rows("out/runs.csv");
  assert.deepEqual(runs.slice(1, 5).map(({ density, symmetry, stop }) => `${density} ${symmetry} ${stop}`), [
    "0.3 C1 repeat",
    "0.3 D2_+ unchanged",
    "0.3 D2_+ repeat",
    "0.4 C1 unchanged",
  ]);
  const settings = { size: 10, density: 0.3, seed: 5 };
  assert.equal(runs[0].lifespan, String(simulate(settings).lifespan));
  assert.equal(runs[2].lifespan, String(simulate({ ...settings, symmetry: "D2_+" }).lifespan));
  const flags = ["--seed", "5", "--size", "10", "--density", "0.3", "--symmetry", "D2+"];
  const board = (await scratch.ok("replay", ...flags, "--cells")).stdout;
  assert.equal((await scratch.ok("replay", "out", "3", "--cells")).stdout, board);
  assert.equal(board.trim().split("\n").reverse().join("\n"), board.trim());
  await scratch.ok("verify", "out");
});

Deno.test("a symmetry that cannot be meant is refused, with what to write", () => {
  for (
    const [config, message] of [
      [{ symmetry: "D4" }, /write D4_\+ or D4_x/],
      [{ symmetry: "D8_1" }, /write D8, without apgsearch's suffix/],
      [{ symmetry: ["C2", "C4"], size: [8, "8x9"] }, /C4 needs a square board, not 8x9/],
      [{ symmetry: ["d2+", "D2_+"] }, /twice/],
      [{ symmetry: "C2", pattern: "p.rle" }, /symmetry/],
    ]
  ) assert.throws(() => read(config), { name: "InputError", message });
  assert.throws(() => simulate({ symmetry: "D2_x", size: "8x9" }), /needs a square board/);
});
