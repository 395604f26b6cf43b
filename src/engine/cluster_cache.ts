/** An entry costs as much as so many cells, beside its own. */
const ENTRY_CELLS = 200;

/** What has been learnt about clusters, by a hash that only suggests a match. It decides speed, and never a result. */
export class ClusterCache<Known> {
  readonly #entries = new Map<number, Known>();
  cells = 0;

  /** The usual room comes to some tens of megabytes. */
  constructor(readonly mostCells = 2 ** 22) {}

  get(hash: number): Known | undefined {
    return this.#entries.get(keyOf(hash));
  }

  set(hash: number, known: Known, cells: number): void {
    const cost = cells + ENTRY_CELLS;
    if (cost > this.mostCells / 16) return;
    // The common objects are soon learnt again, so there is no need to choose what to forget.
    if (this.cells + cost > this.mostCells) {
      this.#entries.clear();
      this.cells = 0;
    }
    this.#entries.set(keyOf(hash), known);
    this.cells += cost;
  }
}

/** Thirty bits are a small integer, which a Map takes without boxing it. */
function keyOf(hash: number): number {
  return (hash ^ hash >>> 15) & 0x3fffffff;
}
