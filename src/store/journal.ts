// The files of a sweep in progress. Rows are appended, synced, and only then claimed by a checkpoint; whatever
// lies past the checkpoint is dropped on resuming, so any stop leaves a state that can be continued exactly.
import { join } from "node:path";
import { z } from "zod";
import { DamageError } from "../messages/problems.ts";
import type { Layout } from "../tables/layout.ts";
import type { Recording } from "../tables/recorder.ts";
import { addTally, runsIn, type Tally } from "../tables/tally.ts";
import { decodeTally, encodeTally } from "../tables/tally_file.ts";
import { AppendFiles } from "./append_file.ts";
import { ifPresent, newHash, replaceFile, syncFolder } from "./files.ts";
import { firstLineOf } from "./lines.ts";
import { CHECKPOINT, JOURNAL_TALLIES, unfinishedName } from "./names.ts";

/** Consecutive runs of a workload, ready to be written. */
export interface Block extends Recording {
  /** The position of the first run in the workload. */
  first: number;
  /** How many positions it covers, with those that were skipped. */
  count: number;
}

export class Journal {
  /** The position of the next run in the workload. */
  position = 0;
  /** How many of the positions before that were skipped, because their condition had stopped. */
  skipped = 0;
  readonly #files: AppendFiles;
  /** The tally of the condition in progress. */
  tally?: Tally;

  private constructor(readonly folder: string, readonly layout: Layout) {
    this.#files = new AppendFiles(folder);
  }

  static async open(folder: string, layout: Layout): Promise<Journal> {
    const checkpoint = await readCheckpoint(folder);
    using unlessOpened = new DisposableStack();
    const journal = unlessOpened.use(new Journal(folder, layout));
    await (checkpoint ? journal.#resume(checkpoint) : journal.#begin());
    unlessOpened.move();
    return journal;
  }

  async #begin(): Promise<void> {
    for (const table of this.layout.runTables) await this.#files.create(table.file, this.layout.headerOf(table));
    await this.#files.create(JOURNAL_TALLIES);
    await syncFolder(this.folder);
  }

  async #resume({ runs, skipped = 0, files, tally }: Checkpoint): Promise<void> {
    for (const name of this.layout.journalFiles) await this.#files.resume(name, files[name]);
    checkHeaders(this.folder, this.layout);
    this.position = runs;
    this.skipped = skipped;
    if (tally) this.tally = decodeTally(tally, this.layout.experiment.censusEvery);
  }

  /** Uses the block up. */
  async append({ count, rows, tallies }: Block): Promise<void> {
    for (const [index, { file }] of this.layout.runTables.entries()) {
      await this.#files.named(file).write(rows[index]);
      // Free them now: this thread makes so little garbage that a collection would be long in coming.
      rows[index].buffer.transfer(0);
    }
    this.skipTo(this.position + count);
    for (const tally of tallies) {
      this.skipped -= runsIn(tally);
      if (tally.condition === this.tally?.condition) addTally(this.tally, tally);
      else {
        await this.closeTally();
        this.tally = tally;
      }
    }
  }

  skipTo(position: number): void {
    this.skipped += position - this.position;
    this.position = position;
  }

  /** To be called when the condition in progress has no more runs in this shard. */
  async closeTally(): Promise<void> {
    if (this.tally) await this.#files.named(JOURNAL_TALLIES).write(`${encodeTally(this.tally)}\n`);
    this.tally = undefined;
  }

  async checkpoint(): Promise<Checkpoint> {
    const files = await this.#files.sync();
    const tally = this.tally && encodeTally(this.tally);
    const checkpoint = { runs: this.position, skipped: this.skipped || undefined, files, tally };
    await writeCheckpoint(this.folder, checkpoint);
    return checkpoint;
  }

  [Symbol.dispose](): void {
    this.#files[Symbol.dispose]();
  }
}

/** Rows must never be added under, or joined with, other columns. */
export function checkHeaders(folder: string, layout: Layout): void {
  for (const table of layout.runTables) {
    const path = join(folder, unfinishedName(table.file));
    if (firstLineOf(path) !== layout.headerOf(table)) {
      throw new DamageError(`${path} has other columns than its manifest calls for`);
    }
  }
}

/** How much of a journal is safely on disk. */
const storedCheckpoint = z.object({
  /** The position in the workload, and how many positions before it were skipped. */
  runs: z.int().nonnegative(),
  skipped: z.int().positive().optional(),
  files: z.record(z.string(), z.object({ bytes: z.int().nonnegative(), sha256: z.string() })),
  /** The tally of the condition in progress. Earlier ones are lines of their own file. */
  tally: z.string().optional(),
});
export type Checkpoint = z.infer<typeof storedCheckpoint>;

function checksumOf({ runs, skipped, files, tally }: Checkpoint): string {
  return newHash().update(JSON.stringify([runs, files, tally, ...skipped ? [skipped] : []])).digest("hex");
}

async function writeCheckpoint(folder: string, checkpoint: Checkpoint): Promise<void> {
  await replaceFile(join(folder, CHECKPOINT), JSON.stringify({ ...checkpoint, sha256: checksumOf(checkpoint) }));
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
