import type { Workload } from "../experiment/workload.ts";
import { type Checkpoint, Journal } from "../results/journal.ts";
import { Layout } from "../results/tables/layout.ts";
import { Pool } from "./pool.ts";

const CHECKPOINT_MILLISECONDS = 1000;
/** How long the loop may wait before it looks at the clock and the signal again. */
const TICK_MILLISECONDS = 50;

export interface FillOptions {
  workers: number;
  signal: AbortSignal;
  /** Other work for the main thread, begun once the workers have theirs. */
  meanwhile?(): void;
  onResume?(done: number, total: number): void;
  /** Called once before any work, and then often. */
  onProgress?(done: number, total: number): void;
}

/** Runs what is left of a workload into the journal in `folder`. On a signal or a failed run it checkpoints and throws. */
export async function fillJournal(
  folder: string,
  { plan: { experiment }, shard, keeping, count: total }: Workload,
  { workers, signal, meanwhile, onResume, onProgress }: FillOptions,
): Promise<Checkpoint> {
  using journal = await Journal.open(folder, new Layout(experiment));
  const missing = { first: journal.runs, count: total - journal.runs };
  using pool = new Pool({ experiment, shard, keeping }, missing, workers, meanwhile !== undefined);
  meanwhile?.();
  if (journal.runs > 0) onResume?.(journal.runs, total);

  let saved = { runs: journal.runs, at: performance.now() };
  onProgress?.(journal.runs, total);
  while (journal.runs < total && !signal.aborted) {
    const block = await pool.next(TICK_MILLISECONDS);
    if (block) await journal.append(block);
    else if (pool.failure) break;
    onProgress?.(journal.runs, total);
    if (journal.runs > saved.runs && performance.now() > saved.at + CHECKPOINT_MILLISECONDS) {
      await journal.checkpoint();
      saved = { runs: journal.runs, at: performance.now() };
    }
  }

  if (journal.runs === total) await journal.closeTally();
  const checkpoint = await journal.checkpoint();
  if (pool.failure && journal.runs < total) throw pool.failure;
  signal.throwIfAborted();
  return checkpoint;
}
