// Works out what an extension keeps. It only reads the folder.
import { join } from "node:path";
import { InputError, WorkError } from "../messages/problems.ts";
import { counted, listed } from "../messages/wording.ts";
import { isSameExperiment } from "../plan/experiment.ts";
import { matchConditions } from "../plan/overlap.ts";
import { Plan } from "../plan/plan.ts";
import { type Moments, NO_MOMENTS } from "../plan/precision.ts";
import { type Keeping, keptIn } from "../plan/workload.ts";
import { Layout } from "../tables/layout.ts";
import { momentsOf } from "../tables/statistics.ts";
import { wasCutShort } from "../tables/tally.ts";
import { TallyFile } from "../tables/tally_file.ts";
import { faultsIn, missingPaths } from "./checksums.ts";
import type { Contents } from "./inspect.ts";
import { filesOf, type Manifest, newManifest } from "./manifest.ts";
import { FINAL_TALLIES } from "./names.ts";
import { refuseFilesInTheWay } from "./ownership.ts";
import { type Job, refuseLosses } from "./refusals.ts";

export interface Extension {
  root: string;
  /** The complete experiment that the folder holds. */
  held: Manifest;
  /** The plan that takes its place. */
  plan: Plan;
  keeping?: Keeping;
  /** How many runs are kept. */
  kept: number;
  /** Where each of the held conditions has its tally in the file. */
  tallyOffsets: number[];
  /** Why runs that the folder holds are simulated again, if any are. */
  repeated?: string;
}

/** Gives nothing if the folder is empty or holds this very experiment, where there is nothing to extend. */
export async function extensionOf(job: Job, contents: Contents): Promise<Extension | undefined> {
  const { root, plan } = job;
  if (!contents.manifest || isSameExperiment(contents.manifest.config, plan.experiment)) return undefined;
  if (contents.state !== "complete") {
    throw new InputError(`${root} holds another experiment, which is unfinished: finish it first, and then extend it`);
  }
  refuseLosses(job, contents.manifest.config);
  return await planExtension(root, contents.manifest, plan);
}

/** `plan` must extend the complete experiment in `root`. Throws unless what is there of its files is sound. */
export async function planExtension(root: string, held: Manifest, plan: Plan): Promise<Extension> {
  const missing = await checkPresentFiles(root, held);
  await refuseFilesInTheWay(root, newManifest(plan), held);

  const obstacle = whyNothingIsKept(root, held, plan, missing);
  if (!obstacle) return keepWhatHolds(root, held, plan);
  const repeated = `${obstacle}, so its runs are simulated again`;
  return { root, held, plan, kept: 0, tallyOffsets: [], repeated };
}

/** Gives the names of the files that are missing. */
async function checkPresentFiles(root: string, held: Manifest): Promise<string[]> {
  const missing: string[] = [];
  for (const name of filesOf(held)) if ((await missingPaths(root, held, name)).length > 0) missing.push(name);
  const faults = await faultsIn(root, held, filesOf(held).filter((name) => !missing.includes(name)));
  if (faults.length === 0) return missing;
  throw new WorkError(`${listed(`cannot extend ${root}`, faults)}\nMove it away, and it will be made again.`);
}

function whyNothingIsKept(root: string, held: Manifest, plan: Plan, missing: string[]): string | undefined {
  if (held.format === 1) return `${root} is in format 1, which keeps no sums`;
  const layout = new Layout(plan.experiment);
  const needed = [...layout.runTables.map((table) => layout.nameOf(table)), FINAL_TALLIES];
  const lacking = needed.find((name) => missing.includes(name) || !filesOf(held).includes(name));
  return lacking && `${root} lacks ${lacking}`;
}

function keepWhatHolds(root: string, held: Manifest, plan: Plan): Extension {
  const heldPlan = new Plan(held.config);
  const isCapRaised = plan.experiment.maxGenerations > held.config.maxGenerations;
  const tallies = new TallyFile(join(root, FINAL_TALLIES), held.config.censusEvery, 2 ** 20);
  const tallyOffsets: number[] = [];
  const heldMoments: Moments[] = [];
  const cutShort = new Set<number>();
  for (let condition = 0; condition < heldPlan.conditions; condition++) {
    tallyOffsets.push(tallies.offset);
    const tally = tallies.read();
    if (plan.stopping) heldMoments.push(momentsOf(tally));
    if (isCapRaised && wasCutShort(tally)) cutShort.add(condition);
  }

  const conditions = matchConditions(heldPlan, plan).map((match) => cutShort.has(match) ? -1 : match);
  const moments = plan.stopping && Array.from(conditions, (match) => heldMoments[match] ?? NO_MOMENTS);
  const keeping = { seeds: heldPlan.seedList, conditions, moments };
  const kept = conditions.reduce((runs, _, condition) => runs + keptIn(keeping, condition), 0);
  const repeated = cutShort.size > 0
    ? `the old cap cut runs short in ${counted(cutShort.size, "condition")}, whose runs are simulated again`
    : undefined;
  return { root, held, plan, keeping, kept, tallyOffsets, repeated };
}
