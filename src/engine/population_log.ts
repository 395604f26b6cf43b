// A run's census, and the endings that can be read from it.
import type { Ending } from "../life/outcomes.ts";
import { type Condition, lastGenerationOf, type RunResult } from "../life/run.ts";

/** One series of a run, in a buffer that grows and is used again for the next run. */
class SeriesLog {
  values = new Uint32Array(4096);
  length = 0;

  push(value: number): void {
    this.#reserve(1);
    this.values[this.length++] = value;
  }

  /** Most calls bring a few, for which a view of them would cost more than the copying. */
  append(chunk: Uint32Array, count: number): void {
    this.#reserve(count);
    const { values, length } = this;
    if (count > 64) values.set(chunk.subarray(0, count), length);
    else for (let at = 0; at < count; at++) values[length + at] = chunk[at];
    this.length += count;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.values.length) return;
    // A transfer frees the old buffer at once. Left to the collector, those of a long run would add up.
    this.values = new Uint32Array(this.values.buffer.transferToFixedLength(6 * (this.length + more) & ~3));
  }
}

/** A run's populations, and its activities if its kernel counts them. */
export class PopulationLog extends SeriesLog {
  readonly activity?: SeriesLog;

  constructor(hasActivity = false) {
    super();
    if (hasActivity) this.activity = new SeriesLog();
  }

  /** Starts a new run, at generation 0. */
  begin(population: number): void {
    this.length = 0;
    this.push(population);
    if (!this.activity) return;
    this.activity.length = 0;
    this.activity.push(0);
  }

  /** The first full window among populations that were logged with none. `period` is that of the cycle they end in. */
  firstUnchanged(window: number, period?: number): Ending | undefined {
    const { values, length } = this;
    let start = 0;
    for (let generation = 1; generation < length; generation++) {
      if (values[generation] !== values[start]) start = generation;
      else if (generation - start === window) return unchangedFrom(start, window);
    }
    return period ? this.foreseeUnchanged(period, window) : undefined;
  }

  /**
   * Continues the populations of a proven cycle, to see whether a streak will fill the window. Only the streak in
   * progress can: any later one repeats a streak that has already fallen short.
   */
  foreseeUnchanged(period: number, window: number): Ending | undefined {
    const population = this.values[this.length - 1];
    let start = this.length - 1;
    while (start > 0 && this.values[start - 1] === population) start--;
    while (this.length <= start + window) {
      if (this.values[this.length - period] !== population) return undefined;
      this.activity?.push(this.activity.values[this.length - period]);
      this.push(population);
    }
    return unchangedFrom(start, window);
  }

  /** The populations are a view of the log. An ending that lies past the cap, or none, makes a `limit` run. */
  resultOf(found: Ending | undefined, condition: Condition): RunResult {
    const cap = condition.maxGenerations;
    const ending: Ending = found && found.generations <= cap ? found : { outcome: "limit", generations: cap };
    const { outcome, lifespan, period } = ending;
    const populations = this.values.subarray(0, ending.generations + 1);
    const result: RunResult = {
      outcome,
      lifespan,
      generations: lastGenerationOf(ending, condition),
      period,
      populations,
    };
    if (!this.activity) return result;
    // The last cells died in the last generation. What repeats after that is an activity of 0.
    if (outcome === "extinct") this.activity.push(0);
    result.activities = this.activity.values.subarray(0, populations.length + Number(outcome === "extinct"));
    return result;
  }

  /** The populations of a cycle's boards, added up. */
  cellsInCycle({ generations, period = 0 }: Ending): number {
    let total = 0;
    for (let generation = generations - period; generation < generations; generation++) {
      total += this.values[generation];
    }
    return total;
  }
}

export function unchangedFrom(lifespan: number, window: number): Ending {
  return { outcome: "unchanged", lifespan, generations: lifespan + window };
}
