// Counts objects quickly. A cycle is split into clusters that cannot affect one another: cells that are ever alive,
// within two cells of each other. Nearly every cluster has been seen before, and the plain definition decides the rest.
import { BOUNDARIES } from "../../life/boundaries.ts";
import { countObjects } from "../../life/objects/count.ts";
import type { Cycle } from "../../life/objects/grouping.ts";
import { isShifted } from "../../life/plane/cells.ts";
import { REACH } from "../../life/plane/piece.ts";
import type { Condition, ObjectCounts } from "../../life/run.ts";
import type { Box } from "../../life/segments.ts";
import { ClusterCache } from "../cluster_cache.ts";

/** What the grid says of a cell that is not yet in a cluster. */
const ALIVE_LATER = 1;
const ALIVE_FIRST = 2;

/** The smallest board on which a cluster behaves as it does on the whole one. */
interface Enclosure extends Box {
  /** The box wraps only if the cluster reaches round the board. Then the box is the whole board. */
  wraps: boolean;
}

interface Known {
  cycle: Cycle;
  objects: [apgcode: string, count: number][];
}

/** A counter is built for one rule, size and boundary. */
export class ObjectCounter {
  readonly cache: ClusterCache<Known>;
  readonly #wraps: boolean;
  /** A byte for each cell, and all zeros between calls. */
  readonly #grid: Uint8Array;
  readonly #words: DataView;
  /** The present cluster's columns and rows in turn, unrolled: of the cells still to visit, and of its first phase. */
  readonly #stack: number[] = [];
  readonly #first: number[] = [];

  constructor(readonly condition: Condition, mostCachedCells?: number) {
    this.cache = new ClusterCache(mostCachedCells);
    this.#wraps = BOUNDARIES[condition.boundary].wraps;
    this.#grid = new Uint8Array(condition.width * condition.height);
    this.#words = new DataView(this.#grid.buffer);
  }

  /** `nextPhase` gives the live cells of each of the cycle's boards in turn, as `y * width + x`. */
  count(period: number, nextPhase: () => number[]): ObjectCounts {
    const grid = this.#grid;
    const first = nextPhase();
    for (const cell of first) grid[cell] = ALIVE_FIRST;
    for (let phase = 1; phase < period; phase++) {
      for (const cell of nextPhase()) grid[cell] ||= ALIVE_LATER;
    }
    // Without a prototype it starts as a hash table, and V8 does not make a hidden class for each set of keys.
    const counts: ObjectCounts = Object.create(null);
    for (const cell of first) {
      if (grid[cell] === 0) continue;
      const { objects } = this.#lookUp(this.#takeCluster(cell));
      for (const [apgcode, count] of objects) counts[apgcode] = (counts[apgcode] ?? 0) + count;
    }
    return counts;
  }

  /** Clears a cluster from the grid, following it across the seams of a torus. */
  #takeCluster(start: number): Enclosure {
    const { width } = this.condition;
    const stack = this.#stack;
    let left = start % width;
    let top = (start - left) / width | 0;
    let right = left;
    let bottom = top;
    this.#first.length = 0;
    this.#take(start, left, top);
    while (stack.length > 0) {
      const y = stack.pop()!;
      const x = stack.pop()!;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      for (let row = y - REACH; row <= y + REACH; row++) this.#takeNear(x, row);
    }
    return this.#boxAround(left, top, right, bottom);
  }

  #takeNear(x: number, y: number): void {
    const { width, height } = this.condition;
    const grid = this.#grid;
    if (!this.#wraps && (y < 0 || y >= height)) return;
    const rowStart = modulo(y, height) * width;
    // Most rows have nothing within reach, which two loads can show.
    const isInside = x >= REACH && x < width - REACH;
    if (isInside && (this.#words.getInt32(rowStart + x - REACH, true) | grid[rowStart + x + REACH]) === 0) return;
    for (let col = x - REACH; col <= x + REACH; col++) {
      if (!this.#wraps && (col < 0 || col >= width)) continue;
      const cell = rowStart + modulo(col, width);
      if (grid[cell] !== 0) this.#take(cell, col, y);
    }
  }

  #take(cell: number, x: number, y: number): void {
    if (this.#grid[cell] === ALIVE_FIRST) this.#first.push(x, y);
    this.#stack.push(x, y);
    this.#grid[cell] = 0;
  }

  /** With a dead cell all round, except where the real border is. So the box's own border matters only there. */
  #boxAround(left: number, top: number, right: number, bottom: number): Enclosure {
    const { width, height } = this.condition;
    if (!this.#wraps) {
      const row = Math.max(top - 1, 0);
      const col = Math.max(left - 1, 0);
      return {
        row,
        col,
        width: Math.min(right + 2, width) - col,
        height: Math.min(bottom + 2, height) - row,
        wraps: false,
      };
    }
    const box = { row: top - 1, col: left - 1, width: right - left + 3, height: bottom - top + 3, wraps: false };
    const mayTouchItsCopy = box.width > width || box.height > height;
    return mayTouchItsCopy ? { row: 0, col: 0, width, height, wraps: true } : box;
  }

  /** The box and the first phase decide the whole cycle. */
  #lookUp({ row, col, width, height, wraps }: Enclosure): Known {
    const first = this.#first;
    const cells: number[] = [];
    let hash = width + 64 * height;
    for (let at = 0; at < first.length; at += 2) {
      const cell = modulo(first[at + 1] - row, height) * width + modulo(first[at] - col, width);
      cells.push(cell);
      hash = Math.imul(hash, 1000003) + cell | 0;
    }
    const cached = this.cache.get(hash);
    const isSameBox = cached?.cycle.width === width && cached.cycle.height === height && cached.cycle.wraps === wraps;
    if (isSameBox && isShifted(cached.cycle.cells, cells)) return cached;

    const cycle = { rule: this.condition.rule, wraps, width, height, cells };
    const known = { cycle, objects: Object.entries(countObjects(cycle)) };
    this.cache.set(hash, known, cells.length);
    return known;
  }
}

function modulo(value: number, side: number): number {
  return value >= 0 && value < side ? value : (value % side + side) % side;
}
