// One run from loose settings, as `replay` and the library take them.
import { formatSize, type ReadonlyBoard, sizeOf } from "../life/board.ts";
import { shapeOf } from "../life/pattern.ts";
import type { Run } from "../life/run.ts";
import { InputError, Warnings } from "../messages/problems.ts";
import type { Experiment, Values } from "../plan/experiment.ts";
import { Plan } from "../plan/plan.ts";
import { axisNamed, SOUP_AXES } from "./axes.ts";
import { keyNamed, RUN_KEYS, type RunKey } from "./keys.ts";
import { loadPattern } from "./pattern_file.ts";
import { userPath } from "./user_files.ts";
import { seedValue, switchValue } from "./values.ts";

export type RunSettings = Partial<Record<RunKey | "seed", string | number>> & {
  pattern?: string;
  board?: ReadonlyBoard;
  objects?: boolean;
};

/** `label` gives the name by which the user knows a setting. */
export function singleRun(settings: RunSettings, label: (name: string) => string): { run: Run; warnings: string[] } {
  const { board, pattern: path } = settings;
  refuseTwoStarts(settings, label);
  const typed = { ...settings, size: settings.size ?? (board && formatSize(sizeOf(board))) };

  const values: Values = {};
  for (const name of RUN_KEYS) {
    const key = keyNamed(name);

    const value = typed[name] === undefined ? key.default : key.type.parse(String(typed[name]), label(name));
    values[name] = key.sweeps ? [value] : value;
  }

  const experiment = values as Experiment;
  const warnings = new Warnings();
  if (board) experiment.pattern = [{ name: "board", ...shapeOf(board) }];
  if (path !== undefined) experiment.pattern = [loadPattern(userPath(path, label("pattern")), experiment, warnings)];

  const plan = new Plan(experiment);
  const condition = plan.condition(0);
  for (const { name, values: [value] } of plan.axes) {
    const conflict = axisNamed(name).conflict?.(value, condition);
    if (conflict) throw new InputError(conflict);
  }
  const seed = seedValue.parse(String(settings.seed ?? 1), label("seed"));
  const countsObjects = switchValue.parse(String(settings.objects ?? false), label("objects"));
  return { run: { condition, seed, countsObjects }, warnings: warnings.lines() };
}

function refuseTwoStarts(settings: RunSettings, label: (name: string) => string): void {
  const given = (["board", "pattern", "seed", ...SOUP_AXES] as const).filter((name) => settings[name] !== undefined);
  const [first, second] = given;
  if (second && (first === "board" || first === "pattern")) {
    throw new InputError(`${label(first)} replaces ${label(second)}: give only one`);
  }
}
