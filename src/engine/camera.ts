// Chooses what a picture shows. On the plane that is whatever stays: spaceships are let go, and counted.
import type { Size } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import { cellAt, type Cells, clustersOf, colOf, moved, rowOf, segmentsOf } from "../life/plane/cells.ts";
import { pieceOf, PlainPlane } from "../life/plane/piece.ts";
import type { Condition } from "../life/run.ts";
import { boundsOf, type Box, boxAround, holds } from "../life/segments.ts";
import { counted } from "../messages/wording.ts";
import type { Evolution } from "./evolution.ts";

/** Nothing larger or slower than this is known for a spaceship, and is followed like anything else. */
const LARGEST_SHIP = 200;
const LONGEST_PERIOD = 64;
/** Sparks this near are part of a spaceship. */
const SHIP_REACH = 3;
/** Clusters are looked at from this far inside the window, so that a spaceship on its edge is seen whole. */
const BORDER = 16;
const MARGIN = 4;

export interface Shot {
  window: Box;
  /** How many spaceships are outside the window, wholly or in part. */
  escaped: number;
}

export class Camera {
  #action?: Box;
  #window?: Box;
  /** Whether each shape that has been tried is a spaceship. */
  readonly #isShip = new Map<string, boolean>();

  /** `frame` widens a box to a window that suits the picture. */
  constructor(readonly condition: Condition, readonly frame = (action: Box): Box => action) {}

  /** The window stays where it is until the action leaves it, or `reframes`. The first board that it sees is all action. */
  aim(evolution: Evolution, reframes = false): Shot {
    if (isBounded(this.condition)) return { window: evolution.bounds(), escaped: 0 };
    this.#action ??= grown(evolution.bounds(), MARGIN);
    if (!this.#window || reframes) this.#window = this.frame(this.#action);

    const inner = grown(this.#window, -BORDER);
    const outer: number[] = [];
    evolution.visitCells(evolution.bounds(), (row, col) => holds(inner, row, col) || outer.push(cellAt(row, col)));
    const isOutside = (cells: Cells): boolean => cells.some((cell) => !holds(this.#window!, rowOf(cell), colOf(cell)));
    const ships: Cells[] = [];
    for (const cluster of clustersOf(outer, SHIP_REACH)) {
      if (!isOutside(cluster)) continue;
      if (this.#isSpaceship(cluster)) ships.push(cluster);
      else {
        this.#action = boxAround(this.#action, grown(boundsOf(segmentsOf(cluster)), MARGIN));
        this.#window = this.frame(this.#action);
      }
    }
    return { window: this.#window, escaped: ships.filter(isOutside).length };
  }

  #isSpaceship(cluster: Cells): boolean {
    if (cluster.length > LARGEST_SHIP) return false;
    const plane = new PlainPlane(this.condition.rule);
    const moves = (): boolean => Boolean(pieceOf(cluster, plane, LONGEST_PERIOD, LARGEST_SHIP)?.shift);
    return this.#isShip.getOrInsertComputed(moved(cluster, -cluster[0]).join(), moves);
  }
}

/** A window of this size with the action in its middle. */
export function centredOn(action: Box, { width, height }: Size): Box {
  return {
    row: action.row - (height - action.height >> 1),
    col: action.col - (width - action.width >> 1),
    width,
    height,
  };
}

export function describeEscaped({ escaped }: Shot): string {
  return `${counted(escaped, "spaceship")} ${escaped === 1 ? "has" : "have"} left the picture`;
}

function grown({ row, col, width, height }: Box, by: number): Box {
  return { row: row - by, col: col - by, width: width + 2 * by, height: height + 2 * by };
}
