// Readies the folder in which a process will write its part.
import { dirname, join } from "node:path";
import type { Plan } from "../../plan/plan.ts";
import { Workload } from "../../plan/workload.ts";
import { runTablesOf } from "../../tables/layout.ts";
import { momentsOf } from "../../tables/statistics.ts";
import { removeTemporaries, syncFolder } from "../files.ts";
import { type Manifest, newManifest, readManifest, writeManifest } from "../manifest.ts";
import { MANIFEST } from "../names.ts";
import { canKeepOlderPart, olderPartIn } from "../older/parts.ts";
import { RunRows } from "../reading/run_rows.ts";
import { removeUnfinished } from "../removal.ts";
import { checkPart, fileOfPart, isSameWorkload, type Part, talliesOfPart } from "../writing/part.ts";
import type { Extension } from "./extension.ts";
import { type CheckedFolder, fingerprintOf, type Kept, lackingColumn } from "./kept.ts";
import type { RunRequest } from "./request.ts";

/** The part that one process has to write, or to go on with. */
export interface PendingPart {
  /** Where it goes: the results folder, or that of a shard or an extension. */
  home: string;
  manifest: Manifest;
  workload: Workload;
  /** The runs that an earlier release made there, and the position in the workload that follows them. */
  older?: Part;
  start: number;
  /** The runs that it leaves out, and the results that are being extended. */
  kept?: Kept;
  old?: CheckedFolder;
}

/** Gives `home` its manifest, and finds the runs that an earlier release has made there. */
export async function prepareHome(
  home: string,
  { plan, shard, pooled }: Pick<RunRequest, "plan" | "shard" | "pooled">,
  { kept, old }: Partial<Extension> = {},
): Promise<PendingPart> {
  const manifest = { ...newManifest(plan, shard, kept?.runs), pooled: pooled && fingerprintOf(kept!) };
  // Only an extension's folder says what is kept. Any other is a plain experiment, which `run` could finish too.
  const ofHome = old ? manifest : newManifest(plan, shard);
  const found = readManifest(home);
  const older = olderPartIn(home);
  await removeTemporaries(home);
  // If a table has gone or come back since an extension began, its rows are of other runs than are missing now.
  const isUsable = older && found && isSameWorkload(found, manifest) && canKeepOlderPart(found) &&
    hasEveryColumn(older, plan);
  if (older && !isUsable) await removeUnfinished(home);
  if (JSON.stringify(found) !== JSON.stringify(ofHome)) await writeManifest(join(home, MANIFEST), ofHome);
  if (!found) await syncFolder(dirname(home));

  const assignment = { shard, keeping: kept?.keeping };
  const pending = { home, manifest, kept, old, start: 0 };
  if (!isUsable) return { ...pending, workload: new Workload(plan, assignment) };
  await checkPart(older);
  if (!plan.stopping) {
    return { ...pending, older, start: older.checkpoint.position, workload: new Workload(plan, assignment) };
  }
  // Its conditions stopped by an earlier rule, so any of them may lack runs.
  const tallies = talliesOfPart(older, plan.experiment.censusEvery);
  const earlier = new Map(tallies.map((tally) => [tally.condition, momentsOf(tally)]));
  return { ...pending, older, workload: new Workload(plan, { ...assignment, earlier }) };
}

function hasEveryColumn(part: Part, { experiment }: Plan): boolean {
  return runTablesOf(experiment).every((table) =>
    !lackingColumn(table, new RunRows(fileOfPart(part, table.file), table).stored)
  );
}
