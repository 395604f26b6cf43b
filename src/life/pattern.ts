import { type Board, emptyBoard, formatSize, MAX_SIDE, type ReadonlyBoard, type Size, sizeOf } from "./board.ts";
import { InputError, quoted } from "../messages/errors.ts";

/** Live cells in a box. They stay run-length encoded, so that a large sparse pattern is small to keep and send. */
export interface Shape extends Size {
  /** The body of an RLE file in its shortest form, without line breaks or the final `!`. */
  cells: string;
  /** Where the box starts on a board of just this size. On any other it is centred. */
  anchor?: Size & { row: number; col: number };
}

export interface Pattern extends Shape {
  /** The file's name, which stands in the `start` column. */
  name: string;
  /** Where the file was, for commands that people copy. Nothing depends on it. */
  path: string;
}

/** A horizontal line of live cells. */
export interface Stretch {
  row: number;
  col: number;
  length: number;
}

export function* decodeCells(cells: string): Generator<Stretch> {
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
    if (symbol === "$") [row, col] = [row + length, 0];
    else if ("bB.".includes(symbol)) col += length;
    else if ("oOA".includes(symbol)) {
      yield { row, col, length };
      col += length;
    } else throw new InputError(`${quoted(symbol)} is not a cell of a two-state pattern: RLE uses b, o, $ and !`);
    if (Math.max(row, col) > MAX_SIDE) {
      throw new InputError(`the pattern is larger than the largest board, ${MAX_SIDE} a side`);
    }
  }
}

export function encodeCells(stretches: Iterable<Stretch>): string {
  const repeated = (count: number, symbol: string): string => count > 1 ? count + symbol : count ? symbol : "";
  const parts: string[] = [];
  let row = 0;
  let col = 0;
  let alive = 0;
  for (const next of stretches) {
    if (next.row > row || next.col > col) {
      const gap = next.row > row ? next.col : next.col - col;
      parts.push(repeated(alive, "o") + repeated(next.row - row, "$") + repeated(gap, "b"));
      alive = 0;
    }
    alive += next.length;
    [row, col] = [next.row, next.col + next.length];
  }
  return parts.join("") + repeated(alive, "o");
}

export function shapeOf(board: ReadonlyBoard): Shape {
  function* stretches(): Generator<Stretch> {
    for (const [row, cells] of board.entries()) {
      for (let col = 0; col < cells.length; col++) if (cells[col]) yield { row, col, length: 1 };
    }
  }
  return { ...sizeOf(board), cells: encodeCells(stretches()) };
}

/** How far the live cells reach from the box's corner, and how many there are. */
export function measureCells(cells: string): Size & { population: number } {
  let width = 0;
  let height = 0;
  let population = 0;
  for (const { row, col, length } of decodeCells(cells)) {
    width = Math.max(width, col + length);
    height = row + 1;
    population += length;
  }
  return { width, height, population };
}

const measured = new WeakMap<Shape, ReturnType<typeof measureCells>>();

/** Remembered, because a sweep asks once for each condition and a pattern may be megabytes long. */
function measure(shape: Shape): ReturnType<typeof measureCells> {
  return measured.getOrInsertComputed(shape, () => measureCells(shape.cells));
}

export function populationOf(shape: Shape): number {
  return measure(shape).population;
}

/** The box, grown to hold every live cell: Golly allows an RLE header to understate. */
export function extentOf(shape: Shape): Size {
  const { width, height } = measure(shape);
  return { width: Math.max(shape.width, width), height: Math.max(shape.height, height) };
}

/** Where the box starts on a board. Throws if the pattern does not fit. */
export function cornerOn(shape: Shape, size: Size): { row: number; col: number } {
  const { anchor } = shape;
  const { row, col } = anchor?.width === size.width && anchor.height === size.height ? anchor : {
    row: Math.floor(size.height / 2) - Math.floor(shape.height / 2),
    col: Math.floor(size.width / 2) - Math.floor(shape.width / 2),
  };
  const extent = extentOf(shape);
  if (row < 0 || col < 0 || row + extent.height > size.height || col + extent.width > size.width) {
    const where = extent.width > size.width || extent.height > size.height ? "" : ` from column ${col}, row ${row}`;
    throw new InputError(
      `the pattern is ${formatSize(extent)} and does not fit a ${formatSize(size)} board${where}: use a larger size`,
    );
  }
  return { row, col };
}

export function placePattern(shape: Shape, size: Size): Board {
  const corner = cornerOn(shape, size);
  const board = emptyBoard(size);
  for (const { row, col, length } of decodeCells(shape.cells)) {
    board[corner.row + row].fill(1, corner.col + col, corner.col + col + length);
  }
  return board;
}
