// The reference engine for the plane: a set of live cells, and the plainest proof that it has fallen into pieces.
import type { Ending } from "../outcomes.ts";
import { type Cells, clustersOf, isShifted, nextCells, startingCells, unionOf } from "../plane/cells.ts";
import { allowsCycleWithin, growingAt, lastChanceOfGrowth, recentPeriod } from "../plane/census.ts";
import { leastCommonMultiple, objectsOfPieces, type Piece, pieceOf, REACH } from "../plane/piece.ts";
import { parseRule } from "../rule.ts";
import type { Condition, Run } from "../run.ts";
import { endsByCensus, type Found, History } from "./endings.ts";

export function endOnPlane(run: Run, populations: number[]): Found | undefined {
  const { condition } = run;
  const rule = parseRule(condition.rule);
  const history = new History((cells: Cells) => nextCells(cells, rule));
  let nextLook = 16;
  for (let generation = 0, cells = startingCells(run);; generation++, cells = history.step(cells)) {
    populations.push(cells.length);
    history.add(cells);
    const ending = endsByCensus(populations, condition) ?? growingAt(populations, generation);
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
  const alone = clusters.map((cluster) => pieceOf(cluster, rule, 4 * period + patience, 10 * cells.length + 100));
  if (!alone.every((piece) => piece !== undefined)) return undefined;

  const pieces = Array.from(Map.groupBy(alone, ({ velocity }) => velocity).values(), (alike) => {
    const within = alike.map(({ period }) => period).reduce(leastCommonMultiple);
    return pieceOf(unionOf(alike.map(({ phases }) => phases[0])), rule, within);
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
    populations.push(populationAt(pieces, generation - provedAt));
    const ending = endsByCensus(populations, condition) ?? growingAt(populations, generation);
    if (ending) return { ending };
  }
  return { ending: cycle, countObjects: () => ({ ...objectsOfPieces(pieces) }) };
}

/** The generation after the last one that is not the pieces laid together. */
function startOfPieces(pieces: Piece[], history: History<Cells>, populations: number[]): number {
  const provedAt = populations.length - 1;
  let start = provedAt;
  while (start > 0 && populations[start - 1] === populationAt(pieces, start - 1 - provedAt)) start--;
  for (let generation = start, cells = history.at(start); generation < provedAt; generation++) {
    const laidTogether = unionOf(pieces.map((piece) => piece.cellsAt(generation - provedAt)));
    if (!isShifted(cells, laidTogether)) start = generation + 1;
    cells = history.step(cells);
  }
  return start;
}

function populationAt(pieces: Piece[], time: number): number {
  return pieces.reduce((sum, { phases, period }) => sum + phases.at(time % period)!.length, 0);
}
