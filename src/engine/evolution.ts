// What the rest of lifesweep asks of an engine, and the pictures that it makes of the answers.
import { type Board, emptyBoard } from "../life/board.ts";
import type { Condition, Run, RunResult } from "../life/run.ts";
import type { Box } from "../life/stretches.ts";
import type { PopulationLog } from "./population_log.ts";

/** An engine is built for one rule, size and boundary. */
export interface Engine {
  suits(condition: Condition): boolean;
  /** The populations are a view that the next run overwrites: copy them to keep them. */
  simulate(run: Run): RunResult;
  /** A board of the caller's own at any generation, even past the run's end. */
  evolutionAt(run: Run, generation: number): Evolution;
}

/** A board that can be stepped on. */
export interface Evolution {
  readonly generation: number;
  readonly population: number;
  step(generations: number, log?: PopulationLog): void;
  /** A box that holds every live cell. */
  bounds(): Box;
  /** Visits the live cells of a window, in row order. */
  visitCells(window: Box, visit: (row: number, col: number) => void): void;
}

export function boardIn(evolution: Evolution, window = evolution.bounds()): Board {
  const board = emptyBoard(window);
  evolution.visitCells(window, (row, col) => board[row - window.row][col - window.col] = 1);
  return board;
}

/**
 * A picture of a window with one pixel for each `scale` by `scale` square, as shades from 0 (empty) to 255 (full).
 * The square root keeps a settled board, about 3% alive, from fading away.
 */
export function shadesIn(evolution: Evolution, window: Box, scale: number): Uint8Array[] {
  const width = Math.ceil(window.width / scale);
  const alive = Array.from({ length: Math.ceil(window.height / scale) }, () => new Uint32Array(width));
  evolution.visitCells(window, (row, col) => alive[(row - window.row) / scale | 0][(col - window.col) / scale | 0]++);
  return alive.map((counts) => new Uint8Array(counts.map((count) => Math.ceil(255 * Math.sqrt(count) / scale))));
}
