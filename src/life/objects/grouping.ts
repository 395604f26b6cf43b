// The definition of an object: which live cells of a cycle belong together. docs/objects.md has it in words.
import type { Size } from "../board.ts";
import { parseRule } from "../rule.ts";
import { type Cell, Groups } from "./union_find.ts";

/** The boards of one period. */
export interface Cycle extends Size {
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

export function groupCells(cycle: Cycle): Groups {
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
function forEachCentre(cycle: Cycle, visit: (neighbourhood: Cell[], isAlive: boolean, next?: Cell) => void): void {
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
  { width, height, wraps }: Cycle,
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

  constructor(readonly cycle: Cycle) {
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
