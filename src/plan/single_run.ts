import { flagOrigin } from "../config/flags.ts";
import { FROM_PROGRAM, inputOf, ReadyPattern } from "../config/input.ts";
import { flagOf, hasRandomness, RUN_KEYS } from "../config/keys.ts";
import { readConfig } from "../config/read.ts";
import { seedValue } from "../config/values.ts";
import { formatSize, type ReadonlyBoard, sizeOf } from "../life/board.ts";
import { shapeOf } from "../life/pattern.ts";
import type { Run } from "../life/run.ts";
import { InputError } from "../messages/problems.ts";
import { Plan } from "./plan.ts";

export type RunSettings = Partial<Record<typeof RUN_KEYS[number] | "seed", string | number>> & {
  board?: ReadonlyBoard;
  objects?: boolean;
  activity?: boolean;
};

/** One run from loose settings, as `replay` and the library take them. */
export function singleRun(settings: RunSettings, areFlags = false): { run: Run; warnings: string[] } {
  const { board, seed = 1 } = settings;
  const label = areFlags ? flagOf : String;
  const [first, second] = (["board", "pattern", "density", "symmetry"] as const).filter((name) =>
    settings[name] !== undefined
  );
  const replaces = (name: string): Error => new InputError(`${label(first)} replaces ${label(name)}: give only one`);
  const isGiven = first === "board" || first === "pattern";
  if (isGiven && second) throw replaces(second);
  const ofBoard = board &&
    { size: formatSize(sizeOf(board)), pattern: new ReadyPattern({ name: "board", ...shapeOf(board) }) };
  const inputs = [...RUN_KEYS, "objects" as const, "activity" as const].filter((name) => settings[name] !== undefined)
    .map((name) => inputOf({ [name]: String(settings[name]) }, areFlags ? flagOrigin(name) : FROM_PROGRAM));
  const { experiment, warnings } = readConfig([inputOf(ofBoard ?? {}, FROM_PROGRAM), ...inputs]);
  if (isGiven && settings.seed !== undefined && !hasRandomness(experiment)) throw replaces("seed");
  if (experiment.pattern && experiment.pattern.length > 1) {
    throw new InputError(`${label("pattern")} takes one file here, and not a folder`);
  }
  return { run: { ...new Plan(experiment).run(1), seed: seedValue.parse(String(seed), label("seed")) }, warnings };
}
