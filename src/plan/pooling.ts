// One experiment that holds the runs of several, which differ in one swept key.
import { isDeepStrictEqual } from "node:util";
import { type AxisName, type Experiment, FLAG_KEYS, type KeyName, keyNamed } from "../config/keys.ts";
import { describeSeeds, seedsAsFlag } from "../config/seed_words.ts";
import { ascendingSeeds, refuseTangled, type Seeds, sharedSeeds } from "../config/seeds.ts";
import { InputError } from "../messages/problems.ts";
import { abridged } from "../messages/wording.ts";
import { labelsOnAxis } from "./plan.ts";

/** What an experiment has for a key, as text that is the same for the same values in any order. */
export function valuesOf(experiment: Experiment, key: KeyName): string {
  if (key === "seeds") return JSON.stringify(ascendingSeeds(experiment.seeds ?? []));
  return [experiment[key as keyof Experiment]].flat().map((value) => JSON.stringify(value)).sort().join();
}

export function keysThatDiffer(experiments: Experiment[]): KeyName[] {
  return FLAG_KEYS.filter((key) => key !== "description" && countChoices(experiments, [key]) > 1);
}

/** Whether every combination of what they have for these keys is among them. */
export function isFullGrid(experiments: Experiment[], keys: KeyName[]): boolean {
  return countChoices(experiments, keys) ===
    keys.reduce((product, key) => product * countChoices(experiments, [key]), 1);
}

function countChoices(experiments: Experiment[], keys: KeyName[]): number {
  return new Set(experiments.map((experiment) => JSON.stringify(keys.map((key) => valuesOf(experiment, key))))).size;
}

/** Values go in the order of the experiments, and seeds ascending. Every other key has the first one's order. */
export function pooled(experiments: Experiment[], key: KeyName): Experiment {
  if (key === "seeds") return { ...experiments[0], seeds: unionOfSeeds(experiments.map(({ seeds }) => seeds!)) };
  const values = new Map<string, unknown>();
  for (const experiment of experiments) {
    for (const [at, label] of labelsOnAxis(key as AxisName, experiment).entries()) {
      const value = experiment[key as AxisName]![at];
      if (isDeepStrictEqual(values.getOrInsert(label, value), value)) continue;
      throw new InputError(
        `${label} has other cells in one folder than in another: put the files in one folder, and name that as the pattern`,
      );
    }
  }
  return { ...experiments[0], [key]: [...values.values()] };
}

function unionOfSeeds(all: Seeds[]): Seeds {
  refuseTangled(all.flat());
  return ascendingSeeds(all.flat());
}

/** The values of a key that two experiments both have, in words. Nothing if there are none. */
export function describeShared(a: Experiment, b: Experiment, key: KeyName): string | undefined {
  if (key !== "seeds") {
    const [ofA, ofB] = [a, b].map((experiment) => new Set(labelsOnAxis(key as AxisName, experiment)));
    return abridged([...ofA.intersection(ofB)]) || undefined;
  }
  const shared = sharedSeeds(a.seeds!, b.seeds!);
  return shared.length > 0 ? describeSeeds(shared) : undefined;
}

/** A swept key's values as its flag takes them. */
export function valuesAsFlag(experiment: Experiment, key: KeyName): string {
  if (key === "seeds") return seedsAsFlag(experiment.seeds!);
  // 0,1 would be refused as a decimal comma.
  return labelsOnAxis(key as AxisName, experiment).map((label) =>
    keyNamed(key).isChance && /^[01]$/.test(label) ? `${label}.0` : label
  ).join(",");
}
