// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { caveatsOf, commandOf } from "../../analysis/caveats.ts";
import { describeNews } from "../../analysis/news.ts";
import { readStudy, type Study } from "../../analysis/study.ts";
import { asArgument, folderBeside } from "../../messages/commands.ts";
import { counted } from "../../messages/wording.ts";
import type { Assembled } from "../../store/assembling/staging.ts";
import { requireComplete } from "../../store/folder.ts";
import { REPORT } from "../../store/names.ts";
import { openResults, type Results } from "../../store/reading/results.ts";
import { whyReportStays } from "../../store/report_file.ts";
import { storedName } from "../../tables/layout.ts";
import { MEAN_CENSUS } from "../../tables/mean_census.ts";
import { commandLine } from "../invocation.ts";
import { refreshReport } from "../report.ts";
import { indented, note, print, warn } from "../terminal/output.ts";
import { formatSummary } from "../terminal/summary.ts";
import type { RunOptions } from "./command.ts";
import { warnOfLongTables } from "./long_tables.ts";

/** `assembled` is the folder's tables, if they have just been written. */
export async function printClosing(
  folder: string,
  assembled: Assembled | undefined,
  options: RunOptions,
): Promise<void> {
  const results = assembled?.results ?? await openResults(folder, requireComplete(folder));
  const { plan } = results;
  if (assembled) warnOfLongTables({ plan, folder, rows: assembled.rows, command: ["run", asArgument(folder)] });
  const study = readStudy(results);
  const whyItStays = options.report && whyReportStays(folder);
  const hasReport = options.report && !whyItStays;
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (hasReport) await refreshReport(study);
  if (whyItStays) {
    const advice = `For the charts, move it and type: ${commandLine("report", asArgument(folder))}`;
    warn(`${join(folder, REPORT)} ${whyItStays}, and is left as it is. ${advice}`);
  }
  for (const { text, items = [], remedy } of caveatsOf(study, options.for)) {
    const words = remedy && commandOf(remedy, asArgument(folder), (word) => folderBeside(folder, word));
    const advice = words ? `${items.length > 0 ? "\n" : " "}${remedy.purpose}:\n  ${commandLine(...words)}` : "";
    warn([text, ...items].join("\n  ") + advice);
  }
  if (options.quiet) return;
  if (assembled) noteMissingErrors(results);

  const { hasOutcomes } = study.measure;
  const news = assembled?.before && hasOutcomes ? describeNews(study, assembled.before) : [];
  const ending = [
    news.length > 0 && `What is new\n${news.map(indented).join("")}\n`,
    options.for !== undefined && hasOutcomes && describeFinds(study),
    `Tables in ${folder}: ${results.tables.map((table) => storedName(table, plan.experiment)).join(", ")}\n`,
    hasReport && `Charts: ${join(folder, REPORT)}\n`,
  ];
  print(formatSummary(study, ending.filter(Boolean).join("")));
}

function noteMissingErrors({ folder, manifest: { conditionsWithoutErrors } }: Results): void {
  if (!conditionsWithoutErrors) return;
  note(
    `In ${MEAN_CENSUS.file}, se_population is empty for ${counted(conditionsWithoutErrors, "condition")}, because ` +
      "some runs were stored without the sums that it needs. To simulate them again and fill it in:\n" +
      `  ${commandLine("run", asArgument(folder), "--extend")}`,
  );
}

function describeFinds({ objects, results: { folder } }: Study): string {
  if (!objects) return "No objects were counted. A hunt with --objects keeps the first find of each kind.\n\n";
  if (objects.total === 0) return "";
  const command = commandLine("export", asArgument(folder), "--finds", asArgument(join(folder, "finds")), "--force");
  return `To get the rarest finds and their soups, for Golly:\n  ${command}\n\n`;
}
