// The last step of `run` and of `merge`: derive the summaries, then give every table its final name.
import { join } from "node:path";
import type { Plan } from "../experiment/plan.ts";
import { DamageError } from "../messages/errors.ts";
import { splitCensus } from "./census_folder.ts";
import { ifPresent, namesIn, syncFolder } from "./disk.ts";
import {
  CENSUS,
  CENSUS_FOLDER,
  CHECKPOINT,
  journalFilesOf,
  MANIFEST,
  MEAN_CENSUS,
  partOf,
  RUNS,
  SUMMARY,
  tablesOf,
  TALLIES,
} from "./files.ts";
import { type Manifest, newManifest, writeManifest } from "./manifest.ts";
import { type Extent, PartFile } from "./part_file.ts";
import { Scanner } from "./scanner.ts";
import { meanCensusRows, summaryRow } from "./statistics.ts";
import { countCensusRows, MEAN_CENSUS_HEADER, SUMMARY_HEADER } from "./tables.ts";
import { addTally, decodeTally, emptyTally, type Tally } from "./tally.ts";

/** Rows in each table, headers aside. For a per-run census, in its longest file. */
export type RowCounts = Record<string, number>;

/**
 * `folder` holds all the runs' rows under unfinished names, as `written` describes, and `sources` are the folders
 * whose tallies add up to the whole plan.
 */
export async function finish(
  folder: string,
  plan: Plan,
  written: Record<string, Extent>,
  sources: string[],
): Promise<RowCounts> {
  const { census, censusEvery } = plan.experiment;
  const rows: RowCounts = { [RUNS]: plan.runs, [CENSUS]: 0, [CENSUS_FOLDER]: 0, [SUMMARY]: 0, [MEAN_CENSUS]: 0 };
  const checksums = { [RUNS]: written[RUNS].sha256, [CENSUS]: written[CENSUS]?.sha256 } as Record<string, string>;
  {
    using summary = await PartFile.create(folder, SUMMARY, SUMMARY_HEADER);
    using meanCensus = await PartFile.create(folder, MEAN_CENSUS, MEAN_CENSUS_HEADER);
    for (const tally of talliesByCondition(plan, sources)) {
      const condition = plan.condition(tally.condition);
      const longest = countCensusRows(tally.generations, censusEvery);
      await summary.write(summaryRow(condition, tally));
      for (const text of meanCensusRows(condition, tally, censusEvery)) await meanCensus.write(text);
      rows[SUMMARY]++;
      rows[MEAN_CENSUS] += longest;
      rows[CENSUS] += tally.censusRows;
      rows[CENSUS_FOLDER] = Math.max(rows[CENSUS_FOLDER], longest);
    }
    checksums[SUMMARY] = (await summary.sync()).sha256;
    checksums[MEAN_CENSUS] = (await meanCensus.sync()).sha256;
  }
  if (census === "per-run") checksums[CENSUS_FOLDER] = await splitCensus(folder, plan.runs);

  const forTables = <T>(all: Record<string, T>): Record<string, T> =>
    Object.fromEntries(tablesOf(census).map((name) => [name, all[name]]));
  const manifest = { ...newManifest(plan), sha256: forTables(checksums) };
  await syncFolder(folder);
  await writeManifest(folder, manifest);
  await publish(folder, manifest);
  return forTables(rows);
}

function* talliesByCondition(plan: Plan, sources: string[]): Generator<Tally> {
  // Each source waits under the condition of its next line. That line is read only when its turn comes.
  const waiting = new Map<number, Scanner[]>();
  const enqueue = (scanner: Scanner): void => {
    const condition = /^\{"condition":(\d+)/.exec(scanner.peek(32))?.[1];
    if (condition) waiting.getOrInsert(Number(condition), []).push(scanner);
  };
  Scanner.each(sources.map((source) => join(source, partOf(TALLIES)))).forEach(enqueue);
  for (let condition = 0; condition < plan.conditions; condition++) {
    const total = emptyTally(condition);
    for (const scanner of waiting.get(condition) ?? []) {
      addTally(total, decodeTally(scanner.line()));
      enqueue(scanner);
    }
    waiting.delete(condition);
    yield total;
  }
}

/** Renames the tables of a sealed manifest, marks it complete and clears away the journal. Safe to do again. */
export async function publish(folder: string, manifest: Manifest): Promise<void> {
  const { census } = manifest.config;
  if (!manifest.complete) {
    for (const name of tablesOf(census)) await giveFinalName(join(folder, partOf(name)), join(folder, name), name);
    await syncFolder(folder);
    await writeManifest(folder, { ...manifest, complete: true });
  }
  for (const name of [CHECKPOINT, ...[CHECKPOINT, MANIFEST, ...journalFilesOf(census)].map(partOf)]) {
    await ifPresent(Deno.remove(join(folder, name)));
  }
}

async function giveFinalName(part: string, final: string, name: string): Promise<void> {
  // After --force, the census folder may still be there for the sake of someone's own files.
  if (name === CENSUS_FOLDER && (await namesIn(final)).length > 0) {
    for (const file of await namesIn(part)) await Deno.rename(join(part, file), join(final, file));
    await syncFolder(final);
    await ifPresent(Deno.remove(part));
  } else await ifPresent(Deno.rename(part, final));
  // The part is gone if an earlier attempt renamed it, but also if someone deleted it.
  if (!await ifPresent(Deno.stat(final))) throw new DamageError(`${part} is missing`);
}
