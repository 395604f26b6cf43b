// LifeWiki's plain text format, the one in `.cells` files.
import { type Board, emptyBoard, type ReadonlyBoard } from "../board.ts";
import { InputError, quoted } from "../../messages/errors.ts";

/**
 * Reads rows of `.` (dead) and `O` (alive). Lines that start with `!` are comments, short rows are
 * padded, and a blank line between rows is a dead row. Indentation is ignored.
 */
export function boardFromText(text: string): Board {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    const stray = !line.startsWith("!") && /[^.Oo*]/u.exec(line);
    if (stray) {
      throw new InputError(`line ${index + 1} has ${quoted(stray[0])}: write . for a dead cell and O for a live one`);
    }
  }
  const drawn = lines.filter((line) => !line.startsWith("!"));
  const rows = drawn.slice(drawn.findIndex(Boolean), drawn.findLastIndex(Boolean) + 1);
  if (rows.length === 0) throw new InputError("there is no pattern here: write rows of . and O");

  const board = emptyBoard({ width: rows.reduce((most, row) => Math.max(most, row.length), 0), height: rows.length });
  for (const [row, cells] of rows.entries()) {
    for (let col = 0; col < cells.length; col++) board[row][col] = cells[col] === "." ? 0 : 1;
  }
  return board;
}

/** Draws a board as rows of `.` and `O`, each ending in a newline. */
export function boardToText(board: ReadonlyBoard): string {
  return board.map((cells) => Array.from(cells, (alive) => alive ? "O" : ".").join("") + "\n").join("");
}
