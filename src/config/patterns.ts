// Lets the files of `pattern` decide the rule and the board where the user has not.
import { formatSize } from "../life/board.ts";
import { boardOfGrid, gridName } from "../life/formats/pattern_file.ts";
import { cornerOn, type Pattern } from "../life/pattern.ts";
import { locating } from "../messages/problems.ts";
import type { Warnings } from "../messages/warnings.ts";
import { type Problems, refuse } from "./input.ts";
import { type Experiment, type Given, hasRandomness, KEYS } from "./keys.ts";
import { type LoadedPattern, loadPatterns } from "./pattern_files.ts";
import { itemsOf } from "./sweep.ts";
import { NAME_THE_FOLDER } from "./user_files.ts";
import { sidesOf } from "./values.ts";

type BoardKey = "rule" | "size" | "boundary";

export function readPatterns(given: Given, experiment: Experiment, problems: Problems): void {
  const files = itemsOf(given.pattern!, "pattern").flatMap((input) =>
    problems.attempt(input, () => loadPatterns(input, problems)) ?? []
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

/** A file that is silent on a key counts as naming its default. */
function valueNamed({ input, path, rule, grid, hasSize, pattern }: LoadedPattern, key: BoardKey): string {
  if (key === "rule") return rule ?? KEYS.rule.default!;
  if (!grid) return key === "size" && hasSize ? formatSize(pattern) : KEYS[key].default!;
  const board = boardOfGrid(grid);
  const advice = 'give both "size" and "boundary" to run it on another';
  if (!board) refuse(input, `${path} names the grid :${grid}, which lifesweep lacks: ${advice}`);
  return key === "size" ? formatSize(board) : board.boundary;
}

function agreedValue(files: LoadedPattern[], key: BoardKey): string {
  const [[value, [first]], other] = Map.groupBy(files, (file) => valueNamed(file, key));
  if (!other) return value;
  const [otherValue, [second]] = other;
  refuse(
    second.input,
    `${first.path} has the ${key} ${value}, and ${second.path} has ${otherValue}: give "${key}" to choose for them all`,
  );
}

function warnOfSurprises(file: LoadedPattern, experiment: Experiment, warnings: Warnings): void {
  const { path, rule, grid, pattern, input } = file;
  const otherRule = rule && experiment.rule.find((used) => used !== rule);
  if (otherRule) warnings.add("rule", `${path} names the rule ${rule}, but will run under ${otherRule}, as you asked`);
  const grids = grid
    ? experiment.size.flatMap((size) => experiment.boundary.map((each) => gridName(sidesOf(size), each)))
    : [];
  const otherGrid = grids.map((used) => used ? `:${used}` : "the plane").find((used) => used !== `:${grid}`);
  if (otherGrid) warnings.add("grid", `${path} names the grid :${grid}, but will run on ${otherGrid}, as you asked`);
  const otherSize = file.hasSize && !grid && experiment.size.find((used) => used !== formatSize(pattern));
  if (otherSize) {
    warnings.add("size", `${path} gives the size ${formatSize(pattern)}, but will run on ${otherSize}, as you asked`);
  }
  if (file.randomness && !hasRandomness(experiment)) {
    const effect = "Without those, and that run's seed, it will evolve differently";
    warnings.add("random", `${path} comes from a run with ${file.randomness}. ${effect}`);
  }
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
