import { basename, extname } from "node:path";
import { formatSize, type Size } from "../life/board.ts";
import { InputError, locating } from "../messages/errors.ts";
import { cornerOn, type Pattern, shapeOf } from "../life/pattern.ts";
import { boardFromText } from "../life/formats/plaintext.ts";
import { gridName, parseRle, type RleFile } from "../life/formats/rle.ts";
import type { Boundary } from "../life/step.ts";
import { readInputFile } from "./input_file.ts";

/** The boards that a pattern will be put on. */
export interface Setting {
  rules: string[];
  boundaries: Boundary[];
  sizes: Size[];
}

/** Reads a pattern and checks that it fits every board. The setting wins over what the file names, with a warning. */
export function loadPattern(path: string, setting: Setting): { pattern: Pattern; warnings: string[] } {
  return locating(path, () => {
    // macOS may hand back an accent as two code points, which would make the same file another `start`.
    const name = basename(path).normalize();
    if (/\p{Cc}/u.test(name)) throw new InputError("the file's name has a control character: rename it");
    const { shape: { anchor, ...box }, rule, grid } = parsePatternFile(path);
    const { rules, boundaries, sizes } = setting;
    const anchored = anchor && sizes.some((size) => formatSize(size) === formatSize(anchor));
    const pattern: Pattern = { name, path, ...box, ...(anchored && { anchor }) };
    for (const size of sizes) cornerOn(pattern, size);

    const warnings: string[] = [];
    const otherRule = rules.find((used) => used !== rule);
    if (rule && otherRule) warnings.push(`${path} names the rule ${rule}, but will run under ${otherRule}`);
    const grids = sizes.flatMap((size) => boundaries.map((boundary) => gridName(size, boundary)));
    const otherGrid = grids.find((used) => used !== grid);
    if (grid && otherGrid) warnings.push(`${path} names the grid :${grid}, but will run on :${otherGrid}`);
    return { pattern, warnings };
  });
}

function parsePatternFile(path: string): RleFile {
  // Not strict about UTF-8: old files have Latin-1 names in their comments.
  const text = new TextDecoder().decode(readInputFile(path));
  if (text.includes("\0")) throw new InputError("the file is not UTF-8 text: save it as UTF-8");
  const extension = extname(path).toLowerCase();
  if (extension === ".rle") return parseRle(text);
  if (extension === ".cells") return { shape: shapeOf(boardFromText(text)) };
  throw new InputError("a pattern's name must end in .rle or .cells");
}
