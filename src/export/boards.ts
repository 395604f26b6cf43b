// The boards of the longest-lived runs, among those that `--where` asks for.
import { basename, join } from "node:path";
import type { Find, ObjectRow } from "../analysis/objects.ts";
import { AXIS_NAMES, type AxisName, keyNamed } from "../config/keys.ts";
import { choiceOf } from "../config/values.ts";
import { evolutionAt } from "../engine/engine.ts";
import { rleOf } from "../engine/evolution.ts";
import { describeEnding, OUTCOME_NAMES } from "../life/outcomes.ts";
import { asArgument, InputError, locating, offering } from "../messages/problems.ts";
import { abridged, counted, inProse, quoted } from "../messages/wording.ts";
import { labelsOnAxis, type Plan, positionOn } from "../plan/plan.ts";
import { Ranking } from "../store/ranking.ts";
import type { Results } from "../store/results.ts";
import type { StoredRun } from "../store/stored_rows.ts";
import { CONDITION_COLUMNS } from "../tables/columns.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../tables/objects.ts";
import { RUNS } from "../tables/runs.ts";
import { totalOf } from "../tables/statistics.ts";
import type { Export, ExportOptions } from "./export.ts";

export default function exportBoards(results: Results, folder: string, { top, where, at }: ExportOptions): Export {
  const matches = testFor(results, where);
  const ranking = new Ranking(top);
  let capped = 0;
  for (const run of results.rows<StoredRun>(RUNS).filter(matches)) {
    ranking.add(run);
    if (run.outcome === "limit") capped++;
  }
  if (ranking.leaders().length === 0) {
    const growing = totalOf(results.summary, "growing") > 0
      ? ". Growing runs come only with --where outcome=growing"
      : "";
    throw new InputError(`no run ${where.length > 0 ? `matches ${inProse(where)}` : "has a known lifespan"}${growing}`);
  }

  const outputs = ranking.leaders().map((run, index) => ({
    path: join(folder, `${String(index + 1).padStart(String(top).length, "0")}-run-${run.run_id}.rle`),
    write: (path: string) =>
      Deno.writeTextFile(path, describedBoard(results, run, at === "end" ? run.generations : at)),
  }));
  const warning = `${counted(capped, "run")} reached the cap. ` +
    "Those rank first, by number, for their lifespans are unknown";
  return {
    outputs,
    summary: `${folder}: ${counted(outputs.length, "board")}`,
    warnings: capped > 0 ? [warning] : [],
    wouldBeMixedIn: (path) =>
      /^\d+-run-\d+\.rle$/.test(basename(path)) && /^#C run_id /m.test(Deno.readTextFileSync(path)),
  };
}

function describedBoard({ plan }: Results, stored: StoredRun, generation: number): string {
  const run = plan.run(stored.run_id);
  const comments = [
    `run_id ${stored.run_id}`,
    ...run.condition.pattern ? [] : [`seed ${run.seed}`],
    ...CONDITION_COLUMNS.map((column) => `${column.name} ${column.of(run.condition)}`),
    describeEnding(stored),
    `This is generation ${generation}.`,
  ];
  // Golly looks for the position before any other comment.
  const [position, ...pattern] = rleOf(evolutionAt(run, generation), run.condition).split("\n");
  return [position, ...comments.map((comment) => `#C ${comment}`), ...pattern].join("\n");
}

const NAMES = [...AXIS_NAMES, "outcome", "object"];

type Test = (run: StoredRun) => boolean;

/** Growing runs have no known lifespan to be ranked by, so they come only when they are asked for. */
function testFor(tables: Results, clauses: string[]): Test {
  const tests = clauses.map((clause) => locating(`--where ${quoted(clause)}`, () => testOf(tables, clause)));
  const namesOutcome = clauses.some((clause) => /^\s*outcome\s*=/i.test(clause));
  return (run) => (namesOutcome || run.outcome !== "growing") && tests.every((test) => test(run));
}

function testOf(tables: Results, clause: string): Test {
  const [, typed, value] = /^(.*?)=(.*)$/s.exec(clause)?.map((part) => part.trim()) ?? [];
  if (!value) throw new InputError("write a name and a value, as in density=0.3 or object=pulsar");
  const name = choiceOf(NAMES).parse(typed, "the name");
  if (name === "object") return hasObject(tables, value);
  if (name !== "outcome") return hasValue(tables.plan, name as AxisName, value);
  const outcome = choiceOf(OUTCOME_NAMES).parse(value, name);
  return (run) => run.outcome === outcome;
}

function hasValue(plan: Plan, name: AxisName, typed: string): Test {
  const axis = plan.axes.find((each) => each.name === name);
  const labels = name === "symmetry" && !axis ? ["C1"] : labelsOnAxis(name, plan.experiment);
  const wanted = name === "pattern"
    ? (labels.includes(typed) ? typed : basename(typed))
    : String(keyNamed(name).type.parse(typed, name));
  const position = labels.indexOf(wanted);
  if (position < 0) {
    const has = labels.length > 0 ? `${name} ${abridged(labels)}` : `no ${name}`;
    throw new InputError(`no run matches, for this experiment has ${has}`);
  }
  return (run) => !axis || positionOn(axis, run.condition) === position;
}

function hasObject(tables: Results, typed: string): Test {
  if (!tables.plan.experiment.objects) {
    const extension = ["run", asArgument(tables.folder), "--objects", "--extend"];
    throw offering(new InputError(`${tables.folder} has no objects. To count them:`), extension);
  }
  const plain = (text: string): string => text.toLowerCase().replace(/[\s-]/g, "");
  const isMeant = ({ apgcode, name = "" }: Find): boolean => [apgcode, name].map(plain).includes(plain(typed));
  const apgcodes = new Set(tables.rows<ObjectRow>(OBJECT_SUMMARY).filter(isMeant).map(({ apgcode }) => apgcode));
  if (apgcodes.size === 0) {
    throw new InputError(`no run matches: ${OBJECT_SUMMARY.file} has the codes and names that were found`);
  }
  const rows = tables.rows<ObjectRow>(OBJECTS).filter(({ apgcode }) => apgcodes.has(apgcode));
  const runIds = new Set(rows.map(({ run_id }) => run_id));
  return (run) => runIds.has(run.run_id);
}
