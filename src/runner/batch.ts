// What a worker is sent, and what it answers.
import type { Experiment } from "../config/keys.ts";
import type { Run } from "../life/run.ts";
import type { Moments } from "../plan/precision.ts";
import type { Assignment } from "../plan/workload.ts";
import type { FinishedBatch } from "../store/writing/part_writer.ts";

/** Consecutive positions in a workload. */
export interface Positions {
  first: number;
  count: number;
}

/** Every run is needed. */
export interface EveryRun extends Positions {
  kind: "every run";
}

/**
 * With `precision`, some runs of a condition that several workers share. They end at a check or before it, and the main
 * thread decides there. So a batch that lies past a check may turn out not to be needed.
 */
export interface ToNextCheck extends Positions {
  kind: "to the next check";
}

/** With `precision`, whole conditions. The worker stops each one itself, so no run is wasted. */
export interface UntilPrecise extends Positions {
  kind: "until precise";
  /** Of the first condition's earlier runs. */
  moments: Moments;
}

/** In a hunt: the same few seeds of some consecutive conditions. `count` is of them all, and the answer has no `rest`. */
export interface SameSeeds extends Positions {
  kind: "the same seeds";
  seeds: number;
}

export type Batch = (EveryRun | ToNextCheck | UntilPrecise | SameSeeds) & {
  /** By `Date.now`. From then on the worker starts none of its runs, not even the first. */
  startBefore?: number;
};

/** Comes before any batch. */
export interface Briefing {
  experiment: Experiment;
  assignment: Assignment;
}

/** May come before the briefing: a run like those that will follow, so that the worker can build its kernel. */
export interface Preview {
  run: Run;
}

export interface Answer {
  kind: Batch["kind"];
  finished: FinishedBatch;
  /** What the worker left undone, because the batch took too long or grew too large. */
  rest?: Batch;
  milliseconds: number;
}

export type Reply = Answer | { failure: string };

/** Decides what each worker does next. */
export interface Schedule {
  /** Whether runs have lately taken much less than a batch's time. */
  readonly areRunsQuick: boolean;
  /** Nothing if there is no more for now. */
  nextBatch(): Batch | undefined;
  accept(answer: Answer): void;
}
