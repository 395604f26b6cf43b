// One run from loose settings, as `replay` and the library take them.
import { formatSize, type ReadonlyBoard, sizeOf } from "../life/board.ts";
import { InputError } from "../messages/errors.ts";
import { type Pattern, shapeOf } from "../life/pattern.ts";
import type { Run } from "../life/run.ts";
import { defaultOf, parseValue, type ValueOf } from "./keys.ts";
import { loadPattern } from "./pattern_file.ts";
import { startFrom } from "./plan.ts";
import { seedValue } from "./values.ts";

export const CONDITION_KEYS = ["size", "density", "boundary", "rule", "stop", "window", "maxGenerations"] as const;
type ConditionKey = typeof CONDITION_KEYS[number];

export type RunSettings = Partial<Record<ConditionKey | "seed", string | number>> & {
  pattern?: string;
  board?: ReadonlyBoard;
};

/** `label` gives the name by which the user knows a setting. */
export function singleRun(settings: RunSettings, label: (name: string) => string): { run: Run; warnings: string[] } {
  const { board, pattern: path } = settings;
  const [first, second] = (["board", "pattern", "seed", "density"] as const).filter((key) =>
    settings[key] !== undefined
  );
  if (second && first !== "seed") throw new InputError(`${label(first)} replaces ${label(second)}: give only one`);

  const value = <Name extends ConditionKey>(name: Name, given = settings[name]): ValueOf<Name> =>
    given === undefined ? defaultOf(name) : parseValue(name, String(given), label(name));
  const size = value("size", settings.size ?? (board && formatSize(sizeOf(board))));
  const rule = value("rule");
  const boundary = value("boundary");

  let pattern: Pattern | undefined;
  let warnings: string[] = [];
  if (board) pattern = { name: "board", path: "", ...shapeOf(board) };
  else if (path !== undefined) {
    ({ pattern, warnings } = loadPattern(path, { rules: [rule], boundaries: [boundary], sizes: [size] }));
  }
  const condition = {
    rule,
    boundary,
    ...size,
    ...startFrom(pattern ?? value("density"), size),
    stop: value("stop"),
    window: value("window"),
    maxGenerations: value("maxGenerations"),
  };
  return { run: { condition, seed: seedValue.parse(String(settings.seed ?? 1), label("seed")) }, warnings };
}
