// Reads a pattern by its content, since files are often saved under another format's ending.
//
// Each format is a grammar that matches the whole file, or fails at a line. A file that says what it is has only that
// one. Any other is tried as a grid and as coordinates, and is refused unless just one of them fits. So a new spelling
// can be refused where it was not, but can never turn a file into another board.
import { InputError } from "../../messages/problems.ts";
import { formatSize } from "../board.ts";
import { shapeOf } from "../pattern.ts";
import { LIFE } from "../rule.ts";
import { readCoordinates, refuseSizeAndCount } from "./coordinates.ts";
import { readGrid } from "./grid.ts";
import { hasBlocks, namesItselfLif, readLif } from "./lif.ts";
import { isContent, type Line, linesOf, Misfit, orMisfit } from "./lines.ts";
import { namedRule, ruleLinesIn } from "./named_rule.ts";
import { boardOfGrid, type PatternFile } from "./pattern_file.ts";
import { shapeOfCells, shapeOnGrid } from "./placed_cells.ts";
import { hasRleHeader, isBareRle, readRle } from "./rle.ts";

const SAVE_AS_RLE = "open it in Golly and save it as RLE";
const UNREADABLE: [start: string, refusal: string][] = [
  ["\x1f", `this is a gzip file: unpack it with gunzip, or ${SAVE_AS_RLE}`],
  ["PK\x03\x04", "this is a zip archive: unpack it, and name the pattern in it"],
  ["[M2]", `this is a macrocell file: ${SAVE_AS_RLE}`],
  ["#MCell", `this is an MCell file: ${SAVE_AS_RLE}`],
];

export function parsePattern(text: string): PatternFile {
  for (const [start, refusal] of UNREADABLE) if (text.startsWith(start)) throw new InputError(refusal);
  const lines = linesOf(text);
  const isLif = namesItselfLif(lines);
  if (hasRleHeader(lines) || !isLif && isBareRle(lines)) return readRle(lines);
  if (isLif || hasBlocks(lines)) {
    // In these formats, #N alone stands for the normal rule.
    const normal = lines.filter(({ text }) => text.trim() === "#N").map(({ number }) => ({ number, text: LIFE }));
    const { rule, grid } = namedRule([...normal, ...ruleLinesIn(lines)]);
    return { shape: shapeOnGrid(readLif(lines), grid), rule, grid };
  }
  const { rule, grid } = namedRule(ruleLinesIn(lines));
  const file = { ...gridOrCoordinates(lines, grid), rule, grid };
  refuseTwoSizes(file);
  return file;
}

function gridOrCoordinates(lines: Line[], grid: string | undefined): PatternFile {
  const drawn = orMisfit(() => readGrid(lines));
  const listed = orMisfit(() => readCoordinates(lines));
  if (listed instanceof Misfit) {
    if (drawn instanceof Misfit) {
      refuseSizeAndCount(lines);
      throw listed.reached > drawn.reached ? listed : drawn;
    }
    const [first, second] = lines.values().filter(isContent).take(2);
    const isBare = second === undefined && !Number.isNaN(Number(first.text.replaceAll('"', "")));
    return { shape: shapeOf(drawn.board), hasSize: drawn.hasSize, ...isBare && { isBare } };
  }
  const { cells, size, areBare, areCertain } = listed;
  if (!(drawn instanceof Misfit) && !areCertain) {
    const { number } = lines.find(isContent)!;
    throw new InputError(
      `from line ${number}, this could be the rows of a grid, or coordinates. For a grid, write rows of . and O. ` +
        "For coordinates, put each pair in round brackets, as in (0, 1)",
    );
  }
  return size
    ? { shape: shapeOfCells(cells, { row: 0, col: 0, ...size }), hasSize: true }
    : { shape: shapeOnGrid(cells, grid), ...areBare && { isBare: true } };
}

function refuseTwoSizes({ shape, grid, hasSize }: PatternFile): void {
  const board = hasSize && boardOfGrid(grid ?? "");
  if (!board || formatSize(board) === formatSize(shape)) return;
  throw new InputError(`the file gives the size ${formatSize(shape)}, and its rule names the grid :${grid}: keep one`);
}
