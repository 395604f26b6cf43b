// Seeded property tests of the fast engine against the reference.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { evolutionAt, simulateInPlace, simulateRun } from "../../src/engine/engine.ts";
import { boardIn } from "../../src/engine/evolution.ts";
import { VECTORS } from "../../src/engine/vector_width.ts";
import { emptyBoard, MAX_SEED, nextGeneration, soupGenerator } from "../../src/life/board.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { peakGeneration, startingBoard } from "../../src/life/run.ts";
import { boardFromRle, boardToText, census } from "../../src/mod.ts";
import { boardAt, runOf } from "../support/experiments.ts";
import { slowTest } from "../support/slow.ts";

const check = (numRuns, arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 2026, numRuns });

const boundary = fc.constantFrom("dead", "torus");
const anyRule = fc.tuple(fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]), fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]))
  .map(([birth, survival]) => `B${birth.join("")}/S${survival.join("")}`);
const sizeFrom = (side) => fc.tuple(side, side).map((sides) => sides.join("x"));
const density = fc.integer({ min: 0, max: 1000 }).map((share) => share / 1000);

function assertSameBoards(run, generations) {
  const world = evolutionAt(run, 0);
  for (let board = startingBoard(run); world.generation <= generations; board = nextGeneration(board, run.condition)) {
    const fast = boardIn(world);
    if (!board.every((cells, row) => cells.every((alive, col) => alive === fast[row][col]))) {
      assert.equal(boardToText(fast), boardToText(board), `generation ${world.generation}`);
    }
    assert.equal(world.population, census(board));
    world.step(1);
  }
}

function assertSameEnding(run) {
  const absent = { lifespan: undefined, period: undefined };
  const expected = simulateReference(run);
  assert.deepEqual(simulateRun(run), { ...absent, ...expected });
  return expected;
}

slowTest("boards are equal for random rules at every pair of sides around a word's edge", async () => {
  const sides = [1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129];
  const rules = await fc.sample(anyRule, { seed: 7, numRuns: 2 * sides.length ** 2 });
  for (const boundary of ["dead", "torus"]) {
    for (const size of sides.flatMap((width) => sides.map((height) => `${width}x${height}`))) {
      assertSameBoards(runOf({ size, boundary, rule: rules.pop(), density: 0.4, seed: rules.length }), 5);
    }
  }
});

slowTest("a torus wraps rightly whichever line and lane its last row is in", () => {
  for (const width of [5, 32, 40, 64, 70]) {
    for (let height = 1; height <= 70; height++) {
      for (const rule of ["B3/S23", "B135/S0248"]) {
        assertSameBoards(runOf({ size: `${width}x${height}`, boundary: "torus", rule, density: 0.4, seed: height }), 3);
      }
    }
  }
});

slowTest("boards are equal for any rule, size, density and seed", async () => {
  const size = sizeFrom(fc.integer({ min: 1, max: 110 }));
  const seed = fc.integer({ min: 0, max: MAX_SEED });
  await check(
    150,
    fc.record({ size, boundary, rule: anyRule, density, seed }),
    (settings) => assertSameBoards(runOf(settings), 12),
  );
});

Deno.test("soups are those of seedrandom, at any density", async () => {
  const seed = fc.integer({ min: 0, max: MAX_SEED });
  const density = fc.double({ min: 0, max: 1, noNaN: true });
  await check(
    300,
    fc.record({ seed, density }),
    (settings) => assertSameBoards(runOf({ ...settings, size: "70x9" }), 0),
  );
});

Deno.test("a soup is right whichever seed came before", () => {
  for (const seed of [0, 1, 3, 2, 2, 9, 10, 11, 99, 100, 2 ** 31 + 1, 2 ** 32, 2 ** 32 + 1, MAX_SEED, MAX_SEED - 1]) {
    assertSameBoards(runOf({ size: 12, seed }), 0);
  }
});

Deno.test("a run's peak is its own, whatever the engine meets past the run's end or met in the run before", async () => {
  let lookedPast = 0;
  await check(
    300,
    fc.record({
      size: fc.constantFrom(6, 20, 70),
      boundary,
      density,
      seed: fc.nat(),
      maxGenerations: fc.integer({ min: 1, max: 30 }),
    }),
    (settings) => {
      const run = runOf(settings);
      const { populations } = simulateReference(run);
      const result = simulateInPlace(run);
      const highest = Math.max(...populations);
      assert.equal(peakGeneration(result), populations.indexOf(highest));
      if (result.ceiling > highest) lookedPast++;
    },
  );
  assert.ok(lookedPast > 0 && lookedPast < 100, `${lookedPast}`);
});

Deno.test("this process has the vector width that its task asked for", () => {
  assert.equal(VECTORS, Deno.env.has("WIDE_TESTS") ? 2 : 1);
});

