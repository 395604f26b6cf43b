import { addMoments, type Moments } from "../plan/precision.ts";
import type { Workload } from "../plan/workload.ts";
import { type Checkpoint, Journal } from "../store/journal.ts";
import { Layout } from "../tables/layout.ts";
import { momentsOf } from "../tables/statistics.ts";
import { Pool } from "./pool.ts";

const CHECKPOINT_MILLISECONDS = 1000;
/** How long the loop may wait before it looks at the clock and the signal again. */
const TICK_MILLISECONDS = 50;

export interface FillOptions {
  workers: number;
  signal: AbortSignal;
  /** Whether the main thread has other work at first, and so needs a core. */
  isMainBusy?: boolean;
  /** Called once the workers have their work. */
  onStart?(): void;
  onResume?(runs: number): void;
  /** Called once before any work, and then often, with the runs made and the fraction of the workload that is done. */
  onProgress?(runs: number, fraction: number): void;
}

/** Runs what is left of a workload into the journal in `folder`. On a signal or a failed run it checkpoints and throws. */
export async function fillJournal(folder: string, workload: Workload, options: FillOptions): Promise<Checkpoint> {
  const { workers, signal, isMainBusy, onStart, onResume, onProgress } = options;
  using journal = await Journal.open(folder, new Layout(workload.plan.experiment));
  using pool = new Pool(workload, journal.position, workers, isMainBusy);
  onStart?.();
  if (journal.position > 0) onResume?.(journal.position - journal.skipped);

  const isFull = (): boolean => journal.position === workload.count;
  let saved = { position: journal.position, at: performance.now() };
  let fraction = fractionDone(journal, workload);
  while (!isFull() && !signal.aborted) {
    onProgress?.(journal.position - journal.skipped, fraction);
    const block = await pool.next(TICK_MILLISECONDS);
    if (block) {
      await journal.append(block);
      if (skipIfStopped(journal, workload)) pool.skipTo(journal.position);
      fraction = fractionDone(journal, workload);
    } else if (pool.failure) break;
    if (journal.position > saved.position && performance.now() > saved.at + CHECKPOINT_MILLISECONDS) {
      await journal.checkpoint();
      saved = { position: journal.position, at: performance.now() };
    }
  }

  if (isFull()) await journal.closeTally();
  const checkpoint = await journal.checkpoint();
  if (pool.failure && !isFull()) throw pool.failure;
  signal.throwIfAborted();
  return checkpoint;
}

/** With `precision`, the moments of a condition that the journal is in the middle of. */
function momentsSoFar({ position, tally }: Journal, workload: Workload): Moments | undefined {
  if (!workload.plan.stopping || !tally || position === workload.placeOf(position - 1).end) return undefined;
  return addMoments(workload.keptMoments(tally.condition), momentsOf(tally));
}

export function skipIfStopped(journal: Journal, workload: Workload): boolean {
  const moments = momentsSoFar(journal, workload);
  const stops = moments !== undefined && workload.plan.stopping!.stops(moments);
  if (stops) journal.skipTo(workload.placeOf(journal.position).end);
  return stops;
}

/** A condition that may stop early counts as far along as it is towards where it will probably stop. */
function fractionDone(journal: Journal, workload: Workload): number {
  const moments = momentsSoFar(journal, workload);
  if (!moments) return workload.count > 0 ? journal.position / workload.count : 1;
  const stopping = workload.plan.stopping!;
  const { start, end } = workload.placeOf(journal.position);
  const toCome = Math.max(stopping.expectedRuns(moments), stopping.nextCheck(moments.runs)) - moments.runs;
  const made = journal.position - start;
  return (start + (end - start) * made / (made + toCome)) / workload.count;
}
