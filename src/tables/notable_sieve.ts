import type { Run, RunResult } from "../life/run.ts";
import { longestAmong, NOTABLE_OF_EACH_KIND } from "./notable.ts";
import { fieldsOfRun } from "./runs.ts";
import { keepNotable, type Tally } from "./tally.ts";

/** Gives a tally its notable runs, and spares nearly all the others the cost of a row. Runs must come in order. */
export class NotableSieve {
  /** No later run with a shorter life is among the longest. */
  #leastLifespan = 0;
  #kindsOfObject = 0;
  #addedSinceSifting = 0;

  constructor(readonly tally: Tally) {}

  /** Call it once the run has been added to the tally. */
  offer(runId: number, run: Run, result: RunResult): void {
    const { tally } = this;
    const { outcome, lifespan } = result;
    const isFirstFind = tally.objects.size > this.#kindsOfObject;
    const mayRank = lifespan === undefined
      ? tally.outcomes[outcome] <= NOTABLE_OF_EACH_KIND
      : lifespan >= this.#leastLifespan;
    if (!mayRank && !isFirstFind) return;
    this.#kindsOfObject = tally.objects.size;
    tally.notable.push({ runId, outcome, lifespan, fields: fieldsOfRun(run, result) });
    if (++this.#addedSinceSifting === NOTABLE_OF_EACH_KIND) this.sift();
  }

  /** Drops the runs that later ones have outranked. */
  sift(): void {
    keepNotable(this.tally, this.tally.notable);
    const last = longestAmong(this.tally.notable).at(NOTABLE_OF_EACH_KIND - 1);
    if (last) this.#leastLifespan = last.lifespan! + 1;
    this.#addedSinceSifting = 0;
  }
}
