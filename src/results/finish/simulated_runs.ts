import { join } from "node:path";
import type { Experiment } from "../../experiment/experiment.ts";
import { ownerOf } from "../../experiment/shard.ts";
import { pieceBytesAmong } from "../disk/lines.ts";
import { JOURNAL_TALLIES, unfinishedName } from "../disk/names.ts";
import { RunRows } from "../disk/run_rows.ts";
import { Layout } from "../tables/layout.ts";
import type { RunTable } from "../tables/table.ts";
import type { Tally } from "../tally/tally.ts";
import { TallyFile } from "../tally/tally_file.ts";
import type { RunSource } from "./finish.ts";

/** The runs that were simulated: the finished journals of every shard, in order. An unsharded run is shard 1 of 1. */
export class SimulatedRuns implements RunSource {
  readonly #rows = new Map<RunTable, RunRows[]>();
  /** Each journal's tallies wait under the condition of their next line. */
  readonly #waiting = new Map<number, { shard: number; file: TallyFile }[]>();
  #taken = 0;
  /** With `precision`, the one shard that has the condition at hand. */
  #owner?: number;

  constructor(readonly folders: string[], readonly experiment: Experiment) {
    const pieceBytes = pieceBytesAmong(folders.length);
    for (const table of new Layout(experiment).runTables) {
      this.#rows.set(table, folders.map((folder) => new RunRows(join(folder, unfinishedName(table.file)), pieceBytes)));
    }
    for (const [shard, folder] of folders.entries()) {
      this.#enqueue(
        shard,
        new TallyFile(join(folder, unfinishedName(JOURNAL_TALLIES)), experiment.censusEvery, pieceBytes),
      );
    }
  }

  *enter(condition: number): Generator<Tally> {
    for (const { shard, file } of this.#waiting.get(condition) ?? []) {
      if (this.experiment.precision) this.#owner = shard;
      yield file.read();
      this.#enqueue(shard, file);
    }
    this.#waiting.delete(condition);
  }

  take(): boolean {
    this.#taken++;
    return true;
  }

  rowsOf(table: RunTable, runId: number): Iterable<Uint8Array> {
    return this.#rows.get(table)![this.#owner ?? ownerOf(this.#taken, this.folders.length) - 1].of(runId);
  }

  #enqueue(shard: number, file: TallyFile): void {
    const condition = file.peek();
    if (condition !== undefined) this.#waiting.getOrInsert(condition, []).push({ shard, file });
  }
}
