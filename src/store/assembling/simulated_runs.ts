import type { Experiment } from "../../config/keys.ts";
import { ownerOf } from "../../plan/shards.ts";
import type { RunTable } from "../../tables/columns.ts";
import { columnsOf, runTablesOf } from "../../tables/layout.ts";
import { addTally, type Tally } from "../../tables/tally.ts";
import { FORMAT } from "../names.ts";
import { readTally } from "../older/tallies.ts";
import { PIECE_BYTES, RunRows } from "../reading/run_rows.ts";
import { fileOfPart, type Part, tallyLinesOf } from "../writing/part.ts";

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
  readonly tallies: Iterator<Tally, undefined>;
  readonly #rows: Map<RunTable, RunRows>;

  constructor(part: Part, experiment: Experiment, pieceBytes: number) {
    this.tallies = tallyLinesOf(part, pieceBytes).map((line) =>
      readTally(line, { format: FORMAT, config: experiment })
    );
    const readerOf = (table: RunTable): RunRows =>
      new RunRows(fileOfPart(part, table.file), columnsOf(table, experiment), pieceBytes);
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
  readonly #readers: PartReader[];
  #dealt = 0;
  /** With `precision`, the one shard that has the present condition. */
  #owner?: PartReader;

  /** `parts` has that of each shard, in order. */
  constructor(parts: Part[], readonly experiment: Experiment) {
    const pieceBytes = Math.min(PIECE_BYTES, Math.ceil(READERS_BYTES / parts.length));
    this.#readers = parts.map((part) => new PartReader(part, experiment, pieceBytes));
    for (const part of this.#readers) this.#enqueue(part);
  }

  /** Moves on to a condition, and adds the runs that the parts have there to its tally. */
  enter(total: Tally): void {
    for (const { part, tally } of this.#waiting.get(total.condition) ?? []) {
      addTally(total, tally);
      if (this.experiment.precision) this.#owner = part;
      this.#enqueue(part);
    }
    this.#waiting.delete(total.condition);
  }

  /** The part that holds the next simulated run. */
  takeRun(): Source {
    return this.#owner ?? this.#readers[ownerOf(++this.#dealt, this.#readers.length) - 1];
  }

  #enqueue(part: PartReader): void {
    const tally = part.tallies.next().value;
    if (tally) this.#waiting.getOrInsert(tally.condition, []).push({ part, tally });
  }
}
