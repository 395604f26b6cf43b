// Splits a cycle into clusters that cannot affect one another: cells that are ever alive, within two cells of each other.
import type { Size } from "../../life/board.ts";
import type { Cycle } from "../../life/objects/grouping.ts";

const REACH = 2;
const UNLABELLED = -1;

/** The smallest board on which a cluster behaves as it does on the whole one. */
export interface Enclosure extends Size {
  left: number;
  top: number;
  /** The box wraps only if the cluster reaches round the board. Then the box is the whole board. */
  wraps: boolean;
}

export interface Clusters {
  boxes: Enclosure[];
  /** Cells by their place in their own box: each phase of the first cluster, then each of the next. */
  cells: Int32Array;
  /** Where each of those starts, and where the last ends. */
  starts: Int32Array;
}

/** A finder is built for one size and boundary. What it gives is overwritten by the next call. */
export class ClusterFinder {
  /** The cluster of each place on the board, counted from 1. It is all 0 between calls. */
  readonly #labels: Int32Array;
  /** The column or row on the board of each unrolled coordinate plus `REACH`, or -1 beyond a dead border. */
  readonly #columns: Int32Array;
  readonly #rows: Int32Array;
  readonly #stack: number[] = [];
  #cells: Int32Array = new Int32Array(0);
  #starts: Int32Array = new Int32Array(0);

  constructor(readonly size: Size, readonly wraps: boolean) {
    const onBoard = (side: number): Int32Array =>
      Int32Array.from({ length: side + 2 * REACH }, (_, shifted) => {
        const at = shifted - REACH;
        return wraps ? modulo(at, side) : at < side ? Math.max(at, -1) : -1;
      });
    this.#labels = new Int32Array(size.width * size.height);
    this.#columns = onBoard(size.width);
    this.#rows = onBoard(size.height);
  }

  find(cycle: Cycle): Clusters {
    const { cells } = cycle;
    const labels = this.#labels;
    const boxes: Enclosure[] = [];
    for (let at = 0; at < cells.length; at++) labels[cells[at]] = UNLABELLED;
    for (let at = 0; at < cells.length; at++) {
      if (labels[cells[at]] === UNLABELLED) boxes.push(this.#flood(cells[at], boxes.length + 1));
    }
    this.#sortCells(cycle, boxes);
    for (let at = 0; at < cells.length; at++) labels[cells[at]] = 0;
    return { boxes, cells: this.#cells, starts: this.#starts };
  }

  /** Labels a cluster, following it across the seams of a torus in unrolled coordinates. */
  #flood(start: number, label: number): Enclosure {
    const { width, height } = this.size;
    const labels = this.#labels;
    const stack = this.#stack;
    let left = start % width;
    let top = (start - left) / width | 0;
    let right = left;
    let bottom = top;
    labels[start] = label;
    stack.push(left, top);
    while (stack.length > 0) {
      const y = stack.pop()!;
      const x = stack.pop()!;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      const boardX = modulo(x, width);
      const boardY = modulo(y, height);
      for (let down = 0; down <= 2 * REACH; down++) {
        const row = this.#rows[boardY + down];
        if (row < 0) continue;
        for (let across = 0; across <= 2 * REACH; across++) {
          const column = this.#columns[boardX + across];
          if (column < 0 || labels[row * width + column] !== UNLABELLED) continue;
          labels[row * width + column] = label;
          stack.push(x + across - REACH, y + down - REACH);
        }
      }
    }
    return this.#boxAround(left, top, right, bottom);
  }

  /** With a dead cell all round, except where the real border is. So the box's own border matters only there. */
  #boxAround(left: number, top: number, right: number, bottom: number): Enclosure {
    const { width, height } = this.size;
    if (!this.wraps) {
      const corner = { left: Math.max(left - 1, 0), top: Math.max(top - 1, 0) };
      const boxWidth = Math.min(right + 2, width) - corner.left;
      const boxHeight = Math.min(bottom + 2, height) - corner.top;
      return { left: corner.left, top: corner.top, width: boxWidth, height: boxHeight, wraps: false };
    }
    const box = { left: left - 1, top: top - 1, width: right - left + 3, height: bottom - top + 3, wraps: false };
    const mayTouchItsCopy = box.width > width || box.height > height;
    return mayTouchItsCopy ? { left: 0, top: 0, width, height, wraps: true } : box;
  }

  /** A counting sort by cluster and phase. */
  #sortCells({ cells, starts: phaseStarts }: Cycle, boxes: Enclosure[]): void {
    const { width, height } = this.size;
    const period = phaseStarts.length - 1;
    const slots = boxes.length * period;
    if (this.#cells.length < cells.length) this.#cells = new Int32Array(cells.length);
    if (this.#starts.length < slots + 2) this.#starts = new Int32Array(slots + 2);
    const labels = this.#labels;
    const sorted = this.#cells;
    const starts = this.#starts.fill(0, 0, slots + 2);

    for (let phase = 0; phase < period; phase++) {
      for (let at = phaseStarts[phase]; at < phaseStarts[phase + 1]; at++) {
        starts[(labels[cells[at]] - 1) * period + phase + 2]++;
      }
    }
    for (let slot = 2; slot < slots + 2; slot++) starts[slot] += starts[slot - 1];
    // Entry slot + 1 is now where that slot starts. Filling moves it on to where the next one does.
    for (let phase = 0; phase < period; phase++) {
      for (let at = phaseStarts[phase]; at < phaseStarts[phase + 1]; at++) {
        const cluster = labels[cells[at]] - 1;
        const box = boxes[cluster];
        const x = cells[at] % width;
        const y = (cells[at] - x) / width | 0;
        sorted[starts[cluster * period + phase + 1]++] = modulo(y - box.top, height) * box.width +
          modulo(x - box.left, width);
      }
    }
  }
}

function modulo(value: number, side: number): number {
  return value >= 0 && value < side ? value : (value % side + side) % side;
}
