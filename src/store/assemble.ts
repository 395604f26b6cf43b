// The last step of a run, a merge and an extension: join the sources in plan order, derive the summaries, and publish
// them. It only reads the sources, so until the manifest is staged it can always start again.
import { dirname, join } from "node:path";
import { DamageError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import type { Table } from "../tables/columns.ts";
import { CENSUS_FOLDER, conditionRows, runTablesOf, tablesOf } from "../tables/layout.ts";
import { RUNS } from "../tables/runs.ts";
import { momentsOf } from "../tables/statistics.ts";
import { encodeTally } from "../tables/stored_tally.ts";
import { emptyTally, runsIn, type Tally } from "../tables/tally.ts";
import { AppendFiles } from "./append_file.ts";
import { splitCensus } from "./census_folder.ts";
import type { Part } from "./checkpoint.ts";
import { requireUnchanged } from "./checksums.ts";
import { type Extension, hasTallies } from "./extension.ts";
import { refuseFilesInTheWay } from "./in_the_way.ts";
import { filesOf, newManifest, writeManifest } from "./manifest.ts";
import { EXTENSION, newWorkFolderName, STAGED_MANIFEST, SUMS } from "./names.ts";
import { whileOwning } from "./part.ts";
import { publish } from "./publish.ts";
import { type Records, recordsOf } from "./records.ts";
import { removeWorkFolders } from "./removal.ts";
import { Results } from "./results.ts";
import { KeptRuns, SimulatedRuns, type Source } from "./sources.ts";

export interface Assembled {
  results: Results;
  /** The rows in each table, headers aside. */
  rows: Map<Table, number>;
  /** After an extension, the records of what was there before, if they could be read. */
  before?: Records;
}

/** Consecutive runs of the plan that are consecutive in one source too, where the first has the number `first`. */
interface RunsToCopy {
  source: Source;
  runId: number;
  first: number;
  count: number;
}

/** `shards` has each shard's parts, oldest first. */
export async function assemble(root: string, plan: Plan, shards: Part[][], extension?: Extension): Promise<Assembled> {
  // A lone part's rows are the tables already, so they are moved without a copy.
  const [lone, ...others] = shards.flat();
  const isInPlace = others.length === 0 && dirname(lone.folder) === join(root, ".");
  const home = extension ? join(root, EXTENSION) : root;
  const staged = isInPlace ? lone.folder : join(home, newWorkFolderName("tables"));
  await removeWorkFolders(home, "tables");
  if (!isInPlace) await Deno.mkdir(staged);
  const assembled = await whileOwning(staged, async () => {
    // The old files may have been touched in the hours since the extension began.
    if (extension) await requireUnchanged(root, extension.old.manifest, extension.files);
    const tables = tablesOf(plan.experiment).filter(({ rowsFor }) => !isInPlace || rowsFor === "condition");
    using files = await AppendFiles.open(staged, tables, SUMS);
    const kept = extension?.kept ? new KeptRuns(extension, plan) : undefined;
    const rows = await writeTables(files, plan, new SimulatedRuns(shards, plan.experiment), kept);
    const extents = { ...lone.checkpoint.files, ...await files.sync() };

    const manifest = { ...newManifest(plan), runs: rows.get(RUNS)!, complete: true };
    for (const name of filesOf(plan.experiment)) {
      manifest.sha256[name] = name === CENSUS_FOLDER ? await splitCensus(staged, plan.runs) : extents[name].sha256;
    }
    const before = extension && hasTallies(extension) ? recordsOf(extension.old) : undefined;
    extension?.old.confirm();
    refuseFilesInTheWay(root, plan);
    await writeManifest(join(staged, STAGED_MANIFEST), manifest);
    return { results: new Results(root, manifest), rows, before };
  });
  await publish(root, staged, assembled.results.manifest);
  return assembled;
}

async function writeTables(
  files: AppendFiles,
  plan: Plan,
  simulated: SimulatedRuns,
  kept?: KeptRuns,
): Promise<Assembled["rows"]> {
  const tables = tablesOf(plan.experiment);
  const copied = runTablesOf(plan.experiment).filter(({ file }) => files.has(file));
  const rows = new Map(tables.map((table) => [table, 0]));
  for (let condition = 0; condition < plan.conditions; condition++) {
    const tally = emptyTally(condition, plan.experiment.censusEvery);
    kept?.enter(tally);
    simulated.enter(tally);
    if (!plan.isDone(condition, momentsOf(tally))) {
      throw new DamageError(`the stored sums have ${runsIn(tally)} runs for a condition, which is not where it ends`);
    }
    for (const { source, runId, first, count } of copied.length > 0 ? runsToCopy(plan, tally, simulated, kept) : []) {
      for (const table of copied) {
        for (const chunk of source.rowsOf(table, runId, first, count)) await files.get(table.file)!.write(chunk);
      }
    }
    for (const table of tables) {
      if (table.rowsFor === "condition") await files.get(table.file)!.write(conditionRows(table, tally, plan));
      rows.set(table, rows.get(table)! + table.countRows(tally));
    }
    await files.get(SUMS)!.write(`${encodeTally(tally)}\n`);
  }
  return rows;
}

function* runsToCopy(plan: Plan, tally: Tally, simulated: SimulatedRuns, kept?: KeptRuns): Generator<RunsToCopy> {
  let latest: RunsToCopy | undefined;
  for (let seedIndex = 0, runs = runsIn(tally); seedIndex < runs; seedIndex++) {
    const runId = plan.runIdOf(tally.condition, seedIndex);
    const oldId = kept?.oldRunId(seedIndex);
    const source = oldId ? kept! : simulated.takeRun();
    const first = oldId ?? runId;
    if (latest?.source === source && latest.first + latest.count === first) latest.count++;
    else {
      if (latest) yield latest;
      latest = { source, runId, first, count: 1 };
    }
  }
  yield latest!;
}
