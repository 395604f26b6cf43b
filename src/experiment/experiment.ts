import { withCommas } from "../messages/wording.ts";
import type { Pattern } from "../life/pattern.ts";
import type { Stop } from "../life/run.ts";
import type { Boundary } from "../life/step.ts";
import type { CensusMode } from "./keys.ts";

export const MAX_RUNS = 1_000_000_000;
const MAX_PER_RUN_FILES = 1_000_000;
export const MAX_CONDITIONS = 100_000;

/** Evenly spaced seeds are always a range, so that a billion are small and equal sets are written alike. */
export type Seeds = number[] | { from: number; to: number; step: number };

/** A config resolved: every default filled in and every value in its one spelling. The manifest stores this. */
export interface Experiment {
  description: string;
  rule: string[];
  boundary: Boundary[];
  /** Each as WIDTHxHEIGHT. */
  size: string[];
  /** Either `density` and `seeds`, or `pattern`. */
  density?: number[];
  pattern?: Pattern[];
  stop: Stop[];
  window: number[];
  seeds?: Seeds;
  maxGenerations: number;
  census: CensusMode;
  censusEvery: number;
}

export function compactSeeds(seeds: number[]): Seeds {
  const from = seeds[0];
  const step = seeds[1] - from;
  const even = step > 0 && seeds.every((seed, index) => seed === from + index * step);
  return even ? { from, to: seeds[seeds.length - 1], step } : seeds;
}

export function countSeeds(seeds: Seeds | undefined): number {
  if (!seeds) return 1;
  return Array.isArray(seeds) ? seeds.length : (seeds.to - seeds.from) / seeds.step + 1;
}

/** The limit that a sweep of this size passes, in words, if any. */
export function limitPassed(conditions: bigint, seeds: bigint, census: CensusMode): string | undefined {
  const runs = conditions * seeds;
  if (conditions > MAX_CONDITIONS) {
    return `the sweep has ${withCommas(conditions)} conditions, past the limit of ${withCommas(MAX_CONDITIONS)}: ` +
      "sweep fewer values";
  }
  if (runs > MAX_RUNS) {
    return `the sweep has ${withCommas(runs)} runs, past the limit of ${withCommas(MAX_RUNS)}: use fewer seeds`;
  }
  if (census === "per-run" && runs > MAX_PER_RUN_FILES) {
    return `the sweep has ${withCommas(runs)} runs, past the limit of ${withCommas(MAX_PER_RUN_FILES)} for a ` +
      '"per-run" census: use "combined" or "none"';
  }
}

/** The keys whose differences would give other runs or files. */
export function differences(a: Experiment, b: Experiment): string[] {
  const deciding = ({ description: _, pattern, ...rest }: Experiment): Record<string, unknown> => ({
    ...rest,
    pattern: pattern?.map(({ name, width, height, cells, anchor }) => [
      [name, width, height, cells],
      anchor && [anchor.width, anchor.height, anchor.row, anchor.col],
    ]),
  });
  const first = deciding(a);
  const second = deciding(b);
  return Object.keys({ ...first, ...second }).filter((key) =>
    JSON.stringify(first[key]) !== JSON.stringify(second[key])
  );
}
