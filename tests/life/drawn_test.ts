// Well-known objects, drawn as text, on both engines.
import assert from "node:assert/strict";
import { simulateRun } from "../../src/engine/engine.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { boardFromText, boardToText, census, countNeighbours, newBoard, nextGeneration } from "../../src/mod.ts";
import { singleRun } from "../../src/plan/single_run.ts";
import { boardAt } from "../support/experiments.ts";

const runOf = (drawing, settings) => singleRun({ board: boardFromText(drawing), ...settings }).run;

function assertBecomes(drawing, generations, expected, settings = {}) {
  let board = boardFromText(drawing);
  for (let step = 0; step < generations; step++) board = nextGeneration(board, settings);
  assert.equal(boardToText(board), boardToText(boardFromText(expected)));
  assert.deepEqual(boardAt(runOf(drawing, settings), generations), board);
}

function assertEnds(drawing, settings, expected) {
  for (const simulate of [simulateReference, simulateRun]) {
    const { outcome, lifespan, generations, period } = simulate(runOf(drawing, settings));
    assert.deepEqual({ outcome, lifespan, generations, period }, {
      lifespan: undefined,
      period: undefined,
      ...expected,
    });
  }
}

const BLOCK = `
  ....
  .OO.
  .OO.
  ....`;

Deno.test("a block stays, and ends as unchanged or as a cycle of period 1", () => {
  assertBecomes(BLOCK, 1, BLOCK);
  assertEnds(BLOCK, {}, { outcome: "unchanged", lifespan: 0, generations: 10 });
  assertEnds(BLOCK, { stop: "repeat" }, { outcome: "cycle", lifespan: 0, generations: 1, period: 1 });
});

Deno.test("a block is a limit run when the window is longer than the cap", () => {
  assertEnds(BLOCK, { window: 50, maxGenerations: 49 }, { outcome: "limit", generations: 49 });
  assertEnds(BLOCK, { window: 50, maxGenerations: 50 }, { outcome: "unchanged", lifespan: 0, generations: 50 });
});

Deno.test("a blinker turns, and ends as unchanged", () => {
  const flat = `
    ...
    OOO
    ...`;
  const upright = `
    .O.
    .O.
    .O.`;
  assertBecomes(flat, 1, upright);
  assertBecomes(flat, 2, flat);
  assertEnds(flat, {}, { outcome: "unchanged", lifespan: 0, generations: 10 });
});

Deno.test("a beacon ends as a cycle of period 2", () => {
  const on = `
    OO..
    OO..
    ..OO
    ..OO`;
  const off = `
    OO..
    O...
    ...O
    ..OO`;
  assertBecomes(on, 1, off);
  assertEnds(on, {}, { outcome: "cycle", lifespan: 0, generations: 2, period: 2 });
});

const GLIDER = `
  .O.....
  ..O....
  OOO....
  .......
  .......`;

Deno.test("a glider that reaches a dead border becomes a block", () => {
  const block = `
    .......
    .......
    .......
    ...OO..
    ...OO..`;
  assertBecomes(GLIDER, 11, block);
  assertEnds(GLIDER, { stop: "repeat" }, { outcome: "cycle", lifespan: 11, generations: 12, period: 1 });
});

Deno.test("a glider wraps a torus that is not square", () => {
  const torus = { boundary: "torus" };
  const wrapped = `
    ......O
    O......
    O....OO
    .......
    .......`;
  assertBecomes(GLIDER, 20, wrapped, torus);
  assertEnds(GLIDER, { ...torus, stop: "repeat" }, { outcome: "cycle", lifespan: 0, generations: 140, period: 140 });
  assertEnds(GLIDER, torus, { outcome: "unchanged", lifespan: 0, generations: 10 });
});

Deno.test("an empty board is extinct at generation 0", () => {
  const empty = `
    ...
    ...`;
  assertBecomes(empty, 3, empty);
  assertEnds(empty, {}, { outcome: "extinct", lifespan: 0, generations: 0 });
});

Deno.test("boards are indexed by row and column, and stepping leaves them unchanged", () => {
  const board = newBoard(3, 7, 0.5, 1);
  const copy = structuredClone(board);
  assert.deepEqual([board.length, board[0].length], [3, 7]);
  nextGeneration(board);
  assert.deepEqual(board, copy);
  assert.equal(census([[1, 0, 1], [0, 1, 0]]), 3);
  assert.equal(countNeighbours(boardFromText(GLIDER), 1, 1), 5);
});

Deno.test("on a torus every neighbour position counts, even where they land on one cell", () => {
  assert.equal(countNeighbours([[1]], 0, 0, "torus"), 8);
  assert.equal(countNeighbours([[0, 1], [0, 0]], 0, 0, "torus"), 2);
  assert.equal(countNeighbours([[1]], 0, 0), 0);
});
