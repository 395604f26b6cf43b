// The last step of a run, a merge and an extension: joins the simulated runs and the kept ones in plan order.
import { dirname, join } from "node:path";
import { DamageError } from "../../messages/problems.ts";
import type { Plan } from "../../plan/plan.ts";
import { runTablesOf } from "../../tables/layout.ts";
import { momentsOf } from "../../tables/statistics.ts";
import { runsIn, type Tally } from "../../tables/tally.ts";
import { EXTENSION } from "../names.ts";
import { type Extension, hasTallies } from "../opening/extension.ts";
import { requireUnchanged } from "../reading/checksums.ts";
import { recordsOf } from "../reading/records.ts";
import type { AppendFiles } from "../writing/append_file.ts";
import type { Part } from "../writing/part.ts";
import { whileOwning } from "../writing/part_writer.ts";
import { KeptRuns } from "./kept_runs.ts";
import { SimulatedRuns, type Source } from "./simulated_runs.ts";
import { type Assembled, newStagingFolder, stageAndPublish } from "./staging.ts";

/** Consecutive runs of the plan that are consecutive in one source too, where the first has the number `first`. */
interface RunsToCopy {
  source: Source;
  runId: number;
  first: number;
  count: number;
}

/** `parts` has that of each shard, in order. */
export async function assemble(
  root: string,
  plan: Plan,
  parts: Part[],
  { kept, old }: Partial<Extension>,
): Promise<Assembled> {
  const read = new Map([...old ? [old] : [], ...kept?.folders ?? []].map(({ results, files }) => [results, files]));
  // They were checked before the runs began, and may have been touched in the hours since.
  if (parts.some(({ checkpoint }) => checkpoint.runs > 0)) {
    for (const [results, files] of read) await requireUnchanged(results.folder, results.manifest, files);
  }
  const before = old && hasTallies(old) ? recordsOf(old.results) : undefined;

  // A lone part's rows are the tables already, so they are moved without a copy.
  const [lone, ...others] = parts;
  const isInPlace = !kept && others.length === 0 && dirname(lone.folder) === join(root, ".");
  const simulated = await whileOwning(lone.folder, () => new SimulatedRuns(parts, plan.experiment));
  const keptRuns = kept?.folders.map((folder) => new KeptRuns(folder, plan)) ?? [];
  const assembled = await stageAndPublish(root, plan, {
    folder: isInPlace ? lone.folder : await newStagingFolder(old ? join(root, EXTENSION) : root),
    present: isInPlace ? lone.checkpoint.files : undefined,
    fill: (tally, files) => joinCondition(tally, files, plan, simulated, keptRuns),
    confirm: () => read.keys().forEach((results) => results.confirm()),
  });
  return { ...assembled, before };
}

async function joinCondition(
  tally: Tally,
  files: AppendFiles,
  plan: Plan,
  simulated: SimulatedRuns,
  kept: KeptRuns[],
): Promise<void> {
  for (const source of [...kept, simulated]) source.enter(tally);
  if (!plan.isDone(tally.condition, momentsOf(tally))) {
    throw new DamageError(`the stored sums have ${runsIn(tally)} runs for a condition, which is not where it ends`);
  }
  const tables = runTablesOf(plan.experiment).filter(({ file }) => files.has(file));
  if (tables.length === 0) return;
  for (const { source, runId, first, count } of runsToCopy(plan, tally, simulated, kept)) {
    for (const table of tables) {
      for (const chunk of source.rowsOf(table, runId, first, count)) await files.get(table.file)!.write(chunk);
    }
  }
}

function* runsToCopy(plan: Plan, tally: Tally, simulated: SimulatedRuns, kept: KeptRuns[]): Generator<RunsToCopy> {
  let latest: RunsToCopy | undefined;
  let folder: KeptRuns | undefined;
  for (let seedIndex = 0, runs = runsIn(tally); seedIndex < runs; seedIndex++) {
    const runId = plan.runIdOf(tally.condition, seedIndex);
    const seed = plan.seedList.at(seedIndex);
    // Most often it lies where the last one did, and the other folders need not be asked.
    let first = folder?.oldRunId(seed);
    if (first === undefined) {
      folder = kept.find((each) => each.oldRunId(seed) !== undefined);
      first = folder?.oldRunId(seed) ?? runId;
    }
    const source = folder ?? simulated.takeRun();
    if (latest?.source === source && latest.first + latest.count === first) latest.count++;
    else {
      if (latest) yield latest;
      latest = { source, runId, first, count: 1 };
    }
  }
  yield latest!;
}
