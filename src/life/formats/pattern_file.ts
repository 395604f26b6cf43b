// What a pattern file says, and the names that Golly gives to bounded grids.
import { InputError } from "../../messages/problems.ts";
import { formatSize, MAX_SIDE, type Size } from "../board.ts";
import { BOUNDARIES, type Boundary, BOUNDARY_NAMES } from "../boundaries.ts";
import type { Shape } from "../pattern.ts";
import type { Corner } from "../segments.ts";

export interface PatternFile {
  shape: Shape;
  /** The rule that the file names, if any. */
  rule?: string;
  /** The bounded grid that the file names, if any, such as `T50,50`. */
  grid?: string;
  /** Whether a size stands above the cells. The box is then the file's own board. */
  hasSize?: boolean;
  /** Whether it is bare pairs or a lone number, as many files are that were never meant as boards. */
  isBare?: boolean;
}

export function gridName({ width, height }: Size, boundary: Boundary): string | undefined {
  const { gridLetter } = BOUNDARIES[boundary];
  return gridLetter && `${gridLetter}${width},${height}`;
}

/** The board that a grid's name stands for, if lifesweep has it. */
export function boardOfGrid(grid: string): Size & { boundary: Boundary } | undefined {
  const [, letter, ...sides] = /^([PT])([1-9]\d*),([1-9]\d*)$/.exec(grid) ?? [];
  const [width, height] = sides.map(Number);
  const boundary = BOUNDARY_NAMES.find((name) => BOUNDARIES[name].gridLetter === letter);
  return letter && Math.max(width, height) <= MAX_SIDE ? { width, height, boundary: boundary! } : undefined;
}

/** Where a box starts on a file's grid, from its corner in Golly's coordinates, which count from the middle. */
export function anchorOn(grid: string | undefined, { row, col }: Corner): Shape["anchor"] {
  const { width, height } = boardOfGrid(grid ?? "") ?? {};
  if (!width || !height) return undefined;
  return { width, height, row: row + Math.floor(height / 2), col: col + Math.floor(width / 2) };
}

/** What follows the colon of a file's rule, in one spelling. */
export function gridInFile(text: string | undefined): string | undefined {
  return text?.replace(/\s/g, "").toUpperCase().replace(/^([PT])(\d+)$/, "$1$2,$2") || undefined;
}

export function refuseOversized(box: Size): void {
  if (Math.max(box.width, box.height) <= MAX_SIDE) return;
  throw new InputError(`the pattern is ${formatSize(box)}, larger than the largest board, ${MAX_SIDE} a side`);
}
