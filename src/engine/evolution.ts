// What the rest of lifesweep asks of an engine, and the pictures that it makes of the answers.
import { type Board, emptyBoard, formatSize, MAX_SIDE } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import { boardToRle, commentOnRandomness, segmentsToRle, withComments } from "../life/formats/rle.ts";
import { type Condition, type EngineResult, isRandom, type Run } from "../life/run.ts";
import type { Box, Segment } from "../life/segments.ts";
import { InputError } from "../messages/problems.ts";
import type { PopulationLog } from "./population_log.ts";

/** An engine is built for one rule and boundary, and for one size if that is bounded. */
export interface Engine {
  /** The result's series are views that the next run overwrites, and they stop once the run has settled. */
  simulate(run: Run): EngineResult;
  /** A board of the caller's own, at generation 0. An engine that can jump straight to `goal` gives that generation. */
  start(run: Run, goal: number): Evolution;
  /** Steps a board that this engine started on to a generation, even past the run's end. */
  skipTo(evolution: Evolution, generation: number): void;
}

/** A board that can be stepped on. */
export interface Evolution {
  readonly generation: number;
  readonly population: number;
  /** On the plane this throws rather than go on from a population that has passed the bound for growth. */
  step(generations: number, log?: PopulationLog): void;
  /** The whole board, or on the plane the box around the live cells. */
  bounds(): Box;
  /** Visits the live cells of a window, in row order. */
  visitCells(window: Box, visit: (row: number, col: number) => void): void;
}

/** The whole board as RLE, or on the plane every live cell. */
export function rleOf(evolution: Evolution, condition: Condition, comments: string[] = []): string {
  const caution = isRandom(condition) ? [commentOnRandomness(condition)] : [];
  return withComments(plainRleOf(evolution, condition), [...comments, ...caution]);
}

function plainRleOf(evolution: Evolution, condition: Condition): string {
  if (isBounded(condition)) return boardToRle(boardIn(evolution), condition);
  const bounds = evolution.bounds();
  const segments: Segment[] = [];
  evolution.visitCells(bounds, (row, col) => {
    const latest = segments.at(-1);
    if (latest?.row === row && latest.col + latest.length === col) latest.length++;
    else segments.push({ row, col, length: 1 });
  });
  return segmentsToRle(segments, bounds, condition.rule);
}

/** The whole board, or on the plane the box around the live cells. An empty plane is one dead cell. */
export function wholeBoardOf(evolution: Evolution): Board {
  const bounds = evolution.bounds();
  if (Math.max(bounds.width, bounds.height) > MAX_SIDE) {
    throw new InputError(`the live cells span ${formatSize(bounds)}, past the limit of ${MAX_SIDE} a side: use --rle`);
  }
  return bounds.width > 0 ? boardIn(evolution, bounds) : emptyBoard({ width: 1, height: 1 });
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
