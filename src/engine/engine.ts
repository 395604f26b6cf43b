// The fast engine for any run.
import { setTimeout as sleep } from "node:timers/promises";
import { formatSize } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import type { Ending } from "../life/outcomes.ts";
import { type Condition, type EngineResult, isRandom, type Run, type RunResult } from "../life/run.ts";
import { wholeSeries } from "../life/series.ts";
import { type BoardEngine, boardEngine } from "./board/board_engine.ts";
import type { Engine, Evolution } from "./evolution.ts";
import { PlaneEngine } from "./plane/plane_engine.ts";
import { randomEngine } from "./random/random_engine.ts";
import { VECTORS } from "./vector_width.ts";

const SLICE_MILLISECONDS = 10;

/** The engines of the latest rule, size and boundary, by what else their kernels differ in. */
let onSameBoard = { board: "", engines: new Map<string, Engine>() };
/** Most runs have the condition of the run before. */
let latest: { condition: Condition; countsActivity: boolean; engine: Engine } | undefined;

export function engineFor(condition: Condition, countsActivity = false): Engine {
  if (latest?.condition === condition && latest.countsActivity === countsActivity) return latest.engine;
  const board = [condition.rule, condition.boundary, isBounded(condition) && formatSize(condition)].join();
  // A plan visits each board only once, so the engines of earlier ones are not kept.
  if (board !== onSameBoard.board) onSameBoard = { board, engines: new Map() };
  const kind = [condition.synchrony < 1, condition.noise > 0, countsActivity].join();
  const engine = onSameBoard.engines.getOrInsertComputed(kind, () => newEngine(condition, countsActivity));
  latest = { condition, countsActivity, engine };
  return engine;
}

function newEngine(condition: Condition, countsActivity: boolean): BoardEngine | PlaneEngine {
  if (!isBounded(condition)) return new PlaneEngine(condition, VECTORS);
  return (isRandom(condition) ? randomEngine : boardEngine)(condition, { vectors: VECTORS, countsActivity });
}

/** The result's series are valid only until the next run, and they stop once the run has settled. */
export function simulateInPlace(run: Run): EngineResult {
  return engineFor(run.condition, run.countsActivity).simulate(run);
}

/** A result to keep, with whole series. */
export function simulateRun(run: Run): RunResult {
  return toKeep(simulateInPlace(run));
}

export function toKeep({ ceiling: _, ...result }: EngineResult): RunResult {
  if (result.activities) result.activities = wholeSeries(result.activities, result);
  result.populations = wholeSeries(result.populations, result);
  // In ASCII order, and with the prototype that a caller expects.
  if (result.objects) {
    result.objects = Object.fromEntries(Object.entries(result.objects).sort(([a], [b]) => a < b ? -1 : 1));
  }
  return result;
}

export function evolutionAt(run: Run, generation: number): Evolution {
  const engine = engineFor(run.condition);
  const evolution = engine.start(run, generation);
  engine.skipTo(evolution, generation);
  return evolution;
}

/** The same in short slices. A signal's listener can run only between them. */
export async function evolutionInSlices(run: Run, generation: number): Promise<Evolution> {
  const engine = engineFor(run.condition);
  const evolution = engine.start(run, generation);
  for (let slice = 1; evolution.generation < generation;) {
    const started = performance.now();
    engine.skipTo(evolution, Math.min(generation, evolution.generation + slice));
    const isShort = performance.now() - started < SLICE_MILLISECONDS;
    slice = isShort ? 2 * slice : Math.ceil(slice / 2);
    if (!isShort) await sleep(1);
  }
  return evolution;
}

/** How a run ends if only an exact repeat stops it. */
export function endingUnderRepeat({ condition, seed }: Run): Ending {
  return simulateInPlace({ condition: { ...condition, stop: "repeat" }, seed });
}
