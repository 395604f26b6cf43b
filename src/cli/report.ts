import { join } from "node:path";
import { readStudy, type Study } from "../analysis/study.ts";
import { asArgument } from "../config/user_files.ts";
import { withAdvice } from "../messages/problems.ts";
import { Plan } from "../plan/plan.ts";
import { requireComplete } from "../store/inspect.ts";
import { Locks } from "../store/lock.ts";
import { REPORT } from "../store/names.ts";
import { inTheWay, whoseReport } from "../store/ownership.ts";
import { StoredTables } from "../store/stored_tables.ts";
import { commandLine, hasTasksIn } from "./invocation.ts";
import { print, warn } from "./terminal/output.ts";

export async function report(folder: string): Promise<void> {
  using locks = new Locks(warn);
  const { config } = requireComplete(folder, await locks.enterResults(folder));
  if (await whoseReport(folder) === "foreign") throw inTheWay(join(folder, REPORT));
  await refreshReport(readStudy(new StoredTables(folder, new Plan(config))));
  print(`${join(folder, REPORT)}\n`);
}

export async function refreshReport(study: Study): Promise<void> {
  const { folder } = study.tables;
  try {
    const { writeReport } = await import("../report/report.ts");
    await writeReport(study, hasTasksIn(folder) ? "deno task" : "lifesweep");
  } catch (error) {
    const again = commandLine("report", asArgument(folder));
    throw withAdvice(error, `The sweep itself is complete, but has no new report. To try again: ${again}`);
  }
}
