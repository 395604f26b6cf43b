// How earlier releases wrote a folder. Only this folder knows that, and it has two doors:
//
//   view.ts      shows a complete folder as today's, says what in it is stale, and changes nothing
//   convert.ts   under the lock, turns unfinished work into today's parts
//
//   Format 4   The sums have no squares over time, and are 64-bit integers. A random condition's interval allowed for a
//              shorter unseen run, so with `precision` it could stop sooner.
//   Format 3   The same. Steady growth ended a run under `"stop": "never"` too. The means of its condition left it
//              out, and so did those of objects with any number of unknown runs. Release 0.4 did not sign its work
//              folders' names, and its reports have no checksum.
//   Format 2   The same, and the sums keep every multiple of `censusEvery`. Keys and counts at their defaults may be
//              left out. An unfinished folder has its rows beside the manifest, and `precision` was looser.
//   Format 1   The same, but a complete folder has no sums, and those of an unfinished one keep every generation.
//
// Their tables also have other columns, but that needs nothing here, since every table is read by name.
import { type Experiment, hasAsynchrony } from "../../config/keys.ts";
import type { OutcomeCounts } from "../../life/outcomes.ts";
import type { Condition } from "../../life/run.ts";

export function isFormat1Or2({ format }: { format: number }): boolean {
  return format <= 2;
}

/** Whether this manifest's release may have stopped some run that today's steps on. */
export function mayHaveStoppedGrowth({ format, config }: { format: number; config: Experiment }): boolean {
  return format === 3 && config.stop.includes("never") && config.boundary.includes("plane");
}

/** Whether some mean lifespan had a narrower interval under this manifest's release than it has today. */
export function hadNarrowerIntervals({ format, config }: { format: number; config: Experiment }): boolean {
  return format === 4 && hasAsynchrony(config) && config.noise.includes(0);
}

/** Whether some runs of a condition, written under this manifest, have to be simulated again. */
export function areStale(manifest: { format: number }, { stop }: Condition, { growing }: OutcomeCounts): boolean {
  return manifest.format === 3 && stop === "never" && growing > 0;
}

export const WHY_STALE = 'an earlier release stopped runs that grew under "stop": "never"';
