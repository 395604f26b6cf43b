// Whether a request extends the folder's results. Bringing its files up to date, or making a missing table again, is an
// extension to the same plan.
import { InputError } from "../../messages/problems.ts";
import { isSameExperiment } from "../../plan/overlap.ts";
import type { Contents } from "../folder.ts";
import { refuseFilesInTheWay } from "../in_the_way.ts";
import { isUpToDate, storedFiles } from "../manifest.ts";
import { SUMS } from "../names.ts";
import { missingPaths, requireUnchanged } from "../reading/checksums.ts";
import { Results } from "../reading/results.ts";
import { type CheckedFolder, type Kept, keptFrom } from "./kept.ts";
import { refuseLosses } from "./refusals.ts";
import type { RunRequest } from "./request.ts";

export interface Extension {
  /** The experiment that the folder holds until the new tables move in. */
  old: CheckedFolder;
  kept: Kept;
}

/** Gives nothing if the folder is empty, or holds this very experiment and lacks nothing. It only reads the folder. */
export async function extensionOf(request: RunRequest, { state, manifest }: Contents): Promise<Extension | undefined> {
  const { root, plan, pooled } = request;
  if (!manifest) return undefined;
  const isSame = isSameExperiment(manifest.config, plan.experiment);
  if (state !== "complete") {
    if (isSame) return undefined;
    throw new InputError(`${root} holds another experiment, which is unfinished: finish it first, and then extend it`);
  }
  refuseLosses(request, manifest.config);
  const files = storedFiles(manifest).filter((name) => missingPaths(root, manifest, name).length === 0);
  const isWhole = files.length === storedFiles(manifest).length;
  // Making a missing table again must not cost a night's hunt, so the errors then wait for the next time.
  const fillsErrors = request.fillsErrors && isWhole;
  const hasErrorsToFill = fillsErrors && manifest.conditionsWithoutErrors;
  if (isSame && isWhole && isUpToDate(manifest) && !hasErrorsToFill) return undefined;

  const old = { results: new Results(root, manifest), files };
  await requireUnchanged(root, manifest, files);
  refuseFilesInTheWay(root, plan);
  return { old, kept: keptFrom(pooled ?? [old], plan, fillsErrors) };
}

/** Whether a folder's tallies can be read. Without its sums, that takes every table. */
export function hasTallies({ results, files }: CheckedFolder): boolean {
  return files.includes(SUMS) || files.length === storedFiles(results.manifest).length;
}
