// Runs what is left of some work into its part.
import { busyArea, type Condition } from "../life/run.ts";
import { addMoments, type Moments } from "../plan/precision.ts";
import type { Workload } from "../plan/workload.ts";
import type { PendingPart } from "../store/begin.ts";
import { type Part, PartWriter } from "../store/part.ts";
import { momentsOf } from "../tables/statistics.ts";
import type { Pool } from "./pool.ts";

const CHECKPOINT_MILLISECONDS = 1000;
/** How long the loop may wait before it looks at the clock and the signal again. */
const TICK_MILLISECONDS = 50;

export interface Observer {
  signal: AbortSignal;
  /** Called once the workers have their work, with the runs that were made before. */
  onStart?(runs: number): void;
  /** Called often, with the runs made and the fraction of the workload that is done. */
  onProgress?(runs: number, fraction: number): void;
}

/** Gives the work's parts, oldest first. On a signal or a failed run it checkpoints and throws. */
export async function simulatePart(
  pending: PendingPart,
  pool: Pool,
  { signal, onStart, onProgress }: Observer,
): Promise<Part[]> {
  const { workload, older } = pending;
  const olderRuns = older?.checkpoint.runs ?? 0;
  using part = await PartWriter.open(pending.home, pending.manifest, pending.start);
  pool.begin(workload, part.position);
  onStart?.(olderRuns + part.runs);

  const isFull = (): boolean => part.position === workload.count;
  let saved = { position: part.position, at: performance.now() };
  let fraction = fractionDone(part, workload);
  while (!isFull() && !signal.aborted) {
    onProgress?.(olderRuns + part.runs, fraction);
    const finished = await pool.next(TICK_MILLISECONDS);
    if (finished) {
      await part.append(finished);
      if (skipIfDone(part, workload)) pool.skipTo(part.position);
      fraction = fractionDone(part, workload);
    } else if (pool.failure) break;
    if (part.position > saved.position && performance.now() > saved.at + CHECKPOINT_MILLISECONDS) {
      await part.checkpoint();
      saved = { position: part.position, at: performance.now() };
    }
  }
  const written = await part.checkpoint(isFull());
  if (pool.failure && !isFull()) throw pool.failure;
  signal.throwIfAborted();
  return older ? [older, written] : [written];
}

/** With `precision`, the moments of a condition that the part is in the middle of. */
function momentsSoFar({ position, tally }: PartWriter, workload: Workload): Moments | undefined {
  if (!workload.plan.stopping || !tally || position === workload.conditionAt(position - 1).end) return undefined;
  return addMoments(workload.madeBefore(tally.condition), momentsOf(tally));
}

export function skipIfDone(part: PartWriter, workload: Workload): boolean {
  const moments = momentsSoFar(part, workload);
  const isDone = moments !== undefined && workload.plan.isDone(part.tally!.condition, moments);
  if (isDone) part.position = workload.conditionAt(part.position).end;
  return isDone;
}

/** A condition that may stop early counts as far along as it is towards where it will probably stop. */
function fractionDone(part: PartWriter, workload: Workload): number {
  const moments = momentsSoFar(part, workload);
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

// How a workload's cost is spread over its runs, so that the time left allows for costlier conditions to come.

/** What any run costs, and what drawing a soup costs for each cell, in cells stepped. */
const RUN_OVERHEAD = 2e5;
const SOUP_GENERATIONS = 100;

/** A run's effort, in cells stepped. A rough fit to Life soups, whose cells stay busy for longer on larger boards. */
function effortOfRun(condition: Condition): number {
  const area = busyArea(condition);
  const busyGenerations = 850 * Math.log1p(area / 64 ** 2);
  return RUN_OVERHEAD + area * (SOUP_GENERATIONS + Math.min(busyGenerations, condition.maxGenerations));
}

/** A function from the fraction of the runs that is done to the fraction of the effort. It must be asked in order. */
export function effortMeter(workload: Workload): (fractionOfRuns: number) => number {
  const { plan } = workload;
  const perRun = Float64Array.from({ length: plan.conditions }, (_, index) => effortOfRun(plan.condition(index)));
  const total = perRun.reduce((sum, effort, index) => sum + effort * workload.runsIn(index), 0);
  let condition = 0;
  let runsBefore = 0;
  let effortBefore = 0;
  return (fractionOfRuns) => {
    const runs = fractionOfRuns * workload.total;
    while (condition < plan.conditions - 1 && runsBefore + workload.runsIn(condition) <= runs) {
      runsBefore += workload.runsIn(condition);
      effortBefore += workload.runsIn(condition) * perRun[condition];
      condition++;
    }
    return (effortBefore + (runs - runsBefore) * perRun[condition]) / total;
  };
}
