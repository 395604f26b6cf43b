import { WorkError } from "../messages/problems.ts";
import type { Workload } from "../plan/workload.ts";
import type { FinishedBatch } from "../store/part.ts";
import { Schedule } from "./schedule.ts";
import { takeWorker } from "./threads.ts";
import type { Batch, Briefing, Reply } from "./worker.ts";

export const MAX_WORKERS = 1024;

/** Worker threads, kept busy from a schedule. They last from one workload to the next, and so stay warm. */
export class Pool {
  /** The first failure. Blocks finished before it can still be taken. */
  failure?: WorkError;
  #schedule!: Schedule;
  /** The batches that each worker has been sent and has not answered, oldest first, with the schedule of each. */
  readonly #queues = new Map<Worker, { batch: Batch; schedule: Schedule }[]>();
  #wake?: () => void;

  constructor(readonly size: number) {}

  begin(workload: Workload, first: number): void {
    const wanted = Math.min(this.size, workload.count - first);
    while (this.#queues.size < wanted) this.#startWorker();
    this.#schedule = new Schedule(workload, first, this.#queues.size);
    const briefing: Briefing = { experiment: workload.plan.experiment, assignment: workload.assignment };
    for (const worker of this.#queues.keys()) worker.postMessage(briefing);
    this.#dispatch();
  }

  /** The next finished in order, or nothing if it is not ready within `milliseconds`. */
  async next(milliseconds: number): Promise<FinishedBatch | undefined> {
    let finished = this.#schedule.takeFinished();
    if (!finished) {
      await this.#untilReply(milliseconds);
      finished = this.#schedule.takeFinished();
    }
    this.#dispatch();
    return finished;
  }

  skipTo(position: number): void {
    this.#schedule.skipTo(position);
    this.#dispatch();
  }

  /** A worker in the middle of a run does not stop for this: only leaving the process ends it. */
  [Symbol.dispose](): void {
    for (const worker of this.#queues.keys()) worker.terminate();
    this.#queues.clear();
  }

  async #untilReply(mostMilliseconds: number): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, mostMilliseconds);
    this.#wake = resolve;
    await promise;
    clearTimeout(timer);
  }

  #startWorker(): void {
    const worker = takeWorker();
    const queue = this.#queues.getOrInsert(worker, []);
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      const { batch, schedule } = queue.shift()!;
      if ("failure" in reply) this.failure ??= new WorkError(reply.failure);
      else schedule.accept(batch, reply.finished, reply.milliseconds);
      this.#dispatch();
      this.#wake?.();
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      this.failure ??= new WorkError(`a worker failed: ${event.message} (${event.filename}:${event.lineno})`);
      this.#wake?.();
    };
  }

  /** With a second batch in hand, a worker never waits for this thread. Slow runs go one at a time, to end evenly. */
  #dispatch(): void {
    const schedule = this.#schedule;
    const depth = schedule.areRunsQuick ? 2 : 1;
    for (let queued = 0; queued < depth; queued++) {
      for (const [worker, queue] of this.#queues) {
        if (queue.length > queued) continue;
        const batch = this.failure ? undefined : schedule.nextBatch();
        if (!batch) return;
        queue.push({ batch, schedule });
        worker.postMessage(batch);
      }
    }
  }
}
