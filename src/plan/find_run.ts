// Finds a run of a plan from values as they are typed.
import { AXIS_NAMES, type AxisName, keyNamed, KEYS } from "../config/keys.ts";
import { describeSeeds } from "../config/seed_words.ts";
import { seedValue } from "../config/values.ts";
import { sum } from "../life/arithmetic.ts";
import { needsExactRepeat } from "../life/run.ts";
import { InputError } from "../messages/problems.ts";
import { abridged } from "../messages/wording.ts";
import { labelsOnAxis, type Plan } from "./plan.ts";
import type { RunSettings } from "./single_run.ts";

/** Which of a key's values was typed. Throws if the experiment does not have it. */
export function positionOfValue({ experiment }: Plan, name: AxisName, typed: string): number {
  const labels = name === "symmetry" && experiment.pattern ? ["C1"] : labelsOnAxis(name, experiment);
  const spellings = name === "pattern"
    ? [typed, typed.replace(/^\.[\\/]/, "")].map((each) => each.normalize())
    : [String(keyNamed(name).type.parse(typed, name))];
  const wanted = spellings.find((spelling) => labels.includes(spelling));
  if (wanted !== undefined) return labels.indexOf(wanted);
  throw noMatch(labels.length > 0 ? `${name} ${abridged(labels)}, and not ${spellings[0]}` : `no ${name}`);
}

function noMatch(has: string): InputError {
  return new InputError(`no run matches: this experiment has ${has}`);
}

/** A key that is left out has its default, whatever values the plan has, so that no extension changes the answer. */
export function runIdWith(plan: Plan, settings: RunSettings): number {
  const { experiment } = plan;
  if (experiment.pattern && settings.pattern === undefined) {
    throw new InputError(
      `add --pattern, with one of this experiment's: ${abridged(labelsOnAxis("pattern", experiment))}`,
    );
  }
  const cap = KEYS.maxGenerations.type.parse(
    String(settings.maxGenerations ?? experiment.maxGenerations),
    "maxGenerations",
  );
  if (cap !== experiment.maxGenerations) throw noMatch(`maxGenerations ${experiment.maxGenerations}`);

  const positions = new Map<AxisName, number>();
  const choose = (name: AxisName, otherwise: unknown = KEYS[name].default): void => {
    positions.set(name, positionOfValue(plan, name, String(settings[name] ?? otherwise)));
  };
  const indexSoFar = (): number => sum(plan.axes.map(({ name, stride }) => stride * (positions.get(name) ?? 0)));
  const isAsked = (name: AxisName): boolean => experiment[name] !== undefined || settings[name] !== undefined;
  for (const name of AXIS_NAMES.filter(isAsked)) if (name !== "stop" && name !== "window") choose(name);
  const needsRepeat = needsExactRepeat(plan.condition(indexSoFar())) && settings.window === undefined;
  choose("stop", needsRepeat ? "repeat" : KEYS.stop.default);
  // Under any other stop rule, every window gives the same run.
  if (plan.condition(indexSoFar()).stop === "unchanged" || settings.window !== undefined) choose("window");
  return plan.runIdOf(indexSoFar(), seedIndexOf(plan, settings));
}

function seedIndexOf({ experiment: { seeds }, seedList }: Plan, { seed }: RunSettings): number {
  if (!seeds && seed === undefined) return 0;
  const index = seeds && seedList.indexOf(seedValue.parse(String(seed ?? 1), "--seed"));
  if (index === undefined) throw noMatch(seeds ? `seeds ${describeSeeds(seeds)}, and not ${seed ?? 1}` : "no seeds");
  return index;
}
