// Live cells as horizontal segments, and the run-length text that they are kept in.
import { InputError } from "../messages/problems.ts";
import type { Size } from "./board.ts";

export interface Corner {
  row: number;
  col: number;
}

/** A horizontal line of live cells. */
export interface Segment extends Corner {
  length: number;
}

export interface Box extends Corner, Size {}

export interface Bounds extends Box {
  population: number;
}

/** Reads counts and the symbols `b`, `o` and `$`. */
export function* decodeCells(cells: string): Generator<Segment> {
  let row = 0;
  let col = 0;
  let count = "";
  for (const symbol of cells) {
    if (symbol >= "0" && symbol <= "9") {
      count += symbol;
      continue;
    }
    const length = Number(count) || 1;
    count = "";
    if (symbol === "$") {
      row += length;
      col = 0;
      continue;
    }
    if (symbol === "o") yield { row, col, length };
    col += length;
    if (!Number.isSafeInteger(row + col)) throw new InputError("the pattern has a count too large to be meant");
  }
}

/** The shortest text for segments that come in reading order, measured from `origin`. */
export function encodeCells(segments: Iterable<Segment>, origin: Corner = { row: 0, col: 0 }): string {
  const repeated = (count: number, symbol: string): string => count > 1 ? count + symbol : symbol.repeat(count);
  const parts: string[] = [];
  let { row, col } = origin;
  let alive = 0;
  for (const next of segments) {
    if (next.row > row || next.col > col) {
      const gap = next.col - (next.row > row ? origin.col : col);
      parts.push(repeated(alive, "o") + repeated(next.row - row, "$") + repeated(gap, "b"));
      alive = 0;
    }
    alive += next.length;
    row = next.row;
    col = next.col + next.length;
  }
  return parts.join("") + repeated(alive, "o");
}

/** The smallest box around the live cells. Without any it is empty, at the origin. */
export function boundsOf(segments: Iterable<Segment>): Bounds {
  let top = Infinity;
  let left = Infinity;
  let bottom = -Infinity;
  let right = -Infinity;
  let population = 0;
  for (const { row, col, length } of segments) {
    top = Math.min(top, row);
    left = Math.min(left, col);
    bottom = Math.max(bottom, row + 1);
    right = Math.max(right, col + length);
    population += length;
  }
  if (population === 0) return { row: 0, col: 0, width: 0, height: 0, population };
  return { row: top, col: left, width: right - left, height: bottom - top, population };
}

export function holds({ row: top, col: left, width, height }: Box, row: number, col: number): boolean {
  return row >= top && row < top + height && col >= left && col < left + width;
}

export function boxAround(...boxes: Box[]): Box {
  const edgesOf = ({ row, col, width, height }: Box): Segment[] =>
    [row, row + height - 1].map((row) => ({ row, col, length: width }));
  return boundsOf(boxes.flatMap(edgesOf));
}
