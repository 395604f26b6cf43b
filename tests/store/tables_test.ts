import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { mean, quantileSorted, sampleStandardDeviation } from "simple-statistics";
import { runExperiment } from "../../src/mod.ts";
import { Pool } from "../../src/runner/pool.ts";
import { simulateBatch } from "../../src/runner/simulate_batch.ts";
import { columnsOf } from "../../src/tables/layout.ts";
import { RunRows, wholeFile } from "../../src/store/reading/run_rows.ts";
import { integer } from "../../src/tables/columns.ts";
import { figure, plainNumber } from "../../src/tables/csv.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { RowBuffer } from "../../src/tables/row_buffer.ts";
import { CENSUS, RUN_COLUMNS } from "../../src/tables/runs.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const CONDITION = "rule,boundary,width,height,start,density,stop,window,max_generations,symmetry";
const conditionOf = (row) => CONDITION.split(",").map((column) => row[column]).join();
const rounded = (value) => Number.isFinite(value) ? Number(value.toPrecision(8)) : undefined;
const stored = (field) => field === "" ? undefined : Number(field);

/** Computes every summary again from runs.csv, with a statistics library. */
function assertSummaryFollowsFromRuns(scratch) {
  const groups = Map.groupBy(scratch.rows("out/runs.csv"), conditionOf);
  const summary = scratch.rows("out/summary.csv");
  assert.deepEqual(summary.map(conditionOf), [...groups.keys()]);
  for (const row of summary) {
    const runs = groups.get(conditionOf(row));
    const lifespans = runs.map((run) => stored(run.lifespan) ?? Infinity);
    const sorted = lifespans.toSorted((a, b) => a - b || 0);
    const densities = runs.map((run) => run.final_population / (run.width * run.height));
    const sd = (values) => values.length > 1 ? sampleStandardDeviation(values) : NaN;
    const count = (outcome) => runs.filter((run) => run.outcome === outcome).length;
    const se = sd(lifespans) / Math.sqrt(runs.length);
    const rare = Math.max(...lifespans, Math.min(1000, row.width * row.height));
    const cautious = runs.length < 10 ? NaN : Math.sqrt(se ** 2 + rare ** 2 / runs.length / (runs.length - 1));
    const expected = {
      lifespan_low: runs.length < 10 ? NaN : Math.max(0, mean(lifespans) - 2 * se),
      lifespan_high: mean(lifespans) + 2 * cautious,
      final_density_se: sd(densities) / Math.sqrt(runs.length),
      runs: runs.length,
      ...Object.fromEntries(["extinct", "unchanged", "cycle", "limit"].map((outcome) => [outcome, count(outcome)])),
      lifespan_mean: mean(lifespans),
      lifespan_sd: sd(lifespans),
      lifespan_se: sd(lifespans) / Math.sqrt(runs.length),
      lifespan_min: sorted[0],
      lifespan_q1: quantileSorted(sorted, 0.25),
      lifespan_median: quantileSorted(sorted, 0.5),
      lifespan_q3: quantileSorted(sorted, 0.75),
      lifespan_max: sorted.at(-1),
      longest_run_id: Number(runs[lifespans.indexOf(sorted.at(-1))].run_id),
      final_density_mean: mean(densities),
      final_density_sd: sd(densities),
    };
    for (const [column, value] of Object.entries(expected)) assert.equal(stored(row[column]), rounded(value), column);
  }
  return summary;
}

Deno.test("the summary agrees with a statistics library, with and without some limit runs", async () => {
  for (const count of [25, 22]) {
    using scratch = new Scratch({ "config.json": { ...VARIED, seeds: { count } } });
    const { stderr } = await scratch.run("out");
    const summary = assertSummaryFollowsFromRuns(scratch);
    assert.ok(summary.some((row) => row.limit === "0"));
    assert.ok(summary.some((row) => row.lifespan_mean === "" && row.lifespan_median !== ""));
    assert.match(stderr, /raise "maxGenerations"/);
  }
});

