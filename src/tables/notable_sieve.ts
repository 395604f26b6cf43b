import type { Experiment } from "../config/keys.ts";
import type { EngineResult, Run } from "../life/run.ts";
import { longestAmong, NOTABLE_OF_EACH_KIND, type NotableRun } from "./notable.ts";
import { fieldsOfRun } from "./runs.ts";
import { keepNotable, type Tally } from "./tally.ts";

/** Gives tallies their notable runs, and spares nearly all the other runs the cost of a row. */
export class NotableSieve {
  #tally?: Tally;
  /** The longest-lived of the condition's runs so far, in earlier tallies too. A shorter life is no longer notable. */
  #longest: NotableRun[] = [];
  #leastLifespan = 0;
  #latestRunId = 0;
  #kindsOfObject = 0;
  #addedSinceSifting = 0;

  constructor(readonly experiment: Experiment) {}

  /** Call it once the run has been added to the tally. Within a tally, runs must come in order. */
  offer(tally: Tally, runId: number, run: Run, result: EngineResult): void {
    if (tally !== this.#tally) this.#moveTo(tally, runId);
    this.#latestRunId = runId;
    const { outcome, lifespan } = result;
    const isFirstFind = tally.objects.size > this.#kindsOfObject;
    const mayRank = lifespan === undefined
      ? tally.outcomes[outcome] <= NOTABLE_OF_EACH_KIND
      : lifespan >= this.#leastLifespan;
    if (!mayRank && !isFirstFind) return;
    this.#kindsOfObject = tally.objects.size;
    tally.notable.push({ runId, outcome, lifespan, fields: fieldsOfRun(run, result, this.experiment) });
    if (++this.#addedSinceSifting === NOTABLE_OF_EACH_KIND) this.sift();
  }

  /** Drops the runs of the latest tally that later ones have outranked. */
  sift(): void {
    if (this.#addedSinceSifting === 0) return;
    this.#addedSinceSifting = 0;
    const tally = this.#tally!;
    keepNotable(tally, tally.notable);
    this.#longest = longestAmong([...new Set([...this.#longest, ...tally.notable])]);
    const last = this.#longest.at(NOTABLE_OF_EACH_KIND - 1);
    if (last) this.#leastLifespan = last.lifespan! + 1;
  }

  /** Only earlier runs can rule a run out: later ones lose a tie, and `precision` or the clock may yet drop them. */
  #moveTo(tally: Tally, runId: number): void {
    this.sift();
    const followsOn = tally.condition === this.#tally?.condition && runId > this.#latestRunId;
    this.#tally = tally;
    this.#kindsOfObject = 0;
    if (followsOn) return;
    this.#longest = [];
    this.#leastLifespan = 0;
  }
}
