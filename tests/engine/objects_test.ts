// tests/data/objects comes from two independent implementations of the definition, which agree on it.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ObjectCounter } from "../../src/engine/board/counter.ts";
import { simulateRun } from "../../src/engine/engine.ts";
import { countObjects, FiniteObject } from "../../src/life/objects/count.ts";
import { boardOfCode } from "../../src/life/objects/shape.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { startingBoard } from "../../src/life/run.ts";
import { SYMMETRIES } from "../../src/life/symmetry.ts";
import { boardFromRle, boardFromText, newBoard, nextGeneration, simulate } from "../../src/mod.ts";
import { singleRun } from "../../src/plan/single_run.ts";
import { parseCsv } from "../../src/tables/csv.ts";
import { countObjectsPlainly } from "../support/plain_objects.ts";
import { slowTest } from "../support/slow.ts";

const data = (name) => Deno.readTextFileSync(new URL(`../data/objects/${name}`, import.meta.url));
const runOf = (settings) => singleRun({ ...settings, objects: true }).run;
const cellsOf = (board) => board.flatMap((row, y) => [...row].flatMap((alive, x) => alive ? row.length * y + x : []));
const check = (numRuns, arbitrary, test) => fc.assert(fc.property(arbitrary, test), { seed: 13, numRuns });

for (const [name, engine] of Object.entries({ reference: simulateReference, fast: simulateRun })) {
  Deno.test(`the ${name} engine finds the objects of every vector and every board`, () => {
    const vectors = parseCsv(data("vectors.csv"));
    assert.ok(vectors.length > 200);
    // The reference engine is slow on the larger boards, and takes every fifth of those.
    for (
      const vector of vectors.filter(({ width, height }, at) => name === "fast" || width * height < 400 || at % 5 === 0)
    ) {
      const size = `${vector.width}x${vector.height}`;
      const result = engine(runOf({ ...vector, size, stop: "repeat", maxGenerations: vector.max_generations }));
      const counts = result.objects && Object.entries(result.objects).sort(([a], [b]) => a < b ? -1 : 1);
      assert.deepEqual({
        ...vector,
        initial_population: String(result.populations[0]),
        outcome: result.outcome,
        lifespan: String(result.lifespan ?? ""),
        period: String(result.period ?? ""),
        objects: counts?.map((pair) => pair.join(":")).join(" ") ?? "unknown",
      }, vector);
    }
    for (const { what, rows, expected, ...settings } of JSON.parse(data("boards.json"))) {
      assert.deepEqual(
        engine(runOf({ board: boardFromText(rows.join("\n")), ...settings })).objects,
        expected ?? undefined,
        what,
      );
    }
  });
}

const side = fc.integer({ min: 1, max: 18 });
const soups = fc.record({
  size: fc.tuple(side, side).map((sides) => sides.join("x")),
  boundary: fc.constantFrom("dead", "torus"),
  rule: fc.constantFrom("Life", "Life", "HighLife", "2x2", "Maze", "Day & Night", "Morley", "B4/S12", "B3/S02", "B2/S"),
  density: fc.constantFrom(0.15, 0.4),
  seed: fc.nat(),
  maxGenerations: fc.constantFrom(30, 400),
});

Deno.test("the fast, cached count is the plain one, and counting changes no ending", async () => {
  const stops = fc.record({ stop: fc.constantFrom("unchanged", "repeat"), window: fc.constantFrom(1, 3, 10, 90) });
  const seen = new Set();
  await check(300, fc.tuple(soups, stops), ([soup, stop]) => {
    const { objects, ...ending } = simulateRun(runOf({ ...soup, ...stop }));
    assert.deepEqual(objects, simulateReference(runOf({ ...soup, ...stop })).objects);
    assert.deepEqual(ending, simulate({ ...soup, ...stop }));
    for (const code of objects ? Object.keys(objects) : ["unknown"]) seen.add(code.slice(0, 2));
  });
  assert.deepEqual([...seen].sort(), ["ed", "un", "wr", "xp", "xq", "xs"]);
});

slowTest("following one board at a time gives the objects that keeping every phase does", async () => {
  await check(300, soups, (soup) => {
    const { condition } = runOf(soup);
    const run = simulate({ ...soup, stop: "repeat", objects: true });
    if (run.outcome !== "cycle") return;
    const cells = [];
    const starts = [0];
    for (let phase = 0, board = run.finalBoard(); phase < run.period; phase++, board = nextGeneration(board, soup)) {
      starts.push(cells.push(...cellsOf(board)));
    }
    assert.deepEqual(
      run.objects,
      countObjectsPlainly({ ...condition, wraps: soup.boundary === "torus", cells, starts }),
    );
  });
});

