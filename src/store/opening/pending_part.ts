// Readies the folder in which a process will write its part.
import { dirname, join } from "node:path";
import { sum } from "../../life/arithmetic.ts";
import { Workload } from "../../plan/workload.ts";
import { removeTemporaries, syncFolder } from "../files.ts";
import { workFoldersIn } from "../folder.ts";
import { type Manifest, newManifest, readManifest, writeManifest } from "../manifest.ts";
import { MANIFEST } from "../names.ts";
import { removeWorkFolder } from "../removal.ts";
import { describeDiscarded, partIn, partsIn } from "../writing/part.ts";
import type { Extension } from "./extension.ts";
import { type CheckedFolder, fingerprintOf, type Kept } from "./kept.ts";
import type { RunRequest } from "./request.ts";

/** The part that one process has to write, or to go on with. */
export interface PendingPart {
  /** Where it goes: the results folder, or that of a shard or an extension. */
  home: string;
  manifest: Manifest;
  workload: Workload;
  /** The runs that it leaves out, and the results that are being extended. */
  kept?: Kept;
  old?: CheckedFolder;
  warnings: string[];
}

/** Gives `home` its manifest, and clears it of any part that is of no use. */
export async function prepareHome(
  home: string,
  { plan, shard, pooled, fillsErrors }: Pick<RunRequest, "plan" | "shard" | "pooled" | "fillsErrors">,
  { kept, old }: Partial<Extension> = {},
): Promise<PendingPart> {
  const manifest = { ...newManifest(plan, shard, kept?.runs), pooled: pooled && fingerprintOf(kept!) };
  // Only an extension's folder says what is kept. Any other is a plain experiment, which `run` could finish too.
  const ofHome = old ? { ...manifest, fillsErrors } : newManifest(plan, shard);
  const found = readManifest(home);
  await removeTemporaries(home);
  if (JSON.stringify(found) !== JSON.stringify(ofHome)) await writeManifest(join(home, MANIFEST), ofHome);
  if (!found) await syncFolder(dirname(home));

  // If a table has gone or come back since an extension began, its rows are of other runs than are missing now.
  const usable = partIn(home, manifest);
  const lost = usable ? 0 : runsCheckpointedIn(home);
  for (const folder of workFoldersIn(home, "rows")) if (folder !== usable?.folder) await removeWorkFolder(folder);
  const workload = new Workload(plan, { shard, keeping: kept?.keeping });
  return { home, manifest, workload, kept, old, warnings: lost > 0 ? [describeDiscarded(home, lost)] : [] };
}

export function runsCheckpointedIn(home: string): number {
  return sum(partsIn(home).map(({ checkpoint }) => checkpoint.runs));
}
