// The fast engine for any run.
import { formatSize } from "../life/board.ts";
import type { Boundary } from "../life/boundaries.ts";
import type { Ending } from "../life/outcomes.ts";
import { type Condition, isRandom, populationAt, type Run, type RunResult } from "../life/run.ts";
import { boardEngine } from "./board/board_engine.ts";
import type { Engine, Evolution } from "./evolution.ts";
import { PlaneEngine } from "./plane/plane_engine.ts";
import { randomEngine } from "./random/random_engine.ts";
import { VECTORS } from "./vector_width.ts";

const onBoard = (condition: Condition): Engine =>
  (isRandom(condition) ? randomEngine : boardEngine)(condition, VECTORS);
const onPlane = (condition: Condition): Engine => new PlaneEngine(condition, VECTORS);
const ENGINES: Record<Boundary, typeof onBoard> = { dead: onBoard, torus: onBoard, plane: onPlane };

/** Those for the latest rule, size and boundary: of plain, asynchronous and noisy runs. */
let onSameBoard = { board: "", engines: [] as Engine[] };

/** A plan visits each rule, size and boundary only once, so the engines of earlier ones are not kept. */
export function engineFor(condition: Condition): Engine {
  for (const engine of onSameBoard.engines) if (engine.suits(condition)) return engine;
  const board = [condition.rule, condition.boundary, formatSize(condition)].join();
  if (board !== onSameBoard.board) onSameBoard = { board, engines: [] };
  const engine = ENGINES[condition.boundary](condition);
  onSameBoard.engines.push(engine);
  return engine;
}

export function simulateRun(run: Run): RunResult {
  const result = engineFor(run.condition).simulate(run);
  result.populations = wholeCensusOf(result);
  // In ASCII order, and with the prototype that a caller expects.
  if (result.objects) {
    result.objects = Object.fromEntries(Object.entries(result.objects).sort(([a], [b]) => a < b ? -1 : 1));
  }
  return result;
}

function wholeCensusOf(result: RunResult): Uint32Array {
  const census = new Uint32Array(result.generations + 1);
  census.set(result.populations);
  for (let generation = result.populations.length; generation < census.length; generation++) {
    census[generation] = populationAt(result, generation);
  }
  return census;
}

export function evolutionAt(run: Run, generation: number): Evolution {
  return engineFor(run.condition).evolutionAt(run, generation);
}

/** How a run ends if only an exact repeat stops it. */
export function endingUnderRepeat({ condition, seed }: Run): Ending {
  return engineFor(condition).simulate({ condition: { ...condition, stop: "repeat" }, seed });
}
