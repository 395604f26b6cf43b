import { basename } from "node:path";
import { formatSize } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import { parsePattern } from "../life/formats/detect.ts";
import { gridName } from "../life/formats/rle.ts";
import { cornerOn, type Pattern } from "../life/pattern.ts";
import { InputError, locating, type Warnings } from "../messages/problems.ts";
import type { Experiment } from "../plan/experiment.ts";
import { readInputFile } from "./user_files.ts";
import { sidesOf } from "./values.ts";

/** The boards that a pattern will be put on. */
export type Boards = Pick<Experiment, "rule" | "boundary" | "size">;

/** Reads a pattern and checks that it fits every board. The boards win over what the file names, with a warning. */
export function loadPattern(path: string, boards: Boards, warnings: Warnings): Pattern {
  const { rule: rules = [], boundary: boundaries = [], size: sizes = [] } = boards;
  // macOS may hand back an accent as two code points, which would make the same file another `start`.
  const name = basename(path).normalize();
  const { shape, rule, grid, isPositionLate } = locating(path, () => {
    if (/\p{Cc}/u.test(name)) throw new InputError("the file's name has a control character: rename it");
    return parsePattern(readInputFile(path));
  });
  const pattern = fitPattern({ name, ...shape }, boards);

  const otherRule = rules.find((used) => used !== rule);
  if (rule && otherRule) warnings.add("rule", `${path} names the rule ${rule}, but will run under ${otherRule}`);
  const grids = sizes.flatMap((size) => boundaries.map((boundary) => gridName(sidesOf(size), boundary)));
  const otherGrid = grids.map((used) => used ? `:${used}` : "the plane").find((used) => used !== `:${grid}`);
  if (grid && otherGrid) warnings.add("grid", `${path} names the grid :${grid}, but will run on ${otherGrid}`);
  if (pattern.cells === "") warnings.add("empty", `${path} has no live cell, so its runs are extinct at generation 0`);
  if (pattern.anchor && isPositionLate) {
    const advice = "lifesweep obeys it and Golly does not: make it the first line";
    warnings.add("position", `${path} has its #CXRLE position after another comment, where ${advice}`);
  }
  return pattern;
}

/** Throws unless the pattern fits every bounded board. A place on a board of no such size decides nothing, and is dropped. */
export function fitPattern({ anchor, ...unplaced }: Pattern, { size: sizes = [], boundary = [] }: Boards): Pattern {
  const pattern = anchor && sizes.includes(formatSize(anchor)) ? { ...unplaced, anchor } : unplaced;
  if (!boundary.some((boundary) => isBounded({ boundary }))) return pattern;
  for (const size of sizes) locating(pattern.name, () => cornerOn(pattern, sidesOf(size)));
  return pattern;
}
