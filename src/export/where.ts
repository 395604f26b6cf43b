// Reads `--where`, as a test of a run.
import { basename } from "node:path";
import type { Find, ObjectRow } from "../analysis/objects.ts";
import { AXIS_NAMES, type AxisName } from "../config/keys.ts";
import { choiceOf } from "../config/values.ts";
import { OUTCOME_NAMES } from "../life/outcomes.ts";
import { asArgument } from "../messages/commands.ts";
import { InputError, locating, offering } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { positionOfValue } from "../plan/find_run.ts";
import { type Plan, positionOn } from "../plan/plan.ts";
import type { Results } from "../store/reading/results.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../tables/objects.ts";
import { NOTABLE_RUNS } from "../tables/runs.ts";

const NAMES = [...AXIS_NAMES, "outcome", "object"];

type Test = (run: StoredRun) => boolean;

/** Growing runs have no known lifespan to be ranked by, so they come only when they are asked for. */
export function testFor(results: Results, clauses: string[]): Test {
  const tests = clauses.map((clause) => locating(`--where ${quoted(clause)}`, () => testOf(results, clause)));
  const namesOutcome = countNaming("outcome", clauses) > 0;
  const objects = countNaming("object", clauses);
  if (results.runTable === NOTABLE_RUNS && objects > 0 && (objects > 1 || namesOutcome)) {
    throw notAmongNotable(results, "the runs that have an object and meet another such test");
  }
  return (run) => (namesOutcome || run.outcome !== "growing") && tests.every((test) => test(run));
}

export function countNaming(name: string, clauses: string[]): number {
  return clauses.filter((clause) => clause.split("=")[0].trim().toLowerCase() === name).length;
}

/** The notable runs must never be ranked as if they were all. */
export function notAmongNotable({ folder }: Results, what: string): Error {
  const message =
    `${folder} keeps only its notable runs, which may lack ${what}. To simulate every run again for its row:`;
  return offering(new InputError(message), ["run", asArgument(folder), "--keep", "all", "--extend"]);
}

function testOf(results: Results, clause: string): Test {
  const [, typed, value] = /^(.*?)=(.*)$/s.exec(clause)?.map((part) => part.trim()) ?? [];
  if (!value) throw new InputError("write a name and a value, as in density=0.3 or object=pulsar");
  const name = choiceOf(NAMES).parse(typed, "the name");
  if (name === "object") return hasObject(results, value);
  if (name !== "outcome") return hasValue(results.plan, name as AxisName, value);
  const outcome = choiceOf(OUTCOME_NAMES).parse(value, name);
  if (results.runTable === NOTABLE_RUNS && outcome !== "limit" && outcome !== "growing") {
    throw notAmongNotable(results, `the longest-lived ${outcome} runs`);
  }
  return (run) => run.outcome === outcome;
}

function hasValue(plan: Plan, name: AxisName, typed: string): Test {
  const axis = plan.axes.find((each) => each.name === name);
  const isPath = name === "pattern" && !axis?.labels.includes(typed);
  const position = positionOfValue(plan, name, isPath ? basename(typed) : typed);
  return (run) => !axis || positionOn(axis, run.condition) === position;
}

export function requireObjects({ plan, folder }: Results): void {
  if (plan.experiment.objects) return;
  const extension = ["run", asArgument(folder), "--objects", "--extend"];
  throw offering(new InputError(`${folder} has no objects. To count them:`), extension);
}

function hasObject(results: Results, typed: string): Test {
  requireObjects(results);
  const plain = (text: string): string => text.toLowerCase().replace(/[\s-]/g, "");
  const isMeant = ({ apgcode, name = "" }: Find): boolean => [apgcode, name].map(plain).includes(plain(typed));
  const found = results.rows<ObjectRow>(OBJECT_SUMMARY).filter(isMeant).toArray();
  const apgcodes = new Set(found.map(({ apgcode }) => apgcode));
  if (apgcodes.size === 0) {
    throw new InputError(`no run matches: ${OBJECT_SUMMARY.file} has the codes and names that were found`);
  }
  const runIds = new Set(
    results.runTable === NOTABLE_RUNS
      ? found.map(({ first_run_id }) => first_run_id)
      : results.rows<ObjectRow>(OBJECTS).filter(({ apgcode }) => apgcodes.has(apgcode)).map(({ run_id }) => run_id),
  );
  return (run) => runIds.has(run.run_id);
}
