// What passes between the pool and a worker. Types only, so that the pool does not load the engine.
import type { Experiment } from "../experiment/experiment.ts";
import type { Shard } from "../experiment/shard.ts";
import type { KeptRuns } from "../experiment/workload.ts";
import type { Block } from "../results/journal/journal.ts";

/** The first message to a worker. Every later one is a span. */
export interface Briefing {
  experiment: Experiment;
  shard: Shard;
  kept?: KeptRuns;
}

/** Consecutive positions in a shard. */
export interface Span {
  first: number;
  count: number;
}

export type Reply = { block: Block; milliseconds: number } | { failure: string };
