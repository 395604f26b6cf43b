// A series is one number for each generation of a run. Every run has its populations, and may have its activities: the
// cells that changed since the generation before, with 0 at generation 0.
//
// An engine lists a series only until the run has settled. Its last `period` values, the tail, then repeat for ever.
import type { RunResult } from "./run.ts";

export function seriesOf({ populations, activities }: RunResult): Uint32Array[] {
  return activities ? [populations, activities] : [populations];
}

export function valueAt(series: Uint32Array, { period = 1 }: RunResult, generation: number): number {
  if (generation < series.length) return series[generation];
  const tailStart = series.length - period;
  return series[tailStart + (generation - tailStart) % period];
}

/** A copy of a series, from generation 0 to the run's last. */
export function wholeSeries(series: Uint32Array, result: RunResult): Uint32Array {
  const whole = new Uint32Array(result.generations + 1);
  whole.set(series.subarray(0, whole.length));
  for (let generation = series.length; generation < whole.length; generation++) {
    whole[generation] = valueAt(series, result, generation);
  }
  return whole;
}

/** Births and deaths add up to the activity, and differ by the change in the population. */
export function birthsAt(result: RunResult, generation: number): number {
  const { populations, activities } = result;
  if (generation === 0) return 0;
  const change = valueAt(populations, result, generation) - valueAt(populations, result, generation - 1);
  return (valueAt(activities!, result, generation) + change) / 2;
}

export function birthsAndDeaths(result: RunResult): { births: Uint32Array; deaths: Uint32Array } {
  const births = new Uint32Array(result.generations + 1);
  const deaths = wholeSeries(result.activities!, result);
  for (let generation = 1; generation < births.length; generation++) {
    births[generation] = birthsAt(result, generation);
    deaths[generation] -= births[generation];
  }
  return { births, deaths };
}
