import { WorkError } from "../messages/problems.ts";
import type { Workload } from "../plan/workload.ts";
import type { Briefing, Reply, Schedule } from "./batch.ts";
import { takeWorker } from "./threads.ts";

export const MAX_WORKERS = 1024;
/** How long a loop may wait for the workers before it looks at the clock and the signal again. */
const TICK_MILLISECONDS = 50;

/** Worker threads, kept busy from a schedule. They last from one workload to the next, and so stay warm. */
export class Pool {
  /** The first failure. Batches finished before it can still be taken from the schedule. */
  failure?: WorkError;
  #schedule!: Schedule;
  /** For each batch that a worker has been sent and has not answered, oldest first: the schedule that it came from. */
  readonly #queues = new Map<Worker, Schedule[]>();
  #wake?: () => void;

  constructor(readonly size: number) {}

  /** Starts as many workers as these runs can use, and gives how many there are. */
  startWorkersFor(runs: number): number {
    while (this.#queues.size < Math.min(this.size, runs)) this.#startWorker();
    return this.#queues.size;
  }

  begin(workload: Workload, schedule: Schedule): void {
    this.#schedule = schedule;
    const briefing: Briefing = { experiment: workload.plan.experiment, assignment: workload.assignment };
    for (const worker of this.#queues.keys()) worker.postMessage(briefing);
    this.dispatch();
  }

  /** Waits until a worker answers, or for a moment if none does. */
  async untilReply(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, TICK_MILLISECONDS);
    this.#wake = resolve;
    await promise;
    clearTimeout(timer);
  }

  /** With a second batch in hand, a worker never waits for this thread. Slow runs go one at a time, to end evenly. */
  dispatch(): void {
    const schedule = this.#schedule;
    const depth = schedule.areRunsQuick ? 2 : 1;
    for (let queued = 0; queued < depth; queued++) {
      for (const [worker, queue] of this.#queues) {
        if (queue.length > queued) continue;
        const batch = this.failure ? undefined : schedule.nextBatch();
        if (!batch) return;
        queue.push(schedule);
        worker.postMessage(batch);
      }
    }
  }

  /** A worker in the middle of a run does not stop for this: only leaving the process ends it. */
  [Symbol.dispose](): void {
    for (const worker of this.#queues.keys()) worker.terminate();
    this.#queues.clear();
  }

  #startWorker(): void {
    const worker = takeWorker();
    const queue = this.#queues.getOrInsert(worker, []);
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      const schedule = queue.shift()!;
      if ("failure" in reply) this.failure ??= new WorkError(reply.failure);
      else schedule.accept(reply);
      this.dispatch();
      this.#wake?.();
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      this.failure ??= new WorkError(`a worker failed: ${event.message} (${event.filename}:${event.lineno})`);
      this.#wake?.();
    };
  }
}
