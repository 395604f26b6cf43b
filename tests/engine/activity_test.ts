// Births and deaths: the fast engine against the reference, and against boards that are simply stepped.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { simulateRun } from "../../src/engine/engine.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { InputError, simulate } from "../../src/mod.ts";
import { runOf } from "../support/experiments.ts";
import { slowTest } from "../support/slow.ts";
import { changesBetween, steppedBoards } from "../support/stepping.ts";

const side = fc.constantFrom(1, 2, 5, 9, 12, 31, 33, 50, 65);
const settings = fc.tuple(
  fc.record({
    size: fc.oneof(fc.tuple(side, side).map((sides) => sides.join("x")), fc.constantFrom("130x35", "20x140")),
    boundary: fc.constantFrom("dead", "torus"),
    rule: fc.constantFrom("Life", "Life", "HighLife", "Maze", "2x2"),
    density: fc.constantFrom(0, 0.06, 0.12, 0.4, 0.8),
    seed: fc.nat(),
    maxGenerations: fc.constantFrom(1, 7, 40, 120),
  }),
  fc.oneof(
    fc.record({
      stop: fc.constantFrom("unchanged", "repeat", "never"),
      window: fc.constantFrom(1, 10, 25),
      synchrony: fc.constantFrom(1, 1, 0.95),
      objects: fc.boolean(),
    }),
    fc.record({ stop: fc.constant("never"), synchrony: fc.constantFrom(1, 0.6), noise: fc.constant(0.01) }),
  ),
).map(([board, ending]) => ({ ...board, ...ending, activity: true }));

for (const [test, numRuns] of [[Deno.test, 60], [slowTest, 500]]) {
  test(`both engines count the births and deaths of stepped boards, in ${numRuns} runs`, async () => {
    const outcomes = new Set();
    await fc.assert(
      fc.property(settings, (options) => {
        const run = runOf(options);
        assert.deepEqual(simulateRun(run).activities, simulateReference(run).activities);
        const { births, deaths, generations, outcome } = simulate(options);
        const boards = steppedBoards(run).take(generations + 1).toArray();
        const changes = boards.map((board, at) => changesBetween(boards[at - 1] ?? board, board));
        assert.deepEqual(Array.from(births, (born, at) => [born, deaths[at]]), changes);
        outcomes.add(outcome);
      }),
      { seed: 49, numRuns },
    );
    assert.equal(outcomes.size, 4);
  });
}

Deno.test("after one step on a torus, the births and deaths per cell are those that counting gives", () => {
  const [side, seeds] = [256, 20];
  for (const p of [0.1, 0.3, 0.5, 0.8]) {
    const q = 1 - p;
    const exact = { births: 56 * p ** 3 * q ** 6, deaths: p * (1 - 28 * p ** 2 * q ** 6 - 56 * p ** 3 * q ** 5) };
    const options = { size: side, boundary: "torus", density: p, stop: "never", maxGenerations: 1, activity: true };
    const runs = Array.from({ length: seeds }, (_, seed) => simulate({ ...options, seed }));
    for (const [name, expected] of Object.entries(exact)) {
      const cells = seeds * side ** 2;
      const perCell = runs.reduce((sum, run) => sum + run[name][1], 0) / cells;
      // Five times the error that independent cells would have.
      assert.ok(Math.abs(perCell - expected) < 5 * Math.sqrt(expected / cells), `${name} at ${p}: ${perCell}`);
    }
  }
});

Deno.test("without activity a result has none, and the plane refuses it", () => {
  assert.deepEqual(Object.keys(simulate({ size: 8 })), ["outcome", "lifespan", "generations", "period", "populations"]);
  assert.throws(() => simulate({ boundary: "plane", activity: true }), InputError);
});

Deno.test("a board that was first run without activity gets a kernel that counts it", () => {
  const options = { board: [[1, 1, 1]], size: "11x13", stop: "repeat" };
  assert.equal(simulate(options).births, undefined);
  assert.deepEqual([...simulate({ ...options, activity: true }).births], [0, 2, 2]);
});
