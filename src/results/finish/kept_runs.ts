import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Plan } from "../../experiment/plan.ts";
import { isInOrder, seedAt, seedFinder } from "../../experiment/seeds.ts";
import { linesIn } from "../disk/lines.ts";
import { CENSUS_FOLDER, FINAL_TALLIES } from "../disk/names.ts";
import { IndexedRows, RunRows } from "../disk/run_rows.ts";
import type { Extension } from "../extension.ts";
import { type StoredRows, storedRowsOf } from "../folder/census_folder.ts";
import { Layout } from "../tables/layout.ts";
import { RowBuffer } from "../tables/row_buffer.ts";
import type { RunTable } from "../tables/table.ts";
import { forgetRunIds, runsIn, type Tally } from "../tally/tally.ts";
import { TallyFile } from "../tally/tally_file.ts";
import type { RunSource } from "./finish.ts";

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
    const tally = new TallyFile(
      join(root, FINAL_TALLIES),
      held.config.censusEvery,
      4096,
      tallyOffsets[this.#heldCondition],
    )
      .read();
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
