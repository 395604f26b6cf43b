// Symmetric soups. The names are apgsearch's without their suffix, which here the parity of the sides decides.
import { InputError } from "../messages/problems.ts";
import { inProse } from "../messages/wording.ts";
import { type Board, formatSize, type Size, sizeOf } from "./board.ts";

/** Where a map takes the cell (x, y). X and Y are its distances from the right and the bottom edge. */
type CellMap = (x: number, y: number, X: number, Y: number) => [x: number, y: number];

const halfTurn: CellMap = (_x, _y, X, Y) => [X, Y];
const turnRight: CellMap = (x, _y, _X, Y) => [Y, x];
const turnLeft: CellMap = (_x, y, X, _Y) => [y, X];
const flipRows: CellMap = (x, _y, _X, Y) => [x, Y];
const flipColumns: CellMap = (_x, y, X, _Y) => [X, y];
const flipDiagonal: CellMap = (x, y, _X, _Y) => [y, x];
const flipOtherDiagonal: CellMap = (_x, _y, X, Y) => [Y, X];

/** Every map of each group, but for the one that moves nothing. */
const GROUPS = {
  "C1": [],
  "C2": [halfTurn],
  "C4": [turnRight, halfTurn, turnLeft],
  "D2_+": [flipRows],
  "D2_x": [flipDiagonal],
  "D4_+": [flipColumns, flipRows, halfTurn],
  "D4_x": [flipDiagonal, flipOtherDiagonal, halfTurn],
  "D8": [turnRight, halfTurn, turnLeft, flipRows, flipColumns, flipDiagonal, flipOtherDiagonal],
} satisfies Record<Symmetry, CellMap[]>;

/** The turns and reflections that leave a soup as it is. `C1` is none. */
export type Symmetry = "C1" | "C2" | "C4" | "D2_+" | "D2_x" | "D4_+" | "D4_x" | "D8";

export const SYMMETRIES = Object.keys(GROUPS) as Symmetry[];

function needsSquare(symmetry: Symmetry): boolean {
  return GROUPS[symmetry].some((map) => map === turnRight || map === flipDiagonal);
}

export function requireRoomFor(symmetry: Symmetry, size: Size): void {
  if (size.width === size.height || !needsSquare(symmetry)) return;
  const others = inProse(SYMMETRIES.filter((other) => !needsSquare(other)), "or");
  throw new InputError(`symmetry ${symmetry} needs a square board, not ${formatSize(size)}: use one, or ${others}`);
}

/** The first cell in row order, as `y * width + x`, among those that the maps reach from (x, y). */
export function firstInOrbit(symmetry: Symmetry, { width, height }: Size, x: number, y: number): number {
  let first = y * width + x;
  for (const map of GROUPS[symmetry]) {
    const [toX, toY] = map(x, y, width - 1 - x, height - 1 - y);
    first = Math.min(first, toY * width + toX);
  }
  return first;
}

/** Makes each cell a copy of the first in its orbit. */
export function symmetrise(board: Board, symmetry: Symmetry): Board {
  const size = sizeOf(board);
  for (const [y, cells] of board.entries()) {
    for (let x = 0; x < size.width; x++) {
      const first = firstInOrbit(symmetry, size, x, y);
      cells[x] = board[Math.floor(first / size.width)][first % size.width];
    }
  }
  return board;
}
