// A pattern, and where it lies on a board.
import { InputError } from "../messages/problems.ts";
import { type Board, emptyBoard, formatSize, MAX_SIDE, type ReadonlyBoard, type Size, sizeOf } from "./board.ts";
import { type Bounds, boundsOf, type Corner, decodeCells, encodeCells, type Segment } from "./segments.ts";

/** Live cells in a box. They stay run-length encoded, so that a large sparse pattern is small to keep and send. */
export interface Shape extends Size {
  /** The body of an RLE file in its shortest form, without line breaks or the final `!`. */
  cells: string;
  /** Where the box starts on a board of just this size. On any other it is centred. */
  anchor?: Size & Corner;
}

export interface Pattern extends Shape {
  /** The file's name, which stands in the `start` column. */
  name: string;
}

export function* segmentsOn(board: ReadonlyBoard): Generator<Segment> {
  for (const [row, cells] of board.entries()) {
    for (let col = 0; col < cells.length; col++) if (cells[col]) yield { row, col, length: 1 };
  }
}

export function shapeOf(board: ReadonlyBoard): Shape {
  return { ...sizeOf(board), cells: encodeCells(segmentsOn(board)) };
}

const knownBounds = new WeakMap<Shape, Bounds>();

/** Remembered, because a sweep asks once for each condition and a pattern may be megabytes long. */
export function liveBounds(shape: Shape): Bounds {
  return knownBounds.getOrInsertComputed(shape, () => boundsOf(decodeCells(shape.cells)));
}

/** The box, grown to hold every live cell: Golly allows an RLE header to understate. */
export function extentOf(shape: Shape): Size {
  const live = liveBounds(shape);
  return {
    width: Math.max(shape.width, live.col + live.width),
    height: Math.max(shape.height, live.row + live.height),
  };
}

/** Where the box starts on a board. Throws if the live cells do not fit. */
export function cornerOn(shape: Shape, size: Size): Corner {
  const live = liveBounds(shape);
  const corner = intendedCorner(shape, size);
  const top = corner.row + live.row;
  const left = corner.col + live.col;
  if (top >= 0 && left >= 0 && top + live.height <= size.height && left + live.width <= size.width) return corner;

  const where = exceeds(live, size) ? "" : ` from column ${left}, row ${top}`;
  const board = `a ${formatSize(size)} board${where}`;
  throw new InputError(`the pattern is ${formatSize(live)} and does not fit ${board}: use a larger size`);
}

/** The same on the plane, where it need not fit. Cells that a file puts far from their box are centred instead. */
export function cornerOnPlane(shape: Shape, size: Size): Corner {
  const live = liveBounds(shape);
  const corner = intendedCorner(shape, size);
  const isNear = Math.max(Math.abs(corner.row + live.row), Math.abs(corner.col + live.col)) <= 2 * MAX_SIDE;
  return isNear ? corner : intendedCorner({ cells: shape.cells, width: Infinity, height: Infinity }, size);
}

function intendedCorner(shape: Shape, size: Size): Corner {
  if (shape.anchor && formatSize(shape.anchor) === formatSize(size)) return shape.anchor;
  // A box too large for the board gives way to the box of its live cells.
  const box = exceeds(shape, size) ? liveBounds(shape) : { ...shape, row: 0, col: 0 };
  return {
    row: Math.floor(size.height / 2) - Math.floor(box.height / 2) - box.row,
    col: Math.floor(size.width / 2) - Math.floor(box.width / 2) - box.col,
  };
}

function exceeds(box: Size, size: Size): boolean {
  return box.width > size.width || box.height > size.height;
}

export function placePattern(shape: Shape, size: Size): Board {
  const corner = cornerOn(shape, size);
  const board = emptyBoard(size);
  for (const { row, col, length } of decodeCells(shape.cells)) {
    board[corner.row + row].fill(1, corner.col + col, corner.col + col + length);
  }
  return board;
}

/** Text that is equal for two shapes when they put the same cells in the same place on a board of this size. */
export function placementOn(shape: Shape, size: Size): string {
  const corner = intendedCorner(shape, size);
  return encodeCells(decodeCells(shape.cells), { row: -corner.row, col: -corner.col });
}
