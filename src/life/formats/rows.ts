// The three ways to write a row of a grid. What sets its cells apart decides which one a file has.
//
//   Fields       0,1,1    'X';' '    ,1,1     One separator throughout. An empty field is a dead cell.
//   Words        . O O    0. 1. 1.   True False
//   Characters   .OO      " OO"               A space is a dead cell.
//
// Each gives rows with one character to a cell, and a space for a cell that was left blank.
import { quoted } from "../../messages/wording.ts";
import { type List, listsIn } from "./brackets.ts";
import { DEAD, LIVE, liveSymbolsOf } from "./cell_symbols.ts";
import { isBlank, type Line, Misfit } from "./lines.ts";

const WORD = /"[^"]*"|'[^']*'|\S+/g;
const QUOTED = /^(["'])(.*)\1$/;
/** NumPy writes 1 as `1.` or `1.00e+00`. */
const NUMBER = /^([01])(\.0*)?(e\+00)?$/i;
const TRUTH = new Map([["true", "1"], ["false", "0"]]);

export function cellsInRows(lines: Line[]): Line[] {
  const lists = listsIn(lines);
  if (lists) refuseBracketsAroundCells(lists);
  refuseDigitsAmongTruths(lines);
  const written = lists?.map(withoutFinalComma) ?? lines;
  const rows = withoutIndentation(written);
  const separator = /[,;\t]/.exec(rows.map(({ text }) => text).join(""))?.[0];
  if (separator) return cellsInFields(written, separator, rows);
  return areWords(rows) ? cellsInWords(rows) : cellsInCharacters(rows);
}

/** As in `[ ][X][X]`, where the lists are not rows. */
function refuseBracketsAroundCells(lists: List[]): void {
  const crowded = lists.find(({ number, text, isNested }, at) =>
    number === lists[at - 1]?.number && (isNested ? text === " " : !text.includes(","))
  );
  if (crowded) throw new Misfit(crowded.number, "has brackets around its cells: write rows of . and O");
}

/** They would be the numbers of rows or columns. */
function refuseDigitsAmongTruths(lines: Line[]): void {
  const numbered = lines.some(({ text }) => /true|false/i.test(text)) && lines.find(({ text }) => /\d/.test(text));
  if (numbered) throw new Misfit(numbered.number, "has a number among true and false: write only the cells");
}

function withoutFinalComma({ number, text }: Line): Line {
  return { number, text: text.replace(/,$/, "") };
}

/** Takes off the spaces that end a row, and those that all rows start with. */
function withoutIndentation(rows: Line[]): Line[] {
  const indents = rows.filter((row) => !isBlank(row)).map(({ text }) => /^\s*/.exec(text)![0]);
  const shared = indents.reduce(commonStart, indents[0] ?? "");
  return rows.map(({ number, text }) => ({ number, text: text.trimEnd().slice(shared.length) }));
}

function commonStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

/** The one character that a whole field or word stands for, if it is a cell. */
function cellOf(token: string): string | undefined {
  if (token.length <= 1) return token || " ";
  const bare = (QUOTED.exec(token)?.[2] ?? token).trim();
  return bare.length <= 1 ? bare || " " : TRUTH.get(bare.toLowerCase()) ?? NUMBER.exec(bare)?.[1];
}

function rowOf(number: number, tokens: string[]): Line {
  const stray = tokens.find((token) => cellOf(token) === undefined);
  if (stray) throw new Misfit(number, `has ${quoted(stray)} where one cell should be: write rows such as 0,1,1`);
  return { number, text: tokens.map(cellOf).join("") };
}

function hasDeadSymbol(rows: Line[]): boolean {
  return rows.some(({ text }) => DEAD.test(text));
}

/** `trimmed` are the same rows without the spaces and tabs around them. */
function cellsInFields(written: Line[], separator: string, trimmed: Line[]): Line[] {
  const split = (rows: Line[]): Line[] =>
    rows.map(({ number, text }) => rowOf(number, text ? text.split(separator).map((field) => field.trim()) : []));
  const rows = split(trimmed);
  // Where dead cells are left empty, every empty field counts.
  if (!hasDeadSymbol(rows)) return split(written.map((row) => row.text.includes(separator) ? row : trimmedRow(row)));
  // A table that writes out its dead cells has no reason to leave a row blank, or to end one with a blank.
  return rows.filter((row) => !isBlank(row)).map(({ number, text }) => ({ number, text: text.trimEnd() }));
}

function trimmedRow({ number, text }: Line): Line {
  return { number, text: text.trim() };
}

function wordsOf({ text }: Line): string[] {
  return text.match(WORD) ?? [];
}

function areWords(rows: Line[]): boolean {
  const drawn = rows.filter((row) => !isBlank(row));
  if (!drawn.every((row) => wordsOf(row).every((word) => cellOf(word) !== undefined))) return false;
  // Quotes, true, false and 1.0 cannot be characters side by side.
  if (drawn.some(({ text }) => /["']|true|false|1\.0|e\+/i.test(text))) return true;
  if (drawn.every((row) => wordsOf(row).length === 1)) return false;
  // A row of ones is what a program prints for live cells, though no zero happens to be among them.
  const areOnes = drawn.every(({ text }) => text === drawn[0].text) && drawn[0].text.split(/ +/).every(isOne);
  return areOnes || hasDeadSymbol(drawn);
}

const isOne = (word: string): boolean => word === "1";

function cellsInWords(written: Line[]): Line[] {
  const drawn = written.filter((row) => !isBlank(row));
  const rows = drawn.map((row) => rowOf(row.number, wordsOf(row)));
  const width = rows.reduce((most, { text }) => Math.max(most, text.length), 0);
  const shifted = drawn.find(({ text }, at) => text.startsWith(" ") && rows[at].text.length < width);
  if (shifted) throw spacesAreUnclear(shifted);
  return rows;
}

/** Beside a dead symbol, a space is a dead cell only where it cannot have been meant to set things apart. */
function cellsInCharacters(rows: Line[]): Line[] {
  const spaced = rows.find(({ text }) => text.includes(" "));
  if (!spaced || !hasDeadSymbol(rows)) return rows;
  const words = rows.filter((row) => !isBlank(row)).map(wordsOf);
  // The first two lines may be a size.
  const columns = words.at(-1)!.length;
  const areInColumns = columns > 1 && words.slice(2).every(({ length }) => length === columns);
  const hasSpacedOutRow = words.some((row) => row.length > 1 && row.every(({ length }) => length === 1));
  const hasZeros = rows.some(({ text }) => text.includes("0"));
  const mayBeLive = !rows.some(({ text }) => LIVE.test(text));
  if (!areInColumns && !hasSpacedOutRow && !hasZeros && !mayBeLive) return rows;
  // A symbol that is no cell is the better thing to be told.
  liveSymbolsOf(rows);
  throw spacesAreUnclear(spaced);
}

function spacesAreUnclear({ number }: Line): Misfit {
  return new Misfit(number, "has spaces that may be dead cells, or may set cells apart: write rows of . and O alone");
}
