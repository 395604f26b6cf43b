// Whether an experiment is within the limits.
import { withCommas } from "../messages/wording.ts";
import { AXIS_NAMES, type Experiment } from "./keys.ts";
import { MAX_CONDITIONS, MAX_PER_RUN_FILES, MAX_RUNS, MAX_RUNS_KEPT } from "./limits.ts";
import { countSeeds } from "./seeds.ts";

export function mostRunsFor({ keep, census }: Experiment): number {
  if (keep === "notable") return MAX_RUNS;
  return census === "per-run" ? MAX_PER_RUN_FILES : MAX_RUNS_KEPT;
}

export function limitPassed(experiment: Experiment): string | undefined {
  const conditions = AXIS_NAMES.reduce((product, name) => product * BigInt(experiment[name]?.length ?? 1), 1n);
  const runs = conditions * BigInt(experiment.seeds ? countSeeds(experiment.seeds) : 1);
  const past = (count: bigint, what: string, limit: number): string =>
    `the sweep has ${withCommas(count)} ${what}, past the limit of ${withCommas(limit)}`;
  if (conditions > MAX_CONDITIONS) return `${past(conditions, "conditions", MAX_CONDITIONS)}: sweep fewer values`;
  if (runs <= mostRunsFor(experiment)) return undefined;
  if (experiment.keep === "notable") return `${past(runs, "runs", MAX_RUNS)}: use fewer seeds`;
  if (runs > MAX_RUNS_KEPT) {
    const orKeep = runs <= MAX_RUNS ? ', or set "keep" to "notable"' : "";
    return `${past(runs, "runs", MAX_RUNS_KEPT)}: use fewer seeds${orKeep}`;
  }
  return `${past(runs, "runs", MAX_PER_RUN_FILES)} for a "per-run" census: use "combined" or "none"`;
}
