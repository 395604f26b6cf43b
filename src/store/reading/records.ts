// What a folder held, kept past an extension so that the terminal can say what is new.
import { NO_RUNS, OUTCOME_NAMES, type OutcomeCounts } from "../../life/outcomes.ts";
import type { Plan } from "../../plan/plan.ts";
import { momentsOf } from "../../tables/statistics.ts";
import { runsIn, UNKNOWN } from "../../tables/tally.ts";
import type { Results } from "./results.ts";

export interface Records {
  plan: Plan;
  /** How many runs each condition had. */
  runs: number[];
  outcomes: OutcomeCounts;
  /** The `limit` runs that were not meant to reach the cap. */
  cutShort: number;
  /** The longest known lifespan. */
  longest: number;
  kinds: Set<string>;
}

export function recordsOf(results: Pick<Results, "plan" | "tally">): Records {
  const { plan } = results;
  const records: Records = { plan, runs: [], outcomes: { ...NO_RUNS }, cutShort: 0, longest: 0, kinds: new Set() };
  for (let condition = 0; condition < plan.conditions; condition++) {
    const tally = results.tally(condition);
    records.runs.push(runsIn(tally));
    for (const outcome of OUTCOME_NAMES) records.outcomes[outcome] += tally.outcomes[outcome];
    records.cutShort += plan.cutShort(condition, tally.outcomes);
    records.longest = Math.max(records.longest, momentsOf(tally).longest);
    for (const apgcode of tally.objects.keys()) if (apgcode !== UNKNOWN) records.kinds.add(apgcode);
  }
  return records;
}
