// Runs at their plainest. The fast engine is tested, and results are verified, against this.
import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import { heartbeat } from "../messages/heartbeat.ts";
import { leastCommonMultiple } from "./arithmetic.ts";
import { type Board, census, distance, nextGeneration } from "./board.ts";
import { BOUNDARIES, type Boundary } from "./boundaries.ts";
import { randomStepper } from "./chance.ts";
import { countObjects, MAX_CYCLE_CELLS } from "./objects/count.ts";
import type { Cycle } from "./objects/grouping.ts";
import type { Ending } from "./outcomes.ts";
import { type Cells, clustersOf, isShifted, nextCells, startingCells, unionOf } from "./plane/cells.ts";
import { allowsCycleWithin, growingAt, lastChanceOfGrowth, recentPeriod } from "./plane/census.ts";
import { objectsOfPieces, type Piece, pieceOf, PlainPlane, REACH } from "./plane/piece.ts";
import { parseRule } from "./rule.ts";
import {
  type Condition,
  isRandom,
  lastGenerationOf,
  type ObjectCounts,
  type Run,
  type RunResult,
  startingBoard,
  untilSettled,
} from "./run.ts";

const KEPT_EVERY = 32;

interface Found {
  /** The ending may lie past the cap. */
  ending: Ending;
  /** Only a cycle leaves objects. */
  countObjects?(): ObjectCounts;
}

/** The ending at the census's last generation, if the run is extinct or unchanged just then. */
function endsByCensus(populations: number[], { stop, window }: Condition): Ending | undefined {
  const generations = populations.length - 1;
  if (populations[generations] === 0) return { outcome: "extinct", lifespan: generations, generations };
  const lifespan = generations - window;
  if (stop !== "unchanged" || lifespan < 0) return undefined;
  // Oldest first, so that a long window that is not yet full fails at once.
  for (let generation = lifespan; generation < generations; generation++) {
    if (populations[generation] !== populations[generations]) return undefined;
  }
  return { outcome: "unchanged", lifespan, generations };
}