Deno.test("one run has no standard deviation, and the files are exactly these", async () => {
  using scratch = new Scratch({ "config.json": { size: 2, density: 0.4, seeds: [3], stop: "repeat" } });
  await scratch.run("out");
  assertSummaryFollowsFromRuns(scratch);
  const fields = "B3/S23,dead,2,2,soup,0.4,repeat,10,100000,C1";
  assert.equal(
    scratch.read("out/runs.csv"),
    `run_id,${CONDITION},seed,outcome,lifespan,generations,period,initial_population,peak_population,peak_generation,` +
      `final_population,final_density\n1,${fields},3,cycle,1,2,1,3,4,1,4,1\n`,
  );
  assert.equal(scratch.read("out/census.csv"), "run_id,generation,population\n1,0,3\n1,1,4\n1,2,4\n");
  assert.equal(
    scratch.read("out/summary.csv"),
    `${CONDITION},runs,extinct,unchanged,cycle,limit,growing,lifespan_mean,lifespan_sd,lifespan_se,lifespan_low,lifespan_high,lifespan_min,lifespan_q1,` +
      `lifespan_median,lifespan_q3,lifespan_max,longest_run_id,final_density_mean,final_density_sd,final_density_se\n` +
      `${fields},1,0,0,1,0,0,1,,,,,1,1,1,1,1,1,1,,\n`,
  );
  assert.equal(
    scratch.read("out/mean_census.csv"),
    `${CONDITION},generation,mean_population,surviving,se_population\n${fields},0,3,1,\n${fields},1,4,0,\n${fields},2,4,0,\n`,
  );
  const manifest = JSON.parse(scratch.read("out/manifest.json"));
  assert.deepEqual(Object.keys(manifest), ["format", "version", "config", "runs", "complete", "columns", "sha256"]);
  const { "sums.jsonl": sums, ...tables } = manifest.sha256;
  assert.deepEqual([manifest.format, manifest.runs, manifest.complete, tables], [5, 1, true, scratch.tables("out")]);
  assert.equal(sums, createHash("sha256").update(scratch.read("out/sums.jsonl")).digest("hex"));
  assert.equal(manifest.columns["census.csv"].join(), "run_id,generation,population");
});

Deno.test("when every run reaches the limit, every lifespan statistic is empty", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 4 }, maxGenerations: 5 } });
  await scratch.run("out");
  const [row] = assertSummaryFollowsFromRuns(scratch);
  assert.deepEqual([row.limit, row.lifespan_min, row.lifespan_median, row.longest_run_id], ["4", "", "", "1"]);
});

Deno.test("the mean census carries ended runs on, and cycles keep cycling", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  await scratch.run("out");
  const censuses = Map.groupBy(scratch.rows("out/census.csv"), (row) => row.run_id);
  const expected = [];
  const populationOf = (run, generation) => {
    while (generation > run.generations) generation -= Number(run.period || 1);
    return Number(censuses.get(run.run_id)[generation].population);
  };
  for (const [condition, runs] of Map.groupBy(scratch.rows("out/runs.csv"), conditionOf)) {
    for (let generation = 0; generation <= Math.max(...runs.map((run) => run.generations)); generation++) {
      const populations = runs.map((run) => populationOf(run, generation));
      const error = sampleStandardDeviation(populations) / Math.sqrt(runs.length);
      const surviving = runs.filter((run) => run.outcome === "limit" || run.lifespan > generation).length;
      expected.push(`${condition},${generation},${rounded(mean(populations))},${surviving},${rounded(error)}`);
    }
  }
  assert.deepEqual(scratch.read("out/mean_census.csv").trimEnd().split("\n").slice(1), expected);
});

