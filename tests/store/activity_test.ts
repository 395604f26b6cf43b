// The census's standard errors, births and deaths, in the tables and through every command.
import assert from "node:assert/strict";
import { parquetReadObjects } from "hyparquet";
import * as stats from "simple-statistics";
import { census } from "../../src/mod.ts";
import { ExcessAdder } from "../../src/tables/excess_adder.ts";
import { MEAN_CENSUS } from "../../src/tables/mean_census.ts";
import { sumsInRow } from "../../src/tables/series_tally.ts";
import { decodeTally, encodeTally } from "../../src/tables/stored_tally.ts";
import { addRun, addTally, emptyTally } from "../../src/tables/tally.ts";
import { planOf } from "../support/experiments.ts";
import { assertFreshOnceFilled, stored } from "../support/frozen.ts";
import { assertSameInPieces } from "../support/interrupt.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";
import { changesBetween, steppedBoards } from "../support/stepping.ts";

const ACTIVE = { size: 7, density: [0.1, 0.4], seeds: { count: 12 }, maxGenerations: 60, activity: true };

function assertNear(text, expected, what) {
  if (expected === undefined) assert.equal(text, "", what);
  else {assert.ok(
      text !== "" && Math.abs(text - expected) <= 1e-7 * expected + 1e-12,
      `${what}: ${text} for ${expected}`,
    );}
}

/** Gives how many runs died out exactly in their condition's last row. */
async function assertTablesFollowBoards(config) {
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out");
  const plan = planOf(config);
  const censuses = Map.groupBy(scratch.rows("out/census.csv"), ({ run_id }) => run_id);
  const means = scratch.rows("out/mean_census.csv");
  let diedInLastRow = 0;
  for (const runs of stats.chunk(scratch.rows("out/runs.csv"), plan.seeds)) {
    const last = Math.max(...runs.map(({ generations }) => +generations));
    diedInLastRow += runs.filter(({ outcome, lifespan }) => outcome === "extinct" && +lifespan === last).length;
    const histories = runs.map(({ run_id, outcome, generations }) => {
      const boards = steppedBoards(plan.run(+run_id)).take(last + 1).toArray();
      const changes = boards.map((board, at) => at === 0 ? ["", ""] : changesBetween(boards[at - 1], board));
      for (const { generation, births, deaths } of censuses.get(run_id)) {
        assert.deepEqual([births, deaths], changes[generation].map(String));
      }
      // Only an unchanged run is not continued by stepping it.
      return boards.map((_, at) => outcome === "unchanged" ? Math.min(at, generations) : at)
        .map((at) => ({ population: census(boards[at]), activity: changes[at][0] + changes[at][1] }));
    });
    for (const row of means.splice(0, means.findIndex(({ generation }) => +generation === last) + 1)) {
      for (const name of ["population", "activity"]) {
        const values = histories.map((history) => history[row.generation][name]);
        const isKnown = name === "population" || row.generation > 0;
        const error = isKnown && runs.length > 1
          ? stats.sampleStandardDeviation(values) / Math.sqrt(runs.length)
          : undefined;
        assertNear(row[`mean_${name}`], isKnown ? stats.mean(values) : undefined, `${name} at ${row.generation}`);
        assertNear(row[`se_${name}`], error, `the error of ${name} at ${row.generation}`);
      }
    }
  }
  assert.deepEqual(means, []);
  return diedInLastRow;
}

Deno.test("each column of the mean census is that of stepped boards, under every stop rule and thinned", async () => {
  const stop = ["unchanged", "repeat", "never"];
  for (const censusEvery of [1, 7]) {
    await assertTablesFollowBoards({ ...ACTIVE, boundary: ["dead", "torus"], stop, synchrony: [1, 0.9], censusEvery });
  }
  await assertTablesFollowBoards({ ...ACTIVE, noise: 0.05, stop: "never", maxGenerations: 9 });
  await assertTablesFollowBoards({ ...ACTIVE, seeds: [3] });
});

Deno.test("a run that dies out exactly in the last row counts there, on a kept generation or between two", async () => {
  for (const censusEvery of [1, 5]) {
    const sparse = {
      ...ACTIVE,
      density: [0.05, 0.08, 0.95],
      stop: ["repeat", "never"],
      maxGenerations: 2,
      censusEvery,
    };
    assert.ok(await assertTablesFollowBoards(sparse) > 3);
  }
});

Deno.test("sums of squares stay exact past 2^63, in any order and through their stored form", () => {
  const plan = planOf({ size: 8192 });
  const populationsOf = (at) => Uint32Array.of(2 ** 30 - 3 + at % 3, 2 ** 26 - at, at % 2 ? 5e8 + at : 5);
  const tallyOf = (numbers) => {
    const tally = emptyTally(0, plan.experiment);
    const adder = new ExcessAdder();
    for (const at of numbers) {
      addRun(tally, at, { outcome: "limit", generations: 2, populations: populationsOf(at) }, [adder]);
    }
    adder.flush();
    return tally;
  };
  const numbers = Array.from({ length: 5000 }, (_, at) => at + 1);
  const joined = tallyOf(numbers.slice(1234).reverse());
  addTally(joined, decodeTally(JSON.parse(encodeTally(tallyOf(numbers.slice(0, 1234))))));
  assert.equal(encodeTally(joined), encodeTally(tallyOf(numbers)));
  for (const generation of [0, 1, 2]) {
    const values = numbers.map((at) => BigInt(populationsOf(at)[generation]));
    const expected = [1n, 2n].map((power) => values.reduce((sum, value) => sum + value ** power, 0n));
    assert.ok(expected[1] > 2n ** 63n);
    assert.deepEqual(sumsInRow(joined.series[0], generation, generation), expected);
  }
  const [first] = MEAN_CENSUS.rows(joined, "", plan.condition(0));
  assertNear(first.split(",")[3], stats.sampleStandardDeviation(numbers.map((at) => at % 3)) / Math.sqrt(5000), first);
});

