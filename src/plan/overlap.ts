// How two experiments differ, and which runs they have in common. A run is known by its condition and its seed.
import { isDeepStrictEqual } from "node:util";
import { AXIS_NAMES, type AxisName, type Experiment, FLAG_KEYS, type KeyName } from "../config/keys.ts";
import { describeSeeds } from "../config/seed_words.ts";
import { countSeeds, type Seeds, sliceOfSeeds } from "../config/seeds.ts";
import { sidesOf } from "../config/values.ts";
import { sum } from "../life/arithmetic.ts";
import { placementOn } from "../life/pattern.ts";
import { abridged, percent, withCommas } from "../messages/wording.ts";
import { labelAt, labelsOnAxis, type Plan } from "./plan.ts";
import { SeedList } from "./seed_list.ts";

/** Something that one experiment has and another lacks. */
export interface Loss {
  key: KeyName;
  what: string;
}

const MAX_SEEDS_NAMED = 5;

/** The keys whose differences would give other runs or files. */
export function differences(a: Experiment, b: Experiment): KeyName[] {
  return FLAG_KEYS.filter((name) => name !== "description" && !isDeepStrictEqual(a[name], b[name]));
}

export function isSameExperiment(a: Experiment, b: Experiment): boolean {
  return differences(a, b).length === 0;
}

/** What would be lost if `next` took the place of `old`. If nothing, it extends `old`. */
export function losses(old: Experiment, next: Experiment): Loss[] {
  if (Boolean(old.pattern) !== Boolean(next.pattern)) {
    return [{ key: "pattern", what: `the runs from ${old.pattern ? "patterns" : "soups"}` }];
  }
  if (Boolean(old.seeds) !== Boolean(next.seeds)) {
    const what = old.seeds ? "the random runs" : "the patterns' runs, which have no seeds, as random ones must";
    return [{ key: "pattern", what }];
  }
  const fewest = fewestSeedsAfter(old);
  const isLooser = old.precision !== undefined && (next.precision === undefined || next.precision > old.precision);
  const written = (key: "census" | "censusEvery" | "objects" | "activity"): string | false =>
    Boolean(old[key]) && old[key] !== next[key] &&
    `the rows that were written with "${key}": ${JSON.stringify(old[key])}`;
  const all: [KeyName, string | false | undefined][] = [
    ...AXIS_NAMES.map((name): [KeyName, string | undefined] => [name, lostValues(name, old, next)]),
    ["pattern", lostPlacements(old, next)],
    ["seeds", old.seeds && (lostSeeds(old.seeds, next.seeds!) ?? lostOrder(old, next))],
    [
      "maxGenerations",
      next.maxGenerations < old.maxGenerations &&
      `the generations after ${withCommas(next.maxGenerations)}: the folder's maxGenerations is ${
        withCommas(old.maxGenerations)
      }`,
    ],
    ["keep", old.keep === "all" && next.keep === "notable" && "the rows of all the runs but the notable ones"],
    // A folder of notable runs has no census to lose, and is simulated again to get one.
    ["census", old.keep === "all" && written("census")],
    ["censusEvery", written("censusEvery")],
    ["objects", written("objects")],
    ["activity", written("activity")],
    ["precision", isLooser && `its precision of ${percent(old.precision!)}`],
    [
      "minSeeds",
      next.minSeeds !== undefined && next.minSeeds < fewest &&
      `some runs: with a minSeeds below ${withCommas(fewest)}, a condition may stop before it has all that it has now`,
    ],
  ];
  return all.flatMap(([key, what]) => what ? { key, what } : []);
}

function lostValues(name: AxisName, old: Experiment, next: Experiment): string | undefined {
  const lost = new Set(labelsOnAxis(name, old)).difference(new Set(labelsOnAxis(name, next)));
  return lost.size > 0 ? `the runs of ${name} ${abridged([...lost], 6)}` : undefined;
}

function lostPlacements(old: Experiment, next: Experiment): string | undefined {
  const nextByName = new Map(next.pattern?.map((pattern) => [pattern.name, pattern]));
  const sizes = [...new Set(old.size).intersection(new Set(next.size))].map(sidesOf);
  const changed = (old.pattern ?? []).filter((pattern) => {
    const namesake = nextByName.get(pattern.name);
    return namesake && sizes.some((size) => placementOn(pattern, size) !== placementOn(namesake, size));
  });
  const names = abridged(changed.map(({ name }) => name), 6);
  return changed.length > 0 ? `the runs of ${names}, whose cells or place have changed` : undefined;
}

function lostSeeds(old: Seeds, next: Seeds): string | undefined {
  const lost = new SeedList(next).missingOf(old).take(MAX_SEEDS_NAMED).toArray();
  return lost.length > 0 ? `the runs of seeds such as ${lost.join(", ")}` : undefined;
}

/** A condition that stops early has the first of its seeds, so those must stay the first. */
function lostOrder(old: Experiment, next: Experiment): string | false {
  const hasPrecision = Boolean(old.precision ?? next.precision);
  const isKept = !hasPrecision || isDeepStrictEqual(sliceOfSeeds(next.seeds!, 0, countSeeds(old.seeds!)), old.seeds);
  return !isKept && `the order of the seeds: with precision, the new ones must follow ${describeSeeds(old.seeds!)}`;
}

/** The least `minSeeds` under which no condition stops short of what the folder holds. */
export function fewestSeedsAfter(old: Experiment): number {
  return old.minSeeds ?? countSeeds(old.seeds ?? []);
}

/** For each condition of `next`, its index in `old`, if that has it. The two plans must have the same axes. */
export function matchConditions(old: Plan, next: Plan): (number | undefined)[] {
  const offsets = old.axes.map(({ labels, stride }) => new Map(labels.map((label, at) => [label, at * stride])));
  return Array.from({ length: next.conditions }, (_, condition) => {
    const inOld = next.axes.map((axis, at) => offsets[at].get(labelAt(axis, condition)));
    return inOld.every((offset) => offset !== undefined) ? sum(inOld) : undefined;
  });
}

/** From a run's number in one plan to its number in another, which has its seed in this condition. */
export function renumbering(from: Plan, to: Plan, condition: number): (runId: number) => number {
  return (runId) => to.runIdOf(condition, to.seedList.indexOf(from.seedOf(runId))!);
}
