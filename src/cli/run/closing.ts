// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import type { Experiment } from "../../experiment/experiment.ts";
import { labelAt, type Plan } from "../../experiment/plan.ts";
import { spread } from "../../experiment/sampling.ts";
import { asArgument } from "../../experiment/user_files.ts";
import { OUTCOME_NAMES } from "../../life/outcomes.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { CENSUS_FOLDER, REPORT } from "../../results/disk/names.ts";
import { higherCapCommand } from "../../results/extension.ts";
import type { RowCounts } from "../../results/finish/finish.ts";
import { whoseReport } from "../../results/folder/ownership.ts";
import { explainCodes, readObjects } from "../../results/read/objects.ts";
import { readSummary, StoredTables } from "../../results/read/stored_tables.ts";
import { Layout, SPREADSHEET_ROWS } from "../../results/tables/layout.ts";
import { SUMMARY } from "../../results/tables/summaries.ts";
import { UNKNOWN } from "../../results/tally/object_tally.ts";
import { type Statistics, totalOf } from "../../results/tally/statistics.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { formatTable, print, warn } from "../terminal/output.ts";

const MOST_CONDITIONS_SHOWN = 40;
const MOST_OBJECTS_SHOWN = 6;
const WORKBOOK = "results.xlsx";

export function warnOfLongTables(experiment: Experiment, rows: RowCounts, verb = "has"): void {
  const layout = new Layout(experiment);
  for (const [table, count] of rows) {
    if (count < SPREADSHEET_ROWS || layout.nameOf(table) === CENSUS_FOLDER) continue;
    warn(
      `${table.file} ${verb} ${withCommas(count)} rows, and a spreadsheet holds ${withCommas(SPREADSHEET_ROWS)} ` +
        `with the header: ${table.remedy}, or read it in a notebook`,
    );
  }
}

export async function printClosing(
  folder: string,
  plan: Plan,
  options: { report: boolean; quiet?: boolean },
): Promise<void> {
  const tables = new StoredTables(folder, plan);
  const summary = readSummary(tables);
  const isReportForeign = options.report && await whoseReport(folder) === "foreign";
  const hasReport = options.report && !isReportForeign;
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (hasReport) await refreshReport(tables, summary);
  if (isReportForeign) {
    const again = commandLine("report", asArgument(folder));
    warn(
      `${join(folder, REPORT)} is not lifesweep's, and is left as it is. For the charts, move it and type: ${again}`,
    );
  }
  warnOfCap(folder, plan, totalOf(summary, "limit"));
  if (options.quiet) return;

  const outcomes = OUTCOME_NAMES.map((outcome) => `${withCommas(totalOf(summary, outcome))} ${outcome}`);
  print(`${lifespanTable(plan, summary)}\nOutcomes: ${outcomes.join(", ")}\n`);
  if (plan.experiment.objects) print(commonestObjects(tables));
  print(`Files in ${folder}: ${new Layout(plan.experiment).names.join(", ")}\n`);
  if (hasReport) print(`Charts: ${join(folder, REPORT)}\n`);
  print(
    `For a spreadsheet: ${commandLine("export", asArgument(folder), "--xlsx", asArgument(join(folder, WORKBOOK)))}\n`,
  );
}

function warnOfCap(folder: string, { experiment }: Plan, capped: number): void {
  if (capped === 0) return;
  const words = higherCapCommand(experiment, asArgument(folder));
  const advice = words ? `To raise "maxGenerations":\n  ${commandLine(...words)}` : "No higher cap is allowed.";
  warn(
    `${counted(capped, "run")} reached the cap of ${withCommas(experiment.maxGenerations)} generations, ` +
      `so some lifespan statistics are unknown. ${advice}`,
  );
}

function commonestObjects(tables: StoredTables): string {
  const { finds, total, unknown } = readObjects(tables);
  const shown = finds.slice(0, MOST_OBJECTS_SHOWN);
  const shareOf = (count: number): string => `${(100 * count / total).toFixed(2)}%`;
  const rows = shown.map(({ apgcode, name = "", count }) => [`  ${name}`, apgcode, withCommas(count), shareOf(count)]);
  const unknownRuns = unknown.values().reduce((sum, runs) => sum + runs, 0);
  const heading = `Objects: ${withCommas(total)} of ${counted(finds.length, "kind")}` +
    (unknownRuns > 0 ? `, and ${counted(unknownRuns, "run")} unknown` : "");
  const meanings = explainCodes([...shown.map(({ apgcode }) => apgcode), ...unknownRuns > 0 ? [UNKNOWN] : []]);
  const table = rows.length > 0 ? formatTable(rows, 2) : "";
  const notes = meanings.map((meaning) => `  ${meaning}\n`).join("");
  return `${heading}\n${table}${notes}`;
}

function lifespanTable(plan: Plan, summary: Statistics[]): string {
  const ofOneCondition = plan.axes.filter(({ name }) => ["size", "density", "pattern"].includes(name));
  const axes = plan.conditions > 1 ? plan.swept : ofOneCondition;
  const shown = spread(plan.conditions, MOST_CONDITIONS_SHOWN);
  const rows = shown.map((index) => {
    const { runs, lifespan_mean, lifespan_se, lifespan_median, lifespan_max } = summary[index];
    const figures = [runs, lifespan_mean?.toFixed(1), lifespan_se?.toFixed(1), lifespan_median, lifespan_max];
    return [...axes.map((axis) => labelAt(axis, index)), ...figures.map((value) => String(value ?? "-"))];
  });
  const header = [...axes.map(({ name }) => name), "runs", "mean lifespan", "s.e.", "median", "max"];
  const leftOut = `(${shown.length} of ${withCommas(plan.conditions)} conditions; ${SUMMARY.file} has them all)\n`;
  return formatTable([header, ...rows], axes.length) + (shown.length < plan.conditions ? leftOut : "");
}
