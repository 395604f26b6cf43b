// Extended RLE, as described in Golly's help under "File Formats" and "Bounded Grids".
import { type Board, formatSize, MAX_SIDE, type ReadonlyBoard, type Size } from "../board.ts";
import { InputError, quoted } from "../../messages/errors.ts";
import { decodeCells, encodeCells, extentOf, measureCells, placePattern, type Shape, shapeOf } from "../pattern.ts";
import { canonicalRule, LIFE } from "../rule.ts";
import type { Boundary, Physics } from "../step.ts";

export interface RleFile {
  shape: Shape;
  /** The rule that the file names, if any. */
  rule?: string;
  /** The bounded grid that the file names, if any, such as `T50,50`. */
  grid?: string;
}

const HEADER = /^x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=\s*([^:]*)(?::(.*))?)?$/i;
const LINE_LENGTH = 70;

export function gridName({ width, height }: Size, boundary: Boundary): string {
  return `${boundary === "torus" ? "T" : "P"}${width},${height}`;
}

export function parseRle(text: string): RleFile {
  let header: RegExpExecArray | null = null;
  let position: RegExpExecArray | null = null;
  let commentRule: string | undefined;
  let body = "";
  for (const line of text.split(/[\r\n]+/).map((line) => line.trim())) {
    if (line.startsWith("#")) {
      position ??= /^#CXRLE\b.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)/i.exec(line);
      commentRule ??= /^#r\s+([\dbBsS]*\/[\dbBsS]*)$/.exec(line)?.[1];
    } else if (!header && !body && /^x\s*=/i.test(line)) {
      header = HEADER.exec(line);
      if (!header) throw new InputError(`cannot read the header ${quoted(line)}: write x = 3, y = 3, rule = B3/S23`);
    } else {
      body += line.replace(/\s/g, "");
      if (line.includes("!")) break;
    }
  }
  if (!header && !body) throw new InputError("there is no pattern here: RLE looks like b2o$2o$bo!");

  // The rule comes first: it explains a multi-state file better than the file's strange cells would.
  const namedRule = header?.[3]?.trim() || commentRule;
  const rule = namedRule === undefined ? undefined : canonicalRule(namedRule);
  const grid = header?.[4]?.replace(/\s/g, "").toUpperCase().replace(/^([PT])(\d+)$/, "$1$2,$2") || undefined;

  const written = body.split("!", 1)[0];
  const box = header && Number(header[1]) && Number(header[2])
    ? { width: Number(header[1]), height: Number(header[2]) }
    : boxAsWritten(written);
  if (Math.max(box.width, box.height) > MAX_SIDE) {
    throw new InputError(`the pattern is ${formatSize(box)}, larger than the largest board, ${MAX_SIDE} a side`);
  }
  const shape: Shape = { ...box, cells: encodeCells(decodeCells(written)) };

  const gridSize = grid && /^[PT]([1-9]\d*),([1-9]\d*)$/.exec(grid);
  if (gridSize && position) {
    const width = Number(gridSize[1]);
    const height = Number(gridSize[2]);
    const x = Number(position[1]);
    const y = Number(position[2]);
    shape.anchor = { width, height, row: y + Math.floor(height / 2), col: x + Math.floor(width / 2) };
  }
  return { shape, rule, grid };
}

/** Without a header, dead cells that were written out count towards the box too. */
function boxAsWritten(cells: string): Size {
  const { width, height } = measureCells(cells.replace(/[bB.]/g, "o"));
  return { width: Math.max(width, 1), height: Math.max(height, 1) };
}

/** Reads RLE. The board is the file's bounded grid if it gives a position on one, and otherwise the pattern's box. */
export function boardFromRle(text: string): Board {
  const { shape } = parseRle(text);
  return shape.anchor
    ? placePattern(shape, shape.anchor)
    : placePattern({ ...shape, ...extentOf(shape) }, extentOf(shape));
}

/**
 * Writes RLE that Golly opens with the same bounded grid and position, and evolves identically.
 *
 * ```ts
 * import { boardFromRle, boardToRle, newBoard } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const board = newBoard(7, 5, 0.4, 3);
 * assert.deepEqual(boardFromRle(boardToRle(board, { boundary: "torus" })), board);
 * ```
 */
export function boardToRle(board: ReadonlyBoard, { rule = LIFE, boundary = "dead" }: Physics = {}): string {
  const shape = shapeOf(board);
  const { width, height } = shape;
  // A line ends on a symbol, never inside a count.
  const lines = `${shape.cells}!`.match(new RegExp(`.{0,${LINE_LENGTH - 1}}\\D`, "g")) ?? [];
  return `#CXRLE Pos=${-Math.floor(width / 2)},${-Math.floor(height / 2)}\n` +
    `x = ${width}, y = ${height}, rule = ${canonicalRule(rule)}:${gridName(shape, boundary)}\n` +
    `${lines.join("\n")}\n`;
}
