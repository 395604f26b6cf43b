// How a workload's cost is spread over its runs, so that the time left allows for costlier conditions to come.
import { busyArea, type Condition, isRandom } from "../life/run.ts";
import type { Workload } from "../plan/workload.ts";

/** What any run costs, and what drawing a soup costs for each cell, in cells stepped. */
const RUN_OVERHEAD = 2e5;
const SOUP_GENERATIONS = 100;

/** A run's effort, in cells stepped. A rough fit to Life soups, whose cells stay busy for longer on larger boards. */
function effortOfRun(condition: Condition): number {
  const area = busyArea(condition);
  // No part of a random board sleeps, and its draws cost more than its step.
  const busyGenerations = isRandom(condition) ? Infinity : 850 * Math.log1p(area / 64 ** 2);
  return RUN_OVERHEAD + area * (SOUP_GENERATIONS + Math.min(busyGenerations, condition.maxGenerations));
}

/** A function from the fraction of the runs that is done to the fraction of the effort. It must be asked in order. */
export function effortMeter(workload: Workload): (fractionOfRuns: number) => number {
  const { plan } = workload;
  const perRun = Float64Array.from({ length: plan.conditions }, (_, index) => effortOfRun(plan.condition(index)));
  const total = perRun.reduce((sum, effort, index) => sum + effort * workload.missingIn(index), 0);
  let condition = 0;
  let runsBefore = 0;
  let effortBefore = 0;
  return (fractionOfRuns) => {
    const runs = fractionOfRuns * workload.missing;
    while (condition < plan.conditions - 1 && runsBefore + workload.missingIn(condition) <= runs) {
      runsBefore += workload.missingIn(condition);
      effortBefore += workload.missingIn(condition) * perRun[condition];
      condition++;
    }
    return (effortBefore + (runs - runsBefore) * perRun[condition]) / total;
  };
}
