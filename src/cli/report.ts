import { join } from "node:path";
import { readStudy, type Study } from "../analysis/study.ts";
import { asArgument } from "../messages/commands.ts";
import { InputError, withAdvice } from "../messages/problems.ts";
import { lockFolder, requireComplete, requireResults } from "../store/folder.ts";
import { REPORT } from "../store/names.ts";
import { openResults } from "../store/reading/results.ts";
import { finishAnyMove } from "../store/reading/while_reading.ts";
import { whyReportStays } from "../store/report_file.ts";
import { commandLine, programAnywhere, programIn } from "./invocation.ts";
import { print } from "./terminal/output.ts";

export async function report(folder: string): Promise<void> {
  requireResults(folder);
  await finishAnyMove(folder);
  using _lock = await lockFolder(folder);
  const results = await openResults(folder, requireComplete(folder), { withCensus: false });
  const whyItStays = whyReportStays(folder);
  if (whyItStays) throw new InputError(`${join(folder, REPORT)} ${whyItStays} and would be overwritten: move it`);
  await refreshReport(readStudy(results));
  print(`${join(folder, REPORT)}\n`);
}

export async function refreshReport(study: Study): Promise<void> {
  const { folder } = study.results;
  try {
    const { writeReport } = await import("../report/report.ts");
    await writeReport(study, { inFolder: programIn(folder), anywhere: programAnywhere() });
  } catch (error) {
    const again = commandLine("report", asArgument(folder));
    throw withAdvice(error, `The sweep itself is complete, but has no new report. To try again: ${again}`);
  }
}
