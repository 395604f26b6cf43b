// The plane: the fast engine against known results, and against the reference in seeded property tests.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Camera } from "../../src/engine/camera.ts";
import { evolutionAt, simulateRun } from "../../src/engine/engine.ts";
import { rleOf } from "../../src/engine/evolution.ts";
import { ADDRESS, PlaneKernel } from "../../src/engine/plane/plane_kernel.ts";
import { meetingsOf, startOfPieces } from "../../src/engine/plane/proof.ts";
import { TileWorld } from "../../src/engine/plane/tile_world.ts";
import { VECTORS } from "../../src/engine/vector_width.ts";
import { NO_WINDOW } from "../../src/engine/world.ts";
import { emptyBoard } from "../../src/life/board.ts";
import { cellAt, colOf, nextCells, rowOf, segmentsOf, startingCells } from "../../src/life/plane/cells.ts";
import { growingAt } from "../../src/life/plane/census.ts";
import { pieceOf, PlainPlane } from "../../src/life/plane/piece.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { parseRule } from "../../src/life/rule.ts";
import { boundsOf, holds } from "../../src/life/segments.ts";
import { boardFromRle, boardToRle, countNeighbours, nextGeneration, simulate } from "../../src/mod.ts";
import { runOf } from "../support/experiments.ts";
import { checkPlaneVectors } from "../support/plane_vectors.ts";

const onPlane = (settings) => runOf({ boundary: "plane", ...settings });
const check = (numRuns, arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 20, numRuns });

const anyRule = fc.tuple(fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]), fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]))
  .map(([birth, survival]) => `B${birth.join("")}/S${survival.join("")}`);
const GLIDER = "bo$2bo$3o";
const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

function assertSameEnding(settings) {
  const run = onPlane({ objects: true, ...settings });
  const expected = { lifespan: undefined, period: undefined, ...simulateReference(run) };
  assert.deepEqual(simulateRun(run), expected);
  // Without objects the fast engine stops sooner, by another path.
  assert.deepEqual({ ...simulateRun({ ...run, countsObjects: false }), objects: expected.objects }, expected);
  return expected;
}

/** Each part is an RLE and the row and column of its corner. */
function scene(...parts) {
  const board = emptyBoard({ width: 140, height: 140 });
  for (const [rle, top, left] of parts) {
    boardFromRle(rle).forEach((cells, row) => cells.forEach((alive, col) => board[top + row][left + col] |= alive));
  }
  return board;
}

Deno.test("the fast engine reproduces every vector of the plane", () => {
  assert.equal(checkPlaneVectors(simulateRun), 269);
});

// The system tests give it the rest, which take minutes.
Deno.test("the reference engine reproduces the short vectors", { ignore: Deno.args.length > 0 }, () => {
  assert.ok(checkPlaneVectors(simulateReference, 130) > 90);
});

Deno.test("cells are equal for any rule, as a soup spreads over the edges and corners of tiles", async () => {
  const size = fc.constantFrom(3, "31x2", 33);
  await check(
    25,
    fc.record({ rule: anyRule, size, density: fc.constantFrom(0.1, 0.5), seed: fc.nat() }),
    (settings) => {
      const run = onPlane(settings);
      const world = evolutionAt(run, 0);
      for (let cells = startingCells(run); world.generation < 22; cells = nextCells(cells, parseRule(settings.rule))) {
        assert.deepEqual(world.cells(), cells);
        assert.equal(world.population, cells.length);
        world.step(1);
      }
    },
  );
});

Deno.test("endings and objects are equal, with the cap on, before and after the ending", async () => {
  const settings = fc.record({
    rule: fc.constantFrom("Life", "Life", "HighLife", "2x2", "Morley", "Day & Night", "B3/S13", "B4/S1234"),
    size: fc.integer({ min: 3, max: 9 }),
    density: fc.constant(0.5),
    stop: fc.constantFrom("unchanged", "repeat"),
    window: fc.constantFrom(1, 3, 10, 60),
    seed: fc.nat(),
  });
  const seen = new Set();
  await check(130, settings, (settings) => {
    const { generations, outcome, objects } = assertSameEnding({ ...settings, maxGenerations: 120 });
    seen.add(Object.keys(objects ?? {}).some((code) => code.startsWith("xq")) ? "spaceship" : outcome);
    for (const cap of outcome === "limit" ? [] : [generations - 1, generations]) {
      if (cap > 0) assertSameEnding({ ...settings, maxGenerations: cap });
    }
  });
  assert.equal(seen.size, 5);
});

