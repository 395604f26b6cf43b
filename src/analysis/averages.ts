// Averages and their errors. Runs of one seed are not independent, nor are the objects of one run, so an error comes
// from the spread between batches of seeds. With one seed to a batch, a difference has the usual paired error.
// @ts-types="./jstat.d.ts"
import jStat from "jstat";
import { sum } from "simple-statistics";

const CHANCE = 0.05;
const ROUNDING = 1e-9;

export interface Average {
  value: number;
  /** How far each batch pulls the value, up or down. */
  pulls: Float64Array;
  /** How many batches have anything in them. */
  batches: number;
}

/** From each batch's sum, and its count of what was added up. Nothing if nothing was. */
export function averageOf(sums: Float64Array, counts: Float64Array): Average | undefined {
  const batches = counts.filter((count) => count > 0).length;
  if (batches === 0) return undefined;
  const total = sum([...counts]);
  const value = sum([...sums]) / total;
  const scale = batches > 1 ? Math.sqrt(batches / (batches - 1)) / total : 0;
  return { value, pulls: sums.map((own, batch) => scale * (own - value * counts[batch])), batches };
}

export function weightedSum(averages: Average[], weights: number[]): Average {
  const all = { value: 0, pulls: new Float64Array(averages[0].pulls.length), batches: Infinity };
  for (const [at, { value, pulls, batches }] of averages.entries()) {
    all.value += weights[at] * value;
    pulls.forEach((pull, batch) => all.pulls[batch] += weights[at] * pull);
    all.batches = Math.min(all.batches, batches);
  }
  return all;
}

export function difference(a: Average, b: Average): Average {
  return weightedSum([a, b], [1, -1]);
}

/** One standard error. A single batch gives none. */
export function errorOf({ pulls, batches }: Average): number | undefined {
  return batches > 1 ? Math.sqrt(pulls.reduce((squares, pull) => squares + pull * pull, 0)) : undefined;
}

const multipliers = new Map<string, number>();

/**
 * How many standard errors a mean of so many runs passes by chance, either way, one time in 20. Where several
 * comparisons are made, the largest is bound to look large, so they share that chance.
 */
export function studentsT(runs: number, comparisons = 1): number {
  const compute = (): number => jStat.studentt.inv(1 - CHANCE / 2 / comparisons, runs - 1);
  return multipliers.getOrInsertComputed(`${runs} ${comparisons}`, compute);
}

/** Whether `a` is above `b` by more than chance would explain. A single batch is taken as exact, as a pattern is. */
export function exceeds(a: Average, b: Average, comparisons: number): boolean {
  const lead = difference(a, b);
  const error = errorOf(lead);
  if (error === undefined || lead.value <= 0) return lead.value > 0;
  if (error > ROUNDING * lead.value) return lead.value > error * studentsT(lead.batches, comparisons);
  // Lifespans are whole numbers, so a few seeds may all differ by the same amount by chance. Then only their signs count.
  return 2 ** (1 - lead.batches) < CHANCE / comparisons;
}