slowTest("shifting a torus, reflecting a board or starting from another phase changes no count", async () => {
  await check(120, fc.tuple(soups, fc.nat(17), fc.nat(17)), ([{ seed, density, size, ...settings }, right, down]) => {
    const board = startingBoard(runOf({ seed, density, size })).map((row) => [...row]);
    const objectsOf = (board) => simulate({ ...settings, board, objects: true }).objects;
    const rotated = (list, by) => list.map((_, at) => list[(at + by) % list.length]);
    const expected = objectsOf(board);
    assert.deepEqual(objectsOf(board.toReversed()), expected);
    assert.deepEqual(objectsOf(board[0].map((_, x) => board.map((row) => row[x]))), expected);
    if (settings.boundary === "torus") {
      assert.deepEqual(objectsOf(rotated(board, down).map((row) => rotated(row, right))), expected);
    }
    if (expected) assert.deepEqual(objectsOf(nextGeneration(board, settings)), expected);
  });
});

Deno.test("the cache stays within its bound, and forgetting changes no count", () => {
  const condition = runOf({ size: 24, rule: "B/S012345678" }).condition;
  const counter = new ObjectCounter(condition, 5000);
  let forgotten = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const cells = cellsOf(newBoard(24, 24, 0.08, seed));
    const before = counter.cache.cells;
    assert.deepEqual({ ...counter.count(1, () => cells) }, countObjects({ ...condition, cells }));
    assert.ok(counter.cache.cells <= 5000);
    if (counter.cache.cells < before) forgotten++;
  }
  assert.ok(forgotten > 0);
});

Deno.test("every named object, drawn from its code, is given that code", () => {
  const names = parseCsv(Deno.readTextFileSync(new URL("../../src/tables/object_names.csv", import.meta.url)));
  assert.ok(names.length > 100);
  for (const { apgcode } of names) {
    assert.deepEqual(simulate({ board: boardOfCode(apgcode), size: 48, boundary: "torus", objects: true }).objects, {
      [apgcode]: 1,
    });
  }
});

Deno.test("an oscillator or a spaceship that is too large in every phase has an ov_ code", () => {
  // The ship is drawn, and not simulated: a bar that moves down a row in each generation.
  const ship = new FiniteObject({ rule: "B3/S23", wraps: true, width: 60, height: 5 }, 5, [1, 0, 1]);
  for (let phase = 0; phase < 5; phase++) {
    for (let x = 0; x < 45; x++) ship.add(0, x, phase);
    ship.endPhase(phase);
  }
  assert.equal(ship.code(), "ov_q1");

  const poleLength = 44;
  const pole = Array.from({ length: poleLength + 5 }, () => Array(poleLength + 5).fill(0));
  const end = poleLength + 4;
  for (const [y, x] of [[0, 0], [0, 1], [1, 0], [end, end], [end, end - 1], [end - 1, end]]) pole[y][x] = 1;
  for (let y = 2; y < end - 1; y += 2) for (const x of [y - 1, y + 1]) pole[y][x] = 1;
  assert.deepEqual(simulate({ board: pole, size: 60, objects: true }).objects, { ov_p2: 1 });
});

slowTest("objects are unknown past 20,000,000 cells in a cycle, and known up to it", () => {
  // A glider takes 8,000 generations to come back, and its lane misses the blocks.
  const withBlocks = (blocks) => {
    const board = Array.from({ length: 2000 }, () => new Uint8Array(2000));
    boardFromRle("bo$2bo$3o!").forEach((row, y) => board[y].set(row));
    for (let block = 0; block < blocks; block++) {
      for (const y of [0, 1]) board[4 * Math.floor(block / 100) + y].set([1, 1], 500 + 4 * (block % 100));
    }
    return simulate({ board, boundary: "torus", objects: true }).objects;
  };
  assert.equal(withBlocks(624), undefined);
  assert.deepEqual(withBlocks(623), { xq4_153: 1, xs4_33: 623 });
});

Deno.test("symmetric soups are alike on both engines, and on boards of many tiles", () => {
  for (const symmetry of SYMMETRIES) {
    for (const size of [1, 2, 33, 70, ...symmetry === "C2" ? ["1025x1024"] : []]) {
      const run = singleRun({ symmetry, size, density: 0.4, seed: 3, maxGenerations: 1 }).run;
      assert.deepEqual(simulateRun(run).populations, simulateReference(run).populations, `${symmetry} ${size}`);
    }
  }
});
