// LifeWiki's plain text format, the one in `.cells` files.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { type Board, emptyBoard, type ReadonlyBoard } from "../board.ts";

export const LINE_END: RegExp = /\r\n?|\n/;

/**
 * Reads rows of `.` (dead) and `O` (alive). Lines that start with `!` are comments, short rows are padded, and a
 * blank line between rows is a dead row. Indentation that all rows share is ignored; any other space is a dead cell.
 */
export function boardFromText(text: string): Board {
  const lines = text.replace(/^\uFEFF/, "").split(LINE_END)
    .map((line, index) => ({ number: index + 1, text: line.trimEnd() }))
    .filter(({ text }) => !text.trimStart().startsWith("!"));
  const drawn = lines.filter(({ text }) => text);
  if (drawn.length === 0) throw new InputError("there is no pattern here: write rows of . and O");

  const indent = drawn.map(({ text }) => /^\s*/.exec(text)![0]).reduce(commonStart).length;
  const rows = lines.slice(lines.indexOf(drawn[0]), lines.indexOf(drawn.at(-1)!) + 1);
  const width = rows.reduce((most, { text }) => Math.max(most, text.length - indent), 0);
  for (const { number, text } of drawn) {
    const stray = /[^. Oo*]/u.exec(text.slice(indent));
    if (stray) {
      throw new InputError(`line ${number} has ${quoted(stray[0])}: write . for a dead cell and O for a live one`);
    }
  }

  const board = emptyBoard({ width, height: rows.length });
  for (const [row, { text }] of rows.entries()) {
    for (let at = indent; at < text.length; at++) board[row][at - indent] = ". ".includes(text[at]) ? 0 : 1;
  }
  return board;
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
