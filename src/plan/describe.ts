// How conditions and runs are put into words for people.
import { labelOf } from "../config/axes.ts";
import { flagOf, type KeyName } from "../config/keys.ts";
import { toEightDigits } from "../config/values.ts";
import { abridged, withCommas } from "../messages/wording.ts";
import type { Experiment, Values } from "./experiment.ts";
import { labelAt, Plan, type PlanAxis, valueAt } from "./plan.ts";
import { describeSeeds } from "./seeds.ts";

/** The name and the values of each key that decides a run. */
export function describeSettings({ axes, experiment }: Plan): [name: string, values: string][] {
  const settings = axes.map(({ name, values }): [string, string] => [
    name,
    abridged(values.map((value) => labelOf(name, value))),
  ]);
  if (experiment.seeds) settings.push(["seeds", describeSeeds(experiment.seeds)]);
  if (experiment.precision) {
    settings.push(["precision", describePrecision(experiment)], ["minSeeds", withCommas(experiment.minSeeds!)]);
  }
  settings.push(["maxGenerations", withCommas(experiment.maxGenerations)]);
  return settings;
}

/** A condition by its values on some axes, such as "torus, density 0.3". */
export function describeCondition(axes: PlanAxis[], conditionIndex: number): string {
  return axes.map((axis) => axis.entry.phrase(valueAt(axis, conditionIndex))).join(", ");
}

/** The arguments of `replay` that give a soup's run without its results folder. */
export function replayFlags(plan: Plan, runId: number): string[] {
  const index = plan.conditionIndexOf(runId);
  const axes = plan.axes.filter(({ name }) => name !== "window" || plan.condition(index).stop === "unchanged");
  return [
    ["--seed", String(plan.run(runId).seed)],
    ...axes.map((axis) => [flagOf(axis.name), labelAt(axis, index)]),
    [flagOf("maxGenerations"), String(plan.experiment.maxGenerations)],
  ].flat();
}

/** Some keys with an experiment's values, such as "size 20x20, 50x50; seeds 1 to 300". */
export function describeKeys(experiment: Experiment, names: KeyName[]): string {
  const settings = new Map(describeSettings(new Plan(experiment)));
  return names.map((name) => `${name} ${settings.get(name) ?? (experiment as Values)[name] ?? "left out"}`).join("; ");
}

export function describePrecision({ precision }: Experiment): string {
  return `${toEightDigits(100 * precision!)}%`;
}
