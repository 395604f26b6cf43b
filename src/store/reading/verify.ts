// Checks a sample of a complete folder's runs against the reference engine.
import { WorkError } from "../../messages/problems.ts";
import { listed } from "../../messages/wording.ts";
import { sampleOrder } from "../../plan/sampling.ts";
import { NOTABLE_RUNS } from "../../tables/runs.ts";
import type { Results } from "./results.ts";
import { type Coverage, RunChecker } from "./run_checker.ts";

/** The budget, in cells stepped: a few seconds of the reference engine. */
const BUDGET = 100_000_000;
const MAX_CHECKED_RUNS = 200;

/** Checks `wanted` runs wholly, however long that takes, or else as much as the budget allows. */
export function verifyRuns(
  results: Results,
  wanted: number | undefined,
  onProgress: (done: number, total: number) => void,
): Coverage {
  const checker = new RunChecker(results, wanted ? Infinity : BUDGET);
  const { count, runIdAt } = runsWithRows(results);
  const most = Math.min(count, wanted ?? MAX_CHECKED_RUNS);
  let done = 0;
  for (const number of sampleOrder(count).take(most)) {
    if (!checker.hasBudget) break;
    onProgress(done++, most);
    checker.check(runIdAt(number - 1));
  }
  // These are rare, so a sample would miss them.
  for (const { condition, growing } of results.summary) {
    if (growing === 0 || results.plan.condition(condition).stop !== "never") continue;
    for (const row of results.runsWith(condition, "outcome", ["growing"])) checker.checkLength(row);
  }
  const faults = new Set(checker.faults.sort((a, b) => a.runId - b.runId).map(({ message }) => message));
  if (faults.size > 0) throw new WorkError(listed(`${results.folder} failed verification`, [...faults]));
  return { ...checker.coverage, runsWithRows: count };
}

function runsWithRows(results: Results): { count: number; runIdAt(index: number): number } {
  if (results.runTable === NOTABLE_RUNS) {
    const runIds = Array.from(results.rows(NOTABLE_RUNS), ({ run_id }) => run_id);
    return { count: runIds.length, runIdAt: (index) => runIds[index] };
  }
  // With `precision` the numbers have gaps, so a run is found by how many were made before its condition.
  const before = [0];
  for (const { runs } of results.summary) before.push(before.at(-1)! + runs);
  const runIdAt = (index: number): number => {
    const condition = before.findLastIndex((runs) => runs <= index);
    return results.plan.runIdOf(condition, index - before[condition]);
  };
  return { count: results.manifest.runs, runIdAt };
}
