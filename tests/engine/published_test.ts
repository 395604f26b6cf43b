// Quick versions of the experiments in docs/published.md, and other well-known results.
import assert from "node:assert/strict";
import { parse } from "jsonc-parser";
import { mean, median, sampleStandardDeviation } from "simple-statistics";
import { boardFromRle, runExperiment, simulate } from "../../src/mod.ts";
import { ROOT } from "../support/program.ts";

const experiment = (name) => `${ROOT}/experiments/${name}.json`;
const smaller = (name, changes) =>
  Array.fromAsync(runExperiment({ ...parse(Deno.readTextFileSync(experiment(name))), ...changes }));
const assertNear = (actual, published, within) => assert.ok(Math.abs(actual - published) < within, `${actual}`);

Deno.test("lifespans on a 20x20 torus are those that Johnston found", async () => {
  const lifespans = (await smaller("validation/johnston", { seeds: { count: 10_000 } })).map((run) => run.lifespan);
  // Three standard errors of a sample of this size.
  assertNear(mean(lifespans), 210, 5);
  assertNear(median(lifespans), 164, 6);
  assertNear(sampleStandardDeviation(lifespans), 159.3, 7);
});

Deno.test("ash has the Lexicon's density", async () => {
  const runs = await smaller("validation/ash", { boundary: "torus", size: 512, seeds: { count: 6 } });
  assertNear(mean(runs.map((run) => run.populations.at(-1) / 512 ** 2)), 0.0287, 0.0005);
});

Deno.test("the R-pentomino and the acorn settle when the Lexicon says", async () => {
  for (const [name, expected] of [["r-pentomino", [1103, 116]], ["acorn", [5206, 633]]]) {
    const [run] = await Array.fromAsync(runExperiment(experiment(`validation/${name}`)));
    assert.deepEqual([run.lifespan, run.populations.at(-1)], expected);
  }
});

Deno.test("on 64x64, diehard dies at 130 and the pi-heptomino settles at 173 with 55 cells", () => {
  const diehard = simulate({
    board: boardFromRle(Deno.readTextFileSync(`${ROOT}/experiments/patterns/diehard.rle`)),
    size: 64,
  });
  assert.deepEqual([diehard.outcome, diehard.generations], ["extinct", 130]);
  const pi = simulate({ board: boardFromRle("3o$obo$obo!"), size: 64, stop: "repeat" });
  assert.deepEqual([pi.lifespan, pi.populations.at(-1)], [173, 55]);
});

Deno.test("one generation leaves the density that is worked out by counting neighbourhoods", async () => {
  const runs = await smaller("validation/one-step", { seeds: { count: 400 } });
  for (const [p, ofDensity] of Map.groupBy(runs, ({ density }) => density)) {
    const densities = ofDensity.map((run) => run.populations[1] / (run.width * run.height));
    const error = sampleStandardDeviation(densities) / Math.sqrt(densities.length);
    assertNear(mean(densities), 28 * p ** 3 * (1 - p) ** 5 * (3 - p), 3.5 * error);
  }
  assert.equal(runs.length, 3600);
});