/** Gives back any earlier board of a run. Keeping every one would exhaust memory, so it keeps a few and steps on. */
class History<B> {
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

const ENGINES: Record<Boundary, typeof endOnBoard> = { dead: endOnBoard, torus: endOnBoard, plane: endOnPlane };

export function simulateReference(run: Run): RunResult {
  const found = endWithinCap(run);
  const { ending, populations } = found;
  const generations = lastGenerationOf(ending, run.condition);
  const counts = populations.slice(0, ending.generations + 1);
  while (counts.length <= generations) counts.push(counts[counts.length - (ending.period ?? 1)]);
  const result: RunResult = { ...ending, generations, populations: Uint32Array.from(counts) };
  if (run.countsActivity) result.activities = activitiesOf(run, ending, generations);
  if (!run.countsObjects) return result;
  return { ...result, objects: run.condition.stop === "unchanged" ? objectsByReference(run) : objectsOf(found) };
}

/** It steps the boards again, to one past the run's ending. From there on the activities repeat. */
function activitiesOf(run: Run, ending: Ending, generations: number): Uint32Array {
  const withChance = isRandom(run.condition) ? randomStepper(run) : undefined;
  const activities = new Uint32Array(generations + 1);
  let board = startingBoard(run);
  for (let generation = 1; generation <= generations; generation++) {
    if (generation > ending.generations + 1) {
      activities[generation] = activities[generation - (ending.period ?? 1)];
      continue;
    }
    const ruled = nextGeneration(board, run.condition);
    const next = withChance?.(board, ruled) ?? ruled;
    activities[generation] = distance(board, next);
    board = next;
  }
  return activities;
}

/** Objects are those of the cycle that the run reaches, whatever its own stop rule. */
export function objectsByReference(run: Run): ObjectCounts | undefined {
  return objectsOf(endWithinCap(untilSettled(run)));
}

function objectsOf({ ending, populations, countObjects }: Found & { populations: number[] }): ObjectCounts | undefined {
  if (ending.outcome === "extinct") return {};
  const cells = populations.slice(ending.lifespan, ending.generations).reduce((sum, population) => sum + population, 0);
  return cells <= MAX_CYCLE_CELLS ? countObjects?.() : undefined;
}

function endWithinCap(run: Run): Found & { populations: number[] } {
  const { boundary, maxGenerations } = run.condition;
  const populations: number[] = [];
  const found = (isRandom(run.condition) ? endAtRandom : ENGINES[boundary])(run, populations);
  if (found && found.ending.generations <= maxGenerations) return { ...found, populations };
  return { ending: { outcome: "limit", generations: maxGenerations }, populations };
}

function endOnBoard(run: Run, populations: number[]): Found | undefined {
  const { condition } = run;
  const history = new History((board: Board) => nextGeneration(board, condition));
  const generationsByHash = new Map<number, number[]>();
  for (let generation = 0, board = startingBoard(run);; generation++, board = history.step(board)) {
    populations.push(census(board));
    heartbeat.listener?.(generation);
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

/** A random board can come back by chance. So its only cycle is a board that the rule leaves alone, without noise. */
function endAtRandom(run: Run, populations: number[]): Found | undefined {
  const { condition } = run;
  const step = randomStepper(run);
  const canEnd = condition.noise === 0;
  let wasFrozen = false;
  for (let generation = 0, board = startingBoard(run);; generation++) {
    populations.push(census(board));
    heartbeat.listener?.(generation);
    const ending = canEnd && endsByCensus(populations, condition);
    if (ending) return { ending };
    if (wasFrozen) return endOfCycle(board, 1, populations, condition);
    if (generation === condition.maxGenerations) return undefined;

    const ruled = nextGeneration(board, condition);
    wasFrozen = canEnd && isDeepStrictEqual(ruled, board);
    board = step(board, ruled);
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
    countObjects: () => countObjects(cycleFrom(board, condition)),
  };
}

function cycleFrom(board: Board, condition: Condition): Cycle {
  const cells: number[] = [];
  for (const [y, row] of board.entries()) row.forEach((alive, x) => alive && cells.push(y * condition.width + x));
  return { ...condition, wraps: BOUNDARIES[condition.boundary].wraps, cells };
}

function endOnPlane(run: Run, populations: number[]): Found | undefined {
  const { condition } = run;
  const rule = parseRule(condition.rule);
  const history = new History((cells: Cells) => nextCells(cells, rule));
  let nextLook = 16;
  for (let generation = 0, cells = startingCells(run);; generation++, cells = history.step(cells)) {
    populations.push(cells.length);
    heartbeat.listener?.(generation);
    history.add(cells);
    const ending = endsByCensus(populations, condition) ?? growingAt(populations, generation, condition.stop);
    if (ending) return { ending };
    if (generation < nextLook) continue;

    nextLook += 8 + Math.floor(generation / 8);
    const period = recentPeriod(populations, generation);
    const pieces = period && piecesOf(cells, condition.rule, period, Math.sqrt(generation));
    if (pieces) return endOfPieces(pieces, history, populations, condition);
    const cap = condition.maxGenerations;
    if (generation >= cap && !allowsCycleWithin(populations, cap, generation)) return undefined;
  }
}

/**
 * One piece for each velocity, if the cells fall into pieces that will never meet. Clusters are linked ever further,
 * and given ever longer to come back, so that sooner or later they are whole pieces.
 */
function piecesOf(cells: Cells, rule: string, period: number, patience: number): Piece[] | undefined {
  const clusters = clustersOf(cells, REACH + Math.floor(period + patience / 2));
  const plane = new PlainPlane(rule);
  const alone = clusters.map((cluster) => pieceOf(cluster, plane, 4 * period + patience, 10 * cells.length + 100));
  if (!alone.every((piece) => piece !== undefined)) return undefined;

  const pieces = Array.from(Map.groupBy(alone, ({ velocity }) => velocity).values(), (alike) => {
    const within = alike.map(({ period }) => period).reduce(leastCommonMultiple);
    return pieceOf(unionOf(alike.map(({ cells }) => cells)), plane, within);
  });
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  const areAllParting = pieces.every((a) => pieces.every((b) => a === b || isLeaving(a, b) || isLeaving(b, a)));
  return areAllParting ? pieces : undefined;
}

/** Whether `a` lies below or to the right of `b`, out of its reach, and `b` does not gain on it. */
function isLeaving({ track: a }: Piece, { track: b }: Piece): boolean {
  return a.top - b.bottom > REACH + 1 && a.down >= b.down || a.left - b.right > REACH + 1 && a.across >= b.across;
}

/** The pieces fix the future, but a run is a cycle only if its census would never end it. */
function endOfPieces(pieces: Piece[], history: History<Cells>, populations: number[], condition: Condition): Found {
  const provedAt = populations.length - 1;
  const period = pieces.map(({ period }) => period).reduce(leastCommonMultiple);
  const lifespan = startOfPieces(pieces, history, populations);
  const cycle: Ending = { outcome: "cycle", lifespan, generations: lifespan + period, period };

  const last = Math.max(provedAt + period + condition.window, lastChanceOfGrowth(cycle));
  const mayPassCap = cycle.generations > condition.maxGenerations;
  for (let generation = provedAt + 1; generation <= (mayPassCap ? condition.maxGenerations : last); generation++) {
    populations.push(populationOfAll(pieces, generation - provedAt));
    const ending = endsByCensus(populations, condition) ?? growingAt(populations, generation, condition.stop);
    if (ending) return { ending };
  }
  return { ending: cycle, countObjects: () => ({ ...objectsOfPieces(pieces) }) };
}

/** The generation after the last one that is not the pieces laid together. */
function startOfPieces(pieces: Piece[], history: History<Cells>, populations: number[]): number {
  const provedAt = populations.length - 1;
  let start = provedAt;
  while (start > 0 && populations[start - 1] === populationOfAll(pieces, start - 1 - provedAt)) start--;
  for (let generation = start, cells = history.at(start); generation < provedAt; generation++) {
    const laidTogether = unionOf(pieces.map((piece) => piece.cellsAt(generation - provedAt)));
    if (!isShifted(cells, laidTogether)) start = generation + 1;
    cells = history.step(cells);
  }
  return start;
}

function populationOfAll(pieces: Piece[], time: number): number {
  return pieces.reduce((sum, piece) => sum + piece.populationAt(time), 0);
}
