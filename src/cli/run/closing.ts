// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { caveatsOf } from "../../analysis/caveats.ts";
import { readStudy } from "../../analysis/study.ts";
import type { Experiment } from "../../config/keys.ts";
import { asArgument } from "../../config/user_files.ts";
import { counted, firstInProse, withCommas } from "../../messages/wording.ts";
import type { Assembled } from "../../store/assemble.ts";
import { type Records, recordsOf } from "../../store/extension.ts";
import { requireComplete } from "../../store/folder.ts";
import { REPORT } from "../../store/names.ts";
import { hasForeignReport } from "../../store/publish.ts";
import { openResults, type Results } from "../../store/results.ts";
import type { Table } from "../../tables/columns.ts";
import { CENSUS_FOLDER, SPREADSHEET_ROWS, storedName } from "../../tables/layout.ts";
import { nameOfObject } from "../../tables/objects.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { indented, print, warn } from "../terminal/output.ts";
import { digestOf } from "./digest.ts";
import type { RunOptions } from "./job.ts";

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
  if (assembled?.before) print(describeNews(results, assembled.before));
  print(`Files in ${folder}: ${results.tables.map((table) => storedName(table, plan.experiment)).join(", ")}\n`);
  if (hasReport) print(`Charts: ${join(folder, REPORT)}\n`);
  const workbook = asArgument(join(folder, WORKBOOK));
  print(`For a spreadsheet: ${commandLine("export", asArgument(folder), "--xlsx", workbook)}\n`);
}
