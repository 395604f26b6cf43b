// A part as it lies on disk: its checkpoint, and the rows and tallies that this vouches for.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DamageError } from "../../messages/problems.ts";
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
  /** Whether an earlier release wrote it. */
  isOlder: boolean;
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

/** The part in `home` that holds runs of this very workload, if any does. */
export function partIn(home: string, manifest: Manifest): Part | undefined {
  for (const folder of workFoldersIn(home, "rows")) {
    const checkpoint = readCheckpoint(folder);
    const own = checkpoint && readManifest(folder);
    if (own && isUpToDate(own) && isSameWorkload(own, manifest)) return { folder, checkpoint, isOlder: false };
  }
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
export function* talliesOfPart(part: Part, every: number, pieceBytes?: number): Generator<Tally, undefined> {
  for (const piece of piecesOf(fileOfPart(part, PART_TALLIES), 0, pieceBytes)) {
    for (const line of linesIn(piece)) yield readTally(line, every, part.isOlder);
  }
  if (part.checkpoint.tally) yield readTally(part.checkpoint.tally, every, part.isOlder);
}
