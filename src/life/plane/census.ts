// What a census on the plane says: that a run is growing, or that it may have settled.
import type { Ending } from "../outcomes.ts";
import type { Stop } from "../run.ts";
import { LAST_GENERATION } from "./cells.ts";

/** Steady growth is looked for at each power of two from here. */
export const FIRST_LOOK_AT_GROWTH = 4096;

/** A run whose population passes this is `growing`. */
export function populationBound(initial: number): number {
  return 100_000 + 10 * initial;
}

/** The ending of a run at `generation`, if its census makes it `growing` just then. */
export function growingAt(populations: ArrayLike<number>, generation: number, stop: Stop): Ending | undefined {
  const ending = { outcome: "growing", generations: generation } as const;
  if (populations[generation] > populationBound(populations[0])) return ending;
  // A run of a fixed length is wanted for its last generation, so only the bound may end it.
  if (stop === "never") return undefined;
  if (generation < FIRST_LOOK_AT_GROWTH || (generation & generation - 1) !== 0) return undefined;

  const oldest = generation / 2 + 1;
  for (let period = 1; period <= generation / 8; period++) {
    const gainAt = (time: number): number => populations[time] - populations[time - period];
    const gain = gainAt(generation);
    let time = oldest;
    while (gain > 0 && time < generation && gainAt(time) === gain) time++;
    if (time === generation) return { ...ending, period };
  }
}

/** Whether each population from `since` to `now` equals the one a period before. */
function repeats(populations: ArrayLike<number>, period: number, since: number, now: number): boolean {
  for (let time = now; time >= since; time--) if (populations[time] !== populations[time - period]) return false;
  return true;
}

/** The period that the census has lately kept. That only suggests a cycle, and the proof asked for grows with time. */
export function recentPeriod(populations: ArrayLike<number>, now: number): number | undefined {
  const lookBack = 12 + (now >> 6);
  for (let period = 1; 2 * period + lookBack <= now && period <= 32 + now / 8; period++) {
    if (repeats(populations, period, now - lookBack - period + 1, now)) return period;
  }
}

/** Whether the census up to `now` still allows a cycle that had closed by the cap. */
export function allowsCycleWithin(populations: ArrayLike<number>, cap: number, now: number): boolean {
  for (let period = 1; period <= cap; period++) {
    if (repeats(populations, period, cap, now)) return now < LAST_GENERATION;
  }
  return false;
}

/** No cycle starts before this: the first generation from which the census up to `now` has this period. */
export function periodicSince(populations: ArrayLike<number>, period: number, now: number): number {
  let since = now - period + 1;
  while (since > 0 && populations[since - 1] === populations[since - 1 + period]) since--;
  return since;
}

/** A census that repeats from `ending` on is never found growing after this: it gains nothing over a whole period. */
export function lastChanceOfGrowth({ generations }: Ending): number {
  return 2 * generations > FIRST_LOOK_AT_GROWTH ? 2 ** Math.ceil(Math.log2(generations)) : 0;
}
