// The definition of an object: which live cells of a cycle belong together. docs/objects.md has it in words.
//
// A live cell is in one group with its parents, and so with some cell of the first board. So only those cells are
// grouped, each later one carries a label that names its ancestor, and one board at a time is in memory.
import type { Size } from "../board.ts";
import { parseRule } from "../rule.ts";
import { type Cell, Groups } from "./union_find.ts";

/** A board that comes back. */
export interface Cycle extends Size {
  rule: string;
  /** Whether the board is a torus. */
  wraps: boolean;
  /** The live cells, as `y * width + x`. An index into this is a node. */
  cells: number[];
  /** Only on the plane: how far all the cells move in one period. The board has room for them all the way. */
  drift?: { down: number; across: number };
}

/** Numbers for the copies of nodes on an unrolled torus. Label n is at first node n itself. */
export class Labels {
  readonly groups: Groups;
  readonly cells: Cell[] = [];
  /** An earlier label that is known to be in the same group, or the label itself. */
  readonly #earlier: number[] = [];
  /** The label of each copy next to a labelled one, by nine times that label plus the direction. */
  readonly #neighbours: number[] = [];

  constructor(nodes: number) {
    this.groups = new Groups(nodes);
    for (let node = 0; node < nodes; node++) {
      this.cells.push({ node, cycles: 0, across: 0, down: 0 });
      this.#earlier.push(node);
    }
  }

  earliest(label: number): number {
    const earlier = this.#earlier;
    while (earlier[label] !== label) label = earlier[label] = earlier[earlier[label]];
    return label;
  }

  /** The label of the same cell in the next copy of the board, to either side and up or down. */
  moved(label: number, across: number, down: number): number {
    return this.earliest(this.#neighbours[9 * label + 3 * across + down + 4] ??= this.#add(label, across, down));
  }

  #add(label: number, across: number, down: number): number {
    const cell = this.cells[label];
    this.cells.push({ ...cell, across: cell.across + across, down: cell.down + down });
    this.#earlier.push(this.#earlier.length);
    return this.cells.length - 1;
  }

  areJoined(a: number, b: number): boolean {
    return this.groups.areJoined(this.cells[a], this.cells[b]);
  }

  joinAll(labels: number[]): void {
    for (const label of labels) {
      const [a, b] = [this.earliest(labels[0]), this.earliest(label)];
      if (a === b) continue;
      this.groups.join(this.cells[a], this.cells[b]);
      this.#earlier[Math.max(a, b)] = Math.min(a, b);
    }
  }
}

/** Beside the count of a neighbourhood: the centre is alive, and the labels are not all one. */
const COUNT = 15;
const ALIVE = 16;
const MIXED = 32;

/** Steps a cycle, and gives each new cell the label of a parent. */
export class Lineage {
  /** The live cells and their labels. Only the first `population` of each count. */
  readonly places: number[];
  readonly labels: number[];
  population: number;
  readonly #centres: number[] = [];
  #centreCount = 0;
  /** For each place: what its neighbourhood is like, one label from it, and the place's own. */
  readonly #states: Uint8Array;
  readonly #firstLabels: Int32Array;
  readonly #ownLabels: Int32Array;
  /** A bit for each state that has a live cell next. */
  #livingStates = 0;

  constructor(readonly cycle: Cycle, readonly known: Labels) {
    const { birth, survival } = parseRule(cycle.rule);
    for (const count of birth) this.#livingStates |= 1 << count;
    for (const count of survival) this.#livingStates |= 1 << ALIVE + count + 1;
    this.places = [...cycle.cells];
    this.population = cycle.cells.length;
    this.labels = this.places.map((_, node) => node);
    // The grids are never filled, so that the empty parts of a large board cost no memory.
    const area = cycle.width * cycle.height;
    const grids = new ArrayBuffer(9 * area);
    this.#firstLabels = new Int32Array(grids, 0, area);
    this.#ownLabels = new Int32Array(grids, 4 * area, area);
    this.#states = new Uint8Array(grids, 8 * area);
  }

