// Hands out a workload's runs, earliest first, and gives them back in order.
//
//   positions  │ given back │ with a worker │ buffered │ waiting │ buffered │ with a worker │ waiting ...
//                           ▲                          ▲
//                           next                       the rest of a batch that a worker cut short
import type { Workload } from "../plan/workload.ts";
import type { FinishedBatch } from "../store/writing/part_writer.ts";
import type { Answer, Batch, Schedule } from "./batch.ts";
import { BatchSize, bytesIn } from "./batch_size.ts";

const BUFFERED_BYTES_FOR_EACH_WORKER = 2 ** 24;
/** Before any run has been timed, a batch is at most this long, and at most this fraction of a worker's runs. */
const LARGEST_FIRST_BATCH = 1000;
const FIRST_FRACTION = 1 / 4;
/** With so many runs to each worker, even slow ones end evenly. */
const MANY_RUNS = 100;

export class OrderedSchedule implements Schedule {
  /** What has not been handed out, in order. */
  protected waiting: Batch[];
  /** The first position that has not been given back. */
  protected next: number;
  protected readonly size: BatchSize;
  /** Finished batches by their first position, until their turn. */
  readonly #buffered = new Map<number, FinishedBatch>();
  #bufferedBytes = 0;

  constructor(readonly workload: Workload, first: number, readonly workers: number) {
    const count = workload.count - first;
    this.waiting = count > 0 ? [{ kind: "every run", first, count }] : [];
    this.next = first;
    // The main thread has libraries to load at first, and the workers must not wait for it.
    const firstSize = Math.min(LARGEST_FIRST_BATCH, Math.floor(count / workers * FIRST_FRACTION));
    this.size = count / workers >= MANY_RUNS ? new BatchSize(firstSize, true) : new BatchSize();
  }

  get areRunsQuick(): boolean {
    return this.size.areRunsQuick;
  }

  /** From 0 to 1, or more. */
  protected get bufferFullness(): number {
    return this.#bufferedBytes / (BUFFERED_BYTES_FOR_EACH_WORKER * this.workers);
  }

  /** Gives nothing while too much is buffered behind a slow run or a slow disk, unless it is the run that all wait for. */
  nextBatch(): Batch | undefined {
    const [earliest] = this.waiting;
    if (!earliest || this.bufferFullness > 1 && earliest.first !== this.next) return undefined;
    const batch = this.batchFrom(earliest);
    this.#dropWaitingBefore(batch.first + batch.count);
    return batch;
  }

  /** The start of what is waiting, as the next batch. */
  protected batchFrom({ first, count }: Batch): Batch {
    return { kind: "every run", first, count: Math.min(this.size.runs, count) };
  }

  accept(answer: Answer): void {
    const { finished, rest } = answer;
    this.size.learnFrom(answer);
    const wasSkipped = finished.first < this.next;
    if (wasSkipped) return;
    this.#buffered.set(finished.first, finished);
    this.#bufferedBytes += bytesIn(finished);
    if (rest) this.waiting = [...this.waiting, rest].sort((a, b) => a.first - b.first);
  }

  /** The next batch in order, if it is finished. */
  takeFinished(): FinishedBatch | undefined {
    const finished = this.#buffered.get(this.next);
    if (!finished) return undefined;
    this.#unbuffer(finished);
    this.next += finished.count;
    return finished;
  }

  /** Forgets what is left of a condition that has stopped, with whatever was simulated ahead. */
  skipTo(position: number): void {
    this.#dropWaitingBefore(position);
    this.next = position;
    for (const finished of this.#buffered.values()) if (finished.first < position) this.#unbuffer(finished);
  }

  #unbuffer(finished: FinishedBatch): void {
    this.#buffered.delete(finished.first);
    this.#bufferedBytes -= bytesIn(finished);
  }

  #dropWaitingBefore(position: number): void {
    this.waiting = this.waiting.filter(({ first, count }) => first + count > position);
    const [earliest] = this.waiting;
    if (!earliest || earliest.first >= position) return;
    this.waiting[0] = { kind: "every run", first: position, count: earliest.first + earliest.count - position };
  }
}
