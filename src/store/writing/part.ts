// A part as it lies on disk: its checkpoint, and the rows and tallies that this vouches for.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DamageError } from "../../messages/problems.ts";
import { counted } from "../../messages/wording.ts";
import { isSameExperiment } from "../../plan/overlap.ts";
import { linesIn } from "../../tables/csv.ts";
import type { Tally } from "../../tables/tally.ts";
import { exists, jsonOrNothing, newHash } from "../files.ts";
import { workFoldersIn } from "../folder.ts";
import { isUpToDate, type Manifest, readManifest } from "../manifest.ts";
import { CHECKPOINT, PART_TALLIES, unfinishedName } from "../names.ts";
import { readTally } from "../older/tallies.ts";
import { type LineFile, piecesOf } from "../reading/run_rows.ts";
import { checkExtent, type Extent } from "./append_file.ts";

/** How much of a part is safely on disk. */
export interface Checkpoint {
  /** The position of the next run in the workload. With `precision` it jumps over the seeds that are not needed. */
  position: number;
  runs: number;
  files: Record<string, Extent>;
  /** The tally of the latest condition. Earlier ones are lines of their own file. */
  tally?: string;
  isFinished: boolean;
}

export interface Part {
  folder: string;
  checkpoint: Checkpoint;
}

export interface FoundPart extends Part {
  /** It says which workload the runs are of. */
  manifest: Manifest;
}

export function checksumOf(checkpoint: object): string {
  return newHash().update(JSON.stringify(checkpoint)).digest("hex");
}

export function readCheckpoint(folder: string): Checkpoint | undefined {
  const path = join(folder, CHECKPOINT);
  if (!exists(path)) return undefined;
  const { sha256, ...checkpoint } = jsonOrNothing<Record<string, unknown>>(Deno.readTextFileSync(path)) ?? {};
  if (sha256 !== checksumOf(checkpoint)) throw new DamageError(`${path} is damaged`);
  return checkpoint as unknown as Checkpoint;
}

/** Those that have a checkpoint. */
export function partsIn(home: string): FoundPart[] {
  return workFoldersIn(home, "rows").flatMap((folder) => {
    const checkpoint = readCheckpoint(folder);
    const manifest = checkpoint && readManifest(folder);
    return manifest ? { folder, checkpoint, manifest } : [];
  });
}

/** The part in `home` that holds runs of this very workload, if any does. */
export function partIn(home: string, wanted: Manifest): Part | undefined {
  return partsIn(home).find(({ manifest }) => isUpToDate(manifest) && isSameWorkload(manifest, wanted));
}

/** No checkpoint is discarded without these words. */
export function describeDiscarded(home: string, runs: number): string {
  return `the checkpoint in ${home} does not match the runs and columns that are needed now, so it is discarded. ` +
    `Any of its ${counted(runs, "run")} that are needed are simulated again.`;
}

export function isSameWorkload(a: Manifest, b: Manifest): boolean {
  return isSameExperiment(a.config, b.config) &&
    isDeepStrictEqual([a.shard, a.kept, a.pooled], [b.shard, b.kept, b.pooled]);
}

export async function checkPart({ folder, checkpoint }: Part): Promise<void> {
  for (const [name, extent] of Object.entries(checkpoint.files)) {
    await checkExtent(join(folder, unfinishedName(name)), extent);
  }
}

export function fileOfPart({ folder, checkpoint }: Part, name: string): LineFile {
  return { path: join(folder, unfinishedName(name)), bytes: checkpoint.files[name].bytes };
}

/** In plan order. */
export function* tallyLinesOf(part: Part, pieceBytes?: number): Generator<string, undefined> {
  for (const piece of piecesOf(fileOfPart(part, PART_TALLIES), 0, pieceBytes)) yield* linesIn(piece);
  if (part.checkpoint.tally) yield part.checkpoint.tally;
}

export function talliesIn(part: FoundPart): IteratorObject<Tally, undefined> {
  return tallyLinesOf(part).map((line) => readTally(line, part.manifest));
}
