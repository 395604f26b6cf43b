// A worker thread. It is told a workload, and then simulates the batches of it that it is sent, a block at a time.
import type { Experiment } from "../config/keys.ts";
import { engineFor } from "../engine/engine.ts";
import type { Ending } from "../life/outcomes.ts";
import type { Run } from "../life/run.ts";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import { Plan } from "../plan/plan.ts";
import { addMoments, type Moments, momentsOfRun } from "../plan/precision.ts";
import { type Assignment, Workload } from "../plan/workload.ts";
import type { FinishedBatch } from "../store/part.ts";
import { Recorder } from "../tables/recorder.ts";

export interface Briefing {
  experiment: Experiment;
  assignment: Assignment;
}

/** Consecutive positions in a workload. */
export interface Batch {
  first: number;
  count: number;
  /**
   * With `precision`: the moments of the earlier runs of the first condition. A worker that is given these *leads*: it
   * stops each condition itself. Without them, the batch ends at a check, and its block may turn out not to be needed.
   */
  moments?: Moments;
}

/** A block, and the moments from which a batch that was being led goes on. */
export interface SimulatedBatch extends FinishedBatch {
  moments?: Moments;
}

export type Reply = { finished: SimulatedBatch; milliseconds: number } | { failure: string };

// Cost can jump a millionfold from one condition to the next, so a block ends early when it passes either of these.
const MAX_MILLISECONDS = 100;
const MAX_BYTES = 2 ** 22;

/** At least the first run of a batch, and as many more as fit in a block. */
export function simulateBatch(
  workload: Workload,
  recorder: Recorder,
  { first, count, moments }: Batch,
): SimulatedBatch {
  const { plan } = workload;
  // This clock is read after every run, and is many times quicker than `performance.now`.
  const deadline = Date.now() + MAX_MILLISECONDS;
  let position = first;
  do {
    const runId = workload.runIdAt(position++);
    const ending = record(runId, plan.run(runId), recorder);
    moments &&= addMoments(moments, momentsOfRun(ending));
    if (moments && plan.isDone(plan.conditionIndexOf(runId), moments)) {
      position = workload.conditionAt(position - 1).end;
      moments = workload.madeBefore(workload.conditionAt(position).condition);
    }
  } while (position < first + count && recorder.byteLength < MAX_BYTES && Date.now() < deadline);
  return { first, count: position - first, moments, ...recorder.take() };
}

function record(runId: number, run: Run, recorder: Recorder): Ending {
  try {
    const result = engineFor(run.condition).simulate(run);
    recorder.add(runId, run, result);
    return result;
  } catch (error) {
    throw new WorkError(`run ${runId} failed: ${isBug(error) ? error.stack : messageOf(error)}`);
  }
}

// A worker's scope, without bringing a second set of global types into the project.
declare const self: {
  onmessage: (event: MessageEvent<Briefing | Batch>) => void;
  postMessage(reply: Reply, transfer?: Transferable[]): void;
};

let present: { workload: Workload; recorder: Recorder } | undefined;

self.onmessage = ({ data }): void => {
  if ("experiment" in data) {
    const plan = new Plan(data.experiment);
    present = { workload: new Workload(plan, data.assignment), recorder: new Recorder(plan) };
  } else if (present) answer(data, present.workload, present.recorder);
};

function answer(batch: Batch, workload: Workload, recorder: Recorder): void {
  try {
    const started = performance.now();
    const finished = simulateBatch(workload, recorder, batch);
    self.postMessage(
      { finished, milliseconds: performance.now() - started },
      finished.rows.map(({ buffer }) => buffer),
    );
  } catch (error) {
    self.postMessage({ failure: error instanceof WorkError ? error.message : String((error as Error).stack) });
    // The recorder may hold half a block, so the batches that are still queued must not be answered.
    present = undefined;
  }
}
