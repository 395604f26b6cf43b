// From a cycle to its objects and their apgcodes, at their plainest. The fast counter is tested against this.
import { parseRule } from "../rule.ts";
import type { ObjectCounts } from "../run.ts";
import { type Cycle, groupCells } from "./grouping.ts";
import { type Figure, figureOf, isSameFigure, shortestShape } from "./shape.ts";
import { type Groups, less, type Shift } from "./union_find.ts";

/** Past this sum of the populations of a cycle's boards, its objects are unknown. */
export const MAX_CYCLE_CELLS = 20_000_000;

export function countObjects(cycle: Cycle): ObjectCounts {
  const groups = groupCells(cycle);
  const counts: ObjectCounts = {};
  for (const nodes of nodesByRoot(groups, cycle.cells.length)) {
    const lattice = groups.latticeOf(groups.rootOf(nodes[0]));
    // Every live cell has a parent, so every group comes back in time. If that takes n cycles, it has n - 1 twins.
    const recurrence = lattice.rows[0]!;
    const code = lattice.wraps ? "wrap" : new FiniteObject(cycle, groups, nodes, recurrence).code();
    counts[code] = (counts[code] ?? 0) + recurrence[0];
  }
  return counts;
}

/** Each group's nodes, ascending. */
function* nodesByRoot(groups: Groups, count: number): Generator<Int32Array> {
  const sizes = new Map<number, number>();
  for (let node = 0; node < count; node++) sizes.set(groups.rootOf(node), (sizes.get(groups.rootOf(node)) ?? 0) + 1);
  const lists = new Map(sizes.entries().map(([root, size]) => [root, { nodes: new Int32Array(size), filled: 0 }]));
  for (let node = 0; node < count; node++) {
    const list = lists.get(groups.rootOf(node))!;
    list.nodes[list.filled++] = node;
  }
  for (const { nodes } of lists.values()) yield nodes;
}

class FiniteObject {
  /** The generations after which it is back on the same cells of the cycle. */
  readonly #span: number;
  /** How far it has moved by then, on the unrolled board. */
  readonly #move: { down: number; across: number };
  /** Where each phase of the board starts in `nodes`. */
  readonly #starts: number[] = [];

  /** `recurrence` is the least shift that maps it onto itself. */
  constructor(readonly cycle: Cycle, readonly groups: Groups, readonly nodes: Int32Array, readonly recurrence: Shift) {
    const boardPeriod = cycle.starts.length - 1;
    this.#span = recurrence[0] * boardPeriod;
    const { down = 0, across = 0 } = cycle.drift ?? {};
    this.#move = {
      down: recurrence[2] * cycle.height + recurrence[0] * down,
      across: recurrence[1] * cycle.width + recurrence[0] * across,
    };
    let at = 0;
    for (let phase = 0; phase <= boardPeriod; phase++) {
      while (at < nodes.length && nodes[at] < cycle.starts[phase]) at++;
      this.#starts.push(at);
    }
  }

  code(): string {
    let period = 1;
    while (period < this.#span && !this.#recursAfter(period)) period++;
    const moves = this.#move.down !== 0 || this.#move.across !== 0;
    const kind = moves ? `q${period}` : period > 1 ? `p${period}` : `s${this.#figureAt(0).cells.length}`;

    const phases = (): IteratorObject<Figure> => Array(period).keys().map((time) => this.#figureAt(time));
    const shape = shortestShape(phases());
    const leansOnBorder = !this.cycle.wraps && !this.cycle.drift &&
      phases().some((figure) => this.#wouldGrowPastBorder(figure));
    return (leansOnBorder ? "edge_" : "") + (shape === undefined ? `ov_${kind}` : `x${kind}_${shape}`);
  }

  /** Its live cells in a generation from 0 to `#span - 1`, on the unrolled board. */
  #figureAt(time: number): Figure {
    const { width, height, cells, starts, drift } = this.cycle;
    const phase = time % (starts.length - 1);
    const cycles = Math.floor(time / (starts.length - 1));
    const xs: number[] = [];
    const ys: number[] = [];
    for (const node of this.nodes.subarray(this.#starts[phase], this.#starts[phase + 1])) {
      const anyShift = this.groups.shiftOf(node);
      const [ownCycles, across, down] = less(anyShift, Math.floor(anyShift[0] / this.recurrence[0]), this.recurrence);
      if (ownCycles !== cycles) continue;
      xs.push(cells[node] % width + across * width + cycles * (drift?.across ?? 0));
      ys.push(Math.floor(cells[node] / width) + down * height + cycles * (drift?.down ?? 0));
    }
    return figureOf(xs, ys);
  }

  /** Whether every phase comes back after so many generations, moved by one offset. */
  #recursAfter(period: number): boolean {
    const repeats = this.#span / period;
    const dx = this.#move.across / repeats;
    const dy = this.#move.down / repeats;
    if (![repeats, dx, dy].every(Number.isInteger)) return false;
    for (let time = 0; time + period < this.#span; time++) {
      const earlier = this.#figureAt(time);
      const later = this.#figureAt(time + period);
      if (later.left !== earlier.left + dx || later.top !== earlier.top + dy || !isSameFigure(earlier, later)) {
        return false;
      }
    }
    return true;
  }

  #wouldGrowPastBorder({ left, top, width: figureWidth, cells }: Figure): boolean {
    const { width, height, rule } = this.cycle;
    const neighbours = new Map<string, number>();
    for (const cell of cells) {
      const cellX = left + cell % figureWidth;
      const cellY = top + Math.floor(cell / figureWidth);
      for (let y = cellY - 1; y <= cellY + 1; y++) {
        for (let x = cellX - 1; x <= cellX + 1; x++) {
          const isBeyond = x < 0 || y < 0 || x === width || y === height;
          if (isBeyond) neighbours.set(`${x},${y}`, (neighbours.get(`${x},${y}`) ?? 0) + 1);
        }
      }
    }
    const { birth } = parseRule(rule);
    return neighbours.values().some((count) => birth.includes(count));
  }
}
