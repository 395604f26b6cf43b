import { Engine } from "../engine/engine.ts";
import type { Plan } from "../experiment/plan.ts";
import { runIdAt, type Shard } from "../experiment/shard.ts";
import { messageOf, WorkError } from "../messages/errors.ts";
import { CensusRows } from "../results/census_rows.ts";
import type { Block } from "../results/journal.ts";
import { runRowsOf } from "../results/tables.ts";
import { addRun, emptyTally, type Tally } from "../results/tally.ts";
import type { Span } from "./messages.ts";

// Cost can jump a millionfold from one condition to the next, so a block ends early when it passes either of these.
const MOST_MILLISECONDS = 100;
const MOST_BYTES = 2 ** 22;

const census = new CensusRows();
// Rows become bytes at once: kept as strings they would outlive collections and swell the heap.
const rows = new Uint8Array(2 * MOST_BYTES);
const encoder = new TextEncoder();

/** Simulates and formats at least the first run of a span, and as many more as fit in a block. */
export function simulateBlock(plan: Plan, shard: Shard, span: Span): Block {
  const { censusEvery } = plan.experiment;
  const deadline = performance.now() + MOST_MILLISECONDS;
  const tallies: Tally[] = [];
  let rowBytes = 0;
  let count = 0;
  let closedBytes = 0;
  let current: { tally: Tally; rowOf: ReturnType<typeof runRowsOf> } | undefined;
  do {
    const runId = runIdAt(shard, span.first + count);
    const run = plan.run(runId);
    const condition = plan.conditionIndexOf(runId);
    if (current?.tally.condition !== condition) {
      closedBytes += current?.tally.excess.byteLength ?? 0;
      current = { tally: emptyTally(condition), rowOf: runRowsOf(run.condition) };
      tallies.push(current.tally);
    }
    try {
      const result = Engine.for(run.condition).simulate(run);
      rowBytes += encoder.encodeInto(current.rowOf(runId, run.seed, result), rows.subarray(rowBytes)).written;
      addRun(current.tally, runId, result, censusEvery);
      if (plan.experiment.census !== "none") census.add(runId, result.populations, censusEvery);
    } catch (error) {
      throw new WorkError(`run ${runId} failed: ${messageOf(error)}`);
    }
  } while (
    ++count < span.count && rowBytes + census.byteLength + closedBytes < MOST_BYTES && performance.now() < deadline
  );
  return { first: span.first, count, runRows: rows.slice(0, rowBytes), censusRows: census.take(), tallies };
}
