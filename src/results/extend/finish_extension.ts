import { join } from "node:path";
import type { Plan } from "../../experiment/plan.ts";
import { WorkError } from "../../messages/problems.ts";
import { EXTENSION } from "../disk/names.ts";
import { finish, type Finished } from "../finish/finish.ts";
import { finishedShards } from "../finish/merge.ts";
import { SimulatedRuns } from "../finish/simulated_runs.ts";
import { removeUnfinishedFiles } from "../folder/clear.ts";
import { inspect, requireResults } from "../folder/inspect.ts";
import type { Manifest } from "../folder/manifest.ts";
import { planExtension } from "./extension.ts";
import { KeptRuns } from "./kept_runs.ts";

/** Extending is merging, with the old experiment as one more source. */
export async function finishExtension(root: string, held: Manifest, plan: Plan): Promise<Finished> {
  // Planned again, because the old files may have been touched in the hours since it began.
  const extension = await planExtension(root, held, plan);
  const home = join(root, EXTENSION);
  const contents = requireResults(home, await inspect(home));
  const journals = contents.manifest ? [home] : await finishedShards(home, contents, extension.kept);
  if (contents.manifest && contents.manifest.kept !== extension.kept) {
    throw new WorkError(`a file in ${root} has gone or come back since the extension began`);
  }
  // What an abandoned extension left must not be taken for this one's work.
  await removeUnfinishedFiles(root);
  const sources = [new KeptRuns(extension), new SimulatedRuns(journals, plan.experiment)];
  return await finish(root, plan, sources, { replacing: held });
}
