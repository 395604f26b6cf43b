// The seeds of an experiment, as ranges, so that a million million are as small as ten.
import { sum } from "../life/arithmetic.ts";
import { InputError } from "../messages/problems.ts";
import { withCommas } from "../messages/wording.ts";

/** Ranges that must be taken apart, because they have a step and lie among other seeds, may hold so many. */
const MAX_TANGLED_SEEDS = 1_000_000;

/** A lone seed is a range from itself to itself, with a step of 1. */
export interface SeedRange {
  from: number;
  to: number;
  step: number;
}

/** In the order in which they run, each once. The same seeds always make the same ranges, so `seedsOf` makes them. */
export type Seeds = SeedRange[];

export function seedRange(from: number, count: number, step = 1): SeedRange {
  return { from, to: from + (count - 1) * step, step: count === 1 ? 1 : step };
}

export function countInRange({ from, to, step }: SeedRange): number {
  return (to - from) / step + 1;
}

export function countSeeds(seeds: SeedRange[]): number {
  return sum(seeds.map(countInRange));
}

export function* eachSeed(seeds: SeedRange[]): Generator<number> {
  for (const { from, to, step } of seeds) for (let seed = from; seed <= to; seed += step) yield seed;
}

/** A seed that several ranges share stays in its first place. */
export function seedsOf(ranges: SeedRange[]): Seeds {
  return joined(withoutRepeats(ranges));
}

export function ascendingSeeds(ranges: SeedRange[]): Seeds {
  return joined(withoutRepeats(ranges).sort((a, b) => a.from - b.from));
}

export function isAscending(ranges: SeedRange[]): boolean {
  return ranges.every(({ from }, at) => at === 0 || from > ranges[at - 1].to);
}

/** So many of them, from the one with the index `start`. */
export function sliceOfSeeds(seeds: SeedRange[], start: number, count = Infinity): Seeds {
  const slices: SeedRange[] = [];
  let before = 0;
  for (const range of seeds) {
    const skipped = Math.max(0, start - before);
    const taken = Math.min(countInRange(range), start + count - before) - skipped;
    if (taken > 0) slices.push(seedRange(range.from + skipped * range.step, taken, range.step));
    before += countInRange(range);
  }
  return joined(slices);
}

function seedsWithout(seeds: Seeds, others: Seeds): Seeds {
  return sliceOfSeeds(withoutRepeats([...others, ...seeds]), countSeeds(others));
}

export function sharedSeeds(a: Seeds, b: Seeds): Seeds {
  return seedsWithout(a, seedsWithout(a, b));
}

/** Throws if these ranges have to be taken apart into more seeds than the limit. */
export function refuseTangled(ranges: SeedRange[]): void {
  if (countSeeds([...amongOthers(ranges)].filter(({ step }) => step > 1)) <= MAX_TANGLED_SEEDS) return;
  throw new InputError(
    `ranges that have a step and lie among other seeds may come to at most ${withCommas(MAX_TANGLED_SEEDS)} seeds: ` +
      "write ranges that follow one another",
  );
}

/** The same seeds in the same order, where a range that has a step has no other seed between its ends. */
export function untangled(ranges: SeedRange[]): SeedRange[] {
  const tangled = amongOthers(ranges);
  return ranges.flatMap((range) =>
    range.step > 1 && tangled.has(range) ? Array.from(eachSeed([range]), (seed) => seedRange(seed, 1)) : range
  );
}

/** The ranges whose ends are not clear of every other's. */
function amongOthers(ranges: SeedRange[]): Set<SeedRange> {
  const found = new Set<SeedRange>();
  let furthest: SeedRange | undefined;
  for (const range of ranges.toSorted((a, b) => a.from - b.from)) {
    if (furthest && range.from <= furthest.to) found.add(furthest).add(range);
    if (!furthest || range.to > furthest.to) furthest = range;
  }
  return found;
}

/** Cuts the ranges that overlap at all their ends. Each piece then goes to the first range that holds it. */
function withoutRepeats(written: SeedRange[]): SeedRange[] {
  // Copies, so that a range which is given twice counts as two.
  const ranges = untangled(written.map((range) => ({ ...range })));
  const overlapping = amongOthers(ranges);
  const cuts = [...new Set(overlapping.values().flatMap(({ from, to }) => [from, to + 1]))].sort((a, b) => a - b);
  const nextCut = new Map(cuts.map((cut, at) => [cut, cuts[at + 1]]));
  const taken = new Set<number>();
  return ranges.flatMap((range) => {
    if (!overlapping.has(range)) return range;
    const pieces: SeedRange[] = [];
    for (let from = range.from; from <= range.to; from = nextCut.get(from)!) {
      if (!taken.has(from)) pieces.push(seedRange(from, nextCut.get(from)! - from));
      taken.add(from);
    }
    return pieces;
  });
}

/** Makes each range as long as it can be, from the left. It takes two seeds in a row, or three evenly spaced, to start one. */
function joined(ranges: SeedRange[]): Seeds {
  const seeds: Seeds = [];
  for (const range of ranges) {
    for (let seed = range.from; seed <= range.to; seed += range.step) {
      const last = withSeed(seeds, seed);
      // Once the two are in step, all the rest of the range follows.
      if (last.from < last.to && last.step === range.step) seed = last.to = range.to;
    }
  }
  return seeds;
}

/** Adds a seed, and gives the range that now ends with it. */
function withSeed(seeds: Seeds, seed: number): SeedRange {
  const [beforeLast, last] = [seeds.at(-2), seeds.at(-1)];
  const areLone = last && beforeLast && last.from === last.to && beforeLast.from === beforeLast.to;
  if (last && seed === last.to + last.step) last.to = seed;
  else if (areLone && seed > last.to && seed - last.to === last.to - beforeLast.to) {
    seeds.splice(-2, 2, seedRange(beforeLast.from, 3, seed - last.to));
  } else seeds.push(seedRange(seed, 1));
  return seeds.at(-1)!;
}

/** These seeds and then new ones, up to `count` in all. */
export function withMoreSeeds(seeds: Seeds, count: number): Seeds {
  const step = seeds.length === 1 ? seeds[0].step : 1;
  const more = count - countSeeds(seeds);
  return more > 0 ? seedsOf([...seeds, seedRange(highestOf(seeds) + step, more, step)]) : seeds;
}

export function highestOf(seeds: Seeds): number {
  return seeds.reduce((highest, { to }) => Math.max(highest, to), 0);
}
