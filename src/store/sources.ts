// Where the runs of new tables come from: parts, and the tables that are being extended. Each source is asked for
// conditions, and then for their runs, in plan order.
import { Buffer } from "node:buffer";
import type { Experiment } from "../config/keys.ts";
import { countSeeds, seedAt, seedFinder, type Seeds } from "../config/seeds.ts";
import { lifespanRank } from "../life/outcomes.ts";
import type { Plan } from "../plan/plan.ts";
import { ownerOf } from "../plan/shards.ts";
import type { RunTable } from "../tables/columns.ts";
import { conditionFields, runTablesOf } from "../tables/layout.ts";
import { OBJECTS } from "../tables/objects.ts";
import { RowBuffer } from "../tables/row_buffer.ts";
import { addTally, considerLongest, runsIn, type Tally } from "../tables/tally.ts";
import type { Part } from "./checkpoint.ts";
import type { Extension } from "./extension.ts";
import { fileOfPart, talliesOfPart } from "./part.ts";
import type { Results } from "./results.ts";
import { PIECE_BYTES, RunRows } from "./run_rows.ts";
import { parseRows, type StoredRow } from "./stored_rows.ts";

/** How much all the readers of parts may hold together. */
const READERS_BYTES = 2 ** 25;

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

/** The runs that a complete folder holds, under the numbers and condition columns of the plan that extends it. */
export class KeptRuns implements Source {
  readonly #old: Results;
  readonly #findOldSeed: (seed: number) => number | undefined;
  readonly #findNewSeed: (seed: number) => number | undefined;
  readonly #isInOrder: boolean;
  readonly #copiers = new Map<
    RunTable,
    { stored: Pick<RunRows, "of">; rows: RowBuffer; oldStart: string; start: string }
  >();
  #oldCondition = -1;
  #oldRuns = 0;

  constructor(readonly extension: Extension, readonly plan: Plan) {
    this.#old = extension.old;
    this.#findOldSeed = seedFinder(this.#old.plan.seedList);
    this.#findNewSeed = seedFinder(plan.seedList);
    this.#isInOrder = this.#keepsOrderOf(this.#old.plan.seedList);
    for (const table of runTablesOf(plan.experiment)) {
      this.#copiers.set(table, { stored: this.#old.runRows(table), rows: new RowBuffer(), oldStart: "", start: "" });
    }
  }

  /** Moves on to a condition, and adds the runs that are kept there to its tally. */
  enter(total: Tally): void {
    this.#oldCondition = this.extension.oldConditions[total.condition];
    this.#oldRuns = this.extension.keeping.moments[total.condition].runs;
    if (this.#oldRuns === 0) return;
    for (const [table, copier] of this.#copiers) {
      copier.oldStart = conditionFields(table, this.#old.plan.condition(this.#oldCondition));
      copier.start = conditionFields(table, this.plan.condition(total.condition));
      copier.rows.start = copier.start;
    }
    addTally(total, this.#renumbered(this.#old.tally(this.#oldCondition), total.condition));
  }

  #keepsOrderOf(oldSeeds: Seeds): boolean {
    // A range ascends, and so keeps the order of any range within it.
    if (!Array.isArray(oldSeeds) && !Array.isArray(this.plan.seedList)) return true;
    const newIndexOf = (nth: number): number => this.#findNewSeed(seedAt(oldSeeds, nth))!;
    return Array(countSeeds(oldSeeds) - 1).keys().every((nth) => newIndexOf(nth) < newIndexOf(nth + 1));
  }

  /** A tally names the first run that did this or that. If the seeds have changed their order, another may be first. */
  #renumbered(tally: Tally, condition: number): Tally {
    const old = this.#old;
    const newIdOf = (oldId: number): number =>
      this.plan.runIdOf(condition, this.#findNewSeed(old.plan.run(oldId).seed)!);
    if (tally.longest.runId > 0) tally.longest.runId = newIdOf(tally.longest.runId);
    for (const sums of tally.objects.values()) sums.firstRunId = newIdOf(sums.firstRunId);
    if (this.#isInOrder) return tally;
    for (const run of old.runsOf(tally.condition)) considerLongest(tally, newIdOf(run.run_id), lifespanRank(run));
    const objectRows = this.#copiers.get(OBJECTS)?.stored.of(old.plan.runIdOf(tally.condition, 0), old.plan.seeds) ??
      [];
    for (const { run_id, apgcode } of parseRows<StoredRow & { apgcode: string }>(objectRows, OBJECTS, old.plan)) {
      const sums = tally.objects.get(apgcode)!;
      sums.firstRunId = Math.min(sums.firstRunId, newIdOf(run_id));
    }
    return tally;
  }

  /** The old number of the present condition's run with this index among the new seeds, if it is kept. */
  oldRunId(seedIndex: number): number | undefined {
    const oldIndex = this.#findOldSeed(seedAt(this.plan.seedList, seedIndex)) ?? Infinity;
    return oldIndex < this.#oldRuns ? this.#old.plan.runIdOf(this.#oldCondition, oldIndex) : undefined;
  }

  *rowsOf(table: RunTable, runId: number, first: number, count: number): Generator<Uint8Array> {
    const { stored, rows, oldStart, start } = this.#copiers.get(table)!;
    if (runId === first && start === oldStart) return yield* stored.of(first, count);
    for (const chunk of stored.of(first, count)) {
      rows.copy(chunk, runId - first, Buffer.byteLength(oldStart));
      yield rows.take();
    }
  }
}