Deno.test("a draw that equals the density leaves its cell dead", () => {
  const draw = soupGenerator(5)();
  assert.equal(census(boardAt(runOf({ size: 1, seed: 5, density: draw }), 0)), 0);
  assert.equal(census(boardAt(runOf({ size: 1, seed: 5, density: draw + 2 ** -50 }), 0)), 1);
});

slowTest("endings are equal for any stop rule, with the cap on, before and after the ending", async () => {
  const settings = fc.record({
    size: sizeFrom(fc.integer({ min: 1, max: 14 })),
    boundary,
    rule: fc.oneof(fc.constant("B3/S23"), anyRule),
    stop: fc.constantFrom("unchanged", "repeat"),
    window: fc.constantFrom(1, 2, 3, 10, 200),
    density: fc.constantFrom(0.2, 0.4),
    seed: fc.nat(),
  });
  const seen = new Set();
  await check(500, settings, (settings) => {
    const { generations, outcome, period } = assertSameEnding(runOf({ ...settings, maxGenerations: 700 }));
    seen.add(period > 64 ? "long cycle" : outcome);
    for (const cap of outcome === "limit" ? [] : [generations - 1, generations, generations + 1]) {
      if (cap > 0) assertSameEnding(runOf({ ...settings, maxGenerations: cap }));
    }
  });
  assert.equal(seen.size, 5);
});

const GLIDERS = ["bo$2bo$3o", "bo$o$3o", "3o$2bo$bo", "3o$o$bo"];
const SETTLED = ["2o$2o", "3o", "b2o$o2bo$b2o", "2o$2o$2b2o$2b2o"];
const PULSAR = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o";
const PENTADECATHLON = "2bo4bo$2ob4ob2o$2bo4bo";

/** Each object's corner is at a row and a column, and it wraps round the board. */
function scene(width, height, objects) {
  const board = emptyBoard({ width, height });
  for (const [rle, top, left] of objects) {
    boardFromRle(rle).forEach((cells, row) =>
      cells.forEach((alive, col) => board[(top + row + height) % height][(left + col + width) % width] |= alive)
    );
  }
  return board;
}

slowTest("gliders cross tile edges, corners and the seam, and wake what has settled", async () => {
  const nearAnEdge = fc.tuple(fc.constantFrom(0, 32, 64), fc.integer({ min: -9, max: 6 })).map(([edge, by]) =>
    edge + by
  );
  const objects = (shapes) =>
    fc.array(fc.tuple(fc.constantFrom(...shapes), nearAnEdge, nearAnEdge), { minLength: 3, maxLength: 6 });
  const side = fc.constantFrom(65, 70, 96, 97);
  await check(
    25,
    fc.tuple(side, side, boundary, objects(GLIDERS), objects(SETTLED)),
    ([width, height, boundary, ...all]) => {
      assertSameBoards(runOf({ board: scene(width, height, all.flat()), boundary }), 130);
    },
  );
});

slowTest("a glider passes exactly through each kind of tile corner, in each direction", () => {
  for (const glider of GLIDERS) {
    for (const corner of [0, 32, 64]) {
      for (const shift of [-1, 0, 1]) {
        const down = glider.startsWith("bo");
        const right = glider.includes("2bo");
        const at = [corner + (down ? -6 : 3), corner + shift + (right ? -6 : 3)];
        assertSameBoards(runOf({ board: scene(75, 74, [[glider, ...at]]), boundary: "torus" }), 40);
      }
    }
  }
});

Deno.test("oscillators of period 3 and 15 are cycles wherever they lie on an edge", () => {
  for (const [rle, period] of [[PULSAR, 3], [PENTADECATHLON, 15]]) {
    for (const at of [-14, -6, -1, 18, 19, 20, 26, 31, 32, 33]) {
      const run = runOf({ board: scene(75, 69, [[rle, at, at]]), boundary: "torus" });
      assertSameBoards(run, 2 * period);
      assert.equal(assertSameEnding(run).period, period);
    }
  }
});

slowTest("soups of many tiles end alike", () => {
  for (const [seed, boundary] of [[1, "dead"], [2, "torus"], [3, "dead"], [4, "torus"]]) {
    assertSameEnding(runOf({ size: "99x67", density: 0.12, seed, boundary, stop: "repeat", maxGenerations: 1500 }));
  }
});

Deno.test("a board far past the end is found by skipping whole cycles", () => {
  const run = runOf({ size: 20, boundary: "torus", density: 0.375, seed: 104 });
  let board = startingBoard(run);
  for (let generation = 0; generation < 163; generation++) board = nextGeneration(board, run.condition);
  assert.deepEqual(boardAt(run, 163 + 80 * 12_000_000), board);
});
