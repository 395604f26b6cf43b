// The definition of an object at its plainest, with every cell of every phase in memory. It is slow, and only checks.
import type { Size } from "../../src/life/board.ts";
import { type Figure, figureOf, isSameFigure, shortestShape } from "../../src/life/objects/shape.ts";
import { type Cell, Groups, less, type Shift } from "../../src/life/objects/union_find.ts";
import { parseRule } from "../../src/life/rule.ts";
import type { ObjectCounts } from "../../src/life/run.ts";

/** The boards of one period. */
interface Phases extends Size {
  rule: string;
  /** Whether the board is a torus. */
  wraps: boolean;
  /** The live cells of each phase in turn, as `y * width + x`. An index into this is a node. */
  cells: Int32Array;
  /** Where each phase starts in `cells`, and where the last ends. */
  starts: ArrayLike<number>;
  /** Only on the plane: how far all the cells move in one period. The board has room for them after that too. */
  drift?: { down: number; across: number };
}

function groupCells(cycle: Phases): Groups {
  const { birth } = parseRule(cycle.rule);
  const groups = new Groups(cycle.cells.length);
  const joinAll = (cells: Cell[]): void => {
    for (let at = 1; at < cells.length; at++) groups.join(cells[0], cells[at]);
  };

  // A centre that is alive now or next joins its neighbourhood, and its own next state.
  forEachCentre(cycle, (neighbourhood, isAlive, next) => {
    if (next) joinAll([...neighbourhood, next]);
    else if (isAlive) joinAll(neighbourhood);
  });

  // A dead centre joins its neighbourhood if the rest of it keeps one group from giving birth there.
  const suppressesBirth = (neighbourhood: Cell[]): boolean =>
    neighbourhood.length > birth[0] &&
    !neighbourhood.every((cell) => groups.areJoined(neighbourhood[0], cell)) &&
    neighbourhood.some((cell) => birth.includes(neighbourhood.filter((other) => groups.areJoined(cell, other)).length));
  for (;;) {
    const round: Cell[][] = [];
    forEachCentre(cycle, (neighbourhood, isAlive, next) => {
      if (!isAlive && !next && suppressesBirth(neighbourhood)) round.push(neighbourhood);
    });
    if (round.length === 0) return groups;
    round.forEach(joinAll);
  }
}

/** Visits, in each phase, each board cell with any live cell in the 3x3 square around it. */
function forEachCentre(cycle: Phases, visit: (neighbourhood: Cell[], isAlive: boolean, next?: Cell) => void): void {
  const { width, cells, starts } = cycle;
  const period = starts.length - 1;
  const now = new Phase(cycle);
  const next = new Phase(cycle);
  // Grids hold numbers from 1 and are never filled, so that the empty stretches of a large board cost no memory.
  const visitedIn = new Int32Array(width * cycle.height);
  for (let phase = 0; phase < period; phase++) {
    now.load(phase);
    next.load(phase + 1);
    for (let node = starts[phase]; node < starts[phase + 1]; node++) {
      forEachAround(cycle, cells[node], (centre) => {
        if (visitedIn[centre] === phase + 1) return;
        visitedIn[centre] = phase + 1;
        const neighbourhood: Cell[] = [];
        forEachAround(cycle, centre, (place, across, down) => {
          const cell = now.cellAt(place, across, down);
          if (cell) neighbourhood.push(cell);
        });
        visit(neighbourhood, now.cellAt(centre) !== undefined, next.cellAt(centre));
      });
    }
  }
}

/** The 3x3 square around a place. On a torus, `across` and `down` say in which copy of the board each part lies. */
function forEachAround(
  { width, height, wraps }: Phases,
  centre: number,
  visit: (place: number, across: number, down: number) => void,
): void {
  const centreX = centre % width;
  const centreY = (centre - centreX) / width;
  for (let y = centreY - 1; y <= centreY + 1; y++) {
    for (let x = centreX - 1; x <= centreX + 1; x++) {
      const across = x < 0 ? -1 : x < width ? 0 : 1;
      const down = y < 0 ? -1 : y < height ? 0 : 1;
      if (!wraps && (across !== 0 || down !== 0)) continue;
      visit((y - down * height) * width + x - across * width, across, down);
    }
  }
}

/** One generation's nodes by place. */
class Phase {
  readonly #nodes: Int32Array;
  #first = 0;
  #end = 0;
  #cycles = 0;

  constructor(readonly cycle: Phases) {
    this.#nodes = new Int32Array(cycle.width * cycle.height);
  }

  /** Nodes of other phases stay in the grid, and are told apart by their numbers. */
  load(generation: number): void {
    const { cells, starts, width, drift } = this.cycle;
    const period = starts.length - 1;
    this.#cycles = Math.floor(generation / period);
    this.#first = starts[generation % period];
    this.#end = starts[generation % period + 1];
    const moved = drift ? this.#cycles * (drift.down * width + drift.across) : 0;
    for (let node = this.#first; node < this.#end; node++) this.#nodes[cells[node] + moved] = node + 1;
  }

  cellAt(place: number, across = 0, down = 0): Cell | undefined {
    const node = this.#nodes[place] - 1;
    return node >= this.#first && node < this.#end ? { node, cycles: this.#cycles, across, down } : undefined;
  }
}
export function countObjectsPlainly(cycle: Phases): ObjectCounts {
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
  constructor(readonly cycle: Phases, readonly groups: Groups, readonly nodes: Int32Array, readonly recurrence: Shift) {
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
    const kind = moves ? `q${period}` : period > 1 ? `p${period}` : `s${this.#figureAt(0).xs.length}`;

    const phases = (): IteratorObject<Figure> => Array(period).keys().map((time) => this.#figureAt(time));
    const shape = phases().reduce((best, figure) => shortestShape(figure, best), undefined);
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

  #wouldGrowPastBorder({ xs, ys }: Figure): boolean {
    const { width, height, rule } = this.cycle;
    const neighbours = new Map<string, number>();
    for (const [at, cellX] of xs.entries()) {
      const cellY = ys[at];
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
