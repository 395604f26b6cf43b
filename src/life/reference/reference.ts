// Runs at their plainest. The fast engine is tested, and results are verified, against this.
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import { type Board, census } from "../board.ts";
import { BOUNDARIES, type Boundary } from "../boundaries.ts";
import { countObjects, MOST_CYCLE_CELLS } from "../objects/count.ts";
import type { Cycle } from "../objects/grouping.ts";
import { type Condition, type ObjectCounts, type Run, type RunResult, startingBoard } from "../run.ts";
import { nextGeneration } from "../step.ts";
import { endsByCensus, type Found, History } from "./endings.ts";
import { endOnPlane } from "./on_plane.ts";

const ENGINES: Record<Boundary, typeof endOnBoard> = { dead: endOnBoard, torus: endOnBoard, plane: endOnPlane };

export function simulateReference(run: Run): RunResult {
  const found = endWithinCap(run);
  const { ending, populations } = found;
  const result = { ...ending, populations: Uint32Array.from(populations.slice(0, ending.generations + 1)) };
  if (!run.countsObjects) return result;
  return { ...result, objects: run.condition.stop === "repeat" ? objectsOf(found) : objectsByReference(run) };
}

/** Objects are those of the cycle that the run reaches, whatever its own stop rule. */
export function objectsByReference({ condition, seed }: Run): ObjectCounts | undefined {
  return objectsOf(endWithinCap({ condition: { ...condition, stop: "repeat" }, seed }));
}

function objectsOf({ ending, populations, countObjects }: Found & { populations: number[] }): ObjectCounts | undefined {
  if (ending.outcome === "extinct") return {};
  const cells = populations.slice(ending.lifespan, ending.generations).reduce((sum, population) => sum + population, 0);
  return cells <= MOST_CYCLE_CELLS ? countObjects?.() : undefined;
}

function endWithinCap(run: Run): Found & { populations: number[] } {
  const { boundary, maxGenerations } = run.condition;
  const populations: number[] = [];
  const found = ENGINES[boundary](run, populations);
  if (found && found.ending.generations <= maxGenerations) return { ...found, populations };
  return { ending: { outcome: "limit", generations: maxGenerations }, populations };
}

function endOnBoard(run: Run, populations: number[]): Found | undefined {
  const { condition } = run;
  const history = new History((board: Board) => nextGeneration(board, condition));
  const generationsByHash = new Map<number, number[]>();
  for (let generation = 0, board = startingBoard(run);; generation++, board = history.step(board)) {
    populations.push(census(board));
    const ending = endsByCensus(populations, condition);
    if (ending) return { ending };

    const alike = generationsByHash.getOrInsert(board.reduce((hash, cells) => crc32(cells, hash), 0), []);
    const earlier = alike.find((earlier) => isDeepStrictEqual(history.at(earlier), board));
    if (earlier !== undefined) return endOfCycle(board, generation - earlier, populations, condition);
    alike.push(generation);
    history.add(board);
    if (generation === condition.maxGenerations) return undefined;
  }
}

/** A repeat fixes the future, but `unchanged` wins if it would ever fire, so look one window ahead. */
function endOfCycle(board: Board, period: number, populations: number[], condition: Condition): Found {
  const generations = populations.length - 1;
  for (let ahead = 0; ahead < condition.window; ahead++) {
    populations.push(populations[populations.length - period]);
    const ending = endsByCensus(populations, condition);
    if (ending) return { ending };
  }
  return {
    ending: { outcome: "cycle", lifespan: generations - period, generations, period },
    countObjects: () => countObjects(cycleFrom(board, period, condition)),
  };
}

function cycleFrom(board: Board, period: number, condition: Condition): Cycle {
  const cells: number[] = [];
  const starts = [0];
  for (let phase = 0; phase < period; phase++, board = nextGeneration(board, condition)) {
    for (const [y, row] of board.entries()) row.forEach((alive, x) => alive && cells.push(y * condition.width + x));
    starts.push(cells.length);
  }
  return { ...condition, wraps: BOUNDARIES[condition.boundary].wraps, cells: Int32Array.from(cells), starts };
}
