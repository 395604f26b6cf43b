// Reads the files of `pattern`, and lets them decide the rule and the board where the user has not.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { formatSize } from "../life/board.ts";
import { parsePattern } from "../life/formats/detect.ts";
import { boardOfGrid, gridName, type PatternFile } from "../life/formats/rle.ts";
import { cornerOn, type Pattern } from "../life/pattern.ts";
import { InputError, locating, type Warnings } from "../messages/problems.ts";
import { type Input, type Problems, readValue, refuse } from "./input.ts";
import { type Experiment, type Given, KEYS } from "./keys.ts";
import { itemsOf } from "./sweep.ts";
import { isFolder, NAME_THE_FOLDER, patternsBelow, readInputFile, userPath } from "./user_files.ts";
import { sidesOf, textValue } from "./values.ts";

type BoardKey = "rule" | "size" | "boundary";

interface Loaded extends Pick<PatternFile, "rule" | "grid"> {
  input: Input;
  /** What messages call it. */
  path: string;
  pattern: Pattern;
}

export function readPatterns(given: Given, experiment: Experiment, problems: Problems): void {
  const files = itemsOf(given.pattern!, "pattern").flatMap((input) =>
    problems.attempt(input, () => loadAll(input, problems)) ?? []
  );
  for (const key of ["rule", "size", "boundary"] as const) {
    if (!given[key] && files.length > 0) (experiment[key] as string[]) = [agreedValue(files, key)];
  }
  // A CSV puts an apostrophe before these signs, so a name that already has one could not be told apart.
  for (const [name, alike] of Map.groupBy(files, ({ pattern }) => pattern.name.replace(/^'(?=[-=+@－＝＋＠])/, ""))) {
    if (alike.length > 1) problems.add(alike[1].input, `pattern lists the file name ${name} twice. ${NAME_THE_FOLDER}`);
  }
  experiment.pattern = files.flatMap((file) => {
    warnOfSurprises(file, experiment, problems.warnings);
    return problems.attempt(file.input, () => locating(file.path, () => fitted(file.pattern, experiment))) ?? [];
  });
}

function loadAll(input: Input, problems: Problems): Loaded[] {
  if (input.pattern) return [{ input, path: input.pattern.name, pattern: input.pattern }];
  const path = userPath(readValue(input, "pattern", textValue), "pattern", input.origin.folder);
  if (/[*?]/.test(path) && !existsSync(path)) throw new InputError(`${path}: no such file. ${NAME_THE_FOLDER}`);
  // macOS may hand back an accent as two code points, which would make the same file another `start`.
  if (!isFolder(path)) return [load(input, path, basename(path).normalize())];
  const names = patternsBelow(path).sort((a, b) => a.normalize() < b.normalize() ? -1 : 1);
  if (names.length === 0) throw new InputError(`${path} has no .rle, .cells, .lif, .life, .txt or .csv file below it`);
  return names.flatMap((name) => problems.attempt(input, () => load(input, join(path, name), name.normalize())) ?? []);
}

function load(input: Input, path: string, name: string): Loaded {
  return locating(path, () => {
    if (/\p{Cc}/u.test(name)) throw new InputError("the file's name has a control character: rename it");
    const { shape, rule, grid } = parsePattern(readInputFile(path));
    return { input, path, rule, grid, pattern: { name, ...shape } };
  });
}

/** A file that is silent on a key counts as naming its default. */
function valueNamed({ input, path, rule, grid }: Loaded, key: BoardKey): string {
  if (key === "rule" || !grid) return key === "rule" && rule || KEYS[key].default!;
  const board = boardOfGrid(grid);
  const advice = 'give both "size" and "boundary" to run it on another';
  if (!board) refuse(input, `${path} names the grid :${grid}, which lifesweep lacks: ${advice}`);
  return key === "size" ? formatSize(board) : board.boundary;
}

function agreedValue(files: Loaded[], key: BoardKey): string {
  const [[value, [first]], other] = Map.groupBy(files, (file) => valueNamed(file, key));
  if (!other) return value;
  const [otherValue, [second]] = other;
  refuse(
    second.input,
    `${first.path} has the ${key} ${value}, and ${second.path} has ${otherValue}: give "${key}" to choose for them all`,
  );
}

function warnOfSurprises(file: Loaded, experiment: Experiment, warnings: Warnings): void {
  const { path, rule, grid, pattern, input } = file;
  const otherRule = rule && experiment.rule.find((used) => used !== rule);
  if (otherRule) warnings.add("rule", `${path} names the rule ${rule}, but will run under ${otherRule}, as you asked`);
  const grids = grid
    ? experiment.size.flatMap((size) => experiment.boundary.map((each) => gridName(sidesOf(size), each)))
    : [];
  const otherGrid = grids.map((used) => used ? `:${used}` : "the plane").find((used) => used !== `:${grid}`);
  if (otherGrid) warnings.add("grid", `${path} names the grid :${grid}, but will run on ${otherGrid}, as you asked`);
  if (pattern.cells === "" && !input.pattern) {
    warnings.add("empty", `${path} has no live cell, so its runs are extinct at generation 0`);
  }
}

/** Throws unless the pattern fits every bounded board. A place on a board of no such size decides nothing, and is dropped. */
function fitted({ anchor, ...unplaced }: Pattern, { size: sizes, boundary }: Experiment): Pattern {
  const pattern = anchor && sizes.includes(formatSize(anchor)) ? { ...unplaced, anchor } : unplaced;
  if (boundary.some((each) => each !== "plane")) sizes.forEach((size) => cornerOn(pattern, sidesOf(size)));
  return pattern;
}
