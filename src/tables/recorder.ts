import type { RunResult } from "../life/run.ts";
import type { Plan } from "../plan/plan.ts";
import { Layout } from "./layout.ts";
import { RowBuffer } from "./row_buffer.ts";
import type { RowWriter } from "./table.ts";
import { addRun, arrayBytesIn, emptyTally, type Tally } from "./tally.ts";

export interface Recording {
  /** The rows of each of the layout's run tables. */
  rows: Uint8Array<ArrayBuffer>[];
  tallies: Tally[];
}

/** Turns the results of runs into rows and tallies. */
export class Recorder {
  readonly layout: Layout;
  readonly #buffers: RowBuffer[];
  #writers: RowWriter[] = [];
  #writersCondition = -1;
  #tallies: Tally[] = [];
  #closedTallyBytes = 0;

  constructor(readonly plan: Plan) {
    this.layout = new Layout(plan.experiment);
    this.#buffers = this.layout.runTables.map(() => new RowBuffer());
  }

  /** About how much has been added since the last `take`. */
  get byteLength(): number {
    let bytes = this.#closedTallyBytes;
    for (const buffer of this.#buffers) bytes += buffer.byteLength;
    return bytes;
  }

  add(runId: number, seed: number, result: RunResult): void {
    const condition = this.plan.conditionIndexOf(runId);
    if (condition !== this.#writersCondition) this.#prepareWriters(condition);
    for (let table = 0; table < this.#buffers.length; table++) {
      this.#buffers[table].runId = runId;
      this.#writers[table](this.#buffers[table], result, seed);
    }
    addRun(this.#tallyOf(condition), runId, result);
  }

  take(): Recording {
    const recording = { rows: this.#buffers.map((buffer) => buffer.take()), tallies: this.#tallies };
    this.#tallies = [];
    this.#closedTallyBytes = 0;
    return recording;
  }

  #prepareWriters(index: number): void {
    const condition = this.plan.condition(index);
    const tables = this.layout.runTables;
    for (const [at, table] of tables.entries()) this.#buffers[at].leadIn = this.layout.leadIn(table, condition);
    this.#writers = tables.map((table) => table.writerFor(condition, this.plan.experiment));
    this.#writersCondition = index;
  }

  #tallyOf(condition: number): Tally {
    const latest = this.#tallies.at(-1);
    if (latest?.condition === condition) return latest;
    if (latest) this.#closedTallyBytes += arrayBytesIn(latest);
    const tally = emptyTally(condition, this.plan.experiment.censusEvery);
    this.#tallies.push(tally);
    return tally;
  }
}
