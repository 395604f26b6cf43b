// The plane as a set of live cells. Coordinates are Golly's: the middle of the starting box is at 0, 0.
import { cornerOnPlane, segmentsOn } from "../pattern.ts";
import type { Rule } from "../rule.ts";
import { type Run, startingBoard, startOf } from "../run.ts";
import { decodeCells, type Segment } from "../segments.ts";

/** A cell is one number, so that moving it is adding, and ascending order is row order. */
const COL_BITS = 26;
const ROW = 2 ** COL_BITS;
/** By this generation nothing has gone further than a cell's number can say. */
export const LAST_GENERATION = ROW / 4;

/** Live cells, ascending. A typed array would take longer to make than a small set takes to use. */
export type Cells = number[];

export const cellAt = (row: number, col: number): number => row * ROW + col;
export const rowOf = (cell: number): number => Math.floor(cell / ROW + 0.5) | 0;
/** The low bits, with their sign. */
export const colOf = (cell: number): number => cell << 32 - COL_BITS >> 32 - COL_BITS;

export function startingCells(run: Run): Cells {
  const start = startOf(run);
  const { width, height } = run.condition;
  // A pattern need not fit its box, so it cannot go by way of a board.
  const isPattern = start.kind === "pattern";
  const segments = isPattern ? decodeCells(start.pattern.cells) : segmentsOn(startingBoard(run));
  const corner = isPattern ? cornerOnPlane(start.pattern, run.condition) : { row: 0, col: 0 };
  const origin = cellAt(corner.row - Math.floor(height / 2), corner.col - Math.floor(width / 2));
  const cells: Cells = [];
  for (const { row, col, length } of segments) {
    for (let at = 0; at < length; at++) cells.push(origin + cellAt(row, col + at));
  }
  return cells;
}

export function* segmentsOf(cells: Cells): Generator<Segment> {
  for (const cell of cells) yield { row: rowOf(cell), col: colOf(cell), length: 1 };
}

/** One generation. A cell's neighbourhood is the live cells of the 3x3 square around it. */
export function nextCells(cells: Cells, { birth, survival }: Rule): Cells {
  // With each live cell listed in three rows, a neighbourhood is all that is listed within one column of its cell.
  const listed = unionOf([moved(cells, -ROW), cells, moved(cells, ROW)]);
  const next: Cells = [];
  let first = 0;
  let end = 0;
  let own = 0;
  for (let cell = listed[0] - 1; first < listed.length; cell = Math.max(cell + 1, (listed[first] ?? 0) - 1)) {
    while (end < listed.length && listed[end] <= cell + 1) end++;
    const isAlive = own < cells.length && cells[own] === cell;
    if (isAlive) own++;
    if (isAlive ? survival.includes(end - first - 1) : birth.includes(end - first)) next.push(cell);
    while (first < end && listed[first] < cell) first++;
  }
  return next;
}

export function moved(cells: Cells, shift: number): Cells {
  // `map` would box each number, and `push` would have V8 convert the list on the way.
  const there = cells.slice();
  for (let at = 0; at < there.length; at++) there[at] += shift;
  return there;
}

/** Merges one set or more. A cell that is in several is listed for each. */
export function unionOf(sets: Cells[]): Cells {
  if (sets.length === 1) return sets[0];
  const a = unionOf(sets.slice(0, sets.length >> 1));
  const b = unionOf(sets.slice(sets.length >> 1));
  const merged: Cells = [];
  for (let inA = 0, inB = 0; inA < a.length || inB < b.length;) {
    merged.push(inB === b.length || inA < a.length && a[inA] < b[inB] ? a[inA++] : b[inB++]);
  }
  return merged;
}

/** Whether `b` is `a` moved by `shift`. */
export function isShifted(a: Cells, b: Cells, shift = 0): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] + shift !== b[at]) return false;
  return true;
}

/** A union-find forest, kept from one call to the next. */
let parents = new Int32Array(0);

function rootOf(node: number): number {
  while (parents[node] !== node) node = parents[node] = parents[parents[node]];
  return node;
}

/** Splits cells into clusters, which link cells of `trace` within `reach` of each other. `trace` holds all of `cells`. */
export function clustersOf(cells: Cells, reach: number, trace = cells): Cells[] {
  if (parents.length < trace.length) parents = new Int32Array(2 * trace.length);
  for (let node = 0; node < trace.length; node++) parents[node] = node;
  for (let up = 0; up <= reach; up++) {
    // The first cell of the row so far above that is not too far left.
    let first = 0;
    for (let node = 0; node < trace.length; node++) {
      const middle = trace[node] - up * ROW;
      while (trace[first] < middle - reach) first++;
      for (let other = first; other < node && trace[other] <= middle + reach; other++) {
        if (parents[other] !== parents[node]) parents[rootOf(node)] = rootOf(other);
      }
    }
  }

  const clusters: Cells[] = [];
  const byRoot: (Cells | undefined)[] = Array(trace.length);
  for (let node = 0, at = 0; at < cells.length; node++) {
    if (trace[node] !== cells[at]) continue;
    const root = rootOf(node);
    if (byRoot[root]) byRoot[root].push(cells[at++]);
    else clusters.push(byRoot[root] = [cells[at++]]);
  }
  return clusters;
}
