import { WorkError } from "../messages/problems.ts";
import type { Workload } from "../plan/workload.ts";
import type { Block } from "../store/journal.ts";
import type { Briefing, Reply, Span } from "./block.ts";
import { Schedule } from "./schedule.ts";
import { takeWorker } from "./threads.ts";

export const MAX_WORKERS = 1024;
/** About the time that the main thread takes to load the chart libraries, and a worker to start. */
const LATE_MILLISECONDS = 400;

/** Worker threads, kept busy from a schedule. */
export class Pool {
  /** The first failure. Blocks finished before it can still be taken. */
  failure?: WorkError;

  readonly #schedule: Schedule;
  /** The spans that each worker has been sent and has not answered, oldest first. */
  readonly #queues = new Map<Worker, Span[]>();
  readonly #lateStart?: ReturnType<typeof setTimeout>;
  #wake?: () => void;

  /** While the main thread is busy it needs a core, so the last worker starts late, and only if there is work left. */
  constructor(workload: Workload, first: number, workers: number, isMainBusy = false) {
    const briefing = { experiment: workload.plan.experiment, shard: workload.shard, keeping: workload.keeping };
    const count = Math.min(workers, workload.count - first);
    const isOneLate = isMainBusy && count > 1 && count === navigator.hardwareConcurrency;
    this.#schedule = new Schedule(workload, first, count);
    for (let started = isOneLate ? 1 : 0; started < count; started++) this.#start(briefing);
    this.#dispatch();
    if (isOneLate) this.#lateStart = setTimeout(() => this.#startIfNeeded(briefing), LATE_MILLISECONDS);
  }

  /** The next block in order, or nothing if it is not ready within `milliseconds`. */
  async next(milliseconds: number): Promise<Block | undefined> {
    let block = this.#schedule.takeBlock();
    if (!block) {
      await this.#untilReply(milliseconds);
      block = this.#schedule.takeBlock();
    }
    this.#dispatch();
    return block;
  }

  skipTo(position: number): void {
    this.#schedule.skipTo(position);
    this.#dispatch();
  }

  /** A worker in the middle of a run does not stop for this: only leaving the process ends it. */
  [Symbol.dispose](): void {
    clearTimeout(this.#lateStart);
    for (const worker of this.#queues.keys()) worker.terminate();
  }

  async #untilReply(mostMilliseconds: number): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, mostMilliseconds);
    this.#wake = resolve;
    await promise;
    clearTimeout(timer);
  }

  #startIfNeeded(briefing: Briefing): void {
    if (this.#schedule.isAllHandedOut) return;
    this.#start(briefing);
    this.#dispatch();
  }

  #start(briefing: Briefing): void {
    const worker = takeWorker();
    const queue: Span[] = [];
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      if ("failure" in reply) this.failure ??= new WorkError(reply.failure);
      else this.#schedule.accept(queue.shift()!, reply.block, reply.milliseconds);
      this.#dispatch();
      this.#wake?.();
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      this.failure ??= new WorkError(`a worker failed: ${event.message} (${event.filename}:${event.lineno})`);
      this.#wake?.();
    };
    worker.postMessage(briefing);
    this.#queues.set(worker, queue);
  }

  /** With a second span in hand, a worker never waits for this thread. Slow runs go one at a time, to end evenly. */
  #dispatch(): void {
    const depth = this.#schedule.areRunsQuick ? 2 : 1;
    for (let queued = 0; queued < depth; queued++) {
      for (const [worker, queue] of this.#queues) {
        if (queue.length > queued) continue;
        const span = this.failure ? undefined : this.#schedule.nextSpan();
        if (!span) return;
        queue.push(span);
        worker.postMessage(span);
      }
    }
  }
}
