// Which files of one experiment may have other bytes in the folders of two releases, and why.
import { endingUnderRepeat } from "../../engine/engine.ts";
import { isBounded } from "../../life/boundaries.ts";
import { FIRST_LOOK_AT_GROWTH, lastChanceOfGrowth } from "../../life/plane/census.ts";
import { CENSUS_FOLDER } from "../../tables/layout.ts";
import { MEAN_CENSUS } from "../../tables/mean_census.ts";
import { NOTABLE_OF_EACH_KIND } from "../../tables/notable.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../../tables/objects.ts";
import { CENSUS, NOTABLE_RUNS, RUNS } from "../../tables/runs.ts";
import { tooManyUnknown } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { runsIn, UNKNOWN } from "../../tables/tally.ts";
import { SUMS } from "../names.ts";
import type { StoredRun } from "../reading/stored_rows.ts";
import { areStale, hadNarrowerIntervals, isFormat1Or2, mayHaveStoppedGrowth } from "./formats.ts";
import type { Described, FolderView } from "./view.ts";

/** Why some files may have other bytes under another manifest of the same experiment. It leaves out those that may not. */
export function whyDifferent(view: FolderView, other: Described, files: string[]): Map<string, string> {
  const reasons = new Map<string, string>();
  const explain = (some: string[], why: string): void => {
    for (const file of some) if (files.includes(file)) reasons.getOrInsert(file, why);
  };
  const [oldest, newest] = [view.manifest, other].sort((a, b) => a.format - b.format);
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
    explain(changedSinceFormat3(view, oldest, files), "an earlier release had other columns or rules");
  }
  return reasons;
}

function changedSinceFormat3(view: FolderView, oldest: Described, files: string[]): string[] {
  if (isFormat1Or2(oldest)) {
    const alike = oldest.config.precision ? [] : [CENSUS.file, CENSUS_FOLDER, OBJECTS.file];
    return files.filter((file) => !alike.includes(file));
  }
  if (mayHaveStoppedGrowth(oldest) && hasSteadyGrowth(view)) return files;
  const emptied = new Set<string>();
  for (let condition = 0; condition < view.plan.conditions; condition++) {
    const tally = view.tally(condition);
    if (areStale(oldest, view.plan.condition(condition), tally.outcomes)) {
      emptied.add(SUMMARY.file).add(MEAN_CENSUS.file);
    }
    if (tooManyUnknown(runsIn(tally), tally.objects.get(UNKNOWN)?.runsWith ?? 0)) emptied.add(OBJECT_SUMMARY.file);
  }
  return files.filter((file) => emptied.has(file));
}

/** Whether format 3 would stop one of these runs of a fixed length for it. Only a long one can have grown steadily. */
function hasSteadyGrowth(view: FolderView): boolean {
  const { plan, stored } = view;
  if (plan.experiment.maxGenerations < FIRST_LOOK_AT_GROWTH) return false;
  const isNotable = plan.experiment.keep === "notable";
  return Iterator.from(stored.rows<StoredRun>(isNotable ? NOTABLE_RUNS : RUNS)).some((row) => {
    const run = plan.run(row.run_id);
    const isLong = row.lifespan === undefined ||
      lastChanceOfGrowth({ ...row, generations: row.lifespan + (row.period ?? 0) }) > 0;
    if (!isLong || run.condition.stop !== "never" || isBounded(run.condition)) return false;
    const mayLackItsRow = isNotable && view.tally(row.condition).outcomes.limit > NOTABLE_OF_EACH_KIND;
    const { outcome, period } = endingUnderRepeat(run);
    return mayLackItsRow || outcome === "growing" && period !== undefined;
  });
}
