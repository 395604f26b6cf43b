import type { Workload } from "../plan/workload.ts";
import type { FinishedBatch } from "../store/part.ts";
import { arrayBytesIn, runsIn } from "../tables/tally.ts";
import type { Batch, SimulatedBatch } from "./worker.ts";

// Blocks this large make messages cheap, and stay well under the point where a worker cuts one short.
const TARGET_MILLISECONDS = 40;
const TARGET_BYTES = 2 ** 21;
const BUFFERED_BYTES_FOR_EACH_WORKER = 2 ** 24;
const BYTES_AROUND_A_TALLY = 1024;
/** Before any run has been timed, a batch is at most this long, and at most this fraction of a worker's runs. */
const LARGEST_FIRST_BATCH = 1000;
const FIRST_FRACTION = 1 / 4;
/** With so many runs to each worker, even slow ones end evenly. */
const MANY_RUNS = 100;

/** Hands out batches of runs, earliest first, and gives the finished blocks back in order. */
export class Schedule {
  /** Batches not yet handed out, in order. */
  #waiting: Batch[];
  /** Finished blocks by their first position, until their turn. */
  readonly #buffered = new Map<number, FinishedBatch>();
  #bufferedBytes = 0;
  /** The first position that has not been given back. */
  #next: number;
  /** How many runs a batch should hold, and how many a condition has lately had in one. */
  #batchSize = 1;
  #runsInCondition = Infinity;
  /** Whether the latest finished took much less than its time for each run. */
  areRunsQuick = false;

  constructor(readonly workload: Workload, first: number, readonly workers: number) {
    this.#waiting = [{ first, count: workload.count - first }];
    this.#next = first;
    // The main thread has libraries to load at first, and the workers must not wait for it. They cut long batches short.
    const runsEach = (workload.count - first) / workers;
    if (runsEach >= MANY_RUNS) {
      this.#batchSize = Math.min(LARGEST_FIRST_BATCH, Math.floor(runsEach * FIRST_FRACTION));
      this.areRunsQuick = true;
    }
  }

  /** Gives nothing while too much is buffered behind a slow run or a slow disk, unless it is the run that all wait for. */
  nextBatch(): Batch | undefined {
    const earliest = this.#waiting[0];
    if (!earliest) return undefined;
    const isFull = this.#bufferedBytes > BUFFERED_BYTES_FOR_EACH_WORKER * this.workers;
    if (isFull && earliest.first !== this.#next) return undefined;
    const batch = this.workload.plan.stopping
      ? this.#batchUnderPrecision(earliest)
      : { first: earliest.first, count: Math.min(this.#batchSize, earliest.count) };
    this.#dropBefore(batch.first + batch.count);
    return batch;
  }

  /**
   * Workers lead whole conditions, which wastes no run. Only the condition that all wait for is shared among them, and
   * only when too few others are left or too much is buffered.
   */
  #batchUnderPrecision({ first, count, moments: known }: Batch): Batch {
    const { workload, workers } = this;
    const { condition, start } = workload.conditionAt(first);
    const kept = workload.madeBefore(condition);
    const moments = first === start ? kept : known;
    const conditionsLeft = this.#waiting.reduce((sum, { count }) => sum + Math.ceil(count / workload.plan.seeds), 0);
    const hasPlenty = conditionsLeft >= workers && this.#bufferedBytes < BUFFERED_BYTES_FOR_EACH_WORKER * workers / 2;
    if (!moments || start <= this.#next && !hasPlenty) {
      const runs = kept.runs + first - start;
      return { first, count: Math.min(this.#batchSize, count, workload.plan.stopping!.nextCheck(runs) - runs) };
    }
    let end = workload.conditionAt(first).end;
    const more = Math.min(this.#batchSize / this.#runsInCondition, conditionsLeft / workers / 2) - 1;
    for (let taken = 1; taken <= more && end < first + count; taken++) end = workload.conditionAt(end).end;
    return { first, count: end - first, moments };
  }

  #dropBefore(position: number): void {
    this.#waiting = this.#waiting.filter(({ first, count }) => first + count > position);
    const [earliest] = this.#waiting;
    if (earliest?.first < position) {
      this.#waiting[0] = { first: position, count: earliest.first + earliest.count - position };
    }
  }

  /** The finished may cover only the start of its batch. The rest is handed out again. */
  accept(batch: Batch, finished: SimulatedBatch, milliseconds: number): void {
    const runs = finished.tallies.reduce((runs, tally) => runs + runsIn(tally), 0);
    this.areRunsQuick = milliseconds / runs < TARGET_MILLISECONDS / 4;
    const fitting = runs * Math.min(TARGET_MILLISECONDS / milliseconds, TARGET_BYTES / bytesIn(finished));
    this.#batchSize = Math.max(1, Math.min(Math.floor(fitting), 2 * this.#batchSize));
    if (batch.moments) this.#runsInCondition = runs / finished.tallies.length;
    if (finished.first < this.#next) return;

    this.#buffered.set(finished.first, finished);
    this.#bufferedBytes += bytesIn(finished);
    if (finished.count === batch.count) return;
    this.#waiting.push({
      first: batch.first + finished.count,
      count: batch.count - finished.count,
      moments: finished.moments,
    });
    this.#waiting.sort((a, b) => a.first - b.first);
  }

  /** Forgets what is left of a condition that has stopped, with whatever was simulated ahead. */
  skipTo(position: number): void {
    this.#dropBefore(position);
    this.#next = position;
    for (const [first, finished] of this.#buffered) {
      if (first >= position) continue;
      this.#buffered.delete(first);
      this.#bufferedBytes -= bytesIn(finished);
    }
  }

  takeFinished(): FinishedBatch | undefined {
    const finished = this.#buffered.get(this.#next);
    if (!finished) return undefined;
    this.#buffered.delete(this.#next);
    this.#bufferedBytes -= bytesIn(finished);
    this.#next += finished.count;
    return finished;
  }
}

function bytesIn({ rows, tallies }: FinishedBatch): number {
  const inRows = rows.reduce((bytes, { length }) => bytes + length, 0);
  return tallies.reduce((bytes, tally) => bytes + arrayBytesIn(tally) + BYTES_AROUND_A_TALLY, inRows);
}
