import { engineFor } from "../engine/engine.ts";
import type { Experiment } from "../experiment/experiment.ts";
import type { Shard } from "../experiment/shard.ts";
import type { Keeping, Workload } from "../experiment/workload.ts";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import type { Block } from "../results/journal.ts";
import { Recorder } from "../results/tables/recorder.ts";

/** The first message from the pool to a worker. Every later one is a span. */
export interface Briefing {
  experiment: Experiment;
  shard: Shard;
  keeping?: Keeping;
}

/** Consecutive positions in a workload. */
export interface Span {
  first: number;
  count: number;
}

export type Reply = { block: Block; milliseconds: number } | { failure: string };

// Cost can jump a millionfold from one condition to the next, so a block ends early when it passes either of these.
const MOST_MILLISECONDS = 100;
const MOST_BYTES = 2 ** 22;

/** Simulates the runs of a workload, a block at a time. */
export class BlockMaker {
  readonly #recorder: Recorder;

  constructor(readonly workload: Workload) {
    this.#recorder = new Recorder(workload.plan);
  }

  /** At least the first run of a span, and as many more as fit in a block. */
  simulate({ first, count: wanted }: Span): Block {
    const deadline = performance.now() + MOST_MILLISECONDS;
    let count = 0;
    do {
      this.#simulateRun(this.workload.runIdAt(first + count));
      count++;
    } while (count < wanted && this.#recorder.byteLength < MOST_BYTES && performance.now() < deadline);
    return { first, count, ...this.#recorder.take() };
  }

  #simulateRun(runId: number): void {
    const run = this.workload.plan.run(runId);
    try {
      this.#recorder.add(runId, run.seed, engineFor(run.condition).simulate(run));
    } catch (error) {
      throw new WorkError(`run ${runId} failed: ${isBug(error) ? error.stack : messageOf(error)}`);
    }
  }
}
