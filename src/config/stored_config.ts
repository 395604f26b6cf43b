// An experiment as a manifest stores it. That is a config too, with every value in its one spelling.
import { FROM_PROGRAM, type Input, inputOf, ReadyPattern } from "./input.ts";
import { type Experiment, hasRandomness } from "./keys.ts";
import { countSeeds, eachSeed, type SeedRange, seedRange, type Seeds, untangled } from "./seeds.ts";

/** Up to so many seeds are listed one by one, unless they are evenly spaced. Manifests and folders' names depend on it. */
const MAX_SEEDS_LISTED = 1_000_000;

type StoredSeeds = SeedRange | (number | SeedRange)[];
type AtTimesLeftOut = "keep" | "activity" | "synchrony" | "noise";
export type StoredConfig =
  & Omit<Experiment, "seeds" | AtTimesLeftOut>
  & Partial<Pick<Experiment, AtTimesLeftOut>>
  & { seeds?: StoredSeeds };

export function storedConfig(experiment: Experiment): StoredConfig {
  const { seeds, keep } = experiment;
  const stored: StoredConfig = { ...experiment, seeds: seeds && (keep === "all" ? listedSeeds : seedsInRanges)(seeds) };
  // A stored config must read back exactly, so the keys that came later are left out at their defaults.
  if (keep === "all") delete stored.keep;
  if (!experiment.activity) delete stored.activity;
  if (!hasRandomness(experiment)) {
    delete stored.synchrony;
    delete stored.noise;
  }
  return stored;
}

/** One range if they are evenly spaced. Otherwise a list, which has ranges in it only if it would be too long. */
export function listedSeeds(seeds: Seeds): StoredSeeds {
  const count = countSeeds(seeds);
  const [first, second] = eachSeed(seeds);
  if (count === 2 && second > first) return seedRange(first, 2, second - first);
  return seeds.length > 1 && count <= MAX_SEEDS_LISTED ? [...eachSeed(seeds)] : seedsInRanges(seeds);
}

function seedsInRanges(seeds: Seeds): StoredSeeds {
  if (seeds.length === 1 && countSeeds(seeds) > 1) return seeds[0];
  return untangled(seeds).map((range) => range.from === range.to ? range.from : range);
}

export function inputOfStored(stored: StoredConfig): Input {
  return inputOf({ ...stored, pattern: stored.pattern?.map((pattern) => new ReadyPattern(pattern)) }, FROM_PROGRAM);
}

export function inputOfExperiment(experiment: Experiment): Input {
  return inputOfStored({ ...experiment, seeds: experiment.seeds && seedsInRanges(experiment.seeds) });
}
