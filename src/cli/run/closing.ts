// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { caveatsOf } from "../../analysis/caveats.ts";
import { readStudy } from "../../analysis/study.ts";
import type { Experiment } from "../../config/keys.ts";
import { asArgument } from "../../config/user_files.ts";
import { withCommas } from "../../messages/wording.ts";
import { REPORT } from "../../store/names.ts";
import { hasForeignReport } from "../../store/publish.ts";
import type { Results } from "../../store/results.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER, SPREADSHEET_ROWS, storedName } from "../../tables/layout.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { print, warn } from "../terminal/output.ts";
import { digestOf } from "./digest.ts";
import type { RunOptions } from "./job.ts";

const WORKBOOK = "results.xlsx";

export function warnOfLongTables(experiment: Experiment, rows: Map<Table, number>, verb = "has"): void {
  for (const [table, count] of rows) {
    if (count < SPREADSHEET_ROWS || storedName(table, experiment) === CENSUS_FOLDER) continue;
    const room = `a spreadsheet holds ${withCommas(SPREADSHEET_ROWS)} with the header`;
    warn(`${table.file} ${verb} ${withCommas(count)} rows, and ${room}: ${table.remedy}, or read it in a notebook`);
  }
}

/** `rows` counts the rows of the tables, if they have just been written. */
export async function printClosing(
  results: Results,
  rows: Map<Table, number> | undefined,
  options: RunOptions,
): Promise<void> {
  const { folder, plan } = results;
  if (rows) warnOfLongTables(plan.experiment, rows);
  const study = readStudy(results);
  const isReportForeign = options.report && hasForeignReport(folder);
  const hasReport = options.report && !isReportForeign;
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (hasReport) await refreshReport(study);
  if (isReportForeign) {
    const advice = `For the charts, move it and type: ${commandLine("report", asArgument(folder))}`;
    warn(`${join(folder, REPORT)} is not lifesweep's, and is left as it is. ${advice}`);
  }
  for (const { text, remedy } of caveatsOf(study)) {
    const command = remedy && commandLine("run", asArgument(folder), ...remedy.flags, "--extend");
    warn(remedy ? `${text} ${remedy.purpose}:\n  ${command}` : text);
  }
  if (options.quiet) return;

  print(digestOf(study));
  print(`Files in ${folder}: ${results.tables.map((table) => storedName(table, plan.experiment)).join(", ")}\n`);
  if (hasReport) print(`Charts: ${join(folder, REPORT)}\n`);
  const workbook = asArgument(join(folder, WORKBOOK));
  print(`For a spreadsheet: ${commandLine("export", asArgument(folder), "--xlsx", workbook)}\n`);
}
