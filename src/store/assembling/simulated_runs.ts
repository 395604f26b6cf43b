import type { Experiment } from "../../config/keys.ts";
import { ownerOf } from "../../plan/shards.ts";
import type { RunTable } from "../../tables/columns.ts";
import { runTablesOf } from "../../tables/layout.ts";
import { addTally, runsIn, type Tally } from "../../tables/tally.ts";
import { PIECE_BYTES, RunRows } from "../reading/run_rows.ts";
import { fileOfPart, type Part, talliesOfPart } from "../writing/part.ts";

/** How much all the readers of parts may hold together. */
const READERS_BYTES = 2 ** 25;

/**
 * Where the runs of new tables come from: parts, and complete folders. A source is asked for conditions, and then for
 * their runs, in plan order.
 */
export interface Source {
  /** The rows of so many runs, as they will be written. `first` is by the source's own numbers, and `runId` by the new. */
  rowsOf(table: RunTable, runId: number, first: number, count: number): Iterable<Uint8Array>;
}

class PartReader implements Source {
  readonly tallies: Generator<Tally, undefined>;
  readonly #rows: Map<RunTable, RunRows>;
  /** The runs of the present condition that have not been taken. */
  runsLeft = 0;

  constructor(part: Part, readonly shard: number, experiment: Experiment, pieceBytes: number) {
    this.tallies = talliesOfPart(part, experiment.censusEvery, pieceBytes);
    const readerOf = (table: RunTable): RunRows => new RunRows(fileOfPart(part, table.file), table, pieceBytes);
    this.#rows = new Map(runTablesOf(experiment).map((table) => [table, readerOf(table)]));
  }

  rowsOf(table: RunTable, runId: number, _first: number, count: number): Iterable<Uint8Array> {
    return this.#rows.get(table)!.of(runId, count);
  }
}

/** The runs that were simulated. An unsharded run is shard 1 of 1. */
export class SimulatedRuns {
  /** Each part waits under the condition of its next tally. */
  readonly #waiting = new Map<number, { part: PartReader; tally: Tally }[]>();
  readonly #readers: PartReader[][];
  #dealt = 0;
  /** With `precision`, the one shard that has the present condition. */
  #owner?: number;

  /** `shards` has each shard's parts, oldest first. */
  constructor(shards: Part[][], readonly experiment: Experiment) {
    const pieceBytes = Math.min(PIECE_BYTES, Math.ceil(READERS_BYTES / shards.length));
    this.#readers = shards.map((parts, at) =>
      parts.map((part) => new PartReader(part, at + 1, experiment, pieceBytes))
    );
    for (const part of this.#readers.flat()) this.#enqueue(part);
  }

  /** Moves on to a condition, and adds the runs that the parts have there to its tally. */
  enter(total: Tally): void {
    for (const { part, tally } of this.#waiting.get(total.condition) ?? []) {
      addTally(total, tally);
      part.runsLeft = runsIn(tally);
      if (this.experiment.precision) this.#owner = part.shard;
      this.#enqueue(part);
    }
    this.#waiting.delete(total.condition);
  }

  /** The part that holds the next simulated run. */
  takeRun(): Source {
    const shard = this.#owner ?? ownerOf(++this.#dealt, this.#readers.length);
    const part = this.#readers[shard - 1].find(({ runsLeft }) => runsLeft > 0)!;
    part.runsLeft--;
    return part;
  }

  #enqueue(part: PartReader): void {
    const tally = part.tallies.next().value;
    if (tally) this.#waiting.getOrInsert(tally.condition, []).push({ part, tally });
  }
}
