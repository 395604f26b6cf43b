import { engineFor } from "../engine/engine.ts";
import type { Ending } from "../life/outcomes.ts";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import type { Experiment } from "../plan/experiment.ts";
import { addMoments, type Moments, momentsOfRun } from "../plan/precision.ts";
import type { Shard } from "../plan/shard.ts";
import type { Keeping, Workload } from "../plan/workload.ts";
import type { Block } from "../store/journal.ts";
import { Recorder } from "../tables/recorder.ts";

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
  /**
   * With `precision`: the moments of the earlier runs of the first condition. A worker that is given these *leads*: it
   * stops each condition itself. Without them, the span ends at a check, and its block may turn out not to be needed.
   */
  moments?: Moments;
}

/** A block, and the moments from which a span that was being led goes on. */
export interface Made extends Block {
  moments?: Moments;
}

export type Reply = { block: Made; milliseconds: number } | { failure: string };

// Cost can jump a millionfold from one condition to the next, so a block ends early when it passes either of these.
const MAX_MILLISECONDS = 100;
const MAX_BYTES = 2 ** 22;

/** Simulates the runs of a workload, a block at a time. */
export class BlockMaker {
  readonly #recorder: Recorder;

  constructor(readonly workload: Workload) {
    this.#recorder = new Recorder(workload.plan);
  }

  /** At least the first run of a span, and as many more as fit in a block. */
  simulate({ first, count, moments }: Span): Made {
    const { workload } = this;
    const deadline = performance.now() + MAX_MILLISECONDS;
    let position = first;
    do {
      const result = this.#simulateRun(workload.runIdAt(position++));
      moments &&= addMoments(moments, momentsOfRun(result));
      if (moments && workload.plan.stopping!.stops(moments)) {
        position = workload.placeOf(position - 1).end;
        moments = workload.keptMoments(workload.placeOf(position).condition);
      }
    } while (position < first + count && this.#recorder.byteLength < MAX_BYTES && performance.now() < deadline);
    return { first, count: position - first, moments, ...this.#recorder.take() };
  }

  #simulateRun(runId: number): Ending {
    const run = this.workload.plan.run(runId);
    try {
      const result = engineFor(run.condition).simulate(run);
      this.#recorder.add(runId, run.seed, result);
      return result;
    } catch (error) {
      throw new WorkError(`run ${runId} failed: ${isBug(error) ? error.stack : messageOf(error)}`);
    }
  }
}
