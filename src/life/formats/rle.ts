// Extended RLE, as described in Golly's help under "File Formats" and "Bounded Grids".
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { type Board, formatSize, MAX_SIDE, type ReadonlyBoard, type Size } from "../board.ts";
import { BOUNDARIES, type Boundary } from "../boundaries.ts";
import { extentOf, liveBounds, placePattern, type Shape, shapeOf } from "../pattern.ts";
import { canonicalRule, LIFE, ruleInFile } from "../rule.ts";
import type { Physics } from "../step.ts";
import { boundsOf, type Corner, decodeCells, encodeCells } from "../stretches.ts";
import { LINE_END } from "./plaintext.ts";

export interface PatternFile {
  shape: Shape;
  /** The rule that the file names, if any. */
  rule?: string;
  /** The bounded grid that the file names, if any, such as `T50,50`. */
  grid?: string;
}

export const STARTS_AS_HEADER: RegExp = /^x\s*=/i;
const HEADER = /^x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=\s*([^:$!]*)(?::([^bo$!]*))?)?$/i;
const LINE_LENGTH = 70;

export function gridName({ width, height }: Size, boundary: Boundary): string {
  return `${BOUNDARIES[boundary].gridLetter}${width},${height}`;
}

export function parseRle(text: string): PatternFile {
  const { comments, header, body } = splitRle(text);
  const { box, ruleName, grid } = parseHeader(header);
  if (!body) throw new InputError("there is no pattern here: RLE looks like b2o$2o$bo!");

  // The rule comes first: it explains a multi-state file better than the file's strange cells would.
  const named = ruleName ?? firstMatch(comments, /^#r\s+([\dbBsS]*\/[\dbBsS]*)$/)?.[1];
  const isHistory = named?.toLowerCase() === "lifehistory";
  const rule = named && ruleInFile(isHistory ? LIFE : named);

  const written = inTwoStates(body.split("!", 1)[0], isHistory);
  const shape: Shape = { ...box ?? boxAsWritten(written), cells: encodeCells(decodeCells(written)) };
  refuseOversized(liveBounds(shape));
  const anchor = anchorOf(comments, grid);
  return { shape: anchor ? { ...shape, anchor } : shape, rule, grid };
}

export function refuseOversized(box: Size): void {
  if (Math.max(box.width, box.height) <= MAX_SIDE) return;
  throw new InputError(`the pattern is ${formatSize(box)}, larger than the largest board, ${MAX_SIDE} a side`);
}

function splitRle(text: string): { comments: string[]; header?: string; body: string } {
  const comments: string[] = [];
  let header: string | undefined;
  let body = "";
  for (const line of text.split(LINE_END).map((line) => line.trim())) {
    if (line.startsWith("#")) comments.push(line);
    else if (!header && !body && STARTS_AS_HEADER.test(line)) header = line;
    else {
      body += line.replace(/\s/g, "");
      if (line.includes("!")) break;
    }
  }
  return { comments, header, body };
}

function parseHeader(line: string | undefined): { box?: Size; ruleName?: string; grid?: string } {
  if (!line) return {};
  const match = HEADER.exec(line);
  if (!match) {
    throw new InputError(
      `cannot read the header ${quoted(line)}: write x = 3, y = 3, rule = B3/S23, and the cells on the next line`,
    );
  }
  const [, width, height, ruleName, grid] = match;
  const box = { width: Number(width), height: Number(height) };
  return {
    box: box.width > 0 && box.height > 0 && Number.isSafeInteger(box.width + box.height) ? box : undefined,
    ruleName: ruleName?.trim().replace(/,$/, "") || undefined,
    grid: grid?.replace(/\s/g, "").toUpperCase().replace(/^([PT])(\d+)$/, "$1$2,$2") || undefined,
  };
}

/** Golly takes `x` and `y` for live cells. LifeHistory's states A to F count from 1, and the odd ones are alive. */
function inTwoStates(cells: string, isHistory: boolean): string {
  const dead = isHistory ? /[.BDF]/g : /[.B]/g;
  const alive = isHistory ? /[OACExy]/g : /[OAxy]/g;
  return cells.replace(dead, "b").replace(alive, "o");
}

/** Without a header, dead cells that were written out count towards the box too. */
function boxAsWritten(cells: string): Size {
  const { row, width, height } = boundsOf(decodeCells(cells.replaceAll("b", "o")));
  return { width: Math.max(width, 1), height: Math.max(row + height, 1) };
}

function anchorOf(comments: string[], grid = ""): (Size & Corner) | undefined {
  const position = firstMatch(comments, /^#CXRLE\b.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)/i);
  const sides = /^[PT]([1-9]\d*),([1-9]\d*)$/.exec(grid);
  if (!position || !sides) return undefined;
  const [, x, y] = position.map(Number);
  const [, width, height] = sides.map(Number);
  return { width, height, row: y + Math.floor(height / 2), col: x + Math.floor(width / 2) };
}

function firstMatch(lines: string[], pattern: RegExp): RegExpExecArray | undefined {
  return lines.map((line) => pattern.exec(line)).find((match) => match !== null);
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
