// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { readStudy } from "../../analysis/study.ts";
import { asArgument } from "../../config/user_files.ts";
import { withCommas } from "../../messages/wording.ts";
import type { Experiment } from "../../plan/experiment.ts";
import type { Plan } from "../../plan/plan.ts";
import type { RowCounts } from "../../store/finish.ts";
import { CENSUS_FOLDER, REPORT } from "../../store/names.ts";
import { whoseReport } from "../../store/ownership.ts";
import { StoredTables } from "../../store/stored_tables.ts";
import { Layout, SPREADSHEET_ROWS } from "../../tables/layout.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { print, warn } from "../terminal/output.ts";
import { digestOf } from "./digest.ts";
import type { RunOptions } from "./job.ts";

const WORKBOOK = "results.xlsx";

export function warnOfLongTables(experiment: Experiment, rows: RowCounts, verb = "has"): void {
  const layout = new Layout(experiment);
  for (const [table, count] of rows) {
    if (count < SPREADSHEET_ROWS || layout.nameOf(table) === CENSUS_FOLDER) continue;
    const room = `a spreadsheet holds ${withCommas(SPREADSHEET_ROWS)} with the header`;
    warn(`${table.file} ${verb} ${withCommas(count)} rows, and ${room}: ${table.remedy}, or read it in a notebook`);
  }
}

export async function printClosing(folder: string, plan: Plan, options: RunOptions): Promise<void> {
  const study = readStudy(new StoredTables(folder, plan));
  const isReportForeign = options.report && await whoseReport(folder) === "foreign";
  const hasReport = options.report && !isReportForeign;
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (hasReport) await refreshReport(study);
  if (isReportForeign) {
    const advice = `For the charts, move it and type: ${commandLine("report", asArgument(folder))}`;
    warn(`${join(folder, REPORT)} is not lifesweep's, and is left as it is. ${advice}`);
  }
  for (const { text, remedy } of study.caveats) {
    const command = remedy && commandLine("run", asArgument(folder), ...remedy.flags, "--extend");
    warn(remedy ? `${text} ${remedy.purpose}:\n  ${command}` : text);
  }
  if (options.quiet) return;

  print(digestOf(study));
  print(`Files in ${folder}: ${new Layout(plan.experiment).names.join(", ")}\n`);
  if (hasReport) print(`Charts: ${join(folder, REPORT)}\n`);
  const workbook = asArgument(join(folder, WORKBOOK));
  print(`For a spreadsheet: ${commandLine("export", asArgument(folder), "--xlsx", workbook)}\n`);
}
