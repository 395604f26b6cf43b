// A piece: a finite pattern that, alone on the plane, comes back after some period, in place or moved.
import { countObjects } from "../objects/count.ts";
import { parseRule } from "../rule.ts";
import type { ObjectCounts } from "../run.ts";
import { boundsOf } from "../stretches.ts";
import { type Cells, colOf, isShifted, moved, nextCells, rowOf, stretchesOf, unionOf } from "./cells.ts";

/** Cells further apart than this have no neighbour in common, and cannot affect one another. */
export const REACH = 2;

/** A box that holds a piece at every time, if it is moved on by `down` and `across` in each generation. */
export interface Track {
  top: number;
  bottom: number;
  left: number;
  right: number;
  down: number;
  across: number;
}

/** Gives nothing unless the cells come back within so many generations, and stay within so many cells. */
export function pieceOf(cells: Cells, rule: string, within: number, mostCells = Infinity): Piece | undefined {
  const counts = parseRule(rule);
  const phases = [cells];
  while (phases.length <= within) {
    const next = nextCells(phases.at(-1)!, counts);
    if (isShifted(cells, next, next[0] - cells[0])) return new Piece(rule, phases, next[0] - cells[0]);
    if (next.length > mostCells) return undefined;
    phases.push(next);
  }
}

export class Piece {
  readonly period: number;
  readonly track: Track;
  /** The same text for all pieces of one velocity. */
  readonly velocity: string;
  #objects?: [apgcode: string, count: number][];

  /** `shift` is how far it moves in one period. */
  constructor(readonly rule: string, readonly phases: Cells[], readonly shift: number) {
    this.period = phases.length;
    const down = rowOf(shift) / this.period;
    const across = colOf(shift) / this.period;
    const track = { top: Infinity, bottom: -Infinity, left: Infinity, right: -Infinity, down, across };
    for (const [time, cells] of phases.entries()) {
      for (const cell of cells) {
        track.top = Math.min(track.top, rowOf(cell) - down * time);
        track.bottom = Math.max(track.bottom, rowOf(cell) - down * time);
        track.left = Math.min(track.left, colOf(cell) - across * time);
        track.right = Math.max(track.right, colOf(cell) - across * time);
      }
    }
    this.track = track;
    this.velocity = `${down},${across}`;
  }

  /** Its cells at any time, before its first phase or after it. */
  cellsAt(time: number, origin = 0): Cells {
    const periods = Math.floor(time / this.period);
    return moved(this.phases[time - periods * this.period], origin + periods * this.shift);
  }

  /** Its objects, grouped and named as on a board with room all round. */
  objects(): [apgcode: string, count: number][] {
    if (this.#objects) return this.#objects;
    const box = boundsOf(stretchesOf(unionOf([...this.phases, this.cellsAt(this.period)])));
    const width = box.width + 2;
    const placeOf = (cell: number): number => (rowOf(cell) - box.row + 1) * width + colOf(cell) - box.col + 1;
    const cells = this.phases[0].map(placeOf);

    const drift = { down: rowOf(this.shift), across: colOf(this.shift) };
    const cycle = { rule: this.rule, wraps: false, width, height: box.height + 2, cells, drift };
    this.#objects = Object.entries(countObjects(cycle));
    return this.#objects;
  }
}

export function objectsOfPieces(pieces: Piece[]): ObjectCounts {
  // Without a prototype it starts as a hash table, and V8 does not make a hidden class for each set of keys.
  const counts: ObjectCounts = Object.create(null);
  for (const piece of pieces) {
    for (const [apgcode, count] of piece.objects()) counts[apgcode] = (counts[apgcode] ?? 0) + count;
  }
  return counts;
}

export function leastCommonMultiple(a: number, b: number): number {
  return a / greatestCommonDivisor(a, b) * b;
}

export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
