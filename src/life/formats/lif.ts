// Life 1.05, which has blocks of `.` and `*` at given places, and Life 1.06, which lists a cell to a line.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import type { Corner } from "../segments.ts";
import { pairsIn } from "./coordinates.ts";
import { isBlank, type Line, Misfit } from "./lines.ts";

const NAME = /^#Life\s*1\.0[56]/i;
const BLOCK_START = /^#P(?:\s+([+-]?\d{1,15})\s+([+-]?\d{1,15}))?$/;
const BLOCK_ROW = /^[.*Oo]+$/;

export function namesItselfLif(lines: Line[]): boolean {
  return NAME.test(lines.find((line) => !isBlank(line))?.text.trim() ?? "");
}

export function hasBlocks(lines: Line[]): boolean {
  return lines.some(({ text }) => BLOCK_START.test(text.trim()));
}

/** The live cells. Every line that starts with `#` and no block is a comment. */
export function readLif(lines: Line[]): Corner[] {
  const body = lines.filter((line) => !isBlank(line) && !/^\s*[#!]/.test(line.text));
  const isDrawn = BLOCK_ROW.test(body[0]?.text.trim() ?? "");
  const cells = isDrawn ? cellsInBlocks(lines) : pairsIn(body).cells;
  if (cells.length === 0) throw new InputError("there is no pattern here: the file lists no live cell");
  return cells;
}

function cellsInBlocks(lines: Line[]): Corner[] {
  const cells: Corner[] = [];
  let next: Corner = { row: 0, col: 0 };
  for (const { number, text } of lines) {
    const line = text.trim();
    const [start, col = 0, row = 0] = BLOCK_START.exec(line) ?? [];
    if (start) next = { row: Number(row), col: Number(col) };
    else if (BLOCK_ROW.test(line)) {
      for (const alive of line.matchAll(/[^.]/g)) cells.push({ row: next.row, col: next.col + alive.index });
      next.row++;
    } else if (/^(#P\b|[^#!])/.test(line)) {
      throw new Misfit(number, `has ${quoted(line)}: write a row of . and *, or #P with a column and a row`);
    }
  }
  return cells;
}
