// How conditions and runs are put into words for people.
import { formatSize } from "../life/board.ts";
import { withCommas } from "../messages/wording.ts";
import type { Condition, Ending, Run } from "../life/run.ts";
import { AXES, type Axis, type Plan } from "./plan.ts";

export function sweptAxes({ lengths }: Plan): Axis[] {
  return AXES.filter((axis) => lengths[axis] > 1);
}

export function axisName({ experiment }: Plan, axis: Axis): string {
  return axis !== "start" ? axis : experiment.pattern ? "pattern" : "density";
}

export function axisValue(condition: Condition, axis: Axis): string {
  if (axis === "size") return formatSize(condition);
  return String(axis === "start" ? condition.pattern?.name ?? condition.density : condition[axis]);
}

/** The name and the values of each thing that can be swept, with the middle left out of a long list. */
export function describeSettings(plan: Plan): [name: string, values: string][] {
  const { experiment } = plan;
  const { pattern, density = [], seeds } = experiment;
  const starts = pattern?.map(({ name }) => name) ?? density;
  const settings = AXES.map((axis): [string, string] => [
    axisName(plan, axis),
    abridged(axis === "start" ? starts : experiment[axis]),
  ]);
  if (Array.isArray(seeds)) settings.push(["seeds", abridged(seeds)]);
  else if (seeds) settings.push(["seeds", `${seeds.from} to ${seeds.to}${seeds.step > 1 ? ` by ${seeds.step}` : ""}`]);
  return [...settings, ["maxGenerations", withCommas(experiment.maxGenerations)]];
}

function abridged(values: (string | number)[]): string {
  if (values.length <= 25) return values.join(", ");
  return `${values.slice(0, 3).join(", ")}, ..., ${values.at(-1)} (${values.length} values)`;
}

export function describeEnding({ outcome, lifespan, generations, period }: Ending): string {
  if (outcome === "limit") return `limit: still going at generation ${generations}, lifespan unknown`;
  return `${outcome}: lifespan ${lifespan}, ${period ? `period ${period}, ` : ""}ended at generation ${generations}`;
}

/** The flag of `replay` for a setting. */
export function flagOf(setting: string): string {
  return `--${setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The arguments of `replay` that give this run without its results folder. */
export function replayFlags({ condition, seed }: Run): string[] {
  const { pattern, density, boundary, rule, stop, window, maxGenerations } = condition;
  const start = pattern ? { pattern: pattern.path } : { seed, density };
  const settings = { ...start, size: formatSize(condition), boundary, rule, stop, window, maxGenerations };
  return Object.entries(settings).flatMap(([setting, value]) => [flagOf(setting), String(value)]);
}