  /** `onMixed` gets each neighbourhood of several labels whose centre is alive now or next, or has `crowd` cells. */
  step(crowd = Infinity, onMixed?: (neighbourhood: number[], isAlive: boolean) => void): void {
    const states = this.#states;
    const centres = this.#centres;
    this.#countNeighbourhoods();
    this.population = 0;
    for (let at = 0; at < this.#centreCount; at++) {
      const state = states[centres[at]];
      const isAliveNext = (this.#livingStates >> (state & ~MIXED) & 1) === 1;
      if (isAliveNext) {
        this.places[this.population] = centres[at];
        this.labels[this.population++] = this.#firstLabels[centres[at]];
      }
      if ((state & MIXED) === 0) continue;
      const isAlive = isAliveNext || (state & ALIVE) !== 0;
      if (isAlive || (state & COUNT) >= crowd) onMixed?.(this.#neighbourhoodOf(centres[at]), isAlive);
    }
    for (let at = 0; at < this.#centreCount; at++) states[centres[at]] = 0;
  }

  /** Lists as centres the places that have any live cell in the 3x3 square around them. */
  #countNeighbourhoods(): void {
    const { width, height } = this.cycle;
    this.#centreCount = 0;
    for (let at = 0; at < this.population; at++) {
      const place = this.places[at];
      const label = this.known.earliest(this.labels[at]);
      const x = place % width;
      this.#states[place] |= ALIVE;
      this.#ownLabels[place] = label;
      if (x > 0 && x < width - 1 && place >= width && place < width * (height - 1)) {
        for (let middle = place - width; middle <= place + width; middle += width) {
          for (let centre = middle - 1; centre <= middle + 1; centre++) this.#count(centre, label);
        }
      } else this.#countAtEdge(place, label);
    }
  }

  #countAtEdge(place: number, label: number): void {
    this.#forEachAround(place, (centre, across, down) => this.#count(centre, this.#seen(label, -across, -down)));
  }

  #count(centre: number, label: number): void {
    if ((this.#states[centre]++ & COUNT) === 0) {
      this.#firstLabels[centre] = label;
      this.#centres[this.#centreCount++] = centre;
    } else if (this.#firstLabels[centre] !== label) this.#states[centre] |= MIXED;
  }

  #neighbourhoodOf(centre: number): number[] {
    const labels: number[] = [];
    this.#forEachAround(centre, (place, across, down) => {
      if (this.#states[place] & ALIVE) labels.push(this.#seen(this.#ownLabels[place], across, down));
    });
    return labels;
  }

  #seen(label: number, across: number, down: number): number {
    return across === 0 && down === 0 ? label : this.known.moved(label, across, down);
  }

  /** The 3x3 square around a place. On a torus, `across` and `down` say in which copy of the board each part lies. */
  #forEachAround(centre: number, visit: (place: number, across: number, down: number) => void): void {
    const { width, height, wraps } = this.cycle;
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
}

export function groupCells(cycle: Cycle): { labels: Labels; period: number } {
  const { birth } = parseRule(cycle.rule);
  const labels = new Labels(cycle.cells.length);
  const lineage = new Lineage(cycle, labels);
  const shift = cycle.drift ? cycle.drift.down * cycle.width + cycle.drift.across : 0;
  const nodesAtEnd = new Map(lineage.places.map((place, node) => [place + shift, node]));
  const places = (): number[] => lineage.places.slice(0, lineage.population);
  const crowds = new Map<string, number[]>();

  // A centre that is alive now or next joins its neighbourhood.
  let period = 0;
  do {
    lineage.step(birth[0] + 1, (neighbourhood, isAlive) => {
      if (isAlive) labels.joinAll(neighbourhood);
      else crowds.set(neighbourhood.sort((a, b) => a - b).join(), neighbourhood);
    });
    period++;
  } while (lineage.population !== nodesAtEnd.size || !places().every((place) => nodesAtEnd.has(place)));
  for (const [at, place] of places().entries()) {
    labels.groups.join(labels.cells[lineage.labels[at]], {
      node: nodesAtEnd.get(place)!,
      cycles: 1,
      across: 0,
      down: 0,
    });
  }

  // A dead centre joins its neighbourhood if the rest of it keeps one group from giving birth there.
  const suppressesBirth = (crowd: number[]): boolean =>
    !crowd.every((label) => labels.areJoined(crowd[0], label)) &&
    crowd.some((label) => birth.includes(crowd.filter((other) => labels.areJoined(label, other)).length));
  for (;;) {
    const toJoin = crowds.values().filter(suppressesBirth).toArray();
    if (toJoin.length === 0) return { labels, period };
    for (const crowd of toJoin) labels.joinAll(crowd);
  }
}
