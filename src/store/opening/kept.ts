// Works out which runs of a plan can be taken from complete folders: from the one that is being extended, or from
// those that are being pooled. It only reads them.
import { ascendingSeeds, isAscending, type Seeds, sharedSeeds } from "../../config/seeds.ts";
import { sum } from "../../life/arithmetic.ts";
import { counted } from "../../messages/wording.ts";
import { matchConditions } from "../../plan/overlap.ts";
import type { Plan } from "../../plan/plan.ts";
import { addMoments, type Moments, NO_MOMENTS } from "../../plan/precision.ts";
import type { Keeping } from "../../plan/workload.ts";
import type { Column } from "../../tables/columns.ts";
import { columnsOf, runTablesOf, storedName } from "../../tables/layout.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { momentsOf } from "../../tables/statistics.ts";
import { runsIn, type Tally, UNKNOWN } from "../../tables/tally.ts";
import { newHash } from "../files.ts";
import { isUpToDate } from "../manifest.ts";
import { SUMS } from "../names.ts";
import type { Results } from "../reading/results.ts";

/** A complete folder, and those of its files that are there. They have been checked. */
export interface CheckedFolder {
  results: Results;
  files: string[];
}

export interface KeptFolder extends CheckedFolder {
  /** By the index of each condition of the new plan that takes runs from it: its own index, and how many. */
  conditions: Map<number, { index: number; runs: number }>;
}

export interface Kept {
  folders: KeptFolder[];
  keeping: Keeping;
  runs: number;
  /** Why runs that the folders hold are simulated again. */
  notes: string[];
}

/**
 * The plan must have every run of every folder. If there are several, they may differ in only one key. With
 * `fillsErrors`, no run is kept in a condition whose mean census would have no standard errors.
 */
export function keptFrom(checked: CheckedFolder[], plan: Plan, fillsErrors = false): Kept {
  const folders: KeptFolder[] = [];
  const notes = checked.flatMap((folder) => {
    const whyNot = whyNoRunIsKept(folder, plan);
    return whyNot ? `${folder.results.folder} ${whyNot}, so its runs are simulated again.` : [];
  });
  const usable = checked.filter((folder) => !whyNoRunIsKept(folder, plan));
  // A condition keeps every seed or none, so one that any folder must have again takes runs from no other.
  const redone = new Map(usable.flatMap(({ results }) => conditionsToRedo(results, plan, fillsErrors)));
  for (const [reason, { length }] of Map.groupBy(redone.values(), String)) {
    notes.push(`The runs of ${counted(length, "condition")} are simulated again, because ${reason}.`);
  }
  const moments = Array<Moments>(plan.conditions).fill(NO_MOMENTS);
  // Of two that overlap, the larger is the one to keep.
  for (const folder of usable.toSorted((a, b) => b.results.plan.seeds - a.results.plan.seeds)) {
    const { results } = folder;
    const overlaps = folders.some((other) => sharedSeeds(seedsIn(other), seedsIn(folder)).length > 0);
    const conditions: KeptFolder["conditions"] = new Map();
    for (const [condition, index] of matchConditions(results.plan, plan).entries()) {
      if (index === undefined || redone.has(condition) || overlaps && moments[condition].runs > 0) continue;
      const tally = results.tally(index);
      conditions.set(condition, { index, runs: runsIn(tally) });
      moments[condition] = addMoments(moments[condition], momentsOf(tally));
    }
    if (conditions.size > 0) folders.push({ ...folder, conditions });
  }
  // The tallies of a hunt that has just saved would not fit the plan.
  for (const { results } of checked) results.confirm();
  const keeping = { seeds: ascendingSeeds(folders.flatMap(seedsIn)), moments };
  return { folders, keeping, runs: sum(moments.map(({ runs }) => runs)), notes };
}

/** The conditions of the plan that a folder has, but whose runs it cannot keep, each with the reason. */
function conditionsToRedo(results: Results, plan: Plan, fillsErrors: boolean): [condition: number, reason: string][] {
  const hasSameCap = plan.experiment.maxGenerations === results.plan.experiment.maxGenerations;
  if (hasSameCap && !fillsErrors && isUpToDate(results.manifest)) return [];
  return matchConditions(results.plan, plan).flatMap((index, condition) => {
    if (index === undefined) return [];
    const tally = results.tally(index);
    const reasons = [
      !hasSameCap && dependsOnCap(tally, results.plan) && "some reached the old cap",
      results.view.whyStale(index, tally.outcomes),
      fillsErrors && tally.lacksSquares && "their standard errors over time were not recorded",
    ];
    const reason = reasons.find(Boolean);
    return reason ? [[condition, reason]] : [];
  });
}

function seedsIn({ results }: CheckedFolder): Seeds {
  return results.plan.seedList.ranges;
}

function whyNoRunIsKept(folder: CheckedFolder, { experiment, seedList }: Plan): string | undefined {
  const { results, files } = folder;
  if (!files.includes(SUMS)) return `lacks ${SUMS}`;
  if (experiment.activity && !results.plan.experiment.activity) return "has no births and deaths";
  for (const table of runTablesOf(experiment)) {
    if (!files.includes(storedName(table, experiment))) return `lacks ${storedName(table, experiment)}`;
    const column = lackingColumn(columnsOf(table, results.plan.experiment), results.runRows(table).stored);
    if (column) return `lacks the column ${column} of ${table.file}`;
  }
  if (experiment.keep === "all") return undefined;
  if (experiment.objects && !results.plan.experiment.objects) return `lacks ${OBJECT_SUMMARY.file}`;
  // Which runs are notable depends on their order, and the rows of the others are gone.
  return isAscending(seedList.indicesOf(seedsIn(folder))) ? undefined : "has its seeds in another order";
}

export function lackingColumn(columns: Column[], stored: string[]): string | undefined {
  return columns.find(({ name, whenAbsent }) => !stored.includes(name) && whenAbsent === undefined)?.name;
}

/** Whether a higher cap could change anything about these runs. */
function dependsOnCap({ condition, outcomes, objects }: Tally, old: Plan): boolean {
  if (old.condition(condition).stop === "never") return true;
  return outcomes.limit > 0 || (objects.get(UNKNOWN)?.runsWith ?? 0) > outcomes.growing;
}

/** Tells apart two poolings that make one plan but leave different runs to be simulated. */
export function fingerprintOf({ keeping }: Kept): string {
  return newHash().update(JSON.stringify([keeping.seeds, keeping.moments.map(({ runs }) => runs)])).digest("hex");
}
