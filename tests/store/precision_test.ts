// With `precision`, each condition's rows are those of a plain run of its first n seeds.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { mean, sampleStandardDeviation } from "simple-statistics";
import { runExperiment } from "../../src/mod.ts";
import { addMoments, momentsOfRun, StoppingRule } from "../../src/plan/precision.ts";
import { planOf, read, runOf } from "../support/experiments.ts";
import { stoppedAt } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const SERIES = [1, 10, 100].flatMap((scale) => [10, 12, 16, 20, 25, 32, 40, 50, 63, 80].map((check) => check * scale));
const STUDY = { size: [6, 12], density: [0.3, 0.5], seeds: { count: 5000 }, precision: "10%", minSeeds: 10 };
const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];

/** Where a condition stops, worked out from the runs of all its seeds with a statistics library. */
function stopOf(runs, { precision, minSeeds }) {
  const stopsAt = (count) => {
    const first = runs.slice(0, count);
    const lifespans = first.flatMap(({ lifespan }) => lifespan ? Number(lifespan) : []);
    const growing = first.filter(({ outcome }) => outcome === "growing").length;
    if (first.some(({ outcome }) => outcome === "limit") || growing > count / 100) return true;
    const n = lifespans.length;
    const error = sampleStandardDeviation(lifespans) / Math.sqrt(n);
    const { boundary, width, height } = runs[0];
    const rare = Math.max(...lifespans, boundary === "plane" ? 1000 : Math.min(1000, width * height));
    const cautious = Math.sqrt(error ** 2 + rare ** 2 / n / (n - 1));
    return error <= precision * mean(lifespans) && cautious <= precision * Math.max(1, mean(lifespans));
  };
  return SERIES.find((count) => count >= minSeeds && count <= runs.length && stopsAt(count)) ?? runs.length;
}

async function assertIsPlainRuns(scratch, config) {
  const plain = async (folder, seeds) => {
    scratch.write("plain.json", { ...config, seeds, precision: undefined, minSeeds: undefined });
    await scratch.ok("run", "plain.json", "--out", folder, "--force", "--workers", "1", ...QUIETLY);
  };
  await plain("all", config.seeds);
  const seeds = config.seeds.length;
  const all = scratch.rows("all/runs.csv");
  const stops = scratch.rows("all/summary.csv").map((_, at) => stopOf(all.slice(at * seeds, (at + 1) * seeds), config));
  const isMade = ({ run_id }) => (run_id - 1) % seeds < stops[Math.floor((run_id - 1) / seeds)];
  for (const name of ["runs.csv", "census.csv", "objects.csv"]) {
    assert.deepEqual(scratch.rows(`out/${name}`), scratch.rows(`all/${name}`).filter(isMade), name);
  }
  assert.equal(JSON.parse(scratch.read("out/manifest.json")).runs, all.filter(isMade).length);

  for (const [at, stop] of stops.entries()) {
    await plain("first", config.seeds.slice(0, stop));
    const { boundary, width, density } = all[at * seeds];
    const isOwn = (row) => row.boundary === boundary && row.width === width && row.density === density;
    const renumbered = (
      [column, value],
    ) => [column, column.endsWith("run_id") && value ? String(at * seeds + (value - 1) % stop + 1) : value];
    for (const name of ["summary.csv", "mean_census.csv", "object_summary.csv"]) {
      const expected = scratch.rows(`first/${name}`).filter(isOwn);
      assert.deepEqual(
        scratch.rows(`out/${name}`).filter(isOwn),
        expected.map((row) => Object.fromEntries(Object.entries(row).map(renumbered))),
        name,
      );
    }
  }
  return stops;
}

