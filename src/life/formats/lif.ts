// Life 1.05, which has blocks of `.` and `*` at given places, and Life 1.06, which lists a cell to a line.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { LIFE, ruleInFile } from "../rule.ts";
import { boundsOf, type Corner, encodeCells, type Stretch } from "../stretches.ts";
import { LINE_END } from "./grid.ts";
import { anchorOn, gridInFile, type PatternFile, refuseOversized } from "./rle.ts";

/** A column and a row. */
const COORDINATES = /^([+-]?\d{1,15})\s+([+-]?\d{1,15})$/;

export function parseLif(text: string): PatternFile {
  const cells: Stretch[] = [];
  let rule: string | undefined;
  let grid: string | undefined;
  let next: Corner = { row: 0, col: 0 };
  for (const [index, untrimmed] of text.split(LINE_END).entries()) {
    const line = untrimmed.trim();
    const place = `line ${index + 1}`;
    if (/^#P\b/.test(line)) next = cornerAt(line.slice(2).trim() || "0 0", place);
    else if (line === "#N") rule = LIFE;
    else if (/^#R\s/.test(line)) [rule, grid] = line.slice(2).split(":");
    else if (line === "" || line.startsWith("#")) continue;
    else if (/^[.*Oo]+$/.test(line)) {
      for (const alive of line.matchAll(/[^.]/g)) cells.push({ row: next.row, col: next.col + alive.index, length: 1 });
      next.row++;
    } else cells.push({ ...cornerAt(line, place), length: 1 });
  }
  rule &&= ruleInFile(rule);
  if (cells.length === 0) throw new InputError("there is no pattern here: the file lists no live cell");

  const bounds = boundsOf(cells);
  refuseOversized(bounds);
  cells.sort((a, b) => a.row - b.row || a.col - b.col);
  // Blocks may overlap, and a cell may be listed twice.
  const distinct = cells.filter(({ row, col }, at) => row !== cells[at - 1]?.row || col !== cells[at - 1].col);
  const shape = { width: bounds.width, height: bounds.height, cells: encodeCells(distinct, bounds) };
  grid = gridInFile(grid);
  const anchor = anchorOn(grid, bounds);
  return { shape: { ...shape, ...anchor && { anchor } }, rule, grid };
}

function cornerAt(text: string, place: string): Corner {
  const match = COORDINATES.exec(text);
  if (!match) throw new InputError(`${place} has ${quoted(text)}: write a column and a row, or a row of . and *`);
  return { row: Number(match[2]), col: Number(match[1]) };
}
