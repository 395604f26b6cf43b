// The runs that `--where NAME=VALUE` asks for.
import { basename } from "node:path";
import { AXIS_NAMES, type AxisName, axisNamed, labelOf } from "../experiment/axes.ts";
import { type Plan, positionOn } from "../experiment/plan.ts";
import { asArgument } from "../experiment/user_files.ts";
import { choiceOf } from "../experiment/values.ts";
import { OUTCOME_NAMES } from "../life/outcomes.ts";
import { InputError, locating, offering } from "../messages/problems.ts";
import { abridged, quoted } from "../messages/wording.ts";
import { type Find, readObjects } from "../results/read/objects.ts";
import type { StoredRun } from "../results/read/stored_runs.ts";
import type { StoredTables } from "../results/read/stored_tables.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../results/tables/objects.ts";

const NAMES = [...AXIS_NAMES, "outcome", "object"];

type Test = (run: StoredRun) => boolean;

/** Growing runs have no lifespan to be ranked by, so they come only when they are asked for. */
export function testFor(tables: StoredTables, clauses: string[]): Test {
  const tests = clauses.map((clause) => locating(`--where ${quoted(clause)}`, () => testOf(tables, clause)));
  const namesOutcome = clauses.some((clause) => /^\s*outcome\s*=/i.test(clause));
  return (run) => (namesOutcome || run.outcome !== "growing") && tests.every((test) => test(run));
}

function testOf(tables: StoredTables, clause: string): Test {
  const [, typed, value] = /^(.*?)=(.*)$/s.exec(clause)?.map((part) => part.trim()) ?? [];
  if (!value) throw new InputError("write a name and a value, as in density=0.3 or object=pulsar");
  const name = choiceOf(NAMES).parse(typed, "the name");
  if (name === "object") return hasObject(tables, value);
  if (name !== "outcome") return hasValue(tables.plan, name as AxisName, value);
  const outcome = choiceOf(OUTCOME_NAMES).parse(value, name);
  return (run) => run.outcome === outcome;
}

function hasValue(plan: Plan, name: AxisName, typed: string): Test {
  const { type, default: byDefault, isOptional } = axisNamed(name);
  const axis = plan.axes.find((each) => each.name === name);
  const held = axis?.values.map((value) => labelOf(name, value)) ?? (isOptional ? [String(byDefault)] : []);
  const wanted = name === "pattern" ? basename(typed) : String(type.parse(typed, name));
  const position = held.indexOf(wanted);
  if (position < 0) {
    throw new InputError(
      `no run matches, for this experiment has ${held.length > 0 ? `${name} ${abridged(held)}` : `no ${name}`}`,
    );
  }
  return (run) => !axis || positionOn(axis, run.condition) === position;
}

function hasObject(tables: StoredTables, typed: string): Test {
  if (!tables.plan.experiment.objects) {
    const extension = ["run", asArgument(tables.folder), "--objects", "--extend"];
    throw offering(new InputError(`${tables.folder} has no objects. To count them:`), extension);
  }
  const plain = (text: string): string => text.toLowerCase().replace(/[\s-]/g, "");
  const isMeant = ({ apgcode, name = "" }: Find): boolean => [apgcode, name].map(plain).includes(plain(typed));
  const apgcodes = new Set(readObjects(tables).finds.filter(isMeant).map(({ apgcode }) => apgcode));
  if (apgcodes.size === 0) {
    throw new InputError(`no run matches: ${OBJECT_SUMMARY.file} has the codes and names that were found`);
  }
  const runIds = new Set(
    tables.rows<Find>(OBJECTS).filter(({ row }) => apgcodes.has(row.apgcode)).map(({ runId }) => runId),
  );
  return (run) => runIds.has(run.runId);
}
