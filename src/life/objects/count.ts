// From a cycle to its objects and their apgcodes.
import { parseRule } from "../rule.ts";
import type { ObjectCounts } from "../run.ts";
import { type Cycle, groupCells, type Labels, Lineage } from "./grouping.ts";
import { type Figure, figureOf, isSameFigure, shortestShape } from "./shape.ts";
import { less, type Shift } from "./union_find.ts";

/** Past this sum of the populations of a cycle's boards, its objects are unknown. */
export const MAX_CYCLE_CELLS = 20_000_000;

export function countObjects(cycle: Cycle): ObjectCounts {
  const { labels, period } = groupCells(cycle);
  const { groups } = labels;
  const roots = new Set(labels.cells.map(({ node }) => groups.rootOf(node)));
  const objects = new Map<number, FiniteObject>();
  for (const root of roots) {
    const lattice = groups.latticeOf(root);
    if (!lattice.wraps) objects.set(root, new FiniteObject(cycle, period, lattice.rows[0]!));
  }
  followObjects(cycle, period, labels, objects);

  const counts: ObjectCounts = {};
  for (const root of roots) {
    const code = objects.get(root)?.code() ?? "wrap";
    // Every live cell has a parent, so every group comes back in time. If that takes n cycles, it has n - 1 twins.
    counts[code] = (counts[code] ?? 0) + groups.latticeOf(root).rows[0]![0];
  }
  return counts;
}

/** Where the cells of a label belong: to an object so many cycles later, and so far across and down. */
interface Membership {
  object: FiniteObject;
  cycles: number;
  across: number;
  down: number;
}

/** Steps through the cycle again, and shows each object its cells until it has been seen to come back. */
function followObjects(cycle: Cycle, period: number, labels: Labels, objects: Map<number, FiniteObject>): void {
  const { width, height, drift } = cycle;
  const membershipOf = (label: number): Membership | false => {
    const cell = labels.cells[label];
    const object = objects.get(labels.groups.rootOf(cell.node));
    if (!object) return false;
    const anyShift = less(labels.groups.shiftOf(cell.node), 1, [0, cell.across, cell.down]);
    const [cycles, across, down] = less(anyShift, Math.floor(anyShift[0] / object.recurrence[0]), object.recurrence);
    return {
      object,
      cycles,
      across: across * width + cycles * (drift?.across ?? 0),
      down: down * height + cycles * (drift?.down ?? 0),
    };
  };
  const memberships: (Membership | false)[] = [];
  const lineage = new Lineage(cycle, labels);
  let unfinished = [...objects.values()];
  for (let phase = 0; phase < period && unfinished.length > 0; phase++) {
    if (phase > 0) lineage.step();
    for (let at = 0; at < lineage.population; at++) {
      const member = memberships[lineage.labels[at]] ??= membershipOf(lineage.labels[at]);
      if (!member || member.object.period <= phase) continue;
      const x = lineage.places[at] % width;
      member.object.add(member.cycles, x + member.across, (lineage.places[at] - x) / width + member.down);
    }
    for (const object of unfinished) object.endPhase(phase);
    unfinished = unfinished.filter((object) => object.period > phase + 1);
  }
}

export class FiniteObject {
  /** The least period that has been seen so far. */
  period: number;
  /** The generations after which it is back on the same cells of the cycle. */
  readonly #recursAt: number;
  /** How far it has moved by then, on the unrolled board. */
  readonly #move: { down: number; across: number };
  /** Its cells in the board's present phase, for each cycle until it recurs. */
  #cells: { xs: number[]; ys: number[] }[] = [];
  #first?: Figure;
  #shape?: string;
  #leansOnBorder = false;

  /** `recurrence` is the least shift that maps it onto itself. */
  constructor(readonly cycle: Cycle, readonly boardPeriod: number, readonly recurrence: Shift) {
    this.period = this.#recursAt = recurrence[0] * boardPeriod;
    const { down = 0, across = 0 } = cycle.drift ?? {};
    this.#move = {
      down: recurrence[2] * cycle.height + recurrence[0] * down,
      across: recurrence[1] * cycle.width + recurrence[0] * across,
    };
  }

  add(cycles: number, x: number, y: number): void {
    const { xs, ys } = this.#cells[cycles] ??= { xs: [], ys: [] };
    xs.push(x);
    ys.push(y);
  }

  endPhase(phase: number): void {
    for (const [cycles, { xs, ys }] of this.#cells.entries()) {
      const time = cycles * this.boardPeriod + phase;
      if (time >= this.period) continue;
      const figure = figureOf(xs, ys);
      this.#first ??= figure;
      if (time > 0 && this.#hasComeBack(figure, time)) this.period = time;
      else this.#shape = shortestShape(figure, this.#shape);
      this.#leansOnBorder ||= !this.cycle.wraps && !this.cycle.drift && wouldGrowPastBorder(figure, this.cycle);
    }
    this.#cells = [];
  }

  code(): string {
    const moves = this.#move.down !== 0 || this.#move.across !== 0;
    const kind = moves ? `q${this.period}` : this.period > 1 ? `p${this.period}` : `s${this.#first!.xs.length}`;
    return (this.#leansOnBorder ? "edge_" : "") +
      (this.#shape === undefined ? `ov_${kind}` : `x${kind}_${this.#shape}`);
  }

  /** An object goes on as it would alone, so if one phase comes back they all do. */
  #hasComeBack(figure: Figure, time: number): boolean {
    const first = this.#first!;
    const repeats = this.#recursAt / time;
    return Number.isInteger(repeats) && figure.left === first.left + this.#move.across / repeats &&
      figure.top === first.top + this.#move.down / repeats && isSameFigure(first, figure);
  }
}

function wouldGrowPastBorder({ xs, ys }: Figure, { width, height, rule }: Cycle): boolean {
  const neighbours = new Map<number, number>();
  for (let at = 0; at < xs.length; at++) {
    for (let y = ys[at] - 1; y <= ys[at] + 1; y++) {
      for (let x = xs[at] - 1; x <= xs[at] + 1; x++) {
        const isBeyond = x < 0 || y < 0 || x === width || y === height;
        const place = y * (width + 2) + x;
        if (isBeyond) neighbours.set(place, (neighbours.get(place) ?? 0) + 1);
      }
    }
  }
  return neighbours.values().some((count) => parseRule(rule).birth.includes(count));
}
