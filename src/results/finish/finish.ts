// The last step of a run, a merge and an extension: join the parts in plan order, derive the summaries, seal the
// manifest and publish. It only reads the parts, so until the seal it can always start again.
import type { Plan } from "../../experiment/plan.ts";
import { DamageError } from "../../messages/errors.ts";
import { syncFolder } from "../disk/files.ts";
import { CENSUS_FOLDER, SUMS } from "../disk/names.ts";
import { splitCensus } from "../folder/census_folder.ts";
import { tidy } from "../folder/clear.ts";
import { filesOf, type Manifest, newManifest, writeManifest } from "../folder/manifest.ts";
import { refuseFilesInTheWay } from "../folder/ownership.ts";
import { publish } from "../folder/publish.ts";
import { type Extent, type PartFile, PartFiles } from "../journal/part_file.ts";
import { addTally, emptyTally, runsIn, type Tally } from "../sums/tally.ts";
import { encodeTally } from "../sums/tally_file.ts";
import { Layout } from "../tables/layout.ts";
import type { Table } from "../tables/table.ts";
import type { Part } from "./part.ts";

const TEXT_AT_ONCE = 2 ** 16;

/** Rows in each table, headers aside. */
export type RowCounts = Map<Table, number>;

export interface Finished {
  manifest: Manifest;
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
  parts: Part[],
  options: FinishOptions = {},
): Promise<Finished> {
  const { written, replacing } = options;
  const layout = new Layout(plan.experiment);
  const { extents, rows } = await writeTables(folder, plan, parts, written ? layout.conditionTables : layout.tables);

  const sealed = newManifest(plan);
  for (const table of layout.tables) {
    const name = layout.nameOf(table);
    const extent = extents[table.file] ?? written?.[table.file];
    sealed.sha256[name] = name === CENSUS_FOLDER ? await splitCensus(folder, plan.runs) : extent.sha256;
  }
  sealed.sumsSha256 = extents[SUMS].sha256;
  sealed.replaces = replacing && filesOf(replacing);

  await refuseFilesInTheWay(folder, sealed, replacing);
  await syncFolder(folder);
  await writeManifest(folder, sealed);
  const manifest = await publish(folder, sealed);
  await tidy(folder, manifest);
  return { manifest, rows };
}

/** Writes these tables and the sums under their unfinished names. */
async function writeTables(
  folder: string,
  plan: Plan,
  parts: Part[],
  tables: Table[],
): Promise<{ extents: Record<string, Extent>; rows: RowCounts }> {
  const layout = new Layout(plan.experiment);
  const runTables = tables.filter((table) => table.rowsFor === "run");
  const rows: RowCounts = new Map(layout.tables.map((table) => [table, 0]));
  using files = new PartFiles(folder);
  for (const table of tables) await files.create(table.file, layout.headerOf(table));
  await files.create(SUMS);

  for (let index = 0; index < plan.conditions; index++) {
    const tally = sumParts(plan, parts, index);
    for (let seedIndex = 0; runTables.length > 0 && seedIndex < plan.seeds; seedIndex++) {
      const runId = plan.runIdOf(index, seedIndex);
      const owner = parts.find((part) => part.take(runId))!;
      for (const table of runTables) {
        for (const chunk of owner.rowsOf(table, runId, tally)) await files.named(table.file).write(chunk);
      }
    }

    const condition = plan.condition(index);
    const fields = layout.conditionFields(condition);
    for (const table of layout.conditionTables) {
      await writeRows(files.named(table.file), fields, table.rows(tally, condition));
    }
    await files.named(SUMS).write(`${encodeTally(tally)}\n`);
    for (const [table, count] of rows) rows.set(table, count + table.countRows(tally));
  }
  return { extents: await files.sync(), rows };
}

function sumParts(plan: Plan, parts: Part[], condition: number): Tally {
  const total = emptyTally(condition, plan.experiment.censusEvery);
  for (const part of parts) for (const tally of part.enter(condition)) addTally(total, tally);
  if (runsIn(total) === plan.seeds) return total;
  throw new DamageError(`the stored sums have ${runsIn(total)} runs for a condition of ${plan.seeds}`);
}

async function writeRows(file: PartFile, conditionFields: string, rows: Iterable<string>): Promise<void> {
  let text = "";
  for (const row of rows) {
    text += `${conditionFields}${row}\n`;
    if (text.length < TEXT_AT_ONCE) continue;
    await file.write(text);
    text = "";
  }
  await file.write(text);
}