Deno.test("censusEvery keeps the multiples and the last, and the census mode changes nothing else", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  await scratch.run("full");
  for (const census of ["combined", "per-run", "none"]) {
    scratch.write("config.json", { ...VARIED, census, censusEvery: 7 });
    await scratch.run(census);
    for (const name of ["runs.csv", "summary.csv"]) {
      assert.equal(scratch.read(`${census}/${name}`), scratch.read(`full/${name}`));
    }
  }
  const thinned = (name) =>
    scratch.rows(name).filter((row, at, rows) => row.generation % 7 === 0 || (rows[at + 1]?.generation ?? "0") === "0");
  assert.deepEqual(scratch.rows("combined/census.csv"), thinned("full/census.csv"));
  assert.deepEqual(scratch.rows("none/mean_census.csv"), thinned("full/mean_census.csv"));
  assert.deepEqual(
    scratch.rows("full/runs.csv").flatMap((run) => scratch.rows(`per-run/census/${run.run_id}.csv`)),
    scratch.rows("combined/census.csv"),
  );
  assert.deepEqual(scratch.list("none"), [
    ".lifesweep.lock",
    "manifest.json",
    "mean_census.csv",
    "runs.csv",
    "summary.csv",
    "sums.jsonl",
  ]);
});

Deno.test("a pattern's row has its name as text, its density, and no seed", async () => {
  using scratch = new Scratch({ "=1+1.rle": "3o!", 'é, "b".cells': "OO\nOO" });
  scratch.write("config.json", { size: 7, pattern: ["=1+1.rle", 'é, "b".cells'] });
  await scratch.run("out");
  assert.deepEqual(
    scratch.rows("out/runs.csv").map(({ start, density, seed }) => [start, density, seed]),
    [["'=1+1.rle", "0.06122449", ""], ['é, "b".cells', "0.081632653", ""]],
  );
  assert.ok(!scratch.read("out/manifest.json").includes("path"));
  await scratch.ok("report", "out");
  await scratch.ok("verify", "out");
});

Deno.test("numbers have no exponent and no trailing zeros", () => {
  assert.deepEqual([1 / 3, 2.5, 1 / 8192 ** 2, 1234567.25, 0, undefined].map(figure), [
    "0.33333333",
    "2.5",
    "0.000000014901161",
    "1234567.3",
    "0",
    "",
  ]);
  assert.equal(plainNumber(1.234567891e-7), "0.0000001234567891");
});

Deno.test("census rows written as bytes equal the same rows written as text", async () => {
  const rows = new RowBuffer();
  const wide = (max) => fc.oneof(fc.nat({ max }), fc.constantFrom(9, 10, 99, 100, 9999, 10000, max));
  await fc.assert(
    fc.property(wide(1e9), fc.array(wide(8192 ** 2), { minLength: 1 }), (runId, populations) => {
      rows.runId = runId;
      rows.census(Uint32Array.from(populations), 1);
      assert.equal(
        new TextDecoder().decode(rows.take()),
        populations.map((value, at) => `${runId},${at},${value}\n`).join(""),
      );
    }),
    { seed: 4, numRuns: 500 },
  );
});

slowTest("a run's rows are found in any order, whether it has many or none, whatever the reader holds", async () => {
  using scratch = new Scratch();
  const counts = fc.array(fc.constantFrom(0, 0, 1, 3, 900), { minLength: 1, maxLength: 120, size: "max" });
  await fc.assert(
    fc.property(
      counts,
      fc.array(fc.nat(125), { maxLength: 40 }),
      fc.integer({ min: 4, max: 9000 }),
      (counts, asked, bytes) => {
        const rowsOf = (runId) =>
          Array.from({ length: counts[runId - 1] ?? 0 }, (_, at) => `${runId},é,${at}\n`).join("");
        const all = counts.map((_, at) => at + 1);
        scratch.write("table", `run_id,generation,population\n${all.map(rowsOf).join("")}`);
        const reader = new RunRows(wholeFile(scratch.path("table")), columnsOf(CENSUS, planOf({}).experiment), bytes);
        for (const runId of [...all, ...asked.map((at) => at + 1), ...all.toReversed()]) {
          assert.equal(Buffer.concat([...reader.of(runId)]).toString(), rowsOf(runId));
        }
      },
    ),
    { seed: 5, numRuns: 12 },
  );
});