slowTest("through any stops, shards and extensions, each condition is a plain run of its first seeds", async () => {
  const step = fc.record({
    shards: fc.constantFrom(0, 0, 2, 5),
    workers: fc.integer({ min: 1, max: 3 }),
    stop: fc.nat(90),
  });
  const chains = fc.record({
    boundary: fc.constantFrom("dead", "torus", "plane"),
    size: fc.shuffledSubarray([3, 5, 7], { minLength: 2 }),
    seeds: fc.constantFrom(1, 7).map((step) => Array.from({ length: 150 }, (_, at) => at * step % 151)),
    precisions: fc.constantFrom([undefined, 0.3, 0.15], [0.5, 0.2, 0.1], [0.25, 0.25, 0.06]),
    caps: fc.constantFrom([40, 40, 300], [300, 300, 300]),
    steps: fc.array(step, { minLength: 3, maxLength: 3 }),
  });
  const seen = new Set();
  for (const { boundary, size, seeds, precisions, caps, steps } of await fc.sample(chains, { seed: 21, numRuns: 5 })) {
    using scratch = new Scratch();
    let config;
    for (const [at, { shards, workers, stop }] of steps.entries()) {
      config = {
        boundary,
        size: size.slice(0, at + 1),
        density: [0.3, 0.6],
        seeds: seeds.slice(0, [11, 45, 150][at]),
        precision: precisions[at],
        minSeeds: precisions[at] && [10, 11, 14][at],
        maxGenerations: caps[at],
        censusEvery: 7,
        objects: true,
      };
      scratch.write("config.json", config);
      const flags = ["--extend", "--workers", String(workers)];
      if (shards > 0) {
        await scratch.runShards("out", shards, ...flags);
        await scratch.ok("merge", "out");
      } else {
        if (at === 0) await interruptedAfter(stop % 22, scratch.path("out"), planOf(config));
        else await stoppedAt(1 + stop % 12, [...RUN, ...flags], scratch.root);
        await scratch.run("out", ...flags);
      }
    }
    for (const stop of await assertIsPlainRuns(scratch, config)) seen.add(stop);
    await scratch.run("fresh", "--workers", "1");
    scratch.assertSameTables("out", "fresh");
  }
  assert.ok(seen.has(150) && seen.size > 5, `${[...seen]}`);
});

Deno.test("a sweep resumes from any run, and its checkpoint has jumped over the unused seeds", async () => {
  const config = { ...STUDY, seeds: { count: 1e7 } };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("whole");
  const first = Number(scratch.rows("whole/summary.csv")[0].runs);
  for (const runs of [9, 10, first - 1, first, first + 11]) {
    await interruptedAfter(runs, scratch.path("out"), planOf(config));
    assert.equal(
      JSON.parse(scratch.read(scratch.inPart("out", "checkpoint.json"))).position,
      runs < first ? runs : 1e7 + runs - first,
    );
    const { stderr } = await scratch.ok("run", "out", "--no-report", "--workers", "3");
    assert.match(stderr, new RegExp(`Resuming after ${runs} runs`));
    scratch.assertSameTables("out", "whole");
    scratch.remove("out");
  }
});

slowTest("the library, verify, replay and the exports use each condition's own runs", async () => {
  using scratch = new Scratch({ "config.json": STUDY });
  await scratch.ok("run", "config.json", "--out", "out");
  const runIds = scratch.rows("out/runs.csv").map(({ run_id }) => Number(run_id));
  assert.deepEqual(await Array.fromAsync(runExperiment(STUDY), ({ runId }) => runId), runIds);
  const { stdout } = await scratch.ok("verify", "out", "--runs", "1000000");
  assert.match(stdout, new RegExp(`${runIds.length} of ${runIds.length} runs`));
  await scratch.ok("replay", "out", "20000");
  await scratch.ok("export", "out", "--xlsx", "a.xlsx", "--parquet", "p", "--boards", "b", "--top", "9999");
  assert.equal(scratch.visible("b").length, runIds.length);

  const estimate = (await scratch.ok("run", "config.json", "--dry-run")).stdout;
  assert.match(estimate, /4 conditions, at most 20,000 runs/);
  const ratio = /Runs: about (\d+)\. All 20,000/.exec(estimate)[1] / runIds.length;
  assert.ok(ratio > 0.6 && ratio < 1.7, `${ratio}`);
});

