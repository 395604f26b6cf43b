// @ts-types="./alea.d.ts"
import alea from "seedrandom/lib/alea.js";
import { InputError } from "../messages/problems.ts";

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
