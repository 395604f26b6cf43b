// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { caveatsOf } from "../../analysis/caveats.ts";
import { describeEstimate, LIFESPAN } from "../../analysis/measures.ts";
import { explainCodes, type Find, MEANING_OF_RARE, rarestOf } from "../../analysis/objects.ts";
import type { Row } from "../../analysis/row.ts";
import { objectTable, statementsOf, statementsOnWhatIsLeft } from "../../analysis/statements.ts";
import {
  finalColumn,
  firstGrowingRuns,
  lifespanColumns,
  readStudy,
  rowsShown,
  type Study,
  type TableColumn,
} from "../../analysis/study.ts";
import type { Experiment } from "../../config/keys.ts";
import { MIN_LIFESPANS } from "../../config/limits.ts";
import { type Outcome, OUTCOME_NAMES } from "../../life/outcomes.ts";
import { asArgument } from "../../messages/problems.ts";
import { counted, firstInProse, withCommas } from "../../messages/wording.ts";
import { describeRun } from "../../plan/describe.ts";
import { labelAt } from "../../plan/plan.ts";
import type { Assembled } from "../../store/assemble.ts";
import { type Records, recordsOf } from "../../store/extension.ts";
import { requireComplete } from "../../store/folder.ts";
import { REPORT } from "../../store/names.ts";
import { whyReportStays } from "../../store/report_file.ts";
import { openResults, type Results } from "../../store/results.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER, SPREADSHEET_ROWS, storedName } from "../../tables/layout.ts";
import { nameOfObject } from "../../tables/objects.ts";
import { totalOf } from "../../tables/statistics.ts";
import { SUMMARY } from "../../tables/summaries.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { formatTable, indented, print, warn } from "../terminal/output.ts";
import type { RunOptions } from "./command.ts";

const WORKBOOK = "results.xlsx";
const MAX_NEW_KINDS_NAMED = 12;

export function warnOfLongTables(experiment: Experiment, rows: Map<Table, number>, verb = "has"): void {
  for (const [table, count] of rows) {
    if (count < SPREADSHEET_ROWS || storedName(table, experiment) === CENSUS_FOLDER) continue;
    const room = `a spreadsheet holds ${withCommas(SPREADSHEET_ROWS)} with the header`;
    warn(`${table.file} ${verb} ${withCommas(count)} rows, and ${room}: ${table.remedy}, or read it in a notebook`);
  }
}

function describeNews(results: Results, before: Records): string {
  const { longest, kinds } = recordsOf(results)!;
  const found = [...kinds.difference(before.kinds)].map((apgcode) => nameOfObject(apgcode) || apgcode);
  const life = longest > before.longest
    ? `The longest life is now ${counted(longest, "generation")}, up from ${withCommas(before.longest)}.`
    : `No run lives longer than the ${counted(longest, "generation")} of before.`;
  const objects = found.length > 0
    ? `Not seen before: ${firstInProse(found, MAX_NEW_KINDS_NAMED)}.`
    : "There is no new kind of object.";
  return `What is new\n${indented(results.plan.experiment.objects ? `${life} ${objects}` : life)}\n`;
}

/** `assembled` is the folder's tables, if they have just been written. */
export async function printClosing(
  folder: string,
  assembled: Assembled | undefined,
  options: RunOptions,
): Promise<void> {
  const results = assembled?.results ?? await openResults(folder, requireComplete(folder));
  const { plan } = results;
  if (assembled) warnOfLongTables(plan.experiment, assembled.rows);
  const study = readStudy(results);
  const whyItStays = options.report && whyReportStays(folder);
  const hasReport = options.report && !whyItStays;
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (hasReport) await refreshReport(study);
  if (whyItStays) {
    const advice = `For the charts, move it and type: ${commandLine("report", asArgument(folder))}`;
    warn(`${join(folder, REPORT)} ${whyItStays}, and is left as it is. ${advice}`);
  }
  for (const { text, remedy } of caveatsOf(study)) {
    const command = remedy && commandLine("run", asArgument(folder), ...remedy.flags, "--extend");
    warn(remedy ? `${text} ${remedy.purpose}:\n  ${command}` : text);
  }
  if (options.quiet) return;

  print(digestOf(study));
  if (assembled?.before) print(describeNews(results, assembled.before));
  print(`Files in ${folder}: ${results.tables.map((table) => storedName(table, plan.experiment)).join(", ")}\n`);
  if (hasReport) print(`Charts: ${join(folder, REPORT)}\n`);
  const workbook = asArgument(join(folder, WORKBOOK));
  print(`For a spreadsheet: ${commandLine("export", asArgument(folder), "--xlsx", workbook)}\n`);
}

// The results of an experiment, for the terminal.

const MAX_ROWS = 40;
const MAX_COLUMNS = 3;
const COMMONEST = 6;
const RAREST = 4;
const GROWING_SHOWN = 3;

