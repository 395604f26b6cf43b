// Boards drawn in text: LifeWiki's `.cells` format, and whatever a student's program prints.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { type Board, emptyBoard, formatSize, type ReadonlyBoard, sizeOf } from "../board.ts";

export const LINE_END: RegExp = /\r\n?|\n/;

const LIVE = /[Oo*#Xx1@█]/u;
const DEAD = /[._0-]/;
/** Drawings mix these three, so they count as one symbol. */
const USUAL_LIVE = "Oo*";
/** A spreadsheet's error, such as #N/A, is no comment. */
const COMMENT = /^\s*(!|#(?![A-Z/0!?]+[,;]).*\p{L})/u;
const SIZE = /^\s*([1-9]\d{0,3})(?:[\s,;x×]+([1-9]\d{0,3}))?$/;

/** One row of a drawing, and the line that it starts on. */
interface Row {
  line: number;
  text: string;
}

/**
 * Reads a board drawn with one symbol for live cells, such as `O`, `#` or `1`, and one for dead cells, such as `.` or
 * `0`. Cells may be set apart by spaces or commas, and rows by lines or brackets. The board's size may stand above it.
 * Lines that start with `!` are comments, short rows are padded, and a blank line between rows is a dead row.
 */
export function boardFromText(text: string): Board {
  const rows = withPlainCells(text.replace(/^\uFEFF/, "")).split(LINE_END)
    .map((line, index) => ({ line: index + 1, text: line.trimEnd() }))
    .filter(({ text }) => !COMMENT.test(text));
  return boardUnderItsSize(rows) ?? boardOfRows(rows);
}

/** Programs quote their cells, and NumPy writes 1 as 1. or 1.00e+00. */
function withPlainCells(text: string): string {
  const unquoted = text.replace(/(["'])(.)\1/gu, "$2");
  return /^[^!#\r\n]*?(0\.|1\.0)/m.test(unquoted) ? unquoted.replace(/\b([01])\.0*(e\+00)?/gi, "$1") : unquoted;
}

function boardUnderItsSize(rows: Row[]): Board | undefined {
  const drawn = rows.filter(({ text }) => text);
  let mismatch: string | undefined;
  for (const header of [drawn.slice(0, 2), drawn.slice(0, 1)].filter(({ length }) => length < drawn.length)) {
    const [a, b = a] = SIZE.exec(header.map(({ text }) => text).join(" "))?.slice(1).filter(Boolean).map(Number) ?? [];
    if (!(a * b > 1)) continue;
    const board = boardOfRows(rows.slice(rows.indexOf(header.at(-1)!) + 1));
    const size = formatSize(sizeOf(board));
    if (size === `${a}x${b}` || size === `${b}x${a}`) return board;
    // Without other digits, these may simply be the first rows of a grid of 0 and 1.
    if (/[2-9]/.test(`${a}${b}`)) {
      mismatch = `line ${header[0].line} gives the size ${a} by ${b}, but the grid below it is ${size}`;
    }
    if (mismatch && /[2-9]/.test(header.at(-1)!.text)) break;
  }
  if (mismatch) throw new InputError(mismatch);
}

function boardOfRows(all: Row[]): Board {
  // A line that starts with # is a comment, unless that is the symbol for a live cell.
  const uncommented = all.filter(({ text }) => !/^\s*#\P{L}*$/u.test(text));
  const rows = rowsInBrackets(uncommented.some(({ text }) => LIVE.test(text.replaceAll("#", ""))) ? uncommented : all);
  const drawn = rows.filter(({ text }) => text);
  const indent = drawn.map(({ text }) => /^\s*/.exec(text)![0]).reduce(commonStart, drawn[0]?.text ?? "").length;
  const whole = drawn.map(({ text }) => text.slice(indent)).join("\n");
  refuseStraySymbols(drawn, whole);

  const hasDead = DEAD.test(whole);
  const hasCellsSideBySide = /[^\s,;]{2}/u.test(whole);
  const hasFields = /[,;\t]/.test(whole);
  const isDigits = /^[01\s]*$/.test(whole);
  const isSpacedOut = hasFields || isDigits && hasDead || (isDigits || hasDead) && !hasCellsSideBySide;
  const cellsOf = (text: string): string => {
    if (!hasFields) return isSpacedOut ? text.replaceAll(" ", "") : text;
    // An empty field is a dead cell.
    return text.split(/[,;\t]/).map((field) => field.replaceAll(" ", "") || " ").join("").trimEnd();
  };
  // A table that writes out its dead cells has no reason to leave a row blank.
  const cells = rows.map(({ text }) => cellsOf(text.slice(indent))).filter((row) => row || !(isSpacedOut && hasDead));
  const lines = cells.slice(cells.findIndex(Boolean), cells.findLastIndex(Boolean) + 1);
  if (lines.length === 0) throw new InputError("there is no pattern here: write rows of . and O");
  const board = emptyBoard({
    width: lines.reduce((most, { length }) => Math.max(most, length), 0),
    height: lines.length,
  });
  for (const [row, line] of lines.entries()) {
    for (let col = 0; col < line.length; col++) board[row][col] = Number(LIVE.test(line[col]));
  }
  return board;
}

/** In nested lists, a row is what lies within the innermost brackets, on whatever lines. */
function rowsInBrackets(rows: Row[]): Row[] {
  const text = rows.map((row) => row.text).join("\n");
  const lists = innermostLists(text);
  if (!lists) return rows;
  const line = rows.find((row) => row.text)!.line;
  return lists.map((list) => ({ line, text: list.replace(/\s+/g, " ").trim() }));
}

/** Nothing unless the text is all lists in brackets. */
export function innermostLists(text: string): string[] | undefined {
  const list = /[[({]([^[\](){}]*)[\])}]/g;
  const lists = Array.from(text.matchAll(list), ([, inside]) => inside);
  return lists.length > 0 && /^[\s,;[\](){}]*$/.test(text.replace(list, "")) ? lists : undefined;
}

/** The first live symbol and the first dead one are the only ones allowed. */
function refuseStraySymbols(rows: Row[], whole: string): void {
  const live = LIVE.exec(whole)?.[0] ?? "O";
  const dead = DEAD.exec(whole)?.[0] ?? ".";
  const stray = new RegExp(`[^ \\t,;${USUAL_LIVE.includes(live) ? USUAL_LIVE : live}${dead}]`, "u");
  for (const { line, text } of rows) {
    const symbol = stray.exec(text.trim())?.[0];
    if (!symbol) continue;
    if (line === rows[0].line && /\p{L}{3}/u.test(text.replace(new RegExp(LIVE, "gu"), ""))) {
      throw new InputError(`line ${line} has words, and not cells: if it is a title or headings, start it with !`);
    }
    throw new InputError(
      `line ${line} has ${quoted(symbol)}: write ${dead} for a dead cell and ${live} for a live one`,
    );
  }
}

function commonStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

/** Draws a board as rows of `.` and `O`, each ending in a newline. */
export function boardToText(board: ReadonlyBoard): string {
  return board.map((cells) => Array.from(cells, (alive) => alive ? "O" : ".").join("") + "\n").join("");
}
