// What an extension or a hunt has added to a folder.
import { capitalised, counted, firstInProse, withCommas } from "../messages/wording.ts";
import { atStart } from "../plan/describe.ts";
import { matchConditions } from "../plan/overlap.ts";
import type { Plan } from "../plan/plan.ts";
import { type Records, recordsOf } from "../store/reading/records.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { nameOfObject } from "../tables/objects.ts";
import { totalUnended } from "./row.ts";
import { runsThatDidNotEnd } from "./single_runs.ts";
import type { Study } from "./study.ts";

const MAX_NEW_KINDS_NAMED = 12;

export function describeNews(study: Study, before: Records): string[] {
  const now = recordsOf(study.results);
  const hasUnended = now.outcomes.limit + now.outcomes.growing > 0;
  const longest = counted(now.longest, "generation");
  const life = now.longest > before.longest
    ? `the longest life is now ${longest}, up from ${withCommas(before.longest)}.`
    : `the longest life is still ${longest}.`;
  const hasEnded = now.outcomes.limit + now.outcomes.growing < study.runs;
  return [
    describeUnended(study, before, "limit"),
    describeUnended(study, before, "growing"),
    hasEnded &&
    (hasUnended ? `Of the runs that died out or settled, ${life}` : capitalised(life)),
    study.objects !== undefined && describeKinds(now.kinds.difference(before.kinds)),
  ].filter((sentence) => sentence !== false);
}

function describeKinds(apgcodes: Set<string>): string {
  if (apgcodes.size === 0) return "There is no new kind of object.";
  const names = [...apgcodes].map((apgcode) => nameOfObject(apgcode) || apgcode);
  return `Not seen before: ${firstInProse(names, MAX_NEW_KINDS_NAMED)}.`;
}

function describeUnended(study: Study, before: Records, outcome: "limit" | "growing"): string | false {
  const { plan, rows } = study;
  const cap = plan.experiment.maxGenerations;
  // A run that reaches a higher cap is news, whatever it did under the old one.
  const areAllNew = outcome === "limit" && cap > before.plan.experiment.maxGenerations;
  const earlier = outcome === "limit" ? before.cutShort : before.outcomes.growing;
  const count = totalUnended(rows, outcome) - (areAllNew ? 0 : earlier);
  if (count <= 0) return false;
  const wasThere = wasAmong(before, plan);
  const example = runsThatDidNotEnd(study, outcome).find((run) => areAllNew || !wasThere(run));
  const what = outcome === "limit" ? `stopped at the cap of ${counted(cap, "generation")}` : "kept growing";
  const which = example ? `${count > 1 ? ", the first" : ","} ${atStart(plan, example.run_id)}` : "";
  return `${counted(count, areAllNew ? "run" : "new run")} ${what}${which}.`;
}

function wasAmong(before: Records, plan: Plan): (run: StoredRun) => boolean {
  const oldConditions = matchConditions(before.plan, plan);
  return ({ condition, run_id }) => {
    const [oldCondition, oldIndex] = [oldConditions[condition], before.plan.seedList.indexOf(plan.seedOf(run_id))];
    return oldCondition !== undefined && oldIndex !== undefined && oldIndex < before.runs[oldCondition];
  };
}
