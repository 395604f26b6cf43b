// @ts-types="../untyped.d.ts"
import alea from "seedrandom/lib/alea.js";
import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { BOUNDARIES, type Boundary, BOUNDARY_NAMES } from "./boundaries.ts";
import { LIFE, parseRule } from "./rule.ts";

/** Rows of cells, read as `board[row][col]`: 1 is alive and 0 is dead. */
export type Board = Uint8Array[];

/** What the functions that only read a board accept, so that plain arrays of numbers work too. */
export type ReadonlyBoard = readonly ArrayLike<number>[];

export interface Size {
  width: number;
  height: number;
}

export const MAX_SIDE = 8192;
/** Fifteen digits: all that a spreadsheet keeps. */
export const MAX_SEED = 999_999_999_999_999;

// Sizes are width x height and boards are (row, column). These two functions are the only bridge.
export function emptyBoard({ width, height }: Size): Board {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new InputError(`a board's sides must be whole numbers from 1 to ${MAX_SIDE}, got ${width}x${height}`);
  }
  return Array.from({ length: height }, () => new Uint8Array(width));
}

export function sizeOf(board: ReadonlyBoard): Size {
  return { width: board[0]?.length ?? 0, height: board.length };
}

export function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}

/** The generator behind every soup. Results depend on it for ever, hence the exact pin of seedrandom. */
export function soupGenerator(seed: number): () => number {
  return alea(String(seed));
}

/**
 * A random board in which each cell is alive with chance `density`. A seed always gives the same board.
 *
 * ```ts
 * import { census, newBoard } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * assert.equal(census(newBoard(50, 50, 0.25, 1)), 600);
 * ```
 */
export function newBoard(height: number, width: number, density: number, seed: number): Board {
  if (!(density >= 0 && density <= 1)) throw new InputError(`density must be between 0 and 1, got ${density}`);
  if (!(Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED)) {
    throw new InputError(`seed must be a whole number from 0, of 15 digits at most, got ${seed}`);
  }
  const random = soupGenerator(seed);
  const board = emptyBoard({ width, height });
  for (const cells of board) {
    for (let col = 0; col < width; col++) cells[col] = random() < density ? 1 : 0;
  }
  return board;
}

/** The number of live cells. */
export function census(board: ReadonlyBoard): number {
  let population = 0;
  for (const cells of board) {
    for (let col = 0; col < cells.length; col++) population += cells[col];
  }
  return population;
}

/** How many cells differ between two boards of one size. */
export function distance(board: ReadonlyBoard, other: ReadonlyBoard): number {
  let differing = 0;
  for (const [row, cells] of board.entries()) {
    for (let col = 0; col < cells.length; col++) differing += cells[col] ^ other[row][col];
  }
  return differing;
}

/** How a board evolves. */
export interface Physics {
  /** Any Life-like rule without B0, or its name. The default is `"B3/S23"`. */
  rule?: string;
  /** What lies past the edge. The default is `"dead"`. */
  boundary?: Boundary;
}

/** How many of the eight positions around a cell are alive. On a narrow torus one cell may fill several. */
export function countNeighbours(board: ReadonlyBoard, row: number, col: number, boundary: Boundary = "dead"): number {
  return neighboursOf(board, row, col, wrapsAt(boundary));
}

function wrapsAt(boundary: Boundary): boolean {
  const bounded = BOUNDARY_NAMES.filter((name) => BOUNDARIES[name].isBounded);
  if (bounded.includes(boundary)) return BOUNDARIES[boundary].wraps;
  const why = BOUNDARY_NAMES.includes(boundary)
    ? ": this board has a size and the plane has none, so use simulate"
    : "";
  throw new InputError(`boundary must be ${bounded.map(quoted).join(" or ")}, got ${quoted(String(boundary))}${why}`);
}

function neighboursOf(board: ReadonlyBoard, row: number, col: number, wraps: boolean): number {
  const height = board.length;
  const width = board[0].length;
  let count = 0;
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = col - 1; c <= col + 1; c++) {
      if (r === row && c === col) continue;
      if (r >= 0 && r < height && c >= 0 && c < width) count += board[r][c];
      else if (wraps) count += board[(r + height) % height][(c + width) % width];
    }
  }
  return count;
}

/** The board one generation later, at its plainest. */
export function nextGeneration(board: ReadonlyBoard, { rule = LIFE, boundary = "dead" }: Physics = {}): Board {
  const { birth, survival } = parseRule(rule);
  const wraps = wrapsAt(boundary);
  const next = emptyBoard(sizeOf(board));
  for (let row = 0; row < next.length; row++) {
    for (let col = 0; col < next[row].length; col++) {
      const neighbours = neighboursOf(board, row, col, wraps);
      next[row][col] = (board[row][col] ? survival : birth).includes(neighbours) ? 1 : 0;
    }
  }
  return next;
}
