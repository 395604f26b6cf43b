// A part holds the runs that one run, shard or extension has made. Rows are appended, synced, and only then listed in
// a checkpoint. Whatever lies past the checkpoint is dropped on resuming, so any stop can be continued exactly.
//
// A part's folder has a random name, and a process takes it over by giving it a new one. A process that has lost its
// part, to another or because the results were moved, then finds no folder to checkpoint or finish. That needs no lock.
// It may still write to the files that it has open, but only the very bytes that their new owner writes there.
import { dirname, join } from "node:path";
import { WorkError } from "../../messages/problems.ts";
import { addMoments, type Moments } from "../../plan/precision.ts";
import type { Workload } from "../../plan/workload.ts";
import type { RunTable } from "../../tables/columns.ts";
import { runTablesOf } from "../../tables/layout.ts";
import type { Recording } from "../../tables/recorder.ts";
import { momentsOf } from "../../tables/statistics.ts";
import { encodeTally } from "../../tables/stored_tally.ts";
import { addTally, runsIn, type Tally } from "../../tables/tally.ts";
import { exists, rename, replaceFile, syncFolder } from "../files.ts";
import { type Manifest, writeManifest } from "../manifest.ts";
import { CHECKPOINT, FORMAT, MANIFEST, newWorkFolderName, PART_TALLIES } from "../names.ts";
import { readTally } from "../older/tallies.ts";
import { AppendFiles } from "./append_file.ts";
import { type Checkpoint, checksumOf, type Part, partIn, readCheckpoint } from "./part.ts";

/** Consecutive runs of a workload, ready to be written. */
export interface FinishedBatch extends Recording {
  /** The position of the first run in the workload. */
  first: number;
  /** How many positions it covers, with those that were skipped. */
  count: number;
}

export class PartWriter {
  position: number;
  runs: number;
  /** The tally of the condition in progress. */
  tally?: Tally;

  private constructor(
    readonly folder: string,
    readonly workload: Workload,
    private files: AppendFiles,
    from: Pick<Checkpoint, "position" | "runs" | "tally">,
  ) {
    this.position = from.position;
    this.runs = from.runs;
    if (from.tally) this.tally = readTally(from.tally, { format: FORMAT, config: workload.plan.experiment });
  }

  /** Takes over the part in `home`, or begins one. */
  static async open(home: string, manifest: Manifest, workload: Workload): Promise<PartWriter> {
    const folder = join(home, newWorkFolderName("rows"));
    const found = partIn(home, manifest);
    if (found) await rename(found.folder, folder);
    else {
      await Deno.mkdir(folder);
      await writeManifest(join(folder, MANIFEST), manifest);
    }
    // Read again now that it is ours, since its last owner may have gone on meanwhile.
    const checkpoint = readCheckpoint(folder);
    const tables = runTablesOf(manifest.config);
    const files = await AppendFiles.open(folder, manifest.config, tables, PART_TALLIES, checkpoint?.files);
    await Promise.all([syncFolder(folder), syncFolder(home)]);
    return new PartWriter(folder, workload, files, checkpoint ?? { position: 0, runs: 0 });
  }

  get isFull(): boolean {
    return this.position === this.workload.count;
  }

  /** That of the next run. */
  get nextCondition(): number {
    return this.workload.plan.conditionIndexOf(this.workload.runIdAt(this.position));
  }

  /** With `precision`, those of the condition that the part is in the middle of. */
  get momentsSoFar(): Moments | undefined {
    const { workload, position, tally } = this;
    if (!workload.plan.stopping || !tally || position === workload.conditionAt(position - 1).end) return undefined;
    return addMoments(workload.keptIn(tally.condition), momentsOf(tally));
  }

  /** Moves past the seeds that a condition turns out not to need. Gives whether it did. */
  skipIfDone(): boolean {
    const moments = this.momentsSoFar;
    const isDone = moments !== undefined && this.workload.plan.isDone(this.tally!.condition, moments);
    if (isDone) this.position = this.workload.conditionAt(this.position).end;
    return isDone;
  }

  async appendRows({ file }: RunTable, rows: Uint8Array): Promise<void> {
    await this.files.get(file)!.write(rows);
  }

  /** The batch's rows are freed, and its tallies taken over, so it cannot be used again. */
  async append({ count, rows, tallies }: FinishedBatch): Promise<void> {
    const tables = runTablesOf(this.workload.plan.experiment);
    for (const [at, ofTable] of rows.entries()) {
      await this.appendRows(tables[at], ofTable);
      // Free them now: this thread makes so little garbage that a collection would be long in coming.
      ofTable.buffer.transfer(0);
    }
    this.position += count;
    for (const tally of tallies) {
      this.runs += runsIn(tally);
      if (tally.condition === this.tally?.condition) addTally(this.tally, tally);
      else {
        if (this.tally) await this.files.get(PART_TALLIES)!.write(`${encodeTally(this.tally)}\n`);
        this.tally = tally;
      }
    }
  }

  async checkpoint(): Promise<Part> {
    const { folder, position, runs, isFull: isFinished } = this;
    const tally = this.tally && encodeTally(this.tally);
    const checkpoint = { position, runs, files: await this.files.sync(), tally, isFinished };
    const text = JSON.stringify({ ...checkpoint, sha256: checksumOf(checkpoint) });
    await whileOwning(folder, () => replaceFile(join(folder, CHECKPOINT), text));
    return { folder, checkpoint };
  }

  [Symbol.dispose](): void {
    this.files[Symbol.dispose]();
  }
}

/** If `work` fails because its folder is gone, says so in place of the file that it happened to miss. */
export async function whileOwning<T>(folder: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (exists(folder)) throw error;
    throw takenOver(folder);
  }
}

export function takenOver(folder: string): WorkError {
  return new WorkError(`${dirname(folder)} has been moved, or another lifesweep has taken over the work in it`);
}
