// The arguments of `replay` that name a run. A run's number changes when its folder grows, so it goes by its values.
import { flagOf, KEYS, RUN_KEYS } from "../config/keys.ts";
import { formatSize } from "../life/board.ts";
import { type Condition, needsExactRepeat, type Run } from "../life/run.ts";
import { asArgument, type CommandWords } from "../messages/commands.ts";
import type { Plan } from "./plan.ts";

/** `folder` is needed only for a pattern, whose cells are in the manifest. It then decides the cap too. */
export function replayArguments(plan: Plan, runId: number, folder: string): CommandWords {
  const run = plan.run(runId);
  const { pattern } = run.condition;
  if (!pattern) return replayFlags(run);
  const keys = RUN_KEYS.filter((name) => name !== "density" && name !== "maxGenerations");
  const seed = plan.experiment.seeds ? ["--seed", String(run.seed)] : [];
  return [folder, "--pattern", asArgument(pattern.name), ...seed, ...flagsOf(run.condition, keys)];
}

/** A soup's seed, size and density, and every other key without which it would be another run. */
export function replayFlags({ condition, seed }: Run): CommandWords {
  return ["--seed", String(seed), ...flagsOf(condition, RUN_KEYS)];
}

function flagsOf(condition: Condition, keys: typeof RUN_KEYS): CommandWords {
  const { width, height, stop } = condition;
  const values = { ...condition, size: width === height ? width : formatSize(condition) };
  const isNeeded = (name: typeof RUN_KEYS[number]): boolean => {
    if (name === "pattern") return false;
    if (name === "size" || name === "density") return true;
    if (name === "stop") return stop !== (needsExactRepeat(condition) ? "repeat" : KEYS.stop.default);
    if (name === "window" && stop !== "unchanged") return false;
    if (name === "maxGenerations" && stop === "never") return true;
    return values[name] !== KEYS[name].default;
  };
  return keys.filter(isNeeded).flatMap((name) => [flagOf(name), String(values[name])]);
}
