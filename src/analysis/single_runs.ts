// Finds the single runs that the summary and the report name, reading as little of the table of runs as it can.
import type { Results } from "../store/reading/results.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { momentsOf } from "../tables/statistics.ts";
import { ascendingLifespans } from "../tables/tally.ts";
import { type Row, totalUnended } from "./row.ts";
import type { Study } from "./study.ts";

/** The runs that the cap cut short, or that were still growing, in the order of their numbers. */
export function runsThatDidNotEnd({ results, rows }: Study, outcome: "limit" | "growing"): IteratorObject<StoredRun> {
  return rows.values()
    .filter((row) => totalUnended([row], outcome) > 0)
    .flatMap((row) => results.runsWith(row.condition, "outcome", [outcome]).take(row[outcome]));
}

/** The runs with the longest known lifespans, and on a tie the first. */
export function longestRuns(study: Study, most: number): StoredRun[] {
  const { results } = study;
  // They can only lie in the conditions whose own longest runs rank highest.
  const candidates = conditionsByLongestRun(study).slice(0, most).flatMap(({ condition }) =>
    ascendingLifespans(results.tally(condition)).slice(-most).map(([lifespan, runs]) => ({ condition, lifespan, runs }))
  );
  candidates.sort((a, b) => b.lifespan - a.lifespan || a.condition - b.condition);
  const wanted = candidates.flatMap((each) => Array<typeof each>(Math.min(each.runs, most)).fill(each)).slice(0, most);
  return [...Map.groupBy(wanted, ({ condition }) => condition)]
    .flatMap(([condition, alike]) => firstRunsWith(results, condition, alike.map(({ lifespan }) => lifespan)))
    .sort((a, b) => b.lifespan! - a.lifespan! || a.run_id - b.run_id);
}

/** A run for each of these lifespans, which may repeat, from one pass over the condition's rows. */
function firstRunsWith(results: Results, condition: number, lifespans: number[]): StoredRun[] {
  const found: StoredRun[] = [];
  const missing = [...lifespans];
  for (const run of results.runsWith(condition, "lifespan", lifespans)) {
    if (!missing.includes(run.lifespan!)) continue;
    found.push(run);
    missing.splice(missing.indexOf(run.lifespan!), 1);
    if (missing.length === 0) break;
  }
  return found;
}

/** Nothing if no run's lifespan is known. */
export function longestRun(study: Study): Pick<StoredRun, "run_id" | "lifespan"> | undefined {
  const [row] = conditionsByLongestRun(study);
  if (row?.lifespan_max === undefined) return longestRuns(study, 1)[0];
  return { run_id: row.longest_run_id!, lifespan: row.lifespan_max };
}

/** Those that have a known lifespan. Where a run reached the cap the summary has no maximum, but the tally does. */
function conditionsByLongestRun({ results, rows }: Study): Row[] {
  return rows.filter(({ runs, limit, growing }) => limit + growing < runs)
    .map((row) => ({ row, longest: row.lifespan_max ?? momentsOf(results.tally(row.condition)).longest }))
    .sort((a, b) => b.longest - a.longest)
    .map(({ row }) => row);
}
