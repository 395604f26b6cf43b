import type { EngineResult, Run } from "../life/run.ts";
import type { Plan } from "../plan/plan.ts";
import type { RunTable } from "./columns.ts";
import { ExcessAdder } from "./excess_adder.ts";
import { conditionFields, runTablesOf } from "./layout.ts";
import { NotableSieve } from "./notable_sieve.ts";
import { RowBuffer } from "./row_buffer.ts";
import { addRun, arrayBytesIn, emptyTally, type Tally } from "./tally.ts";

export interface Recording {
  /** The rows of each of the experiment's run tables. */
  rows: Uint8Array<ArrayBuffer>[];
  tallies: Tally[];
}

/** Turns the results of runs into rows and tallies. */
export class Recorder {
  readonly #tables: RunTable[];
  readonly #buffers: RowBuffer[];
  readonly #adders: ExcessAdder[];
  #tallies: Tally[] = [];
  #closedTallyBytes = 0;
  readonly #sieve?: NotableSieve;

  constructor(readonly plan: Plan) {
    this.#tables = runTablesOf(plan.experiment);
    this.#buffers = this.#tables.map(() => new RowBuffer());
    this.#adders = emptyTally(0, plan.experiment).series.map(() => new ExcessAdder());
    if (plan.experiment.keep === "notable") this.#sieve = new NotableSieve(plan.experiment);
  }

  /** About how much has been added since the last `take`. */
  get byteLength(): number {
    let bytes = this.#closedTallyBytes;
    for (const buffer of this.#buffers) bytes += buffer.byteLength;
    return bytes;
  }

  add(runId: number, run: Run, result: EngineResult): void {
    const condition = this.plan.conditionIndexOf(runId);
    if (condition !== this.#tallies.at(-1)?.condition) this.#begin(condition);
    for (let at = 0; at < this.#tables.length; at++) {
      this.#buffers[at].runId = runId;
      this.#tables[at].write(this.#buffers[at], result, run, this.plan.experiment);
    }
    const tally = this.#tallies.at(-1)!;
    addRun(tally, runId, result, this.#adders);
    this.#sieve?.offer(tally, runId, run, result);
  }

  take(): Recording {
    this.#sieve?.sift();
    for (const adder of this.#adders) adder.flush();
    const recording = { rows: this.#buffers.map((buffer) => buffer.take()), tallies: this.#tallies };
    this.#tallies = [];
    this.#closedTallyBytes = 0;
    return recording;
  }

  #begin(index: number): void {
    for (const [at, table] of this.#tables.entries()) {
      this.#buffers[at].start = conditionFields(table, this.plan, index);
    }
    if (this.#tallies.length > 0) this.#closedTallyBytes += arrayBytesIn(this.#tallies.at(-1)!);
    this.#tallies.push(emptyTally(index, this.plan.experiment));
  }
}
