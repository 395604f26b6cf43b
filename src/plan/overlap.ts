// Which runs two experiments have in common. Runs are matched by their lasting identity, the cap aside.
import { AXIS_NAMES, type AxisName, labelOf } from "../config/axes.ts";
import { type KeyName, SETTING_NAMES } from "../config/keys.ts";
import { sidesOf } from "../config/values.ts";
import { placementOn } from "../life/pattern.ts";
import { abridged, withCommas } from "../messages/wording.ts";
import { describePrecision } from "./describe.ts";
import type { Experiment, Values } from "./experiment.ts";
import { type Plan, valueAt } from "./plan.ts";
import { countSeeds, describeSeeds, seedAt, seedFinder, type Seeds, startsWith } from "./seeds.ts";

/** Something that one experiment has and another lacks. */
export interface Loss {
  key: KeyName;
  what: string;
}

const MAX_SEEDS_NAMED = 5;

/** What would be lost if `next` took the place of `held`. If nothing, it extends `held`. */
export function losses(held: Experiment, next: Experiment): Loss[] {
  if (Boolean(held.pattern) !== Boolean(next.pattern)) {
    return [{ key: "pattern", what: `the runs from ${held.pattern ? "patterns" : "soups"}` }];
  }
  const all: [KeyName, string | undefined][] = [
    ...AXIS_NAMES.map((name): [KeyName, string | undefined] => [name, lostValues(name, held, next)]),
    ["pattern", lostPlacements(held, next)],
    ["seeds", held.seeds && (lostSeeds(held.seeds, next.seeds!) ?? lostOrder(held, next))],
    ...SETTING_NAMES.map((name): [KeyName, string | undefined] => [name, lostSetting(name, held, next)]),
  ];
  return all.flatMap(([key, what]) => what ? { key, what } : []);
}

export function labelsOnAxis(name: AxisName, experiment: Experiment): string[] {
  const values: unknown[] = experiment[name] ?? [];
  return values.map((value) => labelOf(name, value));
}

function lostValues(name: AxisName, held: Experiment, next: Experiment): string | undefined {
  const remaining = new Set(labelsOnAxis(name, next));
  const lost = labelsOnAxis(name, held).filter((label) => !remaining.has(label));
  return lost.length > 0 ? `the runs of ${name} ${abridged(lost, 6)}` : undefined;
}

function lostPlacements(held: Experiment, next: Experiment): string | undefined {
  const nextByName = new Map(next.pattern?.map((pattern) => [pattern.name, pattern]));
  const nextSizes = new Set(next.size);
  const sizes = held.size!.filter((size) => nextSizes.has(size)).map(sidesOf);
  const changed = (held.pattern ?? []).filter((pattern) => {
    const namesake = nextByName.get(pattern.name);
    return namesake && sizes.some((size) => placementOn(pattern, size) !== placementOn(namesake, size));
  });
  const names = abridged(changed.map(({ name }) => name), 6);
  return changed.length > 0 ? `the runs of ${names}, whose cells or place have changed` : undefined;
}

function lostSeeds(held: Seeds, next: Seeds): string | undefined {
  const find = seedFinder(next);
  const count = countSeeds(held);
  let suspects = Iterator.from(Array(count).keys());
  if (!Array.isArray(held) && !Array.isArray(next)) {
    // One range lies within another if its first two seeds and its last do.
    suspects = Iterator.from(new Set([0, 1, count - 1]));
  }
  const lost = suspects.map((index) => seedAt(held, index)).filter((seed) => find(seed) === undefined);
  const named = lost.take(MAX_SEEDS_NAMED).toArray();
  return named.length > 0 ? `the runs of seeds such as ${named.join(", ")}` : undefined;
}

/** A condition that stops early has the first of its seeds, so those must stay the first. */
function lostOrder(held: Experiment, next: Experiment): string | undefined {
  const isKept = !held.precision && !next.precision || startsWith(next.seeds!, held.seeds!);
  return isKept
    ? undefined
    : `the order of the seeds: with precision, the new ones must follow ${describeSeeds(held.seeds!)}`;
}

/** The least `minSeeds` under which no condition stops short of what the folder holds. */
export function fewestSeedsAfter(held: Experiment): number {
  return held.minSeeds ?? countSeeds(held.seeds ?? []);
}

function lostSetting(name: KeyName, held: Experiment, next: Experiment): string | undefined {
  const was = (held as Values)[name];
  if (name === "minSeeds") {
    const fewest = fewestSeedsAfter(held);
    return next.minSeeds! < fewest
      ? `the runs that a minSeeds below ${withCommas(fewest)} may stop short of`
      : undefined;
  }
  if (name === "precision" && held.precision) {
    return next.precision! <= held.precision ? undefined : `its precision of ${describePrecision(held)}`;
  }
  if (name === "description" || was === (next as Values)[name]) return undefined;
  if (name === "maxGenerations") {
    const isLower = next.maxGenerations < held.maxGenerations;
    return isLower ? `what lies between the new maxGenerations and ${withCommas(held.maxGenerations)}` : undefined;
  }
  // Objects and a precision may be added.
  if (!was) return undefined;
  return `what was written under "${name}": ${JSON.stringify(was)}`;
}

/** For each condition of `next`, its index in `held`, or -1. `next` must extend `held`. */
export function matchConditions(held: Plan, next: Plan): Int32Array {
  const lookups = AXIS_NAMES.map((name) => ({
    name,
    positions: new Map(labelsOnAxis(name, held.experiment).map((label, position) => [label, position])),
    heldStride: held.axes.find((axis) => axis.name === name)?.stride ?? 0,
    nextAxis: next.axes.find((axis) => axis.name === name),
  }));
  return Int32Array.from({ length: next.conditions }, (_, index) => {
    let heldIndex = 0;
    for (const { name, positions, heldStride, nextAxis } of lookups) {
      const position = nextAxis ? positions.get(labelOf(name, valueAt(nextAxis, index))) : 0;
      if (position === undefined) return -1;
      heldIndex += position * heldStride;
    }
    return heldIndex;
  });
}
