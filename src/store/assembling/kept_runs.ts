import { Buffer } from "node:buffer";
import { isAscending } from "../../config/seeds.ts";
import { lifespanRank } from "../../life/outcomes.ts";
import { renumbering } from "../../plan/overlap.ts";
import type { Plan } from "../../plan/plan.ts";
import type { RunTable } from "../../tables/columns.ts";
import { conditionFields, runTablesOf } from "../../tables/layout.ts";
import { OBJECTS } from "../../tables/objects.ts";
import { RowBuffer } from "../../tables/row_buffer.ts";
import { addTally, considerLongest, renumbered, type Tally } from "../../tables/tally.ts";
import type { KeptFolder } from "../opening/kept.ts";
import type { Results } from "../reading/results.ts";
import type { RunRows } from "../reading/run_rows.ts";
import { parseRows, type StoredRow } from "../reading/stored_rows.ts";
import type { Source } from "./simulated_runs.ts";

/** One table's rows in the old folder, and the condition fields that they start with there and in the new one. */
interface Copier {
  stored: Pick<RunRows, "of">;
  rows: RowBuffer;
  oldFields: string;
  newFields: string;
}

/** The runs that a complete folder holds, under the numbers and condition columns of a larger plan. */
export class KeptRuns implements Source {
  readonly #old: Results;
  readonly #isInOrder: boolean;
  readonly #copiers = new Map<RunTable, Copier>();
  /** What the present condition takes from it, if anything. */
  #taken?: { index: number; runs: number };

  constructor(readonly folder: KeptFolder, readonly plan: Plan) {
    this.#old = folder.results;
    this.#isInOrder = isAscending(plan.seedList.indicesOf(this.#old.plan.seedList.ranges));
    for (const table of runTablesOf(plan.experiment)) {
      this.#copiers.set(table, {
        stored: this.#old.runRows(table),
        rows: new RowBuffer(),
        oldFields: "",
        newFields: "",
      });
    }
  }

  /** Moves on to a condition, and adds the runs that are kept there to its tally. */
  enter(total: Tally): void {
    this.#taken = this.folder.conditions.get(total.condition);
    if (!this.#taken) return;
    const { index } = this.#taken;
    for (const [table, copier] of this.#copiers) {
      copier.oldFields = conditionFields(table, this.#old.plan, index);
      copier.newFields = conditionFields(table, this.plan, total.condition);
      copier.rows.start = copier.newFields;
    }
    const newIdOf = renumbering(this.#old.plan, this.plan, total.condition);
    const tally = renumbered(this.#old.tally(index), total.condition, newIdOf);
    if (!this.#isInOrder) this.#findFirstRuns(tally, index, newIdOf);
    addTally(total, tally);
  }

  /** A tally names the first run that did this or that. Where the seeds have changed their order, another may be first. */
  #findFirstRuns(tally: Tally, oldCondition: number, newIdOf: (runId: number) => number): void {
    const { plan } = this.#old;
    for (const run of this.#old.runsOf(oldCondition)) {
      if (run.outcome !== "growing") considerLongest(tally, newIdOf(run.run_id), lifespanRank(run));
    }
    const pieces = this.#copiers.get(OBJECTS)?.stored.of(plan.runIdOf(oldCondition, 0), plan.seeds) ?? [];
    for (const { run_id, apgcode } of parseRows<StoredRow & { apgcode: string }>(pieces, OBJECTS, plan)) {
      const sums = tally.objects.get(apgcode)!;
      sums.firstRunId = Math.min(sums.firstRunId, newIdOf(run_id));
    }
  }

  /** The old number of the present condition's run with this seed, if it is kept. */
  oldRunId(seed: number): number | undefined {
    const taken = this.#taken;
    if (!taken) return undefined;
    const seedIndex = this.#old.plan.seedList.indexOf(seed);
    return seedIndex !== undefined && seedIndex < taken.runs
      ? this.#old.plan.runIdOf(taken.index, seedIndex)
      : undefined;
  }

  *rowsOf(table: RunTable, runId: number, first: number, count: number): Generator<Uint8Array> {
    const { stored, rows, oldFields, newFields } = this.#copiers.get(table)!;
    if (runId === first && newFields === oldFields) return yield* stored.of(first, count);
    for (const chunk of stored.of(first, count)) {
      rows.copy(chunk, runId - first, Buffer.byteLength(oldFields));
      yield rows.take();
    }
  }
}
