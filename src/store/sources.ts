// Where the runs of a finished folder come from: journals, and the folder's own earlier tables.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import type { Experiment } from "../plan/experiment.ts";
import { Plan } from "../plan/plan.ts";
import { isInOrder, seedAt, seedFinder } from "../plan/seeds.ts";
import { ownerOf } from "../plan/shard.ts";
import { Layout } from "../tables/layout.ts";
import { RowBuffer } from "../tables/row_buffer.ts";
import type { RunTable } from "../tables/table.ts";
import { forgetRunIds, runsIn, type Tally } from "../tables/tally.ts";
import { TallyFile } from "../tables/tally_file.ts";
import { type StoredRows, storedRowsOf } from "./census_folder.ts";
import type { Extension } from "./extension.ts";
import { linesIn, pieceBytesAmong } from "./lines.ts";
import { CENSUS_FOLDER, FINAL_TALLIES, JOURNAL_TALLIES, unfinishedName } from "./names.ts";
import { IndexedRows, RunRows } from "./run_rows.ts";

/** Some of a plan's runs, with their rows and tallies. It is asked for conditions and runs in plan order. */
export interface RunSource {
  /** Moves on to a condition, and gives the tallies of the runs that it has there. */
  enter(condition: number): Iterable<Tally>;
  /** Moves on to a run that no earlier source has, and says whether this one does. */
  take(runId: number): boolean;
  /** The rows of the run just taken. `tally` is that of its whole condition. */
  rowsOf(table: RunTable, runId: number, tally: Tally): Iterable<Uint8Array>;
}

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
      const path = join(folder, unfinishedName(JOURNAL_TALLIES));
      this.#enqueue(shard, new TallyFile(path, experiment.censusEvery, pieceBytes));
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

interface Copier {
  stored: Pick<StoredRows, "of">;
  rows: RowBuffer;
  /** The length of what followed `run_id` in the old rows of the condition at hand. */
  oldLeadInBytes: number;
}

/** The runs that a complete folder holds, under the numbers and condition columns of the plan that extends it. */
export class KeptRuns implements RunSource {
  readonly #heldPlan: Plan;
  readonly #heldLayout: Layout;
  readonly #layout: Layout;
  readonly #findSeed: (seed: number) => number | undefined;
  readonly #copiers = new Map<RunTable, Copier>();
  readonly #open = new DisposableStack();
  /** The index in the old plan of the condition at hand, or -1. */
  #heldCondition = -1;
  #heldRuns = 0;

  constructor(readonly extension: Extension) {
    const { root, held, plan } = extension;
    this.#heldPlan = new Plan(held.config);
    this.#heldLayout = new Layout(held.config);
    this.#layout = new Layout(plan.experiment);
    this.#findSeed = seedFinder(this.#heldPlan.seedList);
    for (const table of extension.kept > 0 ? this.#layout.runTables : []) {
      const stored = isInOrder(this.#heldPlan.seedList, plan.seedList) || this.#layout.nameOf(table) === CENSUS_FOLDER
        ? storedRowsOf(root, this.#heldLayout, table)
        : this.#open.use(new IndexedRows(new RunRows(join(root, table.file))));
      this.#copiers.set(table, { stored, rows: new RowBuffer(), oldLeadInBytes: 0 });
    }
  }

  enter(condition: number): Tally[] {
    const { root, held, plan, keeping, tallyOffsets } = this.extension;
    this.#heldCondition = keeping?.conditions[condition] ?? -1;
    if (this.#heldCondition < 0) return [];

    for (const [table, copier] of this.#copiers) {
      const oldLeadIn = this.#heldLayout.leadIn(table, this.#heldPlan.condition(this.#heldCondition));
      if (copier.stored instanceof IndexedRows) {
        copier.stored.index(this.#heldPlan.runIdOf(this.#heldCondition, 0), this.#heldPlan.seeds);
      }
      copier.oldLeadInBytes = Buffer.byteLength(oldLeadIn);
      copier.rows.leadIn = this.#layout.leadIn(table, plan.condition(condition));
    }
    const offset = tallyOffsets[this.#heldCondition];
    const tally = new TallyFile(join(root, FINAL_TALLIES), held.config.censusEvery, 4096, offset).read();
    forgetRunIds(tally);
    this.#heldRuns = runsIn(tally);
    return [tally];
  }

  take(runId: number): boolean {
    return this.#heldRunId(runId) !== undefined;
  }

  *rowsOf(table: RunTable, runId: number, tally: Tally): Generator<Uint8Array> {
    const { stored, rows, oldLeadInBytes } = this.#copiers.get(table)!;
    const heldRunId = this.#heldRunId(runId)!;
    rows.runId = runId;
    for (const chunk of stored.of(heldRunId)) {
      for (const row of table.renumber ? linesIn(chunk) : []) {
        // Only a condition's fields are ever quoted, so a table's own can be counted from the right.
        table.renumber!(tally, runId, row.split(",").slice(-table.columns.length));
      }
      rows.adopt(chunk, String(heldRunId).length + oldLeadInBytes);
      yield rows.take();
    }
  }

  [Symbol.dispose](): void {
    this.#open.dispose();
  }

  #heldRunId(runId: number): number | undefined {
    if (this.#heldCondition < 0) return undefined;
    const { plan } = this.extension;
    const seedIndex = this.#findSeed(seedAt(plan.seedList, plan.seedIndexOf(runId)));
    return seedIndex === undefined || seedIndex >= this.#heldRuns
      ? undefined
      : this.#heldPlan.runIdOf(this.#heldCondition, seedIndex);
  }
}
