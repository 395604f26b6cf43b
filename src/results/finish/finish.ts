// The last step of a run, a merge and an extension: join the sources in plan order, derive the summaries, seal the
// manifest and publish. It only reads the sources, so until the seal it can always start again.
import type { Plan } from "../../experiment/plan.ts";
import { DamageError } from "../../messages/problems.ts";
import { listed } from "../../messages/wording.ts";
import { type AppendFile, AppendFiles, type Extent } from "../disk/append_file.ts";
import { syncFolder } from "../disk/files.ts";
import { CENSUS_FOLDER, FINAL_TALLIES } from "../disk/names.ts";
import { splitCensus } from "../folder/census_folder.ts";
import { missingPaths } from "../folder/checksums.ts";
import { tidy } from "../folder/clear.ts";
import { filesOf, type Manifest, newManifest, writeManifest } from "../folder/manifest.ts";
import { refuseFilesInTheWay } from "../folder/ownership.ts";
import { publish } from "../folder/publish.ts";
import { Layout } from "../tables/layout.ts";
import type { RunTable, Table } from "../tables/table.ts";
import { addTally, emptyTally, runsIn, type Tally } from "../tally/tally.ts";
import { encodeTally } from "../tally/tally_file.ts";

const TEXT_AT_ONCE = 2 ** 16;

/** Some of a plan's runs, with their rows and tallies. It is asked for conditions and runs in plan order. */
export interface RunSource {
  /** Moves on to a condition, and gives the tallies of the runs that it has there. */
  enter(condition: number): Iterable<Tally>;
  /** Moves on to a run that no earlier source has, and says whether this one does. */
  take(runId: number): boolean;
  /** The rows of the run just taken. `tally` is that of its whole condition. */
  rowsOf(table: RunTable, runId: number, tally: Tally): Iterable<Uint8Array>;
}

/** Rows in each table, headers aside. */
export type RowCounts = Map<Table, number>;

export interface Finished {
  manifest: Manifest;
  /** The rows of the tables that were written just now. */
  rows: RowCounts;
}

export interface FinishOptions {
  /** The run tables, if the folder's own journal has already written them whole. */
  written?: Record<string, Extent>;
  /** The manifest of the experiment that an extension takes the place of. */
  replacing?: Manifest;
}

export async function finish(
  folder: string,
  plan: Plan,
  sources: RunSource[],
  options: FinishOptions = {},
): Promise<Finished> {
  const { written, replacing } = options;
  const layout = new Layout(plan.experiment);
  const { extents, rows } = await writeTables(folder, plan, sources, written ? layout.conditionTables : layout.tables);

  const sealed = newManifest(plan);
  for (const table of layout.tables) {
    const name = layout.nameOf(table);
    const extent = extents[table.file] ?? written?.[table.file];
    sealed.sha256[name] = name === CENSUS_FOLDER ? await splitCensus(folder, plan.runs) : extent.sha256;
  }
  sealed.sumsSha256 = extents[FINAL_TALLIES].sha256;
  sealed.replaces = replacing && filesOf(replacing);

  await refuseFilesInTheWay(folder, sealed, replacing);
  await syncFolder(folder);
  await writeManifest(folder, sealed);
  const manifest = await publish(folder, sealed);
  await tidy(folder, manifest);
  return { manifest, rows };
}

/** For a folder with nothing left to simulate or derive: does whatever a stop left undone, and sees that all is there. */
export async function finishSealed(folder: string, sealed: Manifest): Promise<Finished> {
  const manifest = sealed.complete ? sealed : await publish(folder, sealed);
  await tidy(folder, manifest);
  const names = new Layout(manifest.config).names;
  const missing = (await Array.fromAsync(names, (name) => missingPaths(folder, manifest, name))).flat();
  if (missing.length === 0) return { manifest, rows: new Map() };
  throw new DamageError(listed(`${folder} was complete, but`, missing.map((path) => `${path} is missing`)));
}

/** Writes these tables and the tallies under their unfinished names. */
async function writeTables(
  folder: string,
  plan: Plan,
  sources: RunSource[],
  tables: Table[],
): Promise<{ extents: Record<string, Extent>; rows: RowCounts }> {
  const layout = new Layout(plan.experiment);
  const runTables = tables.filter((table) => table.rowsFor === "run");
  const rows: RowCounts = new Map(layout.tables.map((table) => [table, 0]));
  using files = new AppendFiles(folder);
  for (const table of tables) await files.create(table.file, layout.headerOf(table));
  await files.create(FINAL_TALLIES);

  for (let index = 0; index < plan.conditions; index++) {
    const tally = addSources(plan, sources, index);
    for (let seedIndex = 0; runTables.length > 0 && seedIndex < plan.seeds; seedIndex++) {
      const runId = plan.runIdOf(index, seedIndex);
      const owner = sources.find((source) => source.take(runId))!;
      for (const table of runTables) {
        for (const chunk of owner.rowsOf(table, runId, tally)) await files.named(table.file).write(chunk);
      }
    }

    const condition = plan.condition(index);
    const fields = layout.conditionFields(condition);
    for (const table of layout.conditionTables) {
      await writeRows(files.named(table.file), fields, table.rows(tally, condition));
    }
    await files.named(FINAL_TALLIES).write(`${encodeTally(tally)}\n`);
    for (const [table, count] of rows) rows.set(table, count + table.countRows(tally));
  }
  return { extents: await files.sync(), rows };
}

function addSources(plan: Plan, sources: RunSource[], condition: number): Tally {
  const total = emptyTally(condition, plan.experiment.censusEvery);
  for (const source of sources) for (const tally of source.enter(condition)) addTally(total, tally);
  if (runsIn(total) === plan.seeds) return total;
  throw new DamageError(`the stored sums have ${runsIn(total)} runs for a condition of ${plan.seeds}`);
}

async function writeRows(file: AppendFile, conditionFields: string, rows: Iterable<string>): Promise<void> {
  let text = "";
  for (const row of rows) {
    text += `${conditionFields}${row}\n`;
    if (text.length < TEXT_AT_ONCE) continue;
    await file.write(text);
    text = "";
  }
  await file.write(text);
}
