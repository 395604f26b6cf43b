// One experiment that holds the runs of several, which differ in one swept key.
import { isDeepStrictEqual } from "node:util";
import type { AxisName, Experiment, KeyName } from "../config/keys.ts";
import {
  compactSeeds,
  countSeeds,
  describeSeeds,
  eachSeed,
  MAX_IN_A_LIST_WITH_RANGES,
  rangeAsFlag,
  seedFinder,
  type Seeds,
  seedsAsFlag,
} from "../config/seeds.ts";
import { sum } from "../life/arithmetic.ts";
import { InputError } from "../messages/problems.ts";
import { abridged, withCommas } from "../messages/wording.ts";
import { labelsOnAxis } from "../plan/plan.ts";

/** Values go in the order of the experiments, and seeds ascending. */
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
  // Ranges that meet are joined without a list, for they may be vast.
  const ranges = all.flatMap((seeds) => !Array.isArray(seeds) && seeds.step === 1 ? seeds : []);
  ranges.sort((a, b) => a.from - b.from);
  const reach = ranges.reduce((end, { from, to }) => from <= end + 1 ? Math.max(end, to) : NaN, ranges[0]?.from);
  if (ranges.length === all.length && reach >= 0) return { ...ranges[0], to: reach };
  if (sum(all.map(countSeeds)) > MAX_IN_A_LIST_WITH_RANGES) {
    throw new InputError(`seeds that are not one range may come to at most ${withCommas(MAX_IN_A_LIST_WITH_RANGES)}`);
  }
  return compactSeeds([...new Set(all.flatMap((seeds) => [...eachSeed(seeds)]))].sort((a, b) => a - b));
}

/** The values of a key that two experiments both have, in words. Nothing if there are none. */
export function describeShared(a: Experiment, b: Experiment, key: KeyName): string | undefined {
  if (key !== "seeds") {
    const [ofA, ofB] = [a, b].map((experiment) => new Set(labelsOnAxis(key as AxisName, experiment)));
    return abridged([...ofA.intersection(ofB)]) || undefined;
  }
  const find = seedFinder(b.seeds!);
  const isShared = (seed: number): boolean => find(seed) !== undefined;
  const shared = eachSeed(a.seeds!).filter(isShared).take(MAX_IN_A_LIST_WITH_RANGES).toArray();
  return shared.length > 0 ? describeSeeds(compactSeeds(shared)) : undefined;
}

/** A swept key's values as its flag takes them. */
export function valuesAsFlag(experiment: Experiment, key: KeyName): string {
  if (key === "seeds") {
    return Array.isArray(experiment.seeds) ? seedsAsFlag(experiment.seeds) : rangeAsFlag(experiment.seeds!);
  }
  // 0,1 would be refused as a decimal comma.
  return labelsOnAxis(key as AxisName, experiment).map((label) =>
    key === "density" && /^[01]$/.test(label) ? `${label}.0` : label
  ).join(",");
}
