import { countInRange, countSeeds, type SeedRange, seedRange, type Seeds, untangled } from "../config/seeds.ts";
import { countWhile } from "../life/arithmetic.ts";

/** Finds the seed at an index, and the index of a seed, without listing them. */
export class SeedList {
  readonly count: number;
  /** The index of each range's first seed. */
  readonly #starts: number[];
  /** Ascending, and clear of one another. They are made when they are first needed. */
  #sorted?: (SeedRange & { start: number })[];

  constructor(readonly ranges: Seeds) {
    this.#starts = startsOf(ranges);
    this.count = countSeeds(ranges);
  }

  at(index: number): number {
    const { ranges } = this;
    const which = ranges.length === 1 ? 0 : countWhile(ranges.length, (at) => this.#starts[at] <= index) - 1;
    return ranges[which].from + (index - this.#starts[which]) * ranges[which].step;
  }

  indexOf(seed: number): number | undefined {
    const range = this.#rangeWith(seed);
    return range && range.start + (seed - range.from) / range.step;
  }

  /** The indices here of some seeds, in their order. All of them must be here. */
  indicesOf(seeds: Seeds): SeedRange[] {
    return Array.from(this.#alongside(seeds), ({ seed, count, step }) => {
      const from = this.indexOf(seed)!;
      return seedRange(from, count, count > 1 ? this.indexOf(seed + step)! - from : 1);
    });
  }

  /** Those of some seeds that are not here. */
  missingOf(seeds: Seeds): IteratorObject<number> {
    return this.#alongside(seeds).map(({ seed }) => seed).filter((seed) => !this.#rangeWith(seed));
  }

  /** Goes through some seeds, taking together as many as lie in one range here. */
  *#alongside(seeds: Seeds): Generator<{ seed: number; count: number; step: number }> {
    for (const { from, to, step } of seeds) {
      for (let seed = from; seed <= to;) {
        const here = this.#rangeWith(seed);
        const isInStep = here && step % here.step === 0;
        const count = isInStep ? Math.floor((Math.min(to, here.to) - seed) / step) + 1 : 1;
        yield { seed, count, step };
        seed += count * step;
      }
    }
  }

  #rangeWith(seed: number): SeedRange & { start: number } | undefined {
    const sorted = this.#sorted ??= sortedWithStarts(untangled(this.ranges));
    const range = sorted[countWhile(sorted.length, (at) => sorted[at].from <= seed) - 1];
    return range && seed <= range.to && (seed - range.from) % range.step === 0 ? range : undefined;
  }
}

function startsOf(ranges: SeedRange[]): number[] {
  const starts = [0];
  for (const range of ranges) starts.push(starts.at(-1)! + countInRange(range));
  return starts;
}

function sortedWithStarts(ranges: SeedRange[]): (SeedRange & { start: number })[] {
  const starts = startsOf(ranges);
  return ranges.map((range, at) => ({ ...range, start: starts[at] })).sort((a, b) => a.from - b.from);
}
