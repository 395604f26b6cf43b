// A piece: a finite pattern that, alone on the plane, comes back after some period, in place or moved.
import { countObjects } from "../objects/count.ts";
import { parseRule, type Rule } from "../rule.ts";
import type { ObjectCounts } from "../run.ts";
import { boundsOf, type Box } from "../segments.ts";
import { cellAt, type Cells, colOf, isShifted, moved, nextCells, rowOf, segmentsOf } from "./cells.ts";

/** Cells further apart than this have no neighbour in common, and cannot affect one another. */
export const REACH = 2;
/** Tracks have fractional edges, so they count as meeting with a little to spare. */
export const NEAR = REACH + 0.5;

/** A piece keeps its first phases, up to so many cells. It steps to the later ones when they are wanted. */
const MAX_KEPT_CELLS = 2 ** 14;

/** An empty plane, on which pieces are run alone. */
export interface Plane {
  readonly rule: string;
  readonly population: number;
  start(cells: Cells): void;
  step(generations: number): void;
  cells(): Cells;
  bounds(): Box;
}

export class PlainPlane implements Plane {
  readonly #counts: Rule;
  #cells: Cells = [];

  constructor(readonly rule: string) {
    this.#counts = parseRule(rule);
  }

  get population(): number {
    return this.#cells.length;
  }

  start(cells: Cells): void {
    this.#cells = cells;
  }

  step(generations: number): void {
    for (let done = 0; done < generations; done++) this.#cells = nextCells(this.#cells, this.#counts);
  }

  cells(): Cells {
    return this.#cells;
  }

  bounds(): Box {
    return boundsOf(segmentsOf(this.#cells));
  }
}

/** A box that holds a piece at every time, if it is moved on by `down` and `across` in each generation. */
export interface Track {
  top: number;
  bottom: number;
  left: number;
  right: number;
  down: number;
  across: number;
}

interface Phase {
  box: Box;
  population: number;
  cells?: Cells;
}

/** Gives nothing unless the cells come back within so many generations, and stay within so many cells. */
export function pieceOf(cells: Cells, plane: Plane, within: number, mostCells = Infinity): Piece | undefined {
  plane.start(cells);
  const first = plane.bounds();
  const phases: Phase[] = [{ box: first, population: cells.length, cells }];
  for (let total = cells.length; phases.length <= within; total += plane.population) {
    plane.step(1);
    const { population } = plane;
    if (population === 0 || population > mostCells) return undefined;
    const box = plane.bounds();
    const shift = cellAt(box.row - first.row, box.col - first.col);
    const isAlike = population === cells.length && box.width === first.width && box.height === first.height;
    if (isAlike && isShifted(cells, plane.cells(), shift)) return new Piece(plane, phases, shift);
    phases.push({ box, population, cells: total < MAX_KEPT_CELLS ? plane.cells() : undefined });
  }
}

export class Piece {
  readonly period: number;
  readonly track: Track;
  /** The same text for all pieces of one velocity. */
  readonly velocity: string;
  /** The cells of its first phase. */
  readonly cells: Cells;
  #objects?: [apgcode: string, count: number][];
  /** The latest phase that had to be stepped to. They are mostly wanted in order. */
  #latest?: { phase: number; cells: Cells };

  /** `shift` is how far it moves in one period. */
  constructor(readonly plane: Plane, readonly phases: Phase[], readonly shift: number) {
    this.period = phases.length;
    this.cells = phases[0].cells!;
    const down = rowOf(shift) / this.period;
    const across = colOf(shift) / this.period;
    this.velocity = `${down},${across}`;
    this.track = phases.map(({ box }, time): Track => {
      const top = box.row - down * time;
      const left = box.col - across * time;
      return { top, bottom: top + box.height - 1, left, right: left + box.width - 1, down, across };
    }).reduce(trackAround);
  }

  populationAt(time: number): number {
    return this.phases.at(time % this.period)!.population;
  }

  /** Its cells at any time, before its first phase or after it. */
  cellsAt(time: number, origin = 0): Cells {
    const periods = Math.floor(time / this.period);
    const phase = time - periods * this.period;
    return moved(this.phases[phase].cells ?? this.#stepTo(phase), origin + periods * this.shift);
  }

  #stepTo(phase: number): Cells {
    const from = this.#latest && this.#latest.phase <= phase ? this.#latest : { phase: 0, cells: this.cells };
    this.plane.start(from.cells);
    this.plane.step(phase - from.phase);
    this.#latest = { phase, cells: this.plane.cells() };
    return this.#latest.cells;
  }

  /** Its objects, grouped and named as on a board with room all round. */
  objects(): [apgcode: string, count: number][] {
    if (this.#objects) return this.#objects;
    const drift = { down: rowOf(this.shift), across: colOf(this.shift) };
    const top = Math.floor(this.track.top) + Math.min(0, drift.down) - 1;
    const left = Math.floor(this.track.left) + Math.min(0, drift.across) - 1;
    const height = Math.ceil(this.track.bottom) + Math.max(0, drift.down) + 2 - top;
    const width = Math.ceil(this.track.right) + Math.max(0, drift.across) + 2 - left;
    const cells = this.cells.map((cell) => (rowOf(cell) - top) * width + colOf(cell) - left | 0);
    this.#objects = Object.entries(countObjects({ rule: this.plane.rule, wraps: false, width, height, cells, drift }));
    return this.#objects;
  }
}

export function trackAround(a: Track, b: Track): Track {
  return {
    top: Math.min(a.top, b.top),
    bottom: Math.max(a.bottom, b.bottom),
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    down: a.down,
    across: a.across,
  };
}

export function objectsOfPieces(pieces: Piece[]): ObjectCounts {
  // Without a prototype it starts as a hash table, and V8 does not make a hidden class for each set of keys.
  const counts: ObjectCounts = Object.create(null);
  for (const piece of pieces) {
    for (const [apgcode, count] of piece.objects()) counts[apgcode] = (counts[apgcode] ?? 0) + count;
  }
  return counts;
}
