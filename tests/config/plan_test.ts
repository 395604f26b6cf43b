import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sampleOrder } from "../../src/plan/sampling.ts";
import { countDealt, numberAt, ownerOf } from "../../src/plan/shards.ts";
import { planOf } from "../support/experiments.ts";

Deno.test("runs nest with the rule slowest and seeds fastest, each list as written", () => {
  const lists = {
    rule: ["B36/S23", "B3/S23"],
    boundary: ["torus", "dead"],
    size: [9, 4],
    density: [0.5, 0.1],
    stop: ["repeat", "unchanged"],
    window: [7, 3],
    seeds: [5, 0, 2],
  };
  const expected = Object.values(lists).reduce(
    (rows, list) => rows.flatMap((row) => list.map((value) => [...row, value])),
    [[]],
  );
  const plan = planOf(Object.fromEntries(Object.entries(lists).reverse()));
  const actual = Array.from({ length: plan.runs }, (_, at) => {
    const { condition: { rule, boundary, width, density, stop, window }, seed } = plan.run(at + 1);
    return [rule, boundary, width, density, stop, window, seed];
  });
  assert.deepEqual(actual, expected);
});

Deno.test("the last of a billion runs is found without a list", () => {
  const { condition, seed } = planOf({ size: [5, "6x7"], seeds: { count: 500_000_000 } }).run(1e9);
  assert.deepEqual([condition.width, condition.height, seed], [6, 7, 500_000_000]);
});

Deno.test("shards own every run exactly once, in order", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 40 }), (runs, count) => {
      const all = Array.from({ length: runs }, (_, at) => at + 1);
      for (let index = 1; index <= count; index++) {
        const owned = Array.from(
          { length: countDealt({ index, count }, runs) },
          (_, at) => numberAt({ index, count }, at),
        );
        assert.deepEqual(owned, all.filter((runId) => ownerOf(runId, count) === index));
      }
      assert.ok(all.every((runId) => ownerOf(runId, count) >= 1 && ownerOf(runId, count) <= count));
    }),
    { seed: 3 },
  );
});

Deno.test("shards get about equal work when cost varies a hundredfold, in stretches or by turns", () => {
  for (const isCostly of [(runId) => runId > 9000, (runId) => runId % 4 === 0]) {
    const work = [0, 0, 0, 0];
    for (let runId = 1; runId <= 10_000; runId++) work[ownerOf(runId, 4) - 1] += isCostly(runId) ? 100 : 1;
    assert.ok(Math.max(...work) < 1.15 * Math.min(...work), `${work}`);
  }
});

Deno.test("the sampling order has every number once", () => {
  for (const count of [1, 2, 10, 36]) {
    assert.deepEqual([...sampleOrder(count)].sort((a, b) => a - b), Array.from({ length: count }, (_, at) => at + 1));
  }
});
