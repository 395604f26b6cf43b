// The first door: a complete folder of any format, shown as today's.
import type { Experiment } from "../../config/keys.ts";
import { type Ending, NO_RUNS, type OutcomeCounts } from "../../life/outcomes.ts";
import type { Pattern } from "../../life/pattern.ts";
import type { Run } from "../../life/run.ts";
import { InputError } from "../../messages/problems.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Table } from "../../tables/columns.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { RUNS } from "../../tables/runs.ts";
import { MEAN_CENSUS } from "../../tables/mean_census.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import type { Tally } from "../../tables/tally.ts";
import { FORMAT, SUMS } from "../names.ts";
import type { StoredRow } from "../reading/stored_rows.ts";
import { areStale, hadNarrowerIntervals, isFormat1Or2, mayHaveStoppedGrowth, WHY_STALE } from "./formats.ts";
import { readTally, talliesWithoutSums } from "./tallies.ts";

/** What this door needs of a manifest. */
export interface Described {
  format: number;
  config: Experiment;
  sha256: Record<string, string>;
  conditionsWithoutErrors?: number;
}

/** A folder's files as they are stored. */
interface StoredFiles {
  rows<Row extends StoredRow>(table: Table): Iterable<Row>;
  lineOfSums(condition: number): string;
}

export class FolderView {
  #rebuiltTallies?: Tally[];

  constructor(readonly manifest: Described, readonly plan: Plan, readonly stored: StoredFiles) {}

  /** A stale table is not what today's release would make of the same runs, so it is read from their tallies. */
  isStale(table: Table): boolean {
    const { manifest } = this;
    if (table.madeFrom === "runs" || manifest.format === FORMAT) return false;
    if (table === SUMMARY && hadNarrowerIntervals(manifest)) return true;
    if (table === SUMMARY || table === MEAN_CENSUS) return isFormat1Or2(manifest) || mayHaveStoppedGrowth(manifest);
    return table === OBJECT_SUMMARY && manifest.format <= 3;
  }

  /** Why a condition with these outcomes has to be simulated again before it can be added to. Nothing if it need not. */
  whyStale(condition: number, outcomes: OutcomeCounts): string | undefined {
    return areStale(this.manifest, this.plan.condition(condition), outcomes) ? WHY_STALE : undefined;
  }

  /** The run that gives a stored row today. It has other values only for some rows of a stale condition. */
  runBehind(run: Run, { outcome }: Ending): Run {
    const wasStopped = areStale(this.manifest, run.condition, { ...NO_RUNS, [outcome]: 1 });
    return wasStopped ? { ...run, condition: { ...run.condition, stop: "repeat" } } : run;
  }

  tally(condition: number): Tally {
    const { manifest, plan, stored } = this;
    if (SUMS in manifest.sha256) return readTally(stored.lineOfSums(condition), manifest);
    this.#rebuiltTallies ??= talliesWithoutSums(plan, stored.rows(RUNS), stored.rows(MEAN_CENSUS));
    return this.#rebuiltTallies[condition];
  }
}

/** A manifest's JSON with today's keys. It keeps the number of its format. */
export function manifestAsToday(
  stored: Described & { sumsSha256?: string; replaces?: string[] },
  path: string,
): object {
  if (!Number.isInteger(stored.format) || stored.format < 1 || stored.format > FORMAT) {
    throw new InputError(`${path} has format ${stored.format}, and this lifesweep reads up to ${FORMAT}: upgrade it`);
  }
  if (!isFormat1Or2(stored)) return stored;
  const { sumsSha256, replaces: _, config, sha256, ...rest } = stored;
  const starts = Array.isArray(config.pattern)
    ? { pattern: config.pattern.map(({ path: _, ...pattern }: Pattern & { path?: string }) => pattern) }
    : { symmetry: config.symmetry ?? ["C1"] };
  return {
    ...rest,
    config: { ...config, ...starts, objects: config.objects ?? false },
    columns: {},
    sha256: { ...sha256, ...sumsSha256 && { [SUMS]: sumsSha256 } },
  };
}