Deno.test("endings are equal when a spaceship is aimed at something, or just past it", async () => {
  const targets = ["2o$2o", "3o", "2o$obo$2bo$2b2o", "b2o$o2bo$b2o", "bo$o$3o", "3o$o$bo", "2bo4bo$2ob4ob2o$2bo4bo"];
  const aims = fc.record({
    isDiagonal: fc.boolean(),
    target: fc.constantFrom(...targets),
    distance: fc.integer({ min: 6, max: 45 }),
    miss: fc.integer({ min: -9, max: 9 }),
    maxGenerations: fc.constantFrom(5, 70, 260),
  });
  const seen = new Set();
  await check(110, aims, ({ isDiagonal, target, distance, miss, maxGenerations }) => {
    const board = isDiagonal
      ? scene([GLIDER, 20, 20], [target, 20 + distance, 20 + distance + miss])
      : scene(["o2bo$4bo$o3bo$b4o", 20, 20], [target, 20 + miss, 26 + distance]);
    const { outcome, lifespan } = assertSameEnding({ board, stop: "repeat", maxGenerations });
    seen.add(outcome === "cycle" ? lifespan === 0 ? "missed" : "hit" : outcome);
  });
  assert.deepEqual([...seen].sort(), ["extinct", "hit", "limit", "missed"]);
});

Deno.test("a board that is its pieces, and then briefly is not, settles only afterwards", () => {
  // The census cannot show such a pass, so the search is given a made-up world that differs just after one.
  const plane = new PlainPlane("B3/S23");
  const glider = pieceOf(startingCells(onPlane({ board: boardFromRle(GLIDER) })), plane, 4);
  const block = pieceOf([0, 1, cellAt(1, 0), cellAt(1, 1)], plane, 1);
  const pieces = [
    { piece: glider, origin: cellAt(20, 20), generation: 100 },
    { piece: block, origin: cellAt(10, 14), generation: 100 },
  ];
  const proof = { generation: 100, pieces, meetings: meetingsOf(pieces, 0) };
  const startIfWrongAt = (wrong) => {
    const world = { generation: 0, stepTo: (to) => world.generation = to, has: () => world.generation !== wrong };
    return startOfPieces(world, proof);
  };
  assert.deepEqual([-1, 0, 66].map(startIfWrongAt), [0, 1, 67]);
});

Deno.test("a census grows steadily only if every gain in its later half is the same", () => {
  const census = Array.from({ length: 4097 }, (_, time) => 50 + 5 * Math.floor(time / 30) + time % 3);
  assert.deepEqual(growingAt(census, 4096), { outcome: "growing", generations: 4096, period: 30 });
  assert.equal(growingAt(census.with(2049 - 30, 0), 4096), undefined);
  assert.equal(growingAt(census.with(2048 - 30, 0), 4096).period, 30);
  assert.equal(growingAt(census, 2048), undefined);
  assert.equal(growingAt([3, 100_030], 1), undefined);
  assert.equal(growingAt([3, 100_031], 1).outcome, "growing");
});

