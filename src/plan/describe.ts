// How settings, conditions and runs are put into words for people.
import type { AxisName, Experiment, KeyName } from "../config/keys.ts";
import { describeSeeds } from "../config/seeds.ts";
import { BOUNDARIES, type Boundary } from "../life/boundaries.ts";
import { nameOfRule } from "../life/rule.ts";
import { abridged, percent, withCommas } from "../messages/wording.ts";
import { type Axis, labelAt, Plan } from "./plan.ts";

/** A value in words that stand alone, such as "dead border", where its key's name and the value would not do. */
const PHRASES: Partial<Record<AxisName, (label: string) => string>> = {
  rule: (rule) => nameOfRule(rule) ? `${nameOfRule(rule)} (${rule})` : `rule ${rule}`,
  boundary: (boundary) => BOUNDARIES[boundary as Boundary].phrase,
  pattern: (name) => name,
  stop: (stop) => `stop rule “${stop}”`,
};

/** A condition by its values on some axes, such as "torus, density 0.3". */
export function describeCondition(axes: Axis[], conditionIndex: number): string {
  const phraseOf = ({ name }: Axis, label: string): string => PHRASES[name]?.(label) ?? `${name} ${label}`;
  return axes.map((axis) => phraseOf(axis, labelAt(axis, conditionIndex))).join(", ");
}

/** The values of each key that decides a run. */
export function describeSettings({ axes, experiment }: Plan): Map<KeyName, string> {
  const { seeds, precision, minSeeds, maxGenerations } = experiment;
  const settings = new Map<KeyName, string>(axes.map(({ name, labels }) => [name, abridged(labels)]));
  if (seeds) settings.set("seeds", describeSeeds(seeds));
  if (precision) settings.set("precision", percent(precision)).set("minSeeds", withCommas(minSeeds!));
  return settings.set("maxGenerations", withCommas(maxGenerations));
}

/** Some keys with an experiment's values, such as "size 20x20, 50x50; seeds 1 to 300". */
export function describeKeys(experiment: Experiment, names: KeyName[]): string {
  const settings = describeSettings(new Plan(experiment));
  return names.map((name) => `${name} ${settings.get(name) ?? experiment[name as "census"] ?? "left out"}`).join("; ");
}

/** A run by its number, its seed, and what sets its condition apart. */
export function describeRun(plan: Plan, runId: number): string {
  const { condition, seed } = plan.run(runId);
  const setting = describeCondition(plan.swept, plan.conditionIndexOf(runId));
  return [`Run ${runId}`, setting, !condition.pattern && `seed ${seed}`].filter(Boolean).join(", ");
}
