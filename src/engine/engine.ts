// What the rest of lifesweep asks of a fast engine.
import type { Board } from "../life/board.ts";
import type { Condition, Run, RunResult } from "../life/run.ts";
import type { PopulationLog } from "./population_log.ts";
import { TiledEngine } from "./tiled_engine.ts";
import { VECTORS } from "./vector_width.ts";

/** An engine is built for one rule, size and boundary. */
export interface Engine {
  suits(condition: Condition): boolean;
  /** The populations are a view that the next run overwrites: copy them to keep them. */
  simulate(run: Run): RunResult;
  /** A board of the caller's own at any generation, even past the run's end. */
  evolutionAt(run: Run, generation: number): Evolution;
}

/** A board that can be stepped on. */
export interface Evolution {
  readonly generation: number;
  readonly population: number;
  step(generations: number, log?: PopulationLog): void;
  board(): Board;
}

let latest: Engine | undefined;

/** A plan visits each rule, size and boundary in one stretch, so keeping the latest engine is enough. */
export function engineFor(condition: Condition): Engine {
  if (!latest?.suits(condition)) latest = new TiledEngine(condition, VECTORS);
  return latest;
}

export function simulateRun(run: Run): RunResult {
  const result = engineFor(run.condition).simulate(run);
  result.populations = result.populations.slice();
  // In ASCII order, and with the prototype that a caller expects.
  if (result.objects) {
    result.objects = Object.fromEntries(Object.entries(result.objects).sort(([a], [b]) => a < b ? -1 : 1));
  }
  return result;
}

export function boardAt(run: Run, generation: number): Board {
  return engineFor(run.condition).evolutionAt(run, generation).board();
}
