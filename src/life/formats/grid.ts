// Boards drawn in text: LifeWiki's `.cells` format, and what programs print.
import { InputError } from "../../messages/problems.ts";
import { type Board, emptyBoard, formatSize, type ReadonlyBoard, sizeOf } from "../board.ts";
import { LIVE, liveSymbolsOf } from "./cell_symbols.ts";
import {
  isBlank,
  isComment,
  isContent,
  type Line,
  linesOf,
  Misfit,
  orMisfit,
  type SizeAbove,
  sizesAbove,
} from "./lines.ts";
import { cellsInRows } from "./rows.ts";

export interface Grid {
  board: Board;
  /** Whether its size stands above it. */
  hasSize: boolean;
}

/**
 * Reads a board drawn with one symbol for live cells, such as `O`, `#` or `1`, and one for dead cells, such as `.` or
 * `0`. Cells may be set apart by spaces or commas, and rows by lines or brackets. The board's size may stand above it.
 * Lines that start with `!` are comments, short rows are padded, and a blank line between rows is a dead row.
 */
export function boardFromText(text: string): Board {
  return readGrid(linesOf(text)).board;
}

/** A size that matches the rows below it is a size, even where its digits could be cells. Only 1 by 1 is not. */
export function readGrid(all: Line[]): Grid {
  refuseSeveralBoards(all);
  const lines = withoutComments(all);
  const sizes = sizesAbove(lines).filter(({ rest }) => !rest.every(isBlank));
  const whole = orMisfit(() => boardOfRows(lines));
  const misfits: Misfit[] = [];
  for (const size of sizes.filter(({ width, height }) => width * height > 1 || whole instanceof Misfit)) {
    const board = orMisfit(() => boardOfSize(size));
    if (!(board instanceof Misfit)) return { board, hasSize: true };
    misfits.push(board);
  }
  if (whole instanceof Misfit) throw misfits[0] ?? whole;
  refuseBlocksOfOneHeight(lines);
  return { board: whole, hasSize: false };
}

/** Where blank lines are no rows, they may stand between several boards. */
function refuseBlocksOfOneHeight(lines: Line[]): void {
  if (!lines.slice(lines.findIndex(isContent), lines.findLastIndex(isContent)).some(isBlank)) return;
  const rowsOnLine = Map.groupBy(cellsInRows(lines), ({ number }) => number);
  const blocks = [{ start: 0, height: 0 }];
  for (const line of lines) {
    const rows = rowsOnLine.get(line.number)?.length ?? 0;
    const block = blocks.at(-1)!;
    if (rows > 0) block.start ||= line.number;
    block.height += rows;
    if (rows === 0 && isBlank(line) && block.height > 0) blocks.push({ start: 0, height: 0 });
  }
  const [first, second, ...more] = blocks.filter(({ height }) => height > 0);
  if (!second || first.height === 1 || [second, ...more].some(({ height }) => height !== first.height)) return;
  throw new InputError(
    `this may hold several boards, and line ${second.start} start another: keep one, or remove the blank lines between rows`,
  );
}

/** As `replay --cells` prints them for a range of generations. */
function refuseSeveralBoards(lines: Line[]): void {
  const among = lines.slice(lines.findIndex(isContent) + 1, lines.findLastIndex(isContent));
  const heading = among.find(({ text }) => /^\s*!\s*generation\s+\d+\s*$/i.test(text));
  if (heading) throw new InputError(`this holds several boards, and line ${heading.number} starts another: keep one`);
}

/** Between rows, a line that starts with # is more likely a row in a frame. */
function withoutComments(lines: Line[]): Line[] {
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const mayBeRow = ({ text }: Line, at: number): boolean => at > first && at < last && text.trimStart().startsWith("#");
  const kept = lines.filter((line, at) => !isComment(line) || mayBeRow(line, at));
  const hasHashComment = (some: Line[]): boolean => some.some(({ text }) => text.trimStart().startsWith("#"));
  if (hasHashComment(lines.slice(0, Math.max(0, first)))) refuseIfEmptyComment(lines[first], kept);
  if (last >= 0 && hasHashComment(lines.slice(last + 1))) refuseIfEmptyComment(lines[last], kept);
  return kept;
}

/** Beside a comment, a line of nothing but # is a row only if it is as long as the others. */
function refuseIfEmptyComment({ number, text }: Line, rows: Line[]): void {
  if (!/^\s*#+\s*$/.test(text) || rows.every((row) => isBlank(row) || row.text.length === text.length)) return;
  throw new Misfit(number, "may be a row, or part of the comment beside it: remove it, or write that row in full");
}

/** Programs give the rows first as often as the columns. */
function boardOfSize({ width, height, line, rest }: SizeAbove): Board {
  const matches = (board: Board): boolean =>
    [`${width}x${height}`, `${height}x${width}`].includes(formatSize(sizeOf(board)));
  const board = boardOfRows(rest);
  if (matches(board)) return board;
  const padded = boardWithItsSpaces(rest);
  if (padded && matches(padded)) return padded;
  const problem = `gives the size ${width} by ${height}, but the grid below it is ${formatSize(sizeOf(board))}`;
  const { width: columns, height: rows } = sizeOf(board);
  const isSmaller = columns <= width && rows <= height || columns <= height && rows <= width;
  const advice = isSmaller ? "write every row in full, with a . for each dead cell" : "correct that line, or remove it";
  throw new Misfit(line, `${problem}: ${advice}`, rest.at(-1)!.number);
}

/** Rows of one length, whose dead cells are all spaces, with the spaces around the live cells kept. */
function boardWithItsSpaces(lines: Line[]): Board | undefined {
  const rows = lines.filter(({ text }) => text !== "");
  const symbols = new Set(rows.map(({ text }) => text).join("").replaceAll(" ", ""));
  const [live] = symbols;
  const isWhole = rows.every(({ text }) => text.length === rows[0].text.length);
  return isWhole && symbols.size === 1 && LIVE.test(live) ? boardOfCells(rows, live) : undefined;
}

function boardOfRows(lines: Line[]): Board {
  refuseTitle(lines);
  const all = cellsInRows(lines);
  const hasCells = ({ text }: Line): boolean => text !== "";
  const rows = all.slice(all.findIndex(hasCells), all.findLastIndex(hasCells) + 1);
  if (rows.length === 0) throw new InputError("there is no pattern here: write rows of . and O");
  return boardOfCells(rows, liveSymbolsOf(rows));
}

/** A row of unknown symbols has two kinds of letter at most. */
function refuseTitle(lines: Line[]): void {
  const first = lines.find((line) => !isBlank(line));
  const letters = first?.text.replace(/true|false|[ox]/gi, "").match(/\p{L}/gu);
  const startsAsRow = /^\s*([[({]|[01][\s,;])/.test(first?.text ?? "");
  if (new Set(letters).size < 3 || startsAsRow) return;
  throw new Misfit(first!.number, "has words, and not cells: if it is a title or headings, start it with !");
}

function boardOfCells(rows: Line[], liveSymbols: string): Board {
  const width = rows.reduce((most, { text }) => Math.max(most, text.length), 0);
  const board = emptyBoard({ width, height: rows.length });
  for (const [row, { text }] of rows.entries()) {
    for (let col = 0; col < text.length; col++) board[row][col] = Number(liveSymbols.includes(text[col]));
  }
  return board;
}

/** Draws a board as rows of `.` and `O`, each ending in a newline. */
export function boardToText(board: ReadonlyBoard): string {
  return board.map((cells) => Array.from(cells, (alive) => alive ? "O" : ".").join("") + "\n").join("");
}
