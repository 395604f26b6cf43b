// The last step of a run, a merge and an extension: join the sources in plan order, derive the summaries, seal the
// manifest and publish. It only reads the sources, so until the seal it can always start again.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DamageError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import { Plan } from "../plan/plan.ts";
import { Layout } from "../tables/layout.ts";
import { RUNS } from "../tables/runs.ts";
import { momentsOf } from "../tables/statistics.ts";
import type { Table } from "../tables/table.ts";
import { addTally, emptyTally, runsIn, type Tally } from "../tables/tally.ts";
import { encodeTally, TallyFile } from "../tables/tally_file.ts";
import { type AppendFile, AppendFiles, type Extent } from "./append_file.ts";
import { splitCensus } from "./census_folder.ts";
import { damageTo, missingPaths, requireSound } from "./checksums.ts";
import { removeUnfinishedFiles, tidy } from "./clear.ts";
import { rename, syncFolder } from "./files.ts";
import { filesOf, type Manifest, newManifest, writeManifest } from "./manifest.ts";
import { CENSUS_FOLDER, FINAL_TALLIES, unfinishedName } from "./names.ts";
import { refuseFilesInTheWay } from "./ownership.ts";
import { publish } from "./publish.ts";
import type { RunSource } from "./sources.ts";

const TEXT_AT_ONCE = 2 ** 16;

/** Rows in each table, headers aside. */
export type RowCounts = Map<Table, number>;

export interface Finished {
  manifest: Manifest;
  /** The rows of the tables that were written just now. */
  rows: RowCounts;
  /** The tables that were missing from a complete folder, and have been made again. */
  mended?: string[];
}

/** What is there already. */
interface Given {
  /** The run tables, if the folder's own journal has already written them whole. */
  written?: Record<string, Extent>;
  /** The manifest of the experiment that an extension takes the place of. */
  replacing?: Manifest;
}

export async function finish(folder: string, plan: Plan, sources: RunSource[], given: Given): Promise<Finished> {
  const { written, replacing } = given;
  const layout = new Layout(plan.experiment);
  const { extents, rows } = await writeTables(folder, plan, sources, written ? layout.conditionTables : layout.tables);

  const sealed = { ...newManifest(plan), runs: rows.get(RUNS)! };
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

/** For a folder with nothing left to simulate: does whatever a stop left undone, and sees that all is there. */
export async function finishSealed(folder: string, sealed: Manifest, mends = false): Promise<Finished> {
  const manifest = sealed.complete ? sealed : await publish(folder, sealed);
  await tidy(folder, manifest);
  const mended = mends ? await mend(folder, manifest) : [];
  const { names } = new Layout(manifest.config);
  const missing = await Array.fromAsync(names, (name) => missingPaths(folder, manifest, name));
  const lost = names.filter((_, index) => missing[index].length > 0);
  if (lost.length === 0) return { manifest, rows: new Map(), mended };
  const faults = missing.flat().map((path) => `${path} is missing`);
  throw damageTo(folder, lost, listed(`${folder} was complete, but`, faults));
}

/** Derives the missing summaries again from the folder's tallies, and gives their names. */
async function mend(folder: string, manifest: Manifest): Promise<string[]> {
  const { config } = manifest;
  const tables = new Layout(config).conditionTables.filter(({ file }) => !existsSync(join(folder, file)));
  if (tables.length === 0 || !filesOf(manifest).includes(FINAL_TALLIES)) return [];
  await requireSound(folder, manifest, [FINAL_TALLIES], `cannot mend ${folder}`);

  const tallies = new TallyFile(join(folder, FINAL_TALLIES), config.censusEvery, 2 ** 20);
  const source: RunSource = { enter: () => [tallies.read()], take: () => false, rowsOf: () => [] };
  const { extents } = await writeTables(folder, new Plan(config), [source], tables);
  for (const { file } of tables) {
    if (extents[file].sha256 !== manifest.sha256[file]) throw new DamageError(`${file} cannot be made again as it was`);
    await rename(join(folder, unfinishedName(file)), join(folder, file));
  }
  await removeUnfinishedFiles(folder);
  await syncFolder(folder);
  return tables.map(({ file }) => file);
}

type Written = { extents: Record<string, Extent>; rows: RowCounts };

/** Writes these tables and the tallies under their unfinished names. */
async function writeTables(folder: string, plan: Plan, sources: RunSource[], tables: Table[]): Promise<Written> {
  const layout = new Layout(plan.experiment);
  const runTables = tables.filter((table) => table.rowsFor === "run");
  const rows: RowCounts = new Map(layout.tables.map((table) => [table, 0]));
  using files = new AppendFiles(folder);
  for (const table of tables) await files.create(table.file, layout.headerOf(table));
  await files.create(FINAL_TALLIES);

  for (let index = 0; index < plan.conditions; index++) {
    const tally = addSources(plan, sources, index);
    const runs = runsIn(tally);
    for (let seedIndex = 0; runTables.length > 0 && seedIndex < runs; seedIndex++) {
      const runId = plan.runIdOf(index, seedIndex);
      const owner = sources.find((source) => source.take(runId))!;
      for (const table of runTables) {
        for (const chunk of owner.rowsOf(table, runId, tally)) await files.named(table.file).write(chunk);
      }
    }

    const condition = plan.condition(index);
    const fields = layout.conditionFields(condition);
    for (const table of tables.filter((table) => table.rowsFor === "condition")) {
      await writeRows(files.named(table.file), fields, table.rows(tally, condition, plan.experiment));
    }
    await files.named(FINAL_TALLIES).write(`${encodeTally(tally)}\n`);
    for (const [table, count] of rows) rows.set(table, count + table.countRows(tally));
  }
  return { extents: await files.sync(), rows };
}

function addSources(plan: Plan, sources: RunSource[], condition: number): Tally {
  const total = emptyTally(condition, plan.experiment.censusEvery);
  for (const source of sources) for (const tally of source.enter(condition)) addTally(total, tally);
  if (plan.stopping?.stops(momentsOf(total)) ?? runsIn(total) === plan.seeds) return total;
  throw new DamageError(`the stored sums have ${runsIn(total)} runs for a condition, which is not where it ends`);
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
