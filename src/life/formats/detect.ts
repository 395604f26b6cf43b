// Tells a pattern's format from its content, since files are often saved under another format's ending.
import { InputError } from "../../messages/problems.ts";
import { quoted } from "../../messages/wording.ts";
import { shapeOf } from "../pattern.ts";
import { LIFE, ruleInFile } from "../rule.ts";
import { boundsOf, type Corner, encodeCells, type Segment } from "../segments.ts";
import { boardFromText, innermostLists, LINE_END } from "./grid.ts";
import { anchorOn, gridInFile, parseRle, type PatternFile, refuseOversized, STARTS_AS_HEADER } from "./rle.ts";

const SAVE_AS_RLE = "open it in Golly and save it as RLE";
const UNREADABLE: [start: string, refusal: string][] = [
  ["\x1f", `this is a gzip file: unpack it with gunzip, or ${SAVE_AS_RLE}`],
  ["PK\x03\x04", "this is a zip archive: unpack it, and name the pattern in it"],
  ["[M2]", `this is a macrocell file: ${SAVE_AS_RLE}`],
  ["#MCell", `this is an MCell file: ${SAVE_AS_RLE}`],
];
const PAIR = /^\s*([+-]?\d{1,15})(\s*[,;]\s*|\s+)([+-]?\d{1,15})\s*,?\s*$/;

export function parsePattern(text: string): PatternFile {
  for (const [start, refusal] of UNREADABLE) if (text.startsWith(start)) throw new InputError(refusal);
  const lines = text.split(LINE_END).map((line) => line.trim()).filter(Boolean);
  const body = lines.filter((line) => !line.startsWith("#"));
  if (STARTS_AS_HEADER.test(body[0] ?? "")) return parseRle(text);
  const hasBlocks = lines.some((line) => /^#P(\s+-?\d+\s+-?\d+)?$/.test(line)) && !isBareRle(body);
  if (/^#Life\s*1\.0[56]/i.test(lines[0] ?? "") || hasBlocks) return parseLif(text);
  const coordinates = coordinatesIn(body.filter((line) => !line.startsWith("!")));
  if (coordinates) return parseLif([...lines.filter((line) => line.startsWith("#")), ...coordinates].join("\n"));
  try {
    return { shape: shapeOf(boardFromText(text)) };
  } catch (error) {
    if (isBareRle(body)) return parseRle(text);
    throw error;
  }
}

/** The cells as Life 1.06 lists them, if these lines are pairs of a column and a row, and not a grid two cells wide. */
function coordinatesIn(lines: string[]): string[] | undefined {
  const lists = innermostLists(lines.join("\n"));
  const pairs = (lists ?? lines).map((pair) => PAIR.exec(pair));
  if (pairs.length === 0 || !pairs.every((pair) => pair !== null)) return undefined;
  const cells = pairs.map(([, col, , row]) => `${col} ${row}`);
  const mayBeGrid = cells.every((cell) => /^(0[01]*|1) (0[01]*|1)$/.test(cell));
  if (!mayBeGrid || lines.some((line) => line.includes("("))) return cells;
  if (!lists) return pairs[0][2].trim() ? undefined : cells;
  if (new Set(cells).size < cells.length) return undefined;
  throw new InputError(
    "these lists could be the rows of a grid, or coordinates: write rows of . and O, or pairs as in (0, 1)",
  );
}

/** A drawing has no counts, no `$` and no `b`, and has `!` only to start a comment. */
function isBareRle(body: string[]): boolean {
  if (body[0]?.startsWith("!")) return body.length === 1 && body[0] === "!";
  const isTitle = (line: string): boolean => /(?![boxy])\p{Ll}/u.test(line) && !/[$!]/.test(line);
  const cells = body.filter((line) => !line.startsWith("!") && !isTitle(line) && !/^[\d\s]+$/.test(line)).join("");
  return /[$!bBA]|[1-9]0*[oOxy]/.test(cells);
}

// Life 1.05, which has blocks of `.` and `*` at given places, and Life 1.06, which lists a cell to a line.

/** A column and a row. */
const COORDINATES = /^([+-]?\d{1,15})\s+([+-]?\d{1,15})$/;

function parseLif(text: string): PatternFile {
  const cells: Segment[] = [];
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
