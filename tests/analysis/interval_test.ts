import assert from "node:assert/strict";
import * as stats from "simple-statistics";
import { engineFor } from "../../src/engine/engine.ts";
import { statisticsOf } from "../../src/tables/statistics.ts";
import { addEnding, emptyTally } from "../../src/tables/tally.ts";
import { runOf } from "../support/experiments.ts";

Deno.test("at density 0.9 the interval holds the true mean, which two standard errors do not", () => {
  const run = runOf({ size: 50, density: 0.9 });
  const lifespans = Array.from(
    { length: 30_000 },
    (_, seed) => engineFor(run.condition).simulate({ ...run, seed }).lifespan,
  );
  const truth = stats.mean(lifespans);
  const samples = stats.chunk(lifespans, 100).map((some) => {
    const tally = emptyTally(0, { censusEvery: 1 });
    for (const [at, lifespan] of some.entries()) {
      addEnding(tally, at + 1, { outcome: "cycle", lifespan, generations: 1 }, 1);
    }
    return statisticsOf(tally, run.condition);
  });
  const coverage = (high) =>
    samples.filter((row) => row.lifespan_low <= truth && truth <= high(row)).length / samples.length;
  assert.ok(coverage((row) => row.lifespan_high) >= 0.93);
  assert.ok(coverage((row) => row.lifespan_mean + 2 * row.lifespan_se) < 0.9);
});

Deno.test("growing runs do not count towards an interval", () => {
  const { condition } = runOf({ size: 16, boundary: "plane" });
  const statisticsWith = (lifespans, growing) => {
    const tally = emptyTally(0, { censusEvery: 1 });
    const endings = [
      ...lifespans.map((lifespan) => ({ outcome: "cycle", lifespan, generations: 1 })),
      ...Array(growing).fill({ outcome: "growing", generations: 4096 }),
    ];
    endings.forEach((ending, at) => addEnding(tally, at + 1, ending, 1));
    return statisticsOf(tally, condition);
  };
  const lifespans = Array.from({ length: 99 }, (_, at) => 10 * at);
  const error = stats.sampleStandardDeviation(lifespans) / Math.sqrt(99);
  const { lifespan_low, lifespan_high } = statisticsWith(lifespans, 1);
  assert.ok(Math.abs(lifespan_low - (490 - 2 * error)) < 1e-9);
  assert.ok(Math.abs(lifespan_high - (490 + 2 * Math.sqrt(error ** 2 + 1000 ** 2 / (99 * 98)))) < 1e-9);
  assert.equal(statisticsWith(lifespans.slice(0, 9), 1).lifespan_high, undefined);
});

Deno.test("a random condition allows for an unseen run of ten generations a cell, or of the cap", () => {
  const lifespans = Array.from({ length: 50 }, (_, at) => at % 7);
  const highOf = (settings, more = []) => {
    const tally = emptyTally(0, { censusEvery: 1 });
    for (const [at, lifespan] of [...lifespans, ...more].entries()) {
      addEnding(tally, at + 1, { outcome: "cycle", lifespan, generations: 1 }, 1);
    }
    return statisticsOf(tally, runOf({ size: "64x32", ...settings }).condition).lifespan_high;
  };
  const expected = (rare, all = lifespans) =>
    stats.mean(all) + 2 * Math.sqrt((stats.sampleVariance(all) + rare ** 2 / (all.length - 1)) / all.length);
  const cases = [
    [highOf({ synchrony: 0.9 }), expected(20_480)],
    [highOf({ synchrony: 0.9, maxGenerations: 5000 }), expected(5000)],
    [highOf({ synchrony: 0.9 }, [30_000]), expected(30_000, [...lifespans, 30_000])],
    [highOf({}), expected(1000)],
  ];
  for (const [actual, wanted] of cases) assert.ok(Math.abs(actual - wanted) < 1e-9, `${actual} for ${wanted}`);
});
