// Lists of live cells: a column and a row for each, as in `4 5`, `4,5`, `(4, 5)` or `[[4, 5], [4, 6]]`.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { formatSize, type Size } from "../board.ts";
import { type Corner, holds } from "../segments.ts";
import { listsIn } from "./brackets.ts";
import { isBlank, isComment, isContent, type Line, Misfit, orMisfit, type SizeAbove, sizesAbove } from "./lines.ts";

/** No zero in front, for `2 010` is a numbered row. */
const WHOLE = String.raw`[+-]?(?:0|[1-9]\d{0,14})`;
const PAIR = new RegExp(String.raw`^(${WHOLE})(?:\s*([,;])\s*|\s+)(${WHOLE})\s*,?$`);

export interface Pairs {
  cells: (Corner & { line: number })[];
  /** What stands around each pair, if anything does. */
  bracket?: string;
}

/** All the pairs are written alike. */
export function pairsIn(lines: Line[]): Pairs {
  const lists = listsIn(lines);
  const written = lists ?? lines.map(withoutQuotes).filter(({ text }) => /[^\s,;]/.test(text));
  if (written.length === 0) throw new InputError("there is no pattern here: the file lists no live cell");
  const separatorOfFirst = PAIR.exec(written[0].text.trim())?.[2];
  const cells = written.map(({ number, text }) => {
    const [pair, col, separator, row] = PAIR.exec(text.trim()) ?? [];
    if (pair && separator === separatorOfFirst) return { row: Number(row), col: Number(col), line: number };
    throw new Misfit(number, `has ${quoted(text.trim())}: write every live cell alike, as a column and a row`);
  });
  return { cells, bracket: lists?.[0].bracket };
}

/** A spreadsheet may quote every field. */
function withoutQuotes({ number, text }: Line): Line {
  return { number, text: text.replace(/"([^",;]*)"/g, "$1") };
}

/** Whether these are better read as a grid two cells wide: they have two values, and would list some cell twice. */
function areRowsOfGrid({ cells }: Pairs): boolean {
  const values = new Set(cells.flatMap(({ row, col }) => [row, col]));
  return values.size <= 2 && new Set(cells.map(({ row, col }) => `${col},${row}`)).size < cells.length;
}

export interface Coordinates {
  cells: Corner[];
  /** The board that they lie on, counted from 0, if its size stands above them. */
  size?: Size;
  /** Whether nothing but the numbers says what they are, so that any table of two columns would pass for them. */
  areBare: boolean;
  /** Round brackets say that these are pairs, and not the rows of a grid. */
  areCertain: boolean;
}

/** For a file that does not say that it is Life 1.06. */
export function readCoordinates(all: Line[]): Coordinates {
  const lines = all.filter((line) => !isComment(line));
  const size = sizesAbove(lines).find(cannotBeCell);
  const pairs = pairsIn(size?.rest ?? lines);
  if (areRowsOfGrid(pairs)) throw new Misfit(pairs.cells[0].line, "starts a list that has some cell twice");
  const areCertain = pairs.bracket === "(";
  if (size) refuseCellsOutside(pairs, size);
  else if (!areCertain) refuseIfFirstMayBeSize(pairs);
  const areBare = !size && !pairs.bracket;
  return { cells: pairs.cells, size: size && { width: size.width, height: size.height }, areBare, areCertain };
}

/** One number alone is left out, for it may be the count of the cells. */
function cannotBeCell({ form, width, height, rest }: SizeAbove): boolean {
  if (rest.every(isBlank)) return false;
  if (form === "8 8") return /^\s*[[({]/.test(rest.find((line) => !isBlank(line))!.text);
  return form === "8 x 8" || form === "two lines" && width * height > 1;
}

function refuseCellsOutside({ cells }: Pairs, size: Size): void {
  const outside = cells.find(({ row, col }) => !holds({ row: 0, col: 0, ...size }, row, col));
  if (!outside) return;
  const problem = `has column ${outside.col} and row ${outside.row}, outside the ${formatSize(size)} board above it`;
  // Every line was a pair, so no other grammar can have got further.
  throw new Misfit(outside.line, `${problem}: give the width first, and count columns and rows from 0`, Infinity);
}

function refuseIfFirstMayBeSize({ cells: [first, ...others] }: Pairs): void {
  const isLargest = others.length > 0 && others.every(({ row, col }) => col < first.col && row < first.row);
  // Where cells count from 1, some may lie in the size's own column or row.
  const isLoneSquare = first.col === first.row && others.length > 0 &&
    others.every(({ row, col }) => Math.max(row, col) <= first.col && Math.min(row, col) < first.col - 1);
  if (!isLargest && !isLoneSquare || first.col < 1 || first.row < 1) return;
  const more = isLargest ? 0 : 1;
  throw new InputError(
    `line ${first.line} could be the board's size, or a live cell. Columns and rows count from 0, so for a size, ` +
      `write ${first.col + more} x ${first.row + more} in its place. For a cell, make "#Life 1.06" the first line`,
  );
}

/** As programs for contests read them: a size, how many cells there are, and then those. */
export function refuseSizeAndCount(all: Line[]): void {
  const lines = all.filter(isContent);
  for (const { width, height, line, rest: [count, ...below] } of sizesAbove(lines)) {
    if (count?.text.trim() !== String(below.length)) continue;
    const pairs = below.length > 0 && orMisfit(() => pairsIn(below));
    if (!pairs || pairs instanceof Misfit) continue;
    const sideFor = (side: number, key: "row" | "col"): number =>
      pairs.cells.reduce((most, cell) => Math.max(most, cell[key] + 1), side);
    throw new InputError(
      `lines ${line} to ${count.number} look like a size and a count of the cells. Write ${sideFor(width, "col")} x ` +
        `${sideFor(height, "row")} in their place, and below it a column and a row for each cell, counted from 0`,
    );
  }
}