Deno.test("sums keep only the generations that censusEvery keeps", async () => {
  const config = {
    rule: "B2/S",
    boundary: "torus",
    size: 16,
    maxGenerations: 200_000,
    census: "none",
    censusEvery: 50_000,
  };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out", "--shard", "1/1");
  await scratch.ok("merge", "out");
  assert.equal(scratch.rows("out/mean_census.csv").at(-1).generation, "200000");
  assert.ok(scratch.read("out/sums.jsonl").length < 500);
});

Deno.test("the mean census keeps the multiples of censusEvery that have three significant digits, and the last", async () => {
  const config = {
    rule: "B2/S",
    boundary: "torus",
    size: 16,
    density: 0.03,
    seeds: { count: 8 },
    maxGenerations: 31_234,
  };
  for (const every of [1, 3]) {
    using scratch = new Scratch({ "config.json": { ...config, census: "none", censusEvery: every } });
    await scratch.run("out");
    const runs = await Array.fromAsync(runExperiment(config));
    assert.ok(runs.some(({ outcome }) => outcome === "limit"));
    const populationOf = ({ populations, generations, period = 1 }, at) =>
      populations[at - period * Math.max(0, Math.ceil((at - generations) / period))];
    const kept = [...Array(31_235).keys()].filter((at) => at === 31_234 || /^\d{1,3}0*$/.test(`${at / every}`));
    assert.deepEqual(
      scratch.rows("out/mean_census.csv").map((row) => [+row.generation, +row.mean_population]),
      kept.map((at) => [at, rounded(mean(runs.map((run) => populationOf(run, at))))]),
    );
  }
});

Deno.test("C1 is the same experiment as no symmetry", async () => {
  using scratch = new Scratch({ "config.json": { size: 5 } });
  await scratch.run("out");
  assert.match((await scratch.ok("run", "out", "--symmetry", "C1", "--no-report")).stderr, /already complete/);
});

Deno.test("a new column for each run is one entry, and folders without it still open", async () => {
  using scratch = new Scratch({ "config.json": { size: 8, seeds: { count: 4 } } });
  await scratch.run("out");
  await interruptedAfter(2, scratch.path("stopped"), planOf(scratch.read("config.json")));
  using undo = new DisposableStack();
  // Workers would not see the new entry, so this thread simulates.
  replace(undo, Pool.prototype, "dispatch", () => {});
  replace(undo, Pool.prototype, "begin", (workload, schedule) => {
    for (let batch; (batch = schedule.nextBatch());) {
      schedule.accept(simulateBatch(workload, new Recorder(workload.plan), batch));
    }
  });
  RUN_COLUMNS.splice(1, 0, {
    ...integer("second_population", "At generation 1"),
    of: ({ populations }) => populations[1],
  });
  undo.defer(() => RUN_COLUMNS.splice(1, 1));

  await scratch.ok("verify", "out");
  await scratch.ok("export", "out", "--parquet", "p");
  const [row] = await parquetReadObjects({ file: Deno.readFileSync(scratch.path("p/runs.parquet")).buffer });
  assert.deepEqual([row.second_population, row.outcome], [null, scratch.rows("out/runs.csv")[0].outcome]);
  await scratch.run("fresh");
  assert.equal(scratch.rows("fresh/runs.csv")[0].second_population, scratch.rows("fresh/census.csv")[1].population);
  assert.match(
    (await scratch.ok("run", "out", "--extend", "--no-report")).stderr,
    /lacks the column second_population/,
  );
  await scratch.run("stopped");
  for (const folder of ["out", "stopped"]) scratch.assertSameTables(folder, "fresh");
});
