// The short summary that the terminal prints and the report opens with. It shows figures, and draws no conclusions.
import { sum } from "../life/arithmetic.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { atStart } from "../plan/describe.ts";
import { totalOf } from "../tables/statistics.ts";
import { objectTables } from "./object_tables.ts";
import { outcomesSeen } from "./outcomes.ts";
import { totalUnended } from "./row.ts";
import { longestRun, runsThatDidNotEnd } from "./single_runs.ts";
import type { Study } from "./study.ts";
import type { TextTables } from "./text_table.ts";

export interface NamedRun {
  text: string;
  runId: number;
}

export interface Summary {
  outcomes?: string;
  runs: NamedRun[];
  /** Without objects there are none. */
  objects: TextTables[];
}

/** What follows the tables of means. */
export function summaryOf(study: Study): Summary {
  return {
    outcomes: study.measure.hasOutcomes ? describeOutcomes(study) : undefined,
    runs: namedRuns(study),
    objects: study.objects ? objectTables(study, study.objects) : [],
  };
}

function describeOutcomes(study: Study): string {
  const { plan, rows, objects } = study;
  const seen = outcomesSeen(study).map(({ name, gloss, countIn }) =>
    `${withCommas(sum(rows.map(countIn)))} ${name}${gloss ? ` (${gloss})` : ""}`
  );
  // On the plane, that none grew is worth knowing.
  if (plan.hasPlane && totalOf(rows, "growing") === 0) seen.push("0 growing");
  return `Outcomes: ${seen.join(", ")}${objects?.total === 0 ? ". No run is known to leave any object." : ""}`;
}

/** A run that had not ended may outlive all that did, so it comes first. */
function namedRuns(study: Study): NamedRun[] {
  const { plan, rows } = study;
  const named = (what: string, runId: number): NamedRun => ({
    text: `${what}, ${atStart(plan, runId)}`,
    runId,
  });
  const runs: NamedRun[] = [];
  for (const outcome of ["limit", "growing"] as const) {
    const [first] = runsThatDidNotEnd(study, outcome);
    if (!first) continue;
    const count = totalUnended(rows, outcome);
    const which = count > 1 ? `First of ${withCommas(count)} runs` : "One run";
    const generations = counted(first.generations, "generation");
    const state = outcome === "limit" ? "at the cap" : "still growing";
    runs.push(named(`${which} ${state}: stopped after ${generations}`, first.run_id));
  }
  const longest = study.measure.showsLifespans ? longestRun(study) : undefined;
  const areAllKnown = totalOf(rows, "limit") + totalOf(rows, "growing") === 0;
  const title = areAllKnown ? "Longest run" : `Longest run that ${runs.length > 0 ? "ended" : "settled"}`;
  if (longest) runs.push(named(`${title}: ${counted(longest.lifespan!, "generation")}`, longest.run_id));
  return runs;
}
