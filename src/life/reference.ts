// The stop rules at their plainest. The fast engine is tested, and results are verified, against this.
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import { type Board, census } from "./board.ts";
import { BOUNDARIES } from "./boundaries.ts";
import { countObjects, MOST_CYCLE_CELLS } from "./objects/count.ts";
import type { Ending } from "./outcomes.ts";
import { type Condition, type ObjectCounts, type Run, type RunResult, startingBoard } from "./run.ts";
import { nextGeneration } from "./step.ts";

const KEPT_EVERY = 32;

export function simulateReference(run: Run): RunResult {
  const populations: number[] = [];
  const { maxGenerations } = run.condition;
  let ending = findEnding(run, populations);
  if (!ending || ending.generations > maxGenerations) ending = { outcome: "limit", generations: maxGenerations };
  const result = { ...ending, populations: Uint32Array.from(populations.slice(0, ending.generations + 1)) };
  return run.countsObjects ? { ...result, objects: objectsByReference(run) } : result;
}

/** Objects are those of the cycle that the run reaches, whatever its own stop rule. */
export function objectsByReference({ condition, seed }: Run): ObjectCounts | undefined {
  const { outcome, lifespan = 0, generations, populations } = simulateReference({
    condition: { ...condition, stop: "repeat" },
    seed,
  });
  if (outcome === "extinct") return {};
  const cellsInCycle = populations.subarray(lifespan, generations).reduce((sum, population) => sum + population, 0);
  if (outcome === "limit" || cellsInCycle > MOST_CYCLE_CELLS) return undefined;

  const cells: number[] = [];
  const starts = [0];
  let board = startingBoard({ condition, seed });
  for (let generation = 0; generation < generations; generation++) {
    if (generation >= lifespan) {
      for (const [y, row] of board.entries()) row.forEach((alive, x) => alive && cells.push(y * condition.width + x));
      starts.push(cells.length);
    }
    board = nextGeneration(board, condition);
  }
  return countObjects({
    ...condition,
    wraps: BOUNDARIES[condition.boundary].wraps,
    cells: Int32Array.from(cells),
    starts,
  });
}

function findEnding(run: Run, populations: number[]): Ending | undefined {
  const { condition } = run;
  const history = new History((board: Board) => nextGeneration(board, condition));
  const generationsByHash = new Map<number, number[]>();
  let board = startingBoard(run);
  for (let generation = 0;; generation++) {
    populations.push(census(board));
    if (populations[generation] === 0) return { outcome: "extinct", lifespan: generation, generations: generation };
    const unchanged = endsUnchanged(populations, condition);
    if (unchanged) return unchanged;

    const alike = generationsByHash.getOrInsert(board.reduce((hash, cells) => crc32(cells, hash), 0), []);
    const earlier = alike.find((earlier) => isDeepStrictEqual(history.at(earlier), board));
    if (earlier !== undefined) return endOfCycle(populations, generation - earlier, condition);
    alike.push(generation);
    history.add(board);

    if (generation === condition.maxGenerations) return undefined;
    board = nextGeneration(board, condition);
  }
}

/** A repeat fixes the future, but `unchanged` wins if it would ever fire, so look one window ahead. */
function endOfCycle(populations: number[], period: number, condition: Condition): Ending {
  const generations = populations.length - 1;
  for (let ahead = 0; ahead < condition.window; ahead++) {
    populations.push(populations[populations.length - period]);
    const unchanged = endsUnchanged(populations, condition);
    if (unchanged) return unchanged;
  }
  return { outcome: "cycle", lifespan: generations - period, generations, period };
}

function endsUnchanged(populations: number[], { stop, window }: Condition): Ending | undefined {
  const generations = populations.length - 1;
  const lifespan = generations - window;
  if (stop !== "unchanged" || lifespan < 0) return undefined;
  // Oldest first, so that a long window that is not yet full fails at once.
  for (let generation = lifespan; generation < generations; generation++) {
    if (populations[generation] !== populations[generations]) return undefined;
  }
  return { outcome: "unchanged", lifespan, generations };
}

/** Gives back any earlier board of a run. Keeping every one would exhaust memory, so it keeps a few and steps on. */
export class History<B> {
  readonly #kept: B[] = [];
  #added = 0;

  constructor(readonly step: (board: B) => B) {}

  add(board: B): void {
    if (this.#added++ % KEPT_EVERY === 0) this.#kept.push(board);
  }

  at(generation: number): B {
    let board = this.#kept[Math.floor(generation / KEPT_EVERY)];
    for (let steps = generation % KEPT_EVERY; steps > 0; steps--) board = this.step(board);
    return board;
  }
}
