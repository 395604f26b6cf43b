// The seeds of an experiment.
import { abridged } from "../messages/wording.ts";

export const MAX_IN_A_LIST_WITH_RANGES = 1_000_000;

export interface SeedRange {
  from: number;
  to: number;
  step: number;
}

/** Evenly spaced seeds are always a range, so that a billion are small and equal sets are written alike. */
export type Seeds = number[] | SeedRange;

export function compactSeeds(seeds: number[]): Seeds {
  const from = seeds[0];
  const step = seeds[1] - from;
  const isEven = step > 0 && seeds.every((seed, index) => seed === from + index * step);
  return isEven ? { from, to: seeds[seeds.length - 1], step } : seeds;
}

export function evenSeeds(from: number, step: number, count: number): Seeds {
  return count === 1 ? [from] : { from, to: from + (count - 1) * step, step };
}

export function countSeeds(seeds: Seeds): number {
  return Array.isArray(seeds) ? seeds.length : (seeds.to - seeds.from) / seeds.step + 1;
}

export function seedAt(seeds: Seeds, index: number): number {
  return Array.isArray(seeds) ? seeds[index] : seeds.from + index * seeds.step;
}

/** A function from a seed to its index, or to nothing if it is not among these. */
export function seedFinder(seeds: Seeds): (seed: number) => number | undefined {
  if (Array.isArray(seeds)) {
    const indices = new Map(seeds.map((seed, index) => [seed, index]));
    return (seed) => indices.get(seed);
  }
  const { from, to, step } = seeds;
  return (seed) => seed >= from && seed <= to && (seed - from) % step === 0 ? (seed - from) / step : undefined;
}

export function describeSeeds(seeds: Seeds): string {
  if (Array.isArray(seeds)) return abridged(seeds);
  return `${seeds.from} to ${seeds.to}${seeds.step > 1 ? ` by ${seeds.step}` : ""}`;
}

export function startsWith(all: Seeds, first: Seeds): boolean {
  const count = countSeeds(first);
  // Two ranges agree throughout if they do in their first two seeds.
  const compared = Array.isArray(all) || Array.isArray(first) ? count : 2;
  return count <= countSeeds(all) &&
    Array(compared).keys().every((index) => seedAt(all, index) === seedAt(first, index));
}

/** Seeds as a flag takes them, with each evenly spaced stretch as a range. */
export function seedsAsFlag(seeds: Iterable<number>): string {
  const ranges: SeedRange[] = [];
  for (const seed of seeds) {
    const last = ranges.at(-1);
    const goesOn = last && seed > last.to && (last.from === last.to || seed - last.to === last.step);
    if (goesOn) Object.assign(last, { step: seed - last.to, to: seed });
    else ranges.push({ from: seed, to: seed, step: 1 });
  }
  return ranges.map(rangeAsFlag).join(",");
}

export function rangeAsFlag({ from, to, step }: SeedRange): string {
  return step === 1 ? `${from}..${to}` : `${from}..${to}..${step}`;
}

export function eachSeed(seeds: Seeds): IteratorObject<number> {
  return Array(countSeeds(seeds)).keys().map((index) => seedAt(seeds, index));
}

/** A flag for these seeds and then new ones, up to `count` in all. */
export function longerSeedsAsFlag(seeds: Seeds, count: number): string {
  if (!Array.isArray(seeds)) return rangeAsFlag({ ...seeds, to: seedAt(seeds, count - 1) });
  const last = seeds.reduce((a, b) => Math.max(a, b));
  const added = Math.min(count, MAX_IN_A_LIST_WITH_RANGES) - seeds.length;
  return `${seedsAsFlag(seeds)},${rangeAsFlag({ from: last + 1, to: last + Math.max(1, added), step: 1 })}`;
}
