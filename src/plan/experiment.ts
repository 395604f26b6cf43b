import { isDeepStrictEqual } from "node:util";
import { AXIS_NAMES, type AxisName, type AxisValue } from "../config/axes.ts";
import { KEY_NAMES, type KeyName, type SettingName, type SettingValue } from "../config/keys.ts";
import { MAX_RUNS } from "../config/values.ts";
import { withCommas } from "../messages/wording.ts";
import type { Seeds } from "./seeds.ts";

const MAX_PER_RUN_FILES = 1_000_000;
export const MAX_CONDITIONS = 100_000;

/**
 * A config resolved: every default filled in and every value in its one spelling. The manifest stores this.
 * It has either `pattern`, or `seeds` and the axes of soups.
 */
export type Experiment =
  & { [Name in AxisName]?: AxisValue<Name>[] }
  & { [Name in Exclude<SettingName, "precision" | "minSeeds">]: SettingValue<Name> }
  & { seeds?: Seeds; precision?: number; minSeeds?: number };

/** An experiment's values by key, for code that treats every key alike. */
export type Values = Partial<Record<KeyName, unknown>>;

export function countConditions(experiment: Experiment): bigint {
  return AXIS_NAMES.reduce((product, name) => product * BigInt(experiment[name]?.length ?? 1), 1n);
}

/** The limit that the sweep passes with so many seeds, in words, if any. */
export function limitPassed(experiment: Experiment, seeds: number): string | undefined {
  const conditions = countConditions(experiment);
  const runs = conditions * BigInt(seeds);
  if (conditions > MAX_CONDITIONS) {
    return `the sweep has ${withCommas(conditions)} conditions, past the limit of ${withCommas(MAX_CONDITIONS)}: ` +
      "sweep fewer values";
  }
  if (runs > MAX_RUNS) {
    return `the sweep has ${withCommas(runs)} runs, past the limit of ${withCommas(MAX_RUNS)}: use fewer seeds`;
  }
  if (experiment.census === "per-run" && runs > MAX_PER_RUN_FILES) {
    return `the sweep has ${withCommas(runs)} runs, past the limit of ${withCommas(MAX_PER_RUN_FILES)} for a ` +
      '"per-run" census: use "combined" or "none"';
  }
}

/** The keys whose differences would give other runs or files. */
export function differences(a: Experiment, b: Experiment): KeyName[] {
  return KEY_NAMES.filter((name) =>
    name !== "description" && !isDeepStrictEqual((a as Values)[name], (b as Values)[name])
  );
}

export function isSameExperiment(a: Experiment, b: Experiment): boolean {
  return differences(a, b).length === 0;
}
