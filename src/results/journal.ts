// The files of a sweep in progress. Rows are appended, synced, and only then claimed by a checkpoint; whatever
// lies past the checkpoint is dropped on resuming, so any stop leaves a state that can be continued exactly.
import { join } from "node:path";
import { z } from "zod";
import type { CensusMode } from "../experiment/keys.ts";
import { DamageError } from "../messages/errors.ts";
import { ifPresent, newHash, replaceFile, syncFolder } from "./disk.ts";
import { CENSUS, CHECKPOINT, journalFilesOf, RUNS, TALLIES } from "./files.ts";
import { type Extent, PartFile } from "./part_file.ts";
import { CENSUS_HEADER, RUNS_HEADER } from "./tables.ts";
import { addTally, decodeTally, encodeTally, type Tally } from "./tally.ts";

/** Consecutive runs of a shard, ready to be written. */
export interface Block {
  /** The position of the first run in the shard, from 0. */
  first: number;
  count: number;
  runRows: Uint8Array<ArrayBuffer>;
  censusRows: Uint8Array<ArrayBuffer>;
  tallies: Tally[];
}

const storedCheckpoint = z.object({
  runs: z.int().nonnegative(),
  files: z.record(z.string(), z.object({ bytes: z.int().nonnegative(), sha256: z.string() })),
  /** The tally of the condition in progress. Earlier ones are lines of their own file. */
  tally: z.string().optional(),
});
export type Checkpoint = z.infer<typeof storedCheckpoint>;

const HEADERS: Record<string, string> = { [RUNS]: RUNS_HEADER, [CENSUS]: CENSUS_HEADER };

function checksumOf({ runs, files, tally }: Checkpoint): string {
  return newHash().update(JSON.stringify([runs, files, tally])).digest("hex");
}

export async function readCheckpoint(folder: string): Promise<Checkpoint | undefined> {
  const path = join(folder, CHECKPOINT);
  const text = await ifPresent(Deno.readTextFile(path));
  if (text === undefined) return undefined;
  try {
    const { sha256, ...checkpoint } = storedCheckpoint.extend({ sha256: z.string() }).parse(JSON.parse(text));
    if (sha256 === checksumOf(checkpoint)) return checkpoint;
  } catch {
    // Unreadable and altered are the same to the user.
  }
  throw new DamageError(`${path} is damaged`);
}

export class Journal {
  private constructor(
    readonly folder: string,
    private parts: Record<string, PartFile>,
    /** How many of the shard's runs have been appended. */
    public runs: number,
    private tally?: Tally,
  ) {}

  static async open(folder: string, census: CensusMode): Promise<Journal> {
    const checkpoint = await readCheckpoint(folder);
    const parts: Record<string, PartFile> = {};
    for (const name of journalFilesOf(census)) {
      parts[name] = checkpoint
        ? await PartFile.resume(folder, name, checkpoint.files[name])
        : await PartFile.create(folder, name, HEADERS[name]);
    }
    if (!checkpoint) await syncFolder(folder);
    return new Journal(
      folder,
      parts,
      checkpoint?.runs ?? 0,
      checkpoint?.tally ? decodeTally(checkpoint.tally) : undefined,
    );
  }

  /** Uses the block up. */
  async append({ count, runRows, censusRows, tallies }: Block): Promise<void> {
    await this.parts[RUNS].write(runRows);
    await this.parts[CENSUS]?.write(censusRows);
    // Free them now: this thread makes so little garbage that a collection would be long in coming.
    for (const { buffer } of [runRows, censusRows]) buffer.transfer(0);
    for (const tally of tallies) {
      if (tally.condition === this.tally?.condition) addTally(this.tally, tally);
      else {
        await this.closeTally();
        this.tally = tally;
      }
    }
    this.runs += count;
  }

  /** To be called when the condition in progress has no more runs in this shard. */
  async closeTally(): Promise<void> {
    if (this.tally) await this.parts[TALLIES].write(`${encodeTally(this.tally)}\n`);
    this.tally = undefined;
  }

  async checkpoint(): Promise<Checkpoint> {
    const synced = Object.entries(this.parts).map(async (
      [name, part],
    ): Promise<[string, Extent]> => [name, await part.sync()]);
    const files = Object.fromEntries(await Promise.all(synced));
    const checkpoint = { runs: this.runs, files, tally: this.tally && encodeTally(this.tally) };
    await replaceFile(join(this.folder, CHECKPOINT), JSON.stringify({ ...checkpoint, sha256: checksumOf(checkpoint) }));
    return checkpoint;
  }

  [Symbol.dispose](): void {
    for (const part of Object.values(this.parts)) part[Symbol.dispose]();
  }
}