Deno.test("a board far past the end is found from the pieces, and one past the bound for growth is refused", () => {
  const rleAt = (run, generation) => rleOf(evolutionAt(run, generation), run.condition);
  const glider = onPlane({ board: boardFromRle(GLIDER) });
  assert.match(rleAt(glider, 1e9), /^#CXRLE Pos=249999999,249999999\nx = 3, y = 3, rule = B3\/S23\nbo\$2bo\$3o!/);
  for (const seed of [1, 3, 6]) {
    const run = onPlane({ size: 16, density: 0.5, seed });
    const stepped = evolutionAt(run, 0);
    stepped.step(70_001);
    assert.equal(rleAt(run, 70_001), rleOf(stepped, run.condition));
  }
  assert.match(rleAt(onPlane({ density: 0 }), 1e6), /x = 0, y = 0.*\n!/);

  const replicator = onPlane({ board: [[1]], rule: "Replicator" });
  assert.equal(evolutionAt(replicator, 255).population, 109_056);
  assert.throws(() => evolutionAt(replicator, 256), /passes 100,010 at generation 255/);
});

Deno.test("a link that has been overwritten cannot lead outside the pool", { ignore: VECTORS > 1 }, () => {
  // With bounds checks on, as here, any access outside the memory would throw.
  const kernel = new PlaneKernel("B3/S23", 1).instantiate(() => 2);
  const bytes = new Uint8Array(kernel.memory.buffer);
  bytes.fill(255, ADDRESS.pool);
  bytes[ADDRESS.awake + 1] = 255;
  kernel.resume(2, 0, 1, 1);
  bytes.fill(255, ADDRESS.queue, ADDRESS.queue + 4);
  assert.equal(kernel.advance(1, NO_WINDOW, 0, 1e9) >> 3, 1);
});

Deno.test("the camera stays with a gun, and counts the gliders that have left", () => {
  const run = onPlane({ board: boardFromRle(GUN) });
  const camera = new Camera(run.condition);
  const world = evolutionAt(run, 0);
  const first = camera.aim(world);
  world.step(3000);
  // Of 100 gliders, the latest is still beside the gun.
  assert.deepEqual(camera.aim(world), { window: first.window, escaped: 99 });

  const pentomino = onPlane({ board: boardFromRle("b2o$2o$bo!") });
  const following = new Camera(pentomino.condition);
  following.aim(evolutionAt(pentomino, 0));
  const { window, escaped } = following.aim(evolutionAt(pentomino, 1103));
  // Long afterwards the ash lies where it did, and the gliders are far away.
  const ash = evolutionAt(pentomino, 9103).cells().filter((cell) => Math.abs(rowOf(cell)) < 500);
  const { width, height } = boundsOf(segmentsOf(ash));
  assert.ok(ash.every((cell) => holds(window, rowOf(cell), colOf(cell))));
  assert.deepEqual([window.width <= width + 8, window.height <= height + 8, escaped], [true, true, 6]);
});

Deno.test("the library runs and writes the plane, and refuses to step a board that has a size on it", () => {
  const board = boardFromRle("b2o$2o$bo!");
  for (const size of [undefined, 1, 600]) {
    const { lifespan, objects } = simulate({ board, size, boundary: "plane", stop: "repeat", objects: true });
    assert.deepEqual([lifespan, objects.xs4_33, objects.xq4_153], [1103, 8, 6]);
  }
  assert.equal(boardToRle(board, { boundary: "plane" }), "#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n");
  assert.throws(() => nextGeneration(board, { boundary: "plane" }), { name: "InputError", message: /use simulate/ });
  assert.throws(() => countNeighbours(board, 0, 0, "plane"), { name: "InputError" });
});

/** Runs a scene to its end on both engines, and checks its cells against the plain ones on the way. */
function shipsBroughtBack(settings, generations) {
  assertSameEnding({ ...settings, stop: "repeat", maxGenerations: generations });
  const run = onPlane(settings);
  const world = evolutionAt(run, 0);
  const rule = parseRule(run.condition.rule);
  let cells = startingCells(run);
  let broughtBack = 0;
  while (world.generation < generations) {
    const before = world.shipsAside().length;
    world.step(1);
    cells = nextCells(cells, rule);
    assert.equal(world.population, cells.length);
    broughtBack += Math.max(0, before - world.shipsAside().length);
  }
  assert.deepEqual(world.cells(), cells);
  return broughtBack;
}

const EASTWARD_SHIP = "o2bo$4bo$o3bo$b4o";

for (const rule of ["Life", "HighLife"]) {
  Deno.test(`under ${rule}, a glider that is set aside is hit by a faster ship from behind`, () => {
    const lifespans = [0, 2, 4, 30].map((miss) => {
      const board = scene([GLIDER, 10, 60], [EASTWARD_SHIP, 60 + miss, 5]);
      assert.ok(shipsBroughtBack({ board, rule }, 420) > 0);
      return simulate({ board, rule, boundary: "plane" }).lifespan;
    });
    assert.deepEqual(lifespans.map((lifespan) => lifespan > 150), [true, true, true, false]);
  });
}

Deno.test("a glider that is set aside is hit by what grows behind it", () => {
  // The ends of a long line stay put, and its middle moves out at the speed of light.
  const board = emptyBoard({ width: 260, height: 70 });
  board[0].fill(1);
  boardFromRle(GLIDER).forEach((row, y) => board[60 + y].set(row, 110));
  const alone = evolutionAt(onPlane({ board: board.slice(0, 1) }), 130).population;
  assert.ok(shipsBroughtBack({ board }, 130) > 0);
  assert.notEqual(evolutionAt(onPlane({ board }), 130).population, alone + 5);
});

Deno.test("ships that would meet are not both set aside", async () => {
  const pairs = fc.record({ apart: fc.integer({ min: 50, max: 64 }), behind: fc.integer({ min: 0, max: 14 }) });
  const seen = new Set();
  await check(25, pairs, ({ apart, behind }) => {
    const board = scene(["2o$2o", 0, 30], [GLIDER, 30, 0], ["bo$o$3o", 30 + behind, apart]);
    shipsBroughtBack({ board }, 200);
    seen.add(simulate({ board, boundary: "plane" }).lifespan > 0);
  });
  assert.equal(seen.size, 2);
});

Deno.test("a gun's stream is set aside, and comes back whole", () => {
  const run = onPlane({ board: boardFromRle(GUN) });
  const world = evolutionAt(run, 6001);
  assert.ok(world.shipsAside().length > 190);
  const plain = new TileWorld(new PlaneKernel("B3/S23", 1));
  plain.start(startingCells(run));
  plain.step(6001);
  assert.deepEqual(world.cells(), plain.cells());
});

Deno.test("an oscillator too large to keep every phase of has its period and its late boards", () => {
  // Under 2x2, a bar of 2 by 4n cells is an oscillator.
  const run = onPlane({ rule: "2x2", size: "40x2", density: 1, stop: "repeat", objects: true });
  const onTorus = simulateRun(
    runOf({
      rule: "2x2",
      boundary: "torus",
      size: 120,
      board: [0, 1].map(() => Array(40).fill(1)),
      stop: "repeat",
      objects: true,
    }),
  );
  assert.ok(onTorus.populations.reduce((a, b) => a + b) > 2 ** 14);
  assert.deepEqual(simulateRun(run), onTorus);
  assert.deepEqual(evolutionAt(run, 100 * onTorus.period + 4000).cells(), evolutionAt(run, 4000).cells());
});