Deno.test("a long run that ends in a cycle has its own values in the widely spaced rows", () => {
  for (const [period, censusEvery] of [[3, 1], [7, 1], [7, 4], [12, 5]]) {
    const populations = Uint32Array.from({ length: 60_000 + period }, (_, generation) => generation * 37 % 1009);
    const tally = emptyTally(0, planOf({ censusEvery }).experiment);
    const adder = new ExcessAdder();
    addRun(tally, 1, { outcome: "cycle", lifespan: 60_000 - 1, generations: 59_999 + period, period, populations }, [
      adder,
    ]);
    adder.flush();
    for (const row of MEAN_CENSUS.rows(tally, "", planOf({}).condition(0))) {
      const [generation, mean] = row.split(",").map(Number);
      assert.equal(mean, populations[generation], `period ${period}, every ${censusEvery}: ${row}`);
    }
  }
});

Deno.test("activity gives the same bytes when resumed, sharded, extended, pooled or added later", async () => {
  using scratch = new Scratch({ "config.json": ACTIVE });
  await assertSameInPieces(scratch, ACTIVE, 5);
  await scratch.run("second", "--extend");
  await scratch.run("added", "--no-activity");
  const { stderr } = await scratch.ok("run", "added", "--activity", "--extend", "--no-report");
  assert.match(stderr, /has no births and deaths, so its runs are simulated again/);
  for (const folder of ["second", "added"]) scratch.assertSameTables(folder, "whole");
  await scratch.fails(2, /would lose:\n.*"activity": true/, "run", "whole", "--no-activity", "--extend");

  await scratch.run("hunt", "--seeds", "1..12", "--for", "1h");
  await scratch.run("precise", "--precision", "1%", "--min-seeds", "10");
  for (const folder of ["hunt", "precise"]) {
    assert.equal(scratch.read(`${folder}/mean_census.csv`), scratch.read("whole/mean_census.csv"));
  }
});

Deno.test("births and deaths are replayed, exported and verified", async () => {
  using scratch = new Scratch({ "config.json": ACTIVE });
  await scratch.run("out");
  const rows = scratch.rows("out/census.csv");
  const lines = rows.filter(({ run_id }) => run_id === "14").map((row) => `${Object.values(row).slice(1)}\n`);
  const { stdout } = await scratch.ok("replay", "out", "14", "--activity");
  assert.equal(stdout, `generation,population,births,deaths\n${lines.join("")}`);
  await scratch.fails(
    2,
    /cannot be counted on the plane/,
    "replay",
    "--seed",
    "1",
    "--boundary",
    "plane",
    "--activity",
  );

  await scratch.ok("export", "out", "--parquet", "tables");
  const exported = await parquetReadObjects({ file: Deno.readFileSync(scratch.path("tables/census.parquet")).buffer });
  assert.deepEqual(exported.map((row) => Object.values(row).join()), rows.map((row) => Object.values(row).join()));

  await scratch.run("per-run", "--census", "per-run");
  for (const folder of ["out", "per-run"]) await scratch.ok("verify", folder);
  scratch.forge("out/census.csv", (text) => text.replace(/^(14,1,\d+),\d+/m, "$1,99"));
  await scratch.fails(1, /census.csv: run 14 is not what the reference engine gives/, "verify", "out");
});

Deno.test("an older folder keeps its runs, lacks errors only where it has them, and says how to fill those in", async () => {
  using scratch = stored("format-4", "finished");
  const wider = ["--density", "0.4,0.5", "--no-report"];
  await scratch.ok("run", "finished", ...wider, "--out", "fresh");
  const { stderr } = await scratch.ok("run", "finished", ...wider, "--extend");
  assert.match(stderr, /keeping 12 runs, and simulating 12/);
  assert.equal(stderr.match(/lifesweep run finished --extend\n/g).length, 1);
  for (const row of scratch.rows("finished/mean_census.csv")) {
    assert.equal(row.se_population === "", row.density !== "0.5");
  }
  await scratch.ok("verify", "finished");
  const again = await scratch.ok("run", "finished", "--out", "again", "--no-report");
  assert.match(again.stderr, /differ for mean_census.csv and sums.jsonl.*\nThe other checksums match/);

  // Neither the same command nor making a table again simulates anything.
  assert.match((await scratch.ok("run", "finished", ...wider, "--extend")).stderr, /already complete/);
  scratch.remove("finished/summary.csv");
  assert.match((await scratch.ok("run", "finished", "--extend", "--no-report")).stderr, /and simulating 0/);

  scratch.copy("finished", "in-shards");
  for (const shard of ["1/2", "2/2"]) await scratch.ok("run", "in-shards", "--extend", "--shard", shard, ...QUIETLY);
  await scratch.ok("merge", "in-shards");
  scratch.assertSameTables("in-shards", "fresh");
  await assertFreshOnceFilled(scratch, "finished", "fresh");
});

Deno.test("a hunt goes on in an older folder without simulating its runs again", async () => {
  using scratch = stored("format-3-release-0.5", "notable");
  const seeds = ["--seeds", "1..120,1001..1090", "--no-report"];
  await scratch.ok("run", "notable", ...seeds, "--out", "fresh");
  const { stderr } = await scratch.ok("run", "notable", ...seeds, "--for", "1h");
  assert.match(stderr, /keeping 300 runs, and simulating 0[^]*se_population is empty/);
  await assertFreshOnceFilled(scratch, "notable", "fresh");
});