Deno.test("the stopping rule is exact at its edge, allows for a rare run, and stops where over 1% grow", () => {
  const stops = (precision, endings, settings = {}, minSeeds = 10) =>
    new StoppingRule(precision, minSeeds, 999).stops(
      endings.map(momentsOfRun).reduce(addMoments),
      runOf({ size: 3, ...settings }).condition,
    );
  const lived = (...lifespans) => lifespans.map((lifespan) => ({ outcome: "cycle", lifespan }));
  const growing = (count) => Array(count).fill({ outcome: "growing" });
  // The mean is 10 and the standard error exactly 1. At density 1 there is no rare run.
  const tenth = lived(7, 7, 7, 7, 7, 13, 13, 13, 13, 13);
  assert.ok(stops(0.1, tenth, { density: 1 }));
  assert.ok(!stops(0.09999999999999999, tenth, { density: 1 }));
  assert.ok(!stops(0.1, tenth, { density: 1 }, 11));
  // Otherwise the cautious error is the root of 1 + 13² / 90, or 1.6964, and on 10x10 of 1 + 100² / 90.
  assert.deepEqual([stops(0.1696, tenth), stops(0.1697, tenth), stops(0.5, tenth, { size: 10 })], [false, true, false]);
  // A mean under 1 counts as 1: the error is 9 over the root of 100 * 99.
  assert.deepEqual([0.0904, 0.0905].map((precision) => stops(precision, lived(...Array(100).fill(0)))), [false, true]);
  const spread = lived(...Array(98).keys());
  assert.ok(stops(0.01, [...spread, ...growing(2)]));
  assert.ok(!stops(0.01, [...spread, ...lived(5), ...growing(1)]));
  assert.ok(stops(0.01, [...spread, ...lived(5), { outcome: "limit" }]));
  assert.ok(!stops(0.5, lived(...Array(11).fill(5))));
});

Deno.test("precision is refused where it cannot be meant", async () => {
  using scratch = new Scratch({ "config.json": STUDY, "p.rle": "3o!" });
  for (
    const [config, message] of [
      [{ precision: 0.02 }, /precision needs "seeds"/],
      [{ minSeeds: 100, seeds: [1] }, /minSeeds does nothing without "precision"/],
      [{ ...STUDY, census: "per-run" }, /"per-run"/],
      [{ ...STUDY, precision: "51%" }, /between 0.01% and 50%/],
      [{ ...STUDY, minSeeds: 9 }, /from 10 to/],
      [{ ...STUDY, precision: [0.1, 0.2] }, /single/],
      [{ pattern: "p.rle", precision: 0.02 }, /"pattern" replaces "precision"/],
    ]
  ) assert.throws(() => read(config, scratch.root), { name: "InputError", message });
  await scratch.run("out", "--pattern", "p.rle");
  assert.doesNotMatch(scratch.read("out/manifest.json"), /precision|minSeeds/);
});

Deno.test("an extension may not loosen a precision, and is offered the minSeeds that would do", async () => {
  using scratch = new Scratch({ "config.json": { size: 8, seeds: { count: 30 } } });
  await scratch.run("out");
  const extend = ["run", "out", "--extend", ...QUIETLY];
  const gaining = [...extend, "--seeds", "1..500", "--precision", "10%", "--min-seeds", "20"];
  await scratch.follow(await scratch.fails(2, /--min-seeds 30$/m, ...gaining));
  await scratch.fails(2, /its precision of 10%/, ...extend, "--precision", "11%");
  await scratch.fails(2, /--min-seeds 30$/m, ...extend, "--min-seeds", "29");
  await scratch.fails(2, /order of the seeds/, ...extend, "--seeds", "0..500");
  await scratch.fails(2, /its precision of 10%/, ...RUN, "--seeds", "1..500", "--extend");
  const { stderr } = await scratch.ok("run", "out", "--extend", "--precision", "5%", "--shard", "2/2");
  assert.match(stderr, /each shard takes whole conditions/);
});
