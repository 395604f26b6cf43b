// The part of an apgcode that draws the object: extended Wechsler format.
import { type Board, emptyBoard, type Size } from "../board.ts";

const MAX_CODE_SIDE = 40;
const STRIP = 5;
const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7];
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";
const FEW_ZEROS = ["", "0", "w", "x"];

/** Live cells in any order, and their bounding box. */
export interface Figure extends Size {
  left: number;
  top: number;
  xs: number[];
  ys: number[];
}

export function figureOf(xs: number[], ys: number[]): Figure {
  let [left, top] = [xs[0], ys[0]];
  let [right, bottom] = [left, top];
  for (let at = 1; at < xs.length; at++) {
    left = Math.min(left, xs[at]);
    right = Math.max(right, xs[at]);
    top = Math.min(top, ys[at]);
    bottom = Math.max(bottom, ys[at]);
  }
  return { left, top, width: right - left + 1, height: bottom - top + 1, xs, ys };
}

/** Whether two figures have the same cells, wherever they lie. */
export function isSameFigure(a: Figure, b: Figure): boolean {
  if (a.width !== b.width || a.xs.length !== b.xs.length) return false;
  const cellsOf = ({ left, top, width, xs, ys }: Figure): number[] =>
    xs.map((x, at) => (ys[at] - top) * width + x - left);
  return new Set(cellsOf(a)).isSupersetOf(new Set(cellsOf(b)));
}

/** Most objects are a few small ones, met again and again. These are their shapes, by their cells as bits. */
const smallShapes = new Map<number, string>();
const SMALL_SIDE = 4;

/** The shortest of `best` and the figure's shapes in each orientation, and the first in ASCII order on a tie. */
export function shortestShape(figure: Figure, best?: string): string | undefined {
  const { left, top, width, height, xs, ys } = figure;
  if (Math.max(width, height) > MAX_CODE_SIDE) return best;
  const ownShape = (): string => ORIENTATIONS.map((orientation) => shapeIn(figure, orientation)).reduce(shorterOf);
  const bits = (): number => xs.reduce((all, x, at) => all | 1 << SMALL_SIDE * (ys[at] - top) + x - left, 0);
  const shape = Math.max(width, height) <= SMALL_SIDE ? smallShapes.getOrInsertComputed(bits(), ownShape) : ownShape();
  return shorterOf(shape, best ?? shape);
}

function shorterOf(a: string, b: string): string {
  return a.length < b.length || a.length === b.length && a < b ? a : b;
}

/** The bits of `orientation` mirror the columns, mirror the rows, and swap the two. */
function shapeIn({ left, top, width, height, xs, ys }: Figure, orientation: number): string {
  const isSwapped = (orientation & 4) !== 0;
  const columns = isSwapped ? height : width;
  const rows = isSwapped ? width : height;
  const strips: number[][] = [];
  for (let row = 0; row < rows; row += STRIP) strips.push(Array(columns).fill(0));
  for (let at = 0; at < xs.length; at++) {
    const x = orientation & 1 ? left + width - 1 - xs[at] : xs[at] - left;
    const y = orientation & 2 ? top + height - 1 - ys[at] : ys[at] - top;
    const column = isSwapped ? y : x;
    const row = isSwapped ? x : y;
    strips[Math.floor(row / STRIP)][column] += 1 << row % STRIP;
  }
  return strips.map(textOfStrip).join("z");
}

/** Zeros are held back until a digit follows, so trailing ones are dropped. */
function textOfStrip(columns: number[]): string {
  let text = "";
  let zeros = 0;
  for (const column of columns) {
    if (column === 0) {
      zeros++;
      continue;
    }
    text += textOfZeros(zeros) + DIGITS[column];
    zeros = 0;
  }
  return text;
}

function textOfZeros(count: number): string {
  return FEW_ZEROS[count] ?? `y${DIGITS[count - FEW_ZEROS.length]}`;
}

/** The phase that an apgcode draws, with a dead margin. `wrap` and the `ov_` codes draw none. */
export function boardOfCode(apgcode: string, margin = 0): Board | undefined {
  const shape = /^(?:edge_)?x[spq]\d+_(\w+)$/.exec(apgcode)?.[1];
  if (!shape) return undefined;
  const zeros = (run: string): string => "0".repeat(run === "w" ? 2 : run === "x" ? 3 : 4 + parseInt(run[1], 36));
  const strips = shape.replace(/y.|w|x/g, zeros).split("z");
  const xs: number[] = [];
  const ys: number[] = [];
  for (const [strip, digits] of strips.entries()) {
    for (const [x, digit] of [...digits].entries()) {
      for (let bit = 0; bit < STRIP; bit++) {
        if ((parseInt(digit, 32) >> bit & 1) === 0) continue;
        xs.push(x);
        ys.push(STRIP * strip + bit);
      }
    }
  }
  const { width, height } = figureOf(xs, ys);
  const board = emptyBoard({ width: width + 2 * margin, height: height + 2 * margin });
  for (const [at, x] of xs.entries()) board[ys[at] + margin][x + margin] = 1;
  return board;
}
