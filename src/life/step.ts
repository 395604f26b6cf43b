import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { type Board, emptyBoard, type ReadonlyBoard, sizeOf } from "./board.ts";
import { BOUNDARIES, type Boundary, BOUNDARY_NAMES } from "./boundaries.ts";
import { LIFE, parseRule } from "./rule.ts";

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

/**
 * The board one generation later. The argument is left as it was.
 *
 * ```ts
 * import { boardFromText, boardToText, nextGeneration } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const blinker = boardFromText("...\nOOO\n...");
 * assert.equal(boardToText(nextGeneration(blinker)), ".O.\n.O.\n.O.\n");
 * ```
 */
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
