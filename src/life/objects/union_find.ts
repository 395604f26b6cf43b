// Union-find over the cells of a cycle that is unrolled for ever in time, and over the plane on a torus.

/** A shift of the unrolled cycle, in whole cycles, whole boards across and whole boards down. */
export type Shift = [cycles: number, across: number, down: number];

/** The shifts that map a group onto itself: all the sums of those added. They are kept in echelon form. */
class Lattice {
  /** Row i, if there is one, starts with i zeros and then a positive number. */
  readonly rows: (Shift | undefined)[] = [undefined, undefined, undefined];

  add(shift: Shift): void {
    let rest = shift;
    for (let column = 0; column < 3; column++) {
      if (rest[column] === 0) continue;
      // Euclid's algorithm, on whole rows.
      let row = this.rows[column] ?? [0, 0, 0];
      while (rest[column] !== 0) [row, rest] = [rest, less(row, Math.trunc(row[column] / rest[column]), rest)];
      this.rows[column] = row[column] > 0 ? row : less([0, 0, 0], 1, row);
    }
  }

  has(shift: Shift): boolean {
    let rest = shift;
    for (const [column, row] of this.rows.entries()) {
      if (row) rest = less(rest, Math.trunc(rest[column] / row[column]), row);
      if (rest[column] !== 0) return false;
    }
    return true;
  }

  /** Whether the group repeats in space alone, and so has no end. */
  get wraps(): boolean {
    return this.rows[1] !== undefined || this.rows[2] !== undefined;
  }
}

export function less(a: Shift, times: number, b: Shift): Shift {
  return [a[0] - times * b[0], a[1] - times * b[1], a[2] - times * b[2]];
}

/** A live cell of the unrolled cycle: one of the cycle's own, its *node*, shifted. */
export interface Cell {
  node: number;
  cycles: number;
  across: number;
  down: number;
}

/**
 * Which of infinitely many cells are joined. Joins repeat with the cycle and the board, so it is enough to keep a
 * union-find forest of the nodes, with the shift along each link and the shifts that map each group onto itself.
 */
export class Groups {
  readonly #parents: Int32Array;
  /** Three for each node: the node itself is joined to its parent, shifted by these. */
  readonly #shifts: Int32Array;
  readonly #lattices = new Map<number, Lattice>();

  constructor(nodes: number) {
    this.#parents = new Int32Array(nodes);
    for (let node = 0; node < nodes; node++) this.#parents[node] = node;
    this.#shifts = new Int32Array(3 * nodes);
  }

  rootOf(node: number): number {
    const parents = this.#parents;
    const shifts = this.#shifts;
    // Each pass links the nodes on the way to their grandparents, which halves the path.
    while (parents[parents[node]] !== parents[node]) {
      for (let at = node; parents[parents[at]] !== parents[at]; at = parents[at]) {
        const parent = parents[at];
        for (let dimension = 0; dimension < 3; dimension++) {
          shifts[3 * at + dimension] += shifts[3 * parent + dimension];
        }
        parents[at] = parents[parent];
      }
    }
    return parents[node];
  }

  /** The shift of the copy of a node that is in one group with its root, unshifted. */
  shiftOf(node: number): Shift {
    this.rootOf(node);
    return [-this.#shifts[3 * node], -this.#shifts[3 * node + 1], -this.#shifts[3 * node + 2]];
  }

  latticeOf(root: number): Lattice {
    return this.#lattices.getOrInsertComputed(root, () => new Lattice());
  }

  areJoined(a: Cell, b: Cell): boolean {
    const root = this.rootOf(a.node);
    if (root !== this.rootOf(b.node)) return false;
    const gap = this.#gap(a, b);
    return isZero(gap) || (this.#lattices.get(root)?.has(gap) ?? false);
  }

  join(a: Cell, b: Cell): void {
    const root = this.rootOf(a.node);
    const other = this.rootOf(b.node);
    // The earlier node stays the root, which keeps paths short when cells are met in order.
    if (other < root) return this.join(b, a);
    const gap = this.#gap(a, b);
    if (root === other) {
      if (!isZero(gap)) this.latticeOf(root).add(gap);
      return;
    }
    this.#parents[other] = root;
    for (let dimension = 0; dimension < 3; dimension++) this.#shifts[3 * other + dimension] = gap[dimension];
    for (const row of this.#lattices.get(other)?.rows ?? []) if (row) this.latticeOf(root).add(row);
    this.#lattices.delete(other);
  }

  /** The shift of the copy of a's root that `a` is joined to, less the same for `b`. Both must link to their roots. */
  #gap(a: Cell, b: Cell): Shift {
    const between = (dimension: number): number =>
      this.#shifts[3 * a.node + dimension] - this.#shifts[3 * b.node + dimension];
    return [a.cycles - b.cycles + between(0), a.across - b.across + between(1), a.down - b.down + between(2)];
  }
}

function isZero(shift: Shift): boolean {
  return shift[0] === 0 && shift[1] === 0 && shift[2] === 0;
}
