// Whether an experiment is within the limits.
import { withCommas } from "../messages/wording.ts";
import { AXIS_NAMES, type Experiment } from "./keys.ts";
import { MAX_CONDITIONS, MAX_PER_RUN_FILES, MAX_RUNS } from "./limits.ts";
import { countSeeds } from "./seeds.ts";

export function mostRunsFor({ census }: Experiment): number {
  return census === "per-run" ? MAX_PER_RUN_FILES : MAX_RUNS;
}

export function limitPassed(experiment: Experiment): string | undefined {
  const conditions = AXIS_NAMES.reduce((product, name) => product * BigInt(experiment[name]?.length ?? 1), 1n);
  const runs = conditions * BigInt(countSeeds(experiment.seeds ?? [0]));
  const past = (count: bigint, what: string, limit: number): string =>
    `the sweep has ${withCommas(count)} ${what}, past the limit of ${withCommas(limit)}`;
  if (conditions > MAX_CONDITIONS) return `${past(conditions, "conditions", MAX_CONDITIONS)}: sweep fewer values`;
  if (runs > MAX_RUNS) return `${past(runs, "runs", MAX_RUNS)}: use fewer seeds`;
  if (runs <= mostRunsFor(experiment)) return undefined;
  return `${past(runs, "runs", MAX_PER_RUN_FILES)} for a "per-run" census: use "combined" or "none"`;
}