function digestOf(study: Study): string {
  const { plan, rows, objects, runs } = study;
  if (runs === 1) return `${statementsOf(study).at(-1)!.text}\n${objects ? objectLists(study) : ""}`;
  const seen = OUTCOME_NAMES.filter((name) => totalOf(rows, name) > 0);
  const byTopic = Map.groupBy([...statementsOf(study), ...statementsOnWhatIsLeft(study)], ({ topic }) => topic);
  const paragraphs = [...byTopic].map(([topic, all]) => `${topic}\n${all.map(({ text }) => indented(text)).join("")}`);
  return [
    grid(study) ?? table(study, seen),
    `Outcomes: ${seen.map((name) => `${withCommas(totalOf(rows, name))} ${name}`).join(", ")}\n`,
    objects && objectLists(study),
    `\n${paragraphs.join("")}`,
    ...firstGrowingRuns(study, GROWING_SHOWN).map(({ run_id, generations, final_population }) =>
      `${describeRun(plan, run_id)} was still growing at generation ${withCommas(generations)}, ` +
      `with ${counted(final_population, "live cell")}:\n` +
      `  ${commandLine("replay", asArgument(study.results.folder), String(run_id), "--watch")}\n`
    ),
    "\n",
  ].filter(Boolean).join("");
}

function table(study: Study, outcomes: Outcome[]): string {
  const { plan, isSample } = study;
  const axes = plan.conditions > 1 ? plan.swept : plan.axes.filter(({ name }) => name === "size" || name === "density");
  const isSurvey = axes.some(({ name }) => name === "rule");
  const lifespans = lifespanColumns(study, false);
  // Rules differ most in how their runs end, which a lifespan does not show.
  const ofSurvey = [
    lifespans[0],
    ...outcomes.map((name): TableColumn => [name, (row) => row[name]]),
    finalColumn(study),
  ];
  const columns: TableColumn[] = isSample
    ? [["runs", ({ runs }) => runs], ...isSurvey ? ofSurvey : lifespans]
    : [["outcome", ({ only }) => only!.outcome], ...lifespans, finalColumn(study)];
  const shown = rowsShown(study, MAX_ROWS);
  const cells = shown.map((row) => [
    ...axes.map((axis) => labelAt(axis, row.condition)),
    ...columns.map(([, cell]) => String(cell(row) ?? "-")),
  ]);
  const isNeverStopped = ({ only, condition }: Row): boolean =>
    only?.outcome === "cycle" && plan.condition(condition).stop === "unchanged";
  return [
    formatTable([[...axes.map(({ name }) => name), ...columns.map(([heading]) => heading)], ...cells], axes.length),
    shown.length < plan.conditions &&
    `(${shown.length} of ${withCommas(plan.conditions)} conditions; ${SUMMARY.file} has them all)\n`,
    shown.some(isNeverStopped) && "The rule of an unchanged population would never stop a run that is a cycle.\n",
  ].filter(Boolean).join("");
}

/** For two swept keys, unless each condition has its own count of runs to show. */
function grid({ plan, rows, dimensions, isSample }: Study): string | undefined {
  if (dimensions.length !== 2 || plan.stopping || !isSample) return undefined;
  const [down, across] = dimensions.toSorted((a, b) => b.levels.length - a.levels.length);
  if (across.levels.length > MAX_COLUMNS || down.levels.length > MAX_ROWS) return undefined;
  const cell = (row: Row): string =>
    describeEstimate(LIFESPAN, LIFESPAN.read(row, plan)).replace(`${LIFESPAN.rangeName} `, "");
  const header = [`${down.axis.name} \\ ${across.axis.name}`, ...across.levels.map(({ label }) => label)];
  const cellsAt = (line: number): string[] => across.levels.map(({ offset }) => cell(rows[line + offset]));
  const cells = down.levels.map(({ label, offset }) => [label, ...cellsAt(offset)]);
  const interval = plan.seeds >= MIN_LIFESPANS ? ` (and its ${LIFESPAN.rangeName})` : "";
  return `Mean lifespan${interval}, of ${withCommas(plan.seeds)} runs each:\n${formatTable([header, ...cells], 1)}`;
}

function objectLists(study: Study): string {
  const { finds, total } = study.objects!;
  if (total === 0) return "No run is known to leave any object.\n";
  const commonest = finds.slice(0, COMMONEST);
  const { rarest, ties } = rarestOf(finds.slice(COMMONEST), RAREST);
  const list = (heading: string, some: Find[], last: (find: Find) => string): string => {
    const rows = some.map((find) => [`  ${find.name ?? ""}`, find.apgcode, withCommas(find.count), last(find)]);
    return rows.length > 0 ? `${heading}:\n${formatTable(rows, 2)}` : "";
  };
  const byCondition = objectTable(study, MAX_ROWS);
  return [
    list(`Commonest of ${counted(total, "object")}`, commonest, ({ count }) => `${(100 * count / total).toFixed(2)}%`),
    list("Rarest", rarest, ({ first_run_id }) => `first in run ${first_run_id}`),
    ...[ties ?? [], explainCodes([...commonest, ...rarest].map(({ apgcode }) => apgcode))].flat().map(indented),
    byCondition ? formatTable(byCondition, 1) + indented(MEANING_OF_RARE) : "",
  ].join("");
}
