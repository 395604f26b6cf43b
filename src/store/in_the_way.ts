// Refuses to write where a file of the user's lies.
import { join } from "node:path";
import { isFolder } from "../config/user_files.ts";
import { InputError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import { CENSUS_FOLDER } from "../tables/layout.ts";
import { censusFileOf, runsWithFiles } from "./census_folder.ts";
import { exists } from "./files.ts";
import { filesOf, readManifest, storedFiles } from "./manifest.ts";
import { CENSUS_INDEX } from "./names.ts";

export function inTheWay(path: string): InputError {
  return new InputError(`${path} is not lifesweep's and would be overwritten: move it`);
}

/** Throws if a file that the plan will write is there, and the folder's manifest does not list it. */
export function refuseFilesInTheWay(folder: string, { experiment, runs }: Plan): void {
  const manifest = readManifest(folder);
  const ours = manifest ? storedFiles(manifest) : [];
  for (const name of filesOf(experiment)) {
    if (name === CENSUS_FOLDER) refuseCensusInTheWay(folder, ours.includes(name) ? manifest!.runs : 0, runs);
    else if (!ours.includes(name) && exists(join(folder, name))) throw inTheWay(join(folder, name));
  }
}

function refuseCensusInTheWay(folder: string, runsOfOurs: number, runsToWrite: number): void {
  const census = join(folder, CENSUS_FOLDER.slice(0, -1));
  if (exists(census) && !isFolder(census)) throw inTheWay(census);
  const taken = runsWithFiles(census).find((runId) => runId > runsOfOurs && runId <= runsToWrite);
  if (taken) throw inTheWay(censusFileOf(folder, taken));
  if (runsOfOurs === 0 && exists(join(folder, CENSUS_INDEX))) throw inTheWay(join(folder, CENSUS_INDEX));
}
