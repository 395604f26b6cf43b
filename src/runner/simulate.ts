// Simulates what a part lacks of its workload.
import type { Workload } from "../plan/workload.ts";
import type { PendingPart } from "../store/opening/pending_part.ts";
import type { Part } from "../store/writing/part.ts";
import { PartWriter } from "../store/writing/part_writer.ts";
import type { Pool } from "./pool.ts";
import { PrecisionSchedule } from "./precision_schedule.ts";
import { OrderedSchedule } from "./schedule.ts";

const CHECKPOINT_MILLISECONDS = 1000;

export interface Observer {
  signal: AbortSignal;
  /** Called once the workers have their work, with the runs that were made before. */
  onStart?(runs: number): void;
  /** Called often, with the runs made and the fraction of the workload that is done. */
  onProgress?(runs: number, fraction: number): void;
}

/** On a signal or a failed run it checkpoints and throws. */
export async function simulatePart(
  pending: PendingPart,
  pool: Pool,
  { signal, onStart, onProgress }: Observer,
): Promise<Part> {
  const { home, manifest, workload } = pending;
  using part = await PartWriter.open(home, manifest, workload);
  const workers = pool.startWorkersFor(workload.count - part.position);
  const schedule = new (workload.plan.stopping ? PrecisionSchedule : OrderedSchedule)(workload, part.position, workers);
  pool.begin(workload, schedule);
  onStart?.(part.runs);

  let saved = { position: part.position, at: performance.now() };
  let fraction = fractionDone(part, workload);
  while (!part.isFull && !signal.aborted) {
    onProgress?.(part.runs, fraction);
    const finished = schedule.takeFinished();
    pool.dispatch();
    if (finished) {
      await part.append(finished);
      if (part.skipIfDone()) schedule.skipTo(part.position);
      fraction = fractionDone(part, workload);
    } else if (pool.failure) break;
    else await pool.untilReply();
    if (part.position > saved.position && performance.now() > saved.at + CHECKPOINT_MILLISECONDS) {
      await part.checkpoint();
      saved = { position: part.position, at: performance.now() };
    }
  }
  const written = await part.checkpoint();
  if (pool.failure && !part.isFull) throw pool.failure;
  signal.throwIfAborted();
  return written;
}

/** A condition that may stop early counts as far along as it is towards where it will probably stop. */
function fractionDone(part: PartWriter, workload: Workload): number {
  const moments = part.momentsSoFar;
  if (!moments) return workload.count > 0 ? part.position / workload.count : 1;
  const { plan, plan: { stopping } } = workload;
  const { condition, start, end } = workload.conditionAt(part.position);
  const expected = Math.max(
    stopping!.expectedRuns(moments, plan.condition(condition)),
    stopping!.nextCheck(moments.runs),
  );
  const made = part.position - start;
  return (start + (end - start) * made / (made + expected - moments.runs)) / workload.count;
}
