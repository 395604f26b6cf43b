// The runs whose rows an experiment keeps under `"keep": "notable"`. Each kind is the first so many by some order, and
// the first of a whole are among the first of its parts. So they can be added up in any order, as sums can.
import type { Outcome } from "../life/outcomes.ts";

/** Of each condition's longest-lived runs, of its `limit` runs, and of its `growing` ones. */
export const NOTABLE_OF_EACH_KIND = 100;

export interface NotableRun {
  runId: number;
  outcome: Outcome;
  lifespan?: number;
  /** The rest of its row, after the condition columns. */
  fields: string;
}

/** In `run_id` order. `firstFinds` are the numbers of the first runs to leave each kind of object. */
export function notableAmong(runs: NotableRun[], firstFinds: Set<number>): NotableRun[] {
  const inOrder = runs.toSorted((a, b) => a.runId - b.runId);
  // Every run is of one of the kinds.
  if (runs.length <= NOTABLE_OF_EACH_KIND) return inOrder;
  const firstWith = (outcome: Outcome): NotableRun[] =>
    inOrder.filter((run) => run.outcome === outcome).slice(0, NOTABLE_OF_EACH_KIND);
  const kept = new Set([...longestAmong(inOrder), ...firstWith("limit"), ...firstWith("growing")]);
  return inOrder.filter((run) => kept.has(run) || firstFinds.has(run.runId));
}

/** Longest first. Runs that tie stay in their order. */
function longestAmong(runs: NotableRun[]): NotableRun[] {
  const ended = runs.filter(({ lifespan }) => lifespan !== undefined);
  return ended.sort((a, b) => b.lifespan! - a.lifespan!).slice(0, NOTABLE_OF_EACH_KIND);
}
