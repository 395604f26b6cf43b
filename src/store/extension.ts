// Works out what an extension keeps. It only reads the folder. Upgrading a folder, or making a missing table again, is
// an extension to the same plan.
import { InputError } from "../messages/problems.ts";
import { counted } from "../messages/wording.ts";
import { isSameExperiment, matchConditions } from "../plan/overlap.ts";
import type { Plan } from "../plan/plan.ts";
import { NO_MOMENTS } from "../plan/precision.ts";
import type { Keeping } from "../plan/workload.ts";
import type { Table } from "../tables/columns.ts";
import { columnsOf, runTablesOf, storedName } from "../tables/layout.ts";
import { momentsOf } from "../tables/statistics.ts";
import { type Tally, UNKNOWN } from "../tables/tally.ts";
import { missingPaths, requireUnchanged } from "./checksums.ts";
import type { Contents } from "./folder.ts";
import { refuseFilesInTheWay } from "./in_the_way.ts";
import { isUpToDate, storedFiles } from "./manifest.ts";
import { SUMS } from "./names.ts";
import { refuseLosses } from "./refusals.ts";
import type { RunRequest } from "./request.ts";
import { Results } from "./results.ts";

export interface Extension {
  /** The complete experiment that the folder holds, and those of its files that are there. */
  old: Results;
  files: string[];
  /** For each condition of the new plan, its index in the old, or -1. */
  oldConditions: Int32Array;
  keeping: Keeping;
  /** How many runs are kept. */
  kept: number;
  /** Why runs that the folder holds are simulated again, if any are. */
  repeated?: string;
}

/** Gives nothing if the folder is empty, or holds this very experiment and lacks nothing. */
export async function extensionOf(
  request: RunRequest,
  { state, manifest }: Contents,
  checked?: Results,
): Promise<Extension | undefined> {
  if (!manifest) return undefined;
  const isSame = isSameExperiment(manifest.config, request.plan.experiment);
  if (state !== "complete") {
    if (isSame) return undefined;
    throw new InputError(
      `${request.root} holds another experiment, which is unfinished: finish it first, and then extend it`,
    );
  }
  refuseLosses(request, manifest.config);
  const old = checked ?? new Results(request.root, manifest);
  const files = presentFiles(old);
  if (isSame && isUpToDate(manifest) && files.length === storedFiles(manifest).length) return undefined;
  if (!checked) await old.reading(() => requireUnchanged(request.root, manifest, files));
  return planExtension(old, request.plan);
}

function presentFiles({ folder, manifest }: Results): string[] {
  return storedFiles(manifest).filter((name) => missingPaths(folder, manifest, name).length === 0);
}

/** `plan` must extend the old experiment, whose files must have been checked. */
function planExtension(old: Results, plan: Plan): Extension {
  refuseFilesInTheWay(old.folder, plan);
  const files = presentFiles(old);
  const lacking = whatIsLacking(old, files, plan);
  const isCapRaised = plan.experiment.maxGenerations > old.plan.experiment.maxGenerations;
  const oldConditions = matchConditions(old.plan, plan);
  let cutShort = 0;
  const moments = Array.from(oldConditions, (match) => {
    if (lacking || match < 0) return NO_MOMENTS;
    const tally = old.tally(match);
    if (!isCapRaised || !wasCutShort(tally)) return momentsOf(tally);
    cutShort++;
    return NO_MOMENTS;
  });
  const extension = { old, files, oldConditions, keeping: { seeds: old.plan.seedList, moments } };
  const kept = moments.reduce((all, { runs }) => all + runs, 0);
  if (lacking) {
    return { ...extension, kept, repeated: `${old.folder} lacks ${lacking}, so its runs are simulated again.` };
  }
  const repeated = `The old cap cut runs short in ${counted(cutShort, "condition")}, whose runs are simulated again.`;
  return { ...extension, kept, repeated: cutShort > 0 ? repeated : undefined };
}

/** A file or a column without which no run can be kept. */
function whatIsLacking(old: Results, files: string[], { experiment }: Plan): string | undefined {
  if (!files.includes(SUMS)) return SUMS;
  for (const table of runTablesOf(experiment)) {
    if (!files.includes(storedName(table, experiment))) return storedName(table, experiment);
    const column = lackingColumn(table, old.runRows(table).stored);
    if (column) return `the column ${column} of ${table.file}`;
  }
}

export function lackingColumn(table: Table, stored: string[]): string | undefined {
  return columnsOf(table).find(({ name, whenAbsent }) => !stored.includes(name) && whenAbsent === undefined)?.name;
}

/** Whether a higher cap could change anything about these runs. */
function wasCutShort({ outcomes, objects }: Tally): boolean {
  return outcomes.limit > 0 || (objects.get(UNKNOWN)?.runsWith ?? 0) > outcomes.growing;
}

/** Whether the old tallies can be read. Those of format 1 are worked out from its tables. */
export function hasTallies({ old, files }: Extension): boolean {
  return files.includes(SUMS) || files.length === storedFiles(old.manifest).length;
}
