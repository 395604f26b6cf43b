// Writes a plan's tables in a staging folder, a condition at a time, and then their manifest.
import { join } from "node:path";
import type { Plan } from "../../plan/plan.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER, conditionRows, tablesOf } from "../../tables/layout.ts";
import { encodeTally } from "../../tables/stored_tally.ts";
import { emptyTally, runsIn, type Tally } from "../../tables/tally.ts";
import { splitCensus } from "../census_folder.ts";
import { workFoldersIn } from "../folder.ts";
import { refuseFilesInTheWay } from "../in_the_way.ts";
import { filesOf, type Manifest, newManifest, writeManifest } from "../manifest.ts";
import { newWorkFolderName, STAGED_MANIFEST, SUMS } from "../names.ts";
import type { Records } from "../reading/records.ts";
import { Results } from "../reading/results.ts";
import { removeWorkFolder } from "../removal.ts";
import { AppendFiles, type Extent } from "../writing/append_file.ts";
import { whileOwning } from "../writing/part_writer.ts";
import { publish } from "./publish.ts";

/** Tables that have just been written. */
export interface Assembled {
  results: Results;
  /** The rows in each table, headers aside. */
  rows: Map<Table, number>;
  /** What the folder held before, if it held anything that could be read. */
  before?: Records;
}

export interface Staging {
  folder: string;
  /** The tables of runs, where they are whole in that folder already. */
  present?: Record<string, Extent>;
  /** Adds a condition's runs to its empty tally, and writes their rows into those tables of runs that `files` has. */
  fill(tally: Tally, files: AppendFiles): void | Promise<void>;
  /** May throw, when the tables are whole and before any is moved. */
  confirm(): void;
}

/** Until the manifest is staged nothing else has changed, so it can always start again. */
export async function stageAndPublish(root: string, plan: Plan, staging: Staging): Promise<Assembled> {
  const { folder, present } = staging;
  const assembled = await whileOwning(folder, async () => {
    const tables = tablesOf(plan.experiment).filter(({ file }) => !present?.[file]);
    using files = await AppendFiles.open(folder, plan.experiment, tables, SUMS);
    const { rows, ...counts } = await writeTables(files, plan, staging);
    const extents = { ...present, ...await files.sync() };

    const manifest = { ...newManifest(plan), ...counts, complete: true };
    for (const name of filesOf(plan.experiment)) {
      manifest.sha256[name] = name === CENSUS_FOLDER ? await splitCensus(folder, plan) : extents[name].sha256;
    }
    staging.confirm();
    refuseFilesInTheWay(root, plan);
    await writeManifest(join(folder, STAGED_MANIFEST), manifest);
    return { results: new Results(root, manifest), rows };
  });
  await publish(root, folder, assembled.results.manifest);
  return assembled;
}

/** Makes an empty one, in place of any that a stop has left. */
export async function newStagingFolder(home: string): Promise<string> {
  for (const abandoned of workFoldersIn(home, "tables")) await removeWorkFolder(abandoned);
  const folder = join(home, newWorkFolderName("tables"));
  await Deno.mkdir(folder);
  return folder;
}

async function writeTables(
  files: AppendFiles,
  plan: Plan,
  { fill }: Staging,
): Promise<Pick<Assembled, "rows"> & Pick<Manifest, "runs" | "conditionsWithoutErrors">> {
  const tables = tablesOf(plan.experiment);
  const rows = new Map(tables.map((table) => [table, 0]));
  let runs = 0;
  let withoutErrors = 0;
  for (let condition = 0; condition < plan.conditions; condition++) {
    const tally = emptyTally(condition, plan.experiment);
    await fill(tally, files);
    runs += runsIn(tally);
    if (tally.lacksSquares) withoutErrors++;
    for (const table of tables) {
      if (table.madeFrom === "tallies") await files.get(table.file)!.write(conditionRows(table, tally, plan));
      rows.set(table, rows.get(table)! + table.countRows(tally));
    }
    await files.get(SUMS)!.write(`${encodeTally(tally)}\n`);
  }
  return { rows, runs, conditionsWithoutErrors: withoutErrors || undefined };
}
