// Finds where an object lies among the settled cells of its run.
import { endingUnderRepeat, engineFor, evolutionAt } from "../engine/engine.ts";
import { boardIn } from "../engine/evolution.ts";
import { type Board, MAX_SIDE, sizeOf } from "../life/board.ts";
import { BOUNDARIES } from "../life/boundaries.ts";
import { boardOfCode } from "../life/objects/shape.ts";
import type { Run } from "../life/run.ts";
import type { Corner } from "../life/segments.ts";

export interface Sighting {
  /** A generation in which it is in the phase that its code draws. */
  generation: number;
  /** Where it lies on the board or the plane, and whether it goes on round a torus's edge. */
  corner: Corner;
  wraps: boolean;
  /** The object the way round that it lies, with a dead margin. */
  picture: Board;
  /** The run's own last generation, if it settled only after that. */
  ended?: number;
}

/** Nothing for a code that draws no picture, or where the cells spread too far to be searched. */
export function sightingOf(run: Run, apgcode: string): Sighting | undefined {
  const drawn = boardOfCode(apgcode, 1);
  const { generations } = engineFor(run.condition).simulate({ ...run, countsObjects: false });
  const { lifespan } = endingUnderRepeat(run);
  if (!drawn || lifespan === undefined) return undefined;

  const evolution = evolutionAt(run, lifespan);
  const period = Number(/x[pq](\d+)/.exec(apgcode)?.[1] ?? 1);
  for (; evolution.generation < lifespan + period; evolution.step(1)) {
    const bounds = evolution.bounds();
    if (Math.max(bounds.width, bounds.height) > MAX_SIDE) return undefined;
    const board = boardIn(evolution);
    for (const picture of orientationsOf(drawn)) {
      const corner = placeOf(picture, board, BOUNDARIES[run.condition.boundary].wraps);
      if (!corner) continue;
      const wraps = corner.row + picture.length - 2 > bounds.height ||
        corner.col + picture[0].length - 2 > bounds.width;
      const place = { row: bounds.row + corner.row, col: bounds.col + corner.col };
      const ended = lifespan > generations ? generations : undefined;
      return { generation: evolution.generation, corner: place, wraps, picture, ended };
    }
  }
}

function orientationsOf(board: Board): Board[] {
  const transposed = Array.from(board[0], (_, col) => Uint8Array.from(board, (cells) => cells[col]));
  return [board, transposed]
    .flatMap((each) => [each, each.toReversed()])
    .flatMap((each) => [each, each.map((cells) => cells.toReversed())]);
}

/** The first place where the board has the picture's live cells, and no other cell touches them. */
function placeOf(picture: Board, board: Board, wraps: boolean): Corner | undefined {
  const { width, height } = sizeOf(board);
  const cellOf = (row: number, col: number): number =>
    wraps ? board.at(row % height)!.at(col % width)! : board[row]?.[col] ?? 0;
  const isNearLife = (y: number, x: number): boolean =>
    [y - 1, y, y + 1].some((row) => picture[row]?.subarray(Math.max(0, x - 1), x + 2).includes(1));
  const checked = picture.flatMap((cells, y) => Array.from(cells, (alive, x) => ({ y, x, alive })))
    .filter(({ y, x }) => isNearLife(y, x))
    .sort((a, b) => b.alive - a.alive);

  const [anchor] = checked;
  for (const [row, cells] of board.entries()) {
    for (let col = cells.indexOf(1); col >= 0; col = cells.indexOf(1, col + 1)) {
      const [top, left] = [row - anchor.y, col - anchor.x];
      if (!checked.every(({ y, x, alive }) => cellOf(top + y, left + x) === alive)) continue;
      return { row: (top + 1 + height) % height, col: (left + 1 + width) % width };
    }
  }
}
