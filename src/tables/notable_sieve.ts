import type { Experiment } from "../config/keys.ts";
import { countWhile } from "../life/arithmetic.ts";
import type { EngineResult, Run } from "../life/run.ts";
import { NOTABLE_OF_EACH_KIND } from "./notable.ts";
import { fieldsOfRun } from "./runs.ts";
import { keepNotable, type Tally } from "./tally.ts";

/** Gives tallies their notable runs, and spares nearly all the other runs the cost of a row. */
export class NotableSieve {
  #tally?: Tally;
  /** The condition's longest lifespans so far, in earlier tallies too, from the longest down. */
  #longest: number[] = [];
  #latestRunId = 0;
  #kindsOfObject = 0;
  #needsSifting = false;

  constructor(readonly experiment: Experiment) {}

  /** Call it once the run has been added to the tally. Within a tally, runs must come in order. */
  offer(tally: Tally, runId: number, run: Run, result: EngineResult): void {
    if (tally !== this.#tally) this.#moveTo(tally, runId);
    this.#latestRunId = runId;
    const { outcome, lifespan } = result;
    const isFirstFind = tally.objects.size > this.#kindsOfObject;
    const mayRank = lifespan === undefined
      ? tally.outcomes[outcome] <= NOTABLE_OF_EACH_KIND
      : this.#entersLongest(lifespan);
    if (!mayRank && !isFirstFind) return;
    this.#kindsOfObject = tally.objects.size;
    tally.notable.push({ runId, outcome, lifespan, fields: fieldsOfRun(run, result, this.experiment) });
    this.#needsSifting = true;
  }

  /** Drops the runs of the latest tally that later ones have outranked. */
  sift(): void {
    if (this.#needsSifting) keepNotable(this.#tally!, this.#tally!.notable);
    this.#needsSifting = false;
  }

  /** Enters a lifespan among the longest, if it earns a place, and says whether it did. */
  #entersLongest(lifespan: number): boolean {
    const longest = this.#longest;
    if (longest.length === NOTABLE_OF_EACH_KIND) {
      if (lifespan <= longest[NOTABLE_OF_EACH_KIND - 1]) return false;
      longest.pop();
    }
    longest.splice(countWhile(longest.length, (at) => longest[at] >= lifespan), 0, lifespan);
    return true;
  }

  /** Only earlier runs can rule a run out: later ones lose a tie, and `precision` or the clock may yet drop them. */
  #moveTo(tally: Tally, runId: number): void {
    this.sift();
    const followsOn = tally.condition === this.#tally?.condition && runId > this.#latestRunId;
    this.#tally = tally;
    this.#kindsOfObject = 0;
    if (!followsOn) this.#longest = [];
  }
}
