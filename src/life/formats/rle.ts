// Extended RLE, as described in Golly's help under "File Formats" and "Bounded Grids".
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { type Board, formatSize, MAX_SIDE, type Physics, type ReadonlyBoard, type Size } from "../board.ts";
import { BOUNDARIES, type Boundary, BOUNDARY_NAMES } from "../boundaries.ts";
import { extentOf, liveBounds, placePattern, type Shape, shapeOf } from "../pattern.ts";
import { canonicalRule, LIFE, ruleInFile } from "../rule.ts";
import { boundsOf, type Box, type Corner, decodeCells, encodeCells, type Segment } from "../segments.ts";
import { LINE_END } from "./grid.ts";

export interface PatternFile {
  shape: Shape;
  /** The rule that the file names, if any. */
  rule?: string;
  /** The bounded grid that the file names, if any, such as `T50,50`. */
  grid?: string;
}

export const STARTS_AS_HEADER: RegExp = /^x\s*=/i;
const HEADER = /^x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=\s*([^:$!]*)(?::([^bo$!]*))?)?$/i;
const POSITION = /^#CXRLE\b.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)/i;
const LINE_LENGTH = 70;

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

export function parseRle(text: string): PatternFile {
  const { comments, commentsAbove, header, body } = splitRle(text);
  const { box, ruleName, grid } = parseHeader(header);
  if (body.size === 0) throw new InputError("there is no pattern here: RLE looks like b2o$2o$bo!");

  // The rule comes first: it explains a multi-state file better than the file's strange cells would.
  const named = ruleName ?? firstMatch(comments, /^#r\s+([\dbBsS]*\/[\dbBsS]*)$/)?.[1];
  const isHistory = named?.toLowerCase() === "lifehistory";
  const rule = named && ruleInFile(isHistory ? LIFE : named);

  const written = [...body].map(([number, line]) => inTwoStates(line, number, isHistory)).join("");
  const shape: Shape = { ...box ?? boxAsWritten(written), cells: encodeCells(decodeCells(written)) };
  refuseOversized(liveBounds(shape));
  // Golly looks for a position only above every other comment.
  const firstOther = [...comments, ""].findIndex((line) => !line.startsWith("#CXRLE"));
  const [, col, row] = firstMatch(comments.slice(0, Math.min(firstOther, commentsAbove)).reverse(), POSITION) ?? [];
  const anchor = row && anchorOn(grid, { row: Number(row), col: Number(col) });
  return { shape: { ...shape, ...anchor && { anchor } }, rule, grid };
}

export function refuseOversized(box: Size): void {
  if (Math.max(box.width, box.height) <= MAX_SIDE) return;
  throw new InputError(`the pattern is ${formatSize(box)}, larger than the largest board, ${MAX_SIDE} a side`);
}

/** The body's lines come by their numbers, and end before any `!`. */
function splitRle(
  text: string,
): { comments: string[]; commentsAbove: number; header?: string; body: Map<number, string> } {
  const comments: string[] = [];
  let commentsAbove = 0;
  let header: string | undefined;
  const body = new Map<number, string>();
  for (const [index, untrimmed] of text.split(LINE_END).entries()) {
    const line = untrimmed.trim();
    if (line.startsWith("#") && !header && body.size === 0) commentsAbove++;
    if (line.startsWith("#")) comments.push(line);
    else if (!header && body.size === 0 && STARTS_AS_HEADER.test(line)) header = line;
    else if (line) {
      body.set(index + 1, untrimmed.split("!", 1)[0]);
      if (line.includes("!")) break;
    }
  }
  return { comments, commentsAbove, header, body };
}

function parseHeader(line: string | undefined): { box?: Size; ruleName?: string; grid?: string } {
  if (!line) return {};
  const match = HEADER.exec(line);
  if (!match) {
    const advice = "write x = 3, y = 3, rule = B3/S23, and the cells on the next line";
    throw new InputError(`cannot read the header ${quoted(line)}: ${advice}`);
  }
  const [, width, height, ruleName, grid] = match;
  const box = { width: Number(width), height: Number(height) };
  return {
    box: box.width > 0 && box.height > 0 && Number.isSafeInteger(box.width + box.height) ? box : undefined,
    ruleName: ruleName?.trim().replace(/,$/, "") || undefined,
    grid: gridInFile(grid),
  };
}

/** Golly takes `x` and `y` for live cells. LifeHistory's states A to F count from 1, and the odd ones are alive. */
function inTwoStates(line: string, number: number, isHistory: boolean): string {
  const dead = isHistory ? /[.BDF]/g : /[.B]/g;
  const alive = isHistory ? /[OACExy]/g : /[OAxy]/g;
  const cells = line.replace(dead, "b").replace(alive, "o");
  const stray = /[^\s\dbo$]/u.exec(cells);
  if (!stray) return cells.replace(/\s/g, "");
  const place = `line ${number}, column ${stray.index + 1}`;
  throw new InputError(`${place}: ${quoted(stray[0])} is not a cell of a two-state pattern: RLE uses b, o, $ and !`);
}

/** Without a header, dead cells that were written out count towards the box too. */
function boxAsWritten(cells: string): Size {
  const { row, width, height } = boundsOf(decodeCells(cells.replaceAll("b", "o")));
  return { width: Math.max(width, 1), height: Math.max(row + height, 1) };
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
 * Writes RLE that Golly opens with the same grid, if it is bounded, and the same position, and evolves identically.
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
  if (!BOUNDARY_NAMES.includes(boundary)) throw new InputError(`there is no boundary ${quoted(String(boundary))}`);
  const box = { ...shape, row: -Math.floor(shape.height / 2), col: -Math.floor(shape.width / 2) };
  const grid = gridName(shape, boundary);
  return writeRle(shape.cells, box, canonicalRule(rule) + (grid ? `:${grid}` : ""));
}

/** RLE for live cells on the plane, which come in reading order and lie in `box`. */
export function segmentsToRle(segments: Iterable<Segment>, box: Box, rule: string): string {
  return writeRle(encodeCells(segments, box), box, rule);
}

function writeRle(cells: string, { row, col, width, height }: Box, rule: string): string {
  // A line ends on a symbol, never inside a count.
  const lines = `${cells}!`.match(new RegExp(`.{0,${LINE_LENGTH - 1}}\\D`, "g")) ?? [];
  return `#CXRLE Pos=${col},${row}\nx = ${width}, y = ${height}, rule = ${rule}\n${lines.join("\n")}\n`;
}
