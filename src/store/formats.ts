// The only module that knows the format numbers. It shows what earlier releases wrote as format 3.
//
//   Format 2   The sums keep every multiple of `censusEvery`. Keys and counts at their defaults may be left out. An
//              unfinished folder has its rows beside the manifest, and not in a folder of their own.
//   Format 1   The same, but a complete folder has no sums, and those of an unfinished one keep every generation.
//
// Their tables also have other columns, but that needs nothing here, since every table is read by name.
import { join } from "node:path";
import { NO_RUNS } from "../life/outcomes.ts";
import type { Pattern } from "../life/pattern.ts";
import { DamageError, InputError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import {
  addEnding,
  addTally,
  decodeTally,
  emptyTally,
  generationInRow,
  growTo,
  rowAtOrBefore,
  type Tally,
} from "../tables/tally.ts";
import { exists, jsonOrNothing, newHash } from "./files.ts";
import type { Manifest } from "./manifest.ts";
import { CHECKPOINT, SUMS } from "./names.ts";
import type { Checkpoint, Part } from "./part.ts";
import type { MeanCensusRow, StoredRun } from "./results.ts";

export const FORMAT = 3;

export function isOlderFormat({ format }: Manifest): boolean {
  return format < FORMAT;
}

interface OlderManifest extends Manifest {
  sumsSha256?: string;
  replaces?: string[];
}

export function upgradeManifest(stored: OlderManifest, path: string): object {
  if (stored.format === FORMAT) return stored;
  if (stored.format !== 1 && stored.format !== 2) {
    throw new InputError(`${path} has format ${stored.format}, and this lifesweep reads up to ${FORMAT}: upgrade it`);
  }
  const { sumsSha256, replaces: _, config, sha256, ...rest } = stored;
  const starts = Array.isArray(config.pattern)
    ? { pattern: config.pattern.map(({ path: _, ...pattern }: Pattern & { path?: string }) => pattern) }
    : { symmetry: config.symmetry ?? ["C1"] };
  return {
    ...rest,
    config: { ...config, ...starts, objects: config.objects ?? false },
    columns: {},
    sha256: { ...sha256, ...sumsSha256 && { [SUMS]: sumsSha256 } },
  };
}

/** Reads a line of tallies in any format. */
export function readTally(line: string, every: number, isOlder: boolean): Tally {
  const stored = JSON.parse(line);
  if (!isOlder) return decodeTally(stored);
  const older = decodeTally({ objects: [], ...stored });
  const tally = emptyTally(older.condition, every);
  growTo(tally, older.generations);
  const excess = tally.excess.map((_, row) => older.excess[generationInRow(row, every) / (stored.every ?? 1)]);
  addTally(tally, { ...older, outcomes: { ...NO_RUNS, ...older.outcomes }, excess });
  return tally;
}

/**
 * Tallies for a complete folder of format 1, from its tables. Its means have eight digits, so these give the same
 * tables again, but are not exact enough to extend.
 */
export function talliesWithoutSums(plan: Plan, runs: Iterable<StoredRun>, means: Iterable<MeanCensusRow>): Tally[] {
  const every = plan.experiment.censusEvery;
  const tallies = Array.from({ length: plan.conditions }, (_, condition) => emptyTally(condition, every));
  for (const run of runs) addEnding(tallies[run.condition], run.run_id, run, run.final_population);
  for (const { condition, generation, mean_population } of means) {
    const { excess, tails, generations } = tallies[condition];
    const total = BigInt(Math.round(mean_population! * plan.seeds));
    const row = rowAtOrBefore(generation, every);
    if (generation === generationInRow(row, every)) excess[row] = total;
    if (generation < generations) continue;
    tails.set(1, BigInt64Array.of(total));
    for (const at of excess.keys()) excess[at] -= total;
  }
  return tallies;
}

interface OlderCheckpoint extends Pick<Checkpoint, "runs" | "files" | "tally"> {
  skipped?: number;
  sha256: string;
}

/** The rows that an earlier release left beside the manifest. They are only read: new runs go into a new part. */
export function olderPartIn(folder: string): Part | undefined {
  const path = join(folder, CHECKPOINT);
  if (!exists(path)) return undefined;
  const stored = jsonOrNothing<OlderCheckpoint>(Deno.readTextFileSync(path));
  const { runs: position = 0, skipped = 0, files = {}, tally, sha256 } = stored ?? {};
  const signed = JSON.stringify([position, files, tally, ...skipped ? [skipped] : []]);
  if (sha256 !== newHash().update(signed).digest("hex")) throw new DamageError(`${path} is damaged`);
  return { folder, isOlder: true, checkpoint: { position, runs: position - skipped, files, tally, isFinished: false } };
}

/** With `precision` an extension deals out the conditions that lack runs, and the earlier rule picked others. */
export function canKeepOlderPart({ config, shard, kept }: Manifest): boolean {
  return !(config.precision && shard && kept !== undefined);
}

/** Whether an earlier release was stopped while it gave its whole tables their names. They lie beside the manifest. */
export function wasRenaming(manifest: Manifest): boolean {
  return isOlderFormat(manifest) && !manifest.complete && Object.keys(manifest.sha256).length > 0;
}
