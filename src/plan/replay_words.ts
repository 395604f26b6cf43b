// The arguments of `replay` that name a run. A run's number changes when its folder grows, so a soup goes by its values.
import { flagOf, KEYS, RUN_KEYS } from "../config/keys.ts";
import { formatSize } from "../life/board.ts";
import { needsExactRepeat, type Run } from "../life/run.ts";
import type { CommandWords } from "../messages/commands.ts";
import type { Plan } from "./plan.ts";

/** `folder` is needed only for a pattern, whose cells are in the manifest. */
export function replayArguments(plan: Plan, runId: number, folder: string): CommandWords {
  const run = plan.run(runId);
  return run.condition.pattern ? [folder, String(runId)] : replayFlags(run);
}

/** A soup's seed, size and density, and every other key without which it would be another run. None needs quoting. */
export function replayFlags({ condition, seed }: Run): CommandWords {
  const { width, height, stop } = condition;
  const values = { ...condition, size: width === height ? width : formatSize(condition) };
  const isNeeded = (name: typeof RUN_KEYS[number]): boolean => {
    if (name === "size" || name === "density") return true;
    if (name === "stop") return stop !== (needsExactRepeat(condition) ? "repeat" : KEYS.stop.default);
    if (name === "window" && stop !== "unchanged") return false;
    if (name === "maxGenerations" && stop === "never") return true;
    return values[name] !== KEYS[name].default;
  };
  return ["--seed", String(seed), ...RUN_KEYS.filter(isNeeded).flatMap((name) => [flagOf(name), String(values[name])])];
}
