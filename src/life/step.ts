import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { type Board, emptyBoard, type ReadonlyBoard, sizeOf } from "./board.ts";
import { LIFE, parseRule } from "./rule.ts";

export const BOUNDARIES = ["dead", "torus"] as const;

/** What lies past the edge: dead cells, or the opposite edge. */
export type Boundary = typeof BOUNDARIES[number];

/** How a board evolves. The defaults are `"B3/S23"` and `"dead"`. */
export interface Physics {
  rule?: string;
  boundary?: Boundary;
}

/** How many of the eight positions around a cell are alive. On a narrow torus one cell may fill several. */
export function countNeighbours(board: ReadonlyBoard, row: number, col: number, boundary: Boundary = "dead"): number {
  if (boundary !== "dead" && boundary !== "torus") {
    throw new InputError(`boundary must be "dead" or "torus", got ${quoted(String(boundary))}`);
  }
  const height = board.length;
  const width = board[0].length;
  let count = 0;
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = col - 1; c <= col + 1; c++) {
      if (r === row && c === col) continue;
      if (r >= 0 && r < height && c >= 0 && c < width) count += board[r][c];
      else if (boundary === "torus") count += board[(r + height) % height][(c + width) % width];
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
  const next = emptyBoard(sizeOf(board));
  for (let row = 0; row < next.length; row++) {
    for (let col = 0; col < next[row].length; col++) {
      const neighbours = countNeighbours(board, row, col, boundary);
      next[row][col] = (board[row][col] ? survival : birth).includes(neighbours) ? 1 : 0;
    }
  }
  return next;
}
