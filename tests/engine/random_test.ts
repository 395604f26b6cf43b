// Random runs: the fast engine against the reference, and both against figures that were worked out elsewhere.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { evolutionAt, simulateRun } from "../../src/engine/engine.ts";
import { boardIn } from "../../src/engine/evolution.ts";
import { nextGeneration } from "../../src/life/board.ts";
import { generatorOf, randomStepper } from "../../src/life/chance.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { startingBoard } from "../../src/life/run.ts";
import { boardFromRle, boardToText, simulate } from "../../src/mod.ts";
import { runOf } from "../support/experiments.ts";
import { slowTest } from "../support/slow.ts";

const check = (numRuns, arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 42, numRuns });

const boundary = fc.constantFrom("dead", "torus");
const anyRule = fc.tuple(fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]), fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]))
  .map(([birth, survival]) => `B${birth.join("")}/S${survival.join("")}`);
const sizeFrom = (side) => fc.tuple(side, side).map((sides) => sides.join("x"));
const chance = fc.oneof(
  fc.constantFrom(1e-300, 0.001, 1 / 256, 0.5, 0.999, 1),
  fc.integer({ min: 1, max: 1000 }).map((n) => n / 1000),
);
const seed = fc.oneof(fc.nat(), fc.constant(999_999_999_999_999));

Deno.test("the generators and the populations are those of a program on NumPy's SFC64", () => {
  assert.deepEqual([1, 2].map((stream) => generatorOf(1, stream)()), [0x486c74499cac4e32n, 0xcac78ddf150b8369n]);
  const cases = [
    [{ seed: 1, synchrony: 0.9 }, [600, 637, 569, 600, 290]],
    [{ seed: 1, noise: 0.001 }, [600, 638, 576, 604, 220]],
    [{ seed: 7, size: "70x9", boundary: "torus", density: 0.4, synchrony: 0.5, noise: 0.01 }, [
      255,
      229,
      226,
      222,
      240,
    ]],
    [{ seed: 4, size: 12, density: 0.4, synchrony: 0.95 }, [71, 46, 46, 34, 4]],
  ];
  for (const [settings, expected] of cases) {
    for (const engine of [simulateRun, simulateReference]) {
      const { populations, lifespan } = engine(runOf({ ...settings, stop: "never", maxGenerations: 100 }));
      assert.deepEqual([...populations.subarray(0, 4), populations[100]], expected);
      assert.equal(lifespan, settings.seed === 4 ? 98 : undefined);
    }
  }
});

Deno.test("a random board that is one cell wider than a word of a tile gets draws for that cell", () => {
  for (const size of ["33x70", "97x5"]) {
    const run = runOf({ size, synchrony: 0.5, noise: 0.2, stop: "never", maxGenerations: 5 });
    assert.deepEqual(simulateRun(run).populations, simulateReference(run).populations, size);
  }
});

Deno.test("chances that are less than 1/256 apart each get their own draws", () => {
  const censuses = [0.5, 0.501, 0.503, 0.5].map((chance) => {
    const run = runOf({ size: 30, synchrony: chance, noise: chance / 200, stop: "never", maxGenerations: 20 });
    const { populations } = simulateRun(run);
    assert.deepEqual(populations, simulateReference(run).populations, String(chance));
    return populations.join();
  });
  assert.equal(new Set(censuses).size, 3);
});

for (const [test, numRuns] of [[Deno.test, 12], [slowTest, 220]]) {
  test(`random boards are equal in ${numRuns} runs of any rule, at sides around a word's edge and a tile's`, async () => {
    const size = sizeFrom(fc.constantFrom(1, 2, 9, 31, 32, 33, 63, 64, 65, 96, 97, 128, 129));
    const randomness = fc.oneof(
      fc.record({ synchrony: chance }),
      fc.record({ noise: chance }),
      fc.record({ synchrony: chance, noise: chance }),
    );
    await check(
      numRuns,
      fc.tuple(fc.record({ size, boundary, rule: anyRule, seed }), randomness),
      ([settings, chances]) => {
        const run = runOf({ ...settings, ...chances, density: 0.4, stop: "never", maxGenerations: 9 });
        const [world, step] = [evolutionAt(run, 0), randomStepper(run)];
        for (let board = startingBoard(run); world.generation < 6; world.step(1)) {
          assert.equal(boardToText(boardIn(world)), boardToText(board), `generation ${world.generation}`);
          assert.equal(world.population, boardToText(board).split("O").length - 1);
          board = step(board, nextGeneration(board, run.condition));
        }
      },
    );
  });

  test(`endings and objects are equal in ${numRuns} asynchronous runs, with the cap around the ending`, async () => {
    const settings = fc.record({
      size: fc.oneof(sizeFrom(fc.integer({ min: 1, max: 12 })), fc.constantFrom("33x5", "66x3", "70x34", "5x131")),
      boundary,
      rule: fc.oneof(fc.constant("Life"), fc.constant("B3/S012345678"), anyRule),
      stop: fc.constantFrom("unchanged", "repeat", "never"),
      window: fc.constantFrom(1, 3, 10, 200),
      density: fc.constantFrom(0, 0.1, 0.4),
      synchrony: fc.constantFrom(0.05, 0.5, 0.95),
      objects: fc.boolean(),
      seed,
    });
    const seen = new Set();
    const assertSame = (run) => {
      const expected = simulateReference(run);
      assert.deepEqual(simulateRun(run), { lifespan: undefined, period: undefined, ...expected });
      return expected;
    };
    await check(numRuns, settings, (settings) => {
      const { outcome, lifespan, generations } = assertSame(runOf({ ...settings, maxGenerations: 120 }));
      seen.add(outcome);
      for (const cap of lifespan === undefined ? [] : [lifespan, lifespan + 1, generations - 1, generations]) {
        if (cap > 0) assertSame(runOf({ ...settings, maxGenerations: cap }));
      }
    });
    assert.ok(seen.size >= (numRuns > 100 ? 4 : 2));
  });
}

Deno.test("a board that comes back by chance is no cycle, and a frozen one is not stepped on", () => {
  const blinker = { board: boardFromRle("3o!"), size: 5, maxGenerations: 200 };
  assert.equal(simulate({ ...blinker, synchrony: 0.999999 }).outcome, "limit");
  assert.equal(simulate({ ...blinker, synchrony: 1e-9 }).outcome, "limit");
  assert.equal(simulate({ ...blinker, synchrony: 1e-9, stop: "unchanged" }).outcome, "unchanged");

  const frozen = runOf({ seed: 4, size: 12, density: 0.4, synchrony: 0.95 });
  assert.deepEqual(boardIn(evolutionAt(frozen, 1e15)), boardIn(evolutionAt(frozen, 98)));
});

Deno.test("with noise, not even an empty board is final", () => {
  const { outcome, populations } = simulate({ density: 0, size: 4, noise: 1, stop: "never", maxGenerations: 3 });
  assert.deepEqual([outcome, ...populations], ["limit", 0, 16, 12, 12]);
});
