import { join } from "node:path";
import { Plan } from "../experiment/plan.ts";
import { asArgument } from "../experiment/user_files.ts";
import { readStudy, type Study } from "../findings/study.ts";
import { withAdvice } from "../messages/problems.ts";
import { REPORT } from "../results/disk/names.ts";
import { requireComplete } from "../results/folder/inspect.ts";
import { Locks } from "../results/folder/lock.ts";
import { inTheWay, whoseReport } from "../results/folder/ownership.ts";
import { StoredTables } from "../results/read/stored_tables.ts";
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
