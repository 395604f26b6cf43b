import { runIdAt } from "../experiment/shard.ts";
import { WorkError } from "../messages/errors.ts";
import type { Block } from "../results/journal.ts";
import type { Briefing, Reply, Span } from "./messages.ts";
import { Schedule } from "./schedule.ts";

export const MAX_WORKERS = 1024;

/** Worker threads, kept busy from a schedule. */
export class Pool {
  /** The first failure. Blocks finished before it can still be taken. */
  failure?: WorkError;

  readonly #schedule: Schedule;
  readonly #spans = new Map<Worker, Span | undefined>();
  #wake?: () => void;

  constructor(briefing: Briefing, all: Span, workers: number) {
    const count = Math.min(workers, all.count);
    this.#schedule = new Schedule(all, count);
    for (let started = 0; started < count; started++) this.#start(briefing);
    this.#dispatch();
  }

  /** The next block in order, or nothing if it is not ready within `milliseconds`. */
  async next(milliseconds: number): Promise<Block | undefined> {
    let block = this.#schedule.takeBlock();
    if (!block) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout(this.#wake = resolve, milliseconds);
      await promise;
      clearTimeout(timer);
      block = this.#schedule.takeBlock();
    }
    this.#dispatch();
    return block;
  }

  /** A worker in the middle of a run does not stop for this: only leaving the process ends it. */
  [Symbol.dispose](): void {
    for (const worker of this.#spans.keys()) worker.terminate();
  }

  #start(briefing: Briefing): void {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      if ("failure" in reply) this.failure ??= new WorkError(reply.failure);
      else this.#schedule.accept(this.#spans.get(worker)!, reply.block, reply.milliseconds);
      this.#spans.set(worker, undefined);
      this.#dispatch();
      this.#wake?.();
    };
    worker.onerror = (event): void => {
      event.preventDefault();
      const span = this.#spans.get(worker);
      const where = span ? ` at or after run ${runIdAt(briefing.shard, span.first)}` : "";
      this.failure ??= new WorkError(`a worker failed${where}: ${event.message}`);
      this.#wake?.();
    };
    worker.postMessage(briefing);
    this.#spans.set(worker, undefined);
  }

  #dispatch(): void {
    for (const [worker, busyWith] of this.#spans) {
      if (busyWith) continue;
      const span = this.failure ? undefined : this.#schedule.nextSpan();
      if (!span) return;
      this.#spans.set(worker, span);
      worker.postMessage(span);
    }
  }
}
