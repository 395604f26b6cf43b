// Extended RLE, as described in Golly's help under "File Formats" and "Bounded Grids".
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import type { Board, Physics, ReadonlyBoard, Size } from "../board.ts";
import { BOUNDARY_NAMES } from "../boundaries.ts";
import { extentOf, liveBounds, placePattern, type Shape, shapeOf } from "../pattern.ts";
import { canonicalRule, LIFE } from "../rule.ts";
import { boundsOf, type Box, type Corner, decodeCells, encodeCells, type Segment } from "../segments.ts";
import { type Line, linesOf, Misfit } from "./lines.ts";
import { namedRule, ruleLinesIn } from "./named_rule.ts";
import { anchorOn, boardOfGrid, gridName, type PatternFile, refuseOversized } from "./pattern_file.ts";

const STARTS_AS_HEADER = /^x\s*=/i;
const HEADER = /^x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=\s*([^:$!]*(?::[^bo$!]*)?))?$/i;
const POSITION = /^#CXRLE\b.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)/i;
const LINE_LENGTH = 70;

export function hasRleHeader(lines: Line[]): boolean {
  return splitRle(lines).header !== undefined;
}

/** Whether a file without a header is written as only RLE is. A drawing of `o` must not pass for one long row. */
export function isBareRle(lines: Line[]): boolean {
  const { body, hasEnd } = splitRle(lines);
  const cells = body.map(({ text }) => text.trim()).join("");
  // With anything after it, a ! starts the comments of a grid.
  if (cells === "") {
    return lines.filter(({ text }) => !text.startsWith("#")).map(({ text }) => text).join("").trim() === "!";
  }
  // A drawing could have $ for its live cells.
  if (cells.includes("$")) return /[oOAxy]/.test(cells) || hasEnd && !cells.includes(".");

  const isOneRow = /^[\dboxy]*[boxy]$/.test(cells) && !/(^|\D)0/.test(cells);
  if (!isOneRow || hasEnd) return isOneRow;
  const hasCount = /([2-9]|\d\d)[bo]/.test(cells);
  return hasCount || body.length === 1 && cells.includes("b");
}

export function readRle(lines: Line[]): PatternFile {
  const { commentsAbove, header, body, hasEnd } = splitRle(lines);
  const { box, ruleLines } = parseHeader(header);
  if (body.length === 0) throw new InputError("there is no pattern here: RLE looks like b2o$2o$bo!");

  // As in Golly, nothing after the ! counts.
  const counting = hasEnd ? lines.slice(0, body.at(-1)!.number) : lines;
  // The rule comes first: it explains a multi-state file better than the file's strange cells would.
  const { rule, grid, isHistory = false } = namedRule([...ruleLinesIn(counting), ...ruleLines]);
  const written = body.map((line) => inTwoStates(line, isHistory)).join("");
  const shape: Shape = { ...box ?? boxAsWritten(written), cells: encodeCells(decodeCells(written)) };
  refuseOversized(liveBounds(shape));

  const position = positionIn(commentsAbove);
  // Where a header gives no size, Golly starts the cells at the top left of a bounded grid.
  const anchor = position ? anchorOn(grid, position) : header && !box && topLeftOf(grid);
  return { shape: { ...shape, ...anchor && { anchor } }, rule, grid };
}

/** Golly looks for a position only above every other comment, and takes the last. */
function positionIn(comments: string[]): Corner | undefined {
  let position: Corner | undefined;
  for (const comment of comments) {
    if (!comment.startsWith("#CXRLE")) break;
    const [match, col, row] = POSITION.exec(comment) ?? [];
    if (match) position = { row: Number(row), col: Number(col) };
  }
  return position;
}

function topLeftOf(grid: string | undefined): Shape["anchor"] {
  const board = boardOfGrid(grid ?? "");
  return board && { width: board.width, height: board.height, row: 0, col: 0 };
}

interface RleParts {
  commentsAbove: string[];
  header?: Line;
  /** The cells, up to any `!`. */
  body: Line[];
  hasEnd: boolean;
}

function splitRle(lines: Line[]): RleParts {
  const parts: RleParts = { commentsAbove: [], body: [], hasEnd: false };
  for (const { number, text } of lines) {
    const line = text.trim();
    const isAbove = !parts.header && parts.body.length === 0;
    if (line.startsWith("#")) {
      if (isAbove) parts.commentsAbove.push(line);
    } else if (isAbove && STARTS_AS_HEADER.test(line)) parts.header = { number, text: line };
    else if (line) {
      parts.body.push({ number, text: text.split("!", 1)[0] });
      if (line.includes("!")) return { ...parts, hasEnd: true };
    }
  }
  return parts;
}

function parseHeader(header: Line | undefined): { box?: Size; ruleLines: Line[] } {
  if (!header) return { ruleLines: [] };
  const match = HEADER.exec(header.text);
  if (!match) {
    const advice = "write x = 3, y = 3, rule = B3/S23, and the cells on the next line";
    throw new Misfit(header.number, `has the header ${quoted(header.text)}: ${advice}`);
  }
  const [, width, height, rule = ""] = match;
  const box = { width: Number(width), height: Number(height) };
  return {
    box: box.width > 0 && box.height > 0 && Number.isSafeInteger(box.width + box.height) ? box : undefined,
    ruleLines: [{ number: header.number, text: rule.trim().replace(/,$/, "") }],
  };
}

/** Golly takes `x` and `y` for live cells. LifeHistory's states A to F count from 1, and the odd ones are alive. */
function inTwoStates({ number, text }: Line, isHistory: boolean): string {
  const dead = isHistory ? /[.BDF]/g : /[.B]/g;
  const alive = isHistory ? /[OACExy]/g : /[OAxy]/g;
  const cells = text.replace(dead, "b").replace(alive, "o");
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

/** Reads RLE. The board is the file's bounded grid if it gives a position on one, and otherwise the pattern's box. */
export function boardFromRle(text: string): Board {
  const { shape } = readRle(linesOf(text));
  return shape.anchor
    ? placePattern(shape, shape.anchor)
    : placePattern({ ...shape, ...extentOf(shape) }, extentOf(shape));
}

/** RLE that Golly opens with the same grid and position. */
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

/** The comment on a random run's board. Files of every release are known by its start. */
export function commentOnRandomness({ synchrony, noise }: { synchrony: number; noise: number }): string {
  return `This run has synchrony ${synchrony} and noise ${noise}. Golly will go on without the randomness.`;
}

/** What a file's comment says of that, such as "synchrony 0.9 and noise 0". */
export function randomnessIn(text: string): string | undefined {
  return /^#C This run has (synchrony [\d.e-]+ and noise [\d.e-]*\d)\./m.exec(text)?.[1];
}

/** Golly looks for the position before any other comment. */
export function withComments(rle: string, comments: string[]): string {
  return rle.replace("\n", () => `\n${comments.map((comment) => `#C ${comment}\n`).join("")}`);
}

function writeRle(cells: string, { row, col, width, height }: Box, rule: string): string {
  // A line ends on a symbol, never inside a count.
  const lines = `${cells}!`.match(new RegExp(`.{0,${LINE_LENGTH - 1}}\\D`, "g")) ?? [];
  return `#CXRLE Pos=${col},${row}\nx = ${width}, y = ${height}, rule = ${rule}\n${lines.join("\n")}\n`;
}
