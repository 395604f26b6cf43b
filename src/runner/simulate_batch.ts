// Cost can jump a millionfold from one condition to the next, so a batch ends early when it passes either of these.
import { simulateInPlace } from "../engine/engine.ts";
import { isBounded } from "../life/boundaries.ts";
import type { Ending } from "../life/outcomes.ts";
import type { Condition, Run } from "../life/run.ts";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import type { Plan } from "../plan/plan.ts";
import { addMoments, momentsOfRun, NO_MOMENTS } from "../plan/precision.ts";
import type { Workload } from "../plan/workload.ts";
import type { Recorder } from "../tables/recorder.ts";
import type { Answer, Batch, SameSeeds } from "./batch.ts";

const MAX_MILLISECONDS = 100;
const MAX_BYTES = 2 ** 22;
/** Even `Date.now`, the quickest clock, adds much to a tiny run. So this many quick ones may go by without it. */
const QUICK_RUNS_FOR_A_READING = 16;
/** Within these, even a random run takes under a millisecond. */
const QUICK_RUN = { side: 32, generations: 1000 };

/** As many of a batch's runs as it has time and room for: at least one, unless the batch has come too late. */
export function simulateBatch(workload: Workload, recorder: Recorder, batch: Batch): Answer {
  const { plan } = workload;
  const started = performance.now();
  const { startBefore = Infinity } = batch;
  const deadline = Math.min(Date.now() + MAX_MILLISECONDS, startBefore);
  const end = batch.first + batch.count;
  const decidesWhenToStop = batch.kind === "until precise";
  let moments = decidesWhenToStop ? batch.moments : NO_MOMENTS;
  let position = batch.first;
  let latest: Condition | undefined;
  let quickRuns = 0;
  const hasTime = (): boolean =>
    quickRuns % QUICK_RUNS_FOR_A_READING > 0 || Date.now() < (position === batch.first ? startBefore : deadline);
  while (position < end && recorder.byteLength < MAX_BYTES && hasTime()) {
    const runId = batch.kind === "the same seeds" ? runIdAmong(batch, position++, plan) : workload.runIdAt(position++);
    const run = plan.run(runId);
    const ending = record(runId, run, recorder);
    // A new condition may have needed a new kernel.
    quickRuns = run.condition === latest && wasSurelyQuick(run, ending) ? quickRuns + 1 : 0;
    latest = run.condition;
    if (!decidesWhenToStop) continue;
    moments = addMoments(moments, momentsOfRun(ending));
    if (plan.isDone(plan.conditionIndexOf(runId), moments)) {
      position = workload.conditionAt(position - 1).end;
      moments = workload.keptIn(workload.conditionAt(position).condition);
    }
  }

  const finished = { first: batch.first, count: position - batch.first, ...recorder.take() };
  const left = { first: position, count: end - position };
  const rest = decidesWhenToStop ? { ...batch, ...left, moments } : { ...batch, ...left };
  return {
    kind: batch.kind,
    finished,
    rest: left.count > 0 && batch.kind !== "the same seeds" ? rest : undefined,
    milliseconds: performance.now() - started,
  };
}

/** On the plane, or with objects, a run's size says too little of its time. */
function wasSurelyQuick({ condition, countsObjects }: Run, { generations }: Ending): boolean {
  const isSmall = Math.max(condition.width, condition.height) <= QUICK_RUN.side;
  return isSmall && generations <= QUICK_RUN.generations && !countsObjects && isBounded(condition);
}

/** A hunt's workload is its whole plan. Past the last of the batch's seeds, it goes on with the next condition. */
function runIdAmong({ first, seeds }: SameSeeds, position: number, plan: Plan): number {
  const done = position - first;
  return first + Math.floor(done / seeds) * plan.seeds + done % seeds + 1;
}

function record(runId: number, run: Run, recorder: Recorder): Ending {
  try {
    const result = simulateInPlace(run);
    recorder.add(runId, run, result);
    return result;
  } catch (error) {
    throw new WorkError(`run ${runId} failed: ${isBug(error) ? error.stack : messageOf(error)}`);
  }
}
