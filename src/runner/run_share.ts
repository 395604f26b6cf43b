import type { Plan } from "../experiment/plan.ts";
import { type Shard, shareOf } from "../experiment/shard.ts";
import { type Checkpoint, Journal } from "../results/journal.ts";
import { Pool } from "./pool.ts";

const CHECKPOINT_MILLISECONDS = 1000;
/** How long the loop may wait before it looks at the clock and the signal again. */
const TICK_MILLISECONDS = 50;

export interface SweepOptions {
  workers: number;
  signal: AbortSignal;
  /** Called once before any work, and then often. */
  onProgress?(done: number, total: number): void;
}

/** Runs what is left of a shard into the journal in `folder`. On a signal or a failed run it checkpoints and throws. */
export async function sweep(folder: string, plan: Plan, shard: Shard, options: SweepOptions): Promise<Checkpoint> {
  const { workers, signal, onProgress } = options;
  const { experiment } = plan;
  const total = shareOf(shard, plan.runs);
  using journal = await Journal.open(folder, experiment.census);
  using pool = new Pool({ experiment, shard }, { first: journal.runs, count: total - journal.runs }, workers);

  let saved = { runs: journal.runs, at: performance.now() };
  onProgress?.(journal.runs, total);
  while (journal.runs < total && !signal.aborted) {
    const block = await pool.next(TICK_MILLISECONDS);
    if (block) await journal.append(block);
    else if (pool.failure) break;
    onProgress?.(journal.runs, total);
    if (journal.runs > saved.runs && performance.now() > saved.at + CHECKPOINT_MILLISECONDS) {
      saved = { runs: (await journal.checkpoint()).runs, at: performance.now() };
    }
  }

  if (journal.runs === total) await journal.closeTally();
  const checkpoint = await journal.checkpoint();
  if (pool.failure && journal.runs < total) throw pool.failure;
  signal.throwIfAborted();
  return checkpoint;
}
