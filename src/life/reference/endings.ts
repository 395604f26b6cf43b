// What the reference engines share: the endings that a census decides, and a memory of earlier boards.
import type { Ending } from "../outcomes.ts";
import type { Condition, ObjectCounts } from "../run.ts";

const KEPT_EVERY = 32;

export interface Found {
  /** The ending may lie past the cap. */
  ending: Ending;
  /** Only a cycle leaves objects. */
  countObjects?(): ObjectCounts;
}

/** The ending at the census's last generation, if the run is extinct or unchanged just then. */
export function endsByCensus(populations: number[], { stop, window }: Condition): Ending | undefined {
  const generations = populations.length - 1;
  if (populations[generations] === 0) return { outcome: "extinct", lifespan: generations, generations };
  const lifespan = generations - window;
  if (stop !== "unchanged" || lifespan < 0) return undefined;
  // Oldest first, so that a long window that is not yet full fails at once.
  for (let generation = lifespan; generation < generations; generation++) {
    if (populations[generation] !== populations[generations]) return undefined;
  }
  return { outcome: "unchanged", lifespan, generations };
}

/** Gives back any earlier board of a run. Keeping every one would exhaust memory, so it keeps a few and steps on. */
export class History<B> {
  readonly #kept: B[] = [];
  #added = 0;

  constructor(readonly step: (board: B) => B) {}

  add(board: B): void {
    if (this.#added++ % KEPT_EVERY === 0) this.#kept.push(board);
  }

  at(generation: number): B {
    let board = this.#kept[Math.floor(generation / KEPT_EVERY)];
    for (let steps = generation % KEPT_EVERY; steps > 0; steps--) board = this.step(board);
    return board;
  }
}
