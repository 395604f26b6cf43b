// The first door: a complete folder of any format, shown as today's.
import type { Experiment } from "../../config/keys.ts";
import { endingUnderRepeat } from "../../engine/engine.ts";
import { isBounded } from "../../life/boundaries.ts";
import { type Ending, NO_RUNS, type OutcomeCounts } from "../../life/outcomes.ts";
import type { Pattern } from "../../life/pattern.ts";
import { FIRST_LOOK_AT_GROWTH, lastChanceOfGrowth } from "../../life/plane/census.ts";
import type { Run } from "../../life/run.ts";
import { InputError } from "../../messages/problems.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER } from "../../tables/layout.ts";
import { NOTABLE_OF_EACH_KIND } from "../../tables/notable.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../../tables/objects.ts";
import { CENSUS, NOTABLE_RUNS, RUNS } from "../../tables/runs.ts";
import { tooManyUnknown } from "../../tables/statistics.ts";
import { MEAN_CENSUS } from "../../tables/mean_census.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { runsIn, type Tally, UNKNOWN } from "../../tables/tally.ts";
import { FORMAT, SUMS } from "../names.ts";
import type { StoredRow, StoredRun } from "../reading/stored_rows.ts";
import { areStale, hadNarrowerIntervals, isFormat1Or2, mayHaveStoppedGrowth, WHY_STALE } from "./formats.ts";
import { readTally, talliesWithoutSums } from "./tallies.ts";

/** What this door needs of a manifest. */
interface Described {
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

  /** Why some files may have other bytes under another manifest of the same experiment. It leaves out those that may not. */
  whyDifferent(other: Described, files: string[]): Map<string, string> {
    const reasons = new Map<string, string>();
    const explain = (some: string[], why: string): void => {
      for (const file of some) if (files.includes(file)) reasons.getOrInsert(file, why);
    };
    const [oldest, newest] = [this.manifest, other].sort((a, b) => a.format - b.format);
    const isOlder = oldest.format < newest.format;
    if (isOlder && hadNarrowerIntervals(oldest)) {
      const why = "an earlier release gave random conditions narrower intervals";
      if (oldest.config.precision) explain(files, `${why}, so precision could stop them sooner`);
      else explain([SUMMARY.file], why);
    }
    if (isOlder || oldest.conditionsWithoutErrors || newest.conditionsWithoutErrors) {
      explain([MEAN_CENSUS.file, SUMS], "an earlier release did not record standard errors over time");
    }
    if (files.length > 0 && (isOlder && oldest.format === 3 || isFormat1Or2(oldest))) {
      explain(this.#changedSinceFormat3(oldest, files), "an earlier release had other columns or rules");
    }
    return reasons;
  }

  #changedSinceFormat3(oldest: Described, files: string[]): string[] {
    if (isFormat1Or2(oldest)) {
      const alike = oldest.config.precision ? [] : [CENSUS.file, CENSUS_FOLDER, OBJECTS.file];
      return files.filter((file) => !alike.includes(file));
    }
    if (mayHaveStoppedGrowth(oldest) && this.#hasSteadyGrowth()) return files;
    const emptied = new Set<string>();
    for (let condition = 0; condition < this.plan.conditions; condition++) {
      const tally = this.tally(condition);
      if (areStale(oldest, this.plan.condition(condition), tally.outcomes)) {
        emptied.add(SUMMARY.file).add(MEAN_CENSUS.file);
      }
      if (tooManyUnknown(runsIn(tally), tally.objects.get(UNKNOWN)?.runsWith ?? 0)) emptied.add(OBJECT_SUMMARY.file);
    }
    return files.filter((file) => emptied.has(file));
  }

  /** Whether format 3 would stop one of these runs of a fixed length for it. Only a long one can have grown steadily. */
  #hasSteadyGrowth(): boolean {
    const { plan, stored } = this;
    if (plan.experiment.maxGenerations < FIRST_LOOK_AT_GROWTH) return false;
    const isNotable = plan.experiment.keep === "notable";
    return Iterator.from(stored.rows<StoredRun>(isNotable ? NOTABLE_RUNS : RUNS)).some((row) => {
      const run = plan.run(row.run_id);
      const isLong = row.lifespan === undefined ||
        lastChanceOfGrowth({ ...row, generations: row.lifespan + (row.period ?? 0) }) > 0;
      if (!isLong || run.condition.stop !== "never" || isBounded(run.condition)) return false;
      const mayLackItsRow = isNotable && this.tally(row.condition).outcomes.limit > NOTABLE_OF_EACH_KIND;
      const { outcome, period } = endingUnderRepeat(run);
      return mayLackItsRow || outcome === "growing" && period !== undefined;
    });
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
