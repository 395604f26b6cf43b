import { join } from "node:path";
import { Plan } from "../experiment/plan.ts";
import { InputError, messageOf, WorkError } from "../messages/errors.ts";
import { claimResults } from "../results/claim.ts";
import { REPORT } from "../results/files.ts";
import { whyUnfinished } from "../results/folder.ts";
import { Locks } from "../results/lock.ts";
import { readSummary } from "../results/read.ts";
import type { Statistics } from "../results/tables.ts";
import { commandLine } from "./invocation.ts";
import { print, warn } from "./output.ts";

export async function report(folder: string): Promise<void> {
  const contents = await claimResults(folder, new Locks(warn));
  const unfinished = whyUnfinished(folder, contents);
  if (unfinished) throw new InputError(unfinished);
  await refreshReport(folder, new Plan(contents.anyManifest.config));
  print(`${join(folder, REPORT)}\n`);
}

/** `summary` is for a caller that has already read it. */
export async function refreshReport(folder: string, plan: Plan, summary?: Statistics[]): Promise<void> {
  try {
    // The chart libraries take longer to load than a small experiment takes to run.
    const { writeReport } = await import("../report/report.ts");
    await writeReport(folder, plan, summary ?? await readSummary(folder, plan), commandLine);
  } catch (error) {
    throw new WorkError(
      `cannot write ${join(folder, REPORT)}: ${messageOf(error)}\n` +
        `The sweep itself is complete. To try again: ${commandLine("report", folder)}`,
    );
  }
}
