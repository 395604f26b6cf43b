// What `run` and `merge` do and say once the tables are complete.
import { join } from "node:path";
import { axisName, axisValue, sweptAxes } from "../experiment/describe.ts";
import { type Axis, type Plan, spread } from "../experiment/plan.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { OUTCOMES } from "../life/run.ts";
import { CENSUS, CENSUS_FOLDER, MEAN_CENSUS, REPORT, SUMMARY, tablesOf } from "../results/files.ts";
import type { RowCounts } from "../results/finish.ts";
import { readSummary, totalOf } from "../results/read.ts";
import { SPREADSHEET_ROWS, type Statistics } from "../results/tables.ts";
import { formatTable, print, warn } from "./output.ts";
import { refreshReport } from "./report.ts";

const MOST_CONDITIONS_SHOWN = 40;

const REMEDIES: Record<string, string> = {
  [CENSUS]: 'raise "censusEvery", or set "census" to "per-run" or "none"',
  [CENSUS_FOLDER]: 'raise "censusEvery"',
  [MEAN_CENSUS]: 'raise "censusEvery"',
};

export function warnOfLongTables(rows: RowCounts, verb = "has"): void {
  for (const [name, count] of Object.entries(rows)) {
    if (count < SPREADSHEET_ROWS) continue;
    const file = name === CENSUS_FOLDER ? `a file in ${name}` : name;
    const remedy = REMEDIES[name] ?? "use fewer seeds";
    warn(
      `${file} ${verb} ${withCommas(count)} rows, and a spreadsheet holds ${withCommas(SPREADSHEET_ROWS)} ` +
        `with the header: ${remedy}, or read it in a notebook`,
    );
  }
}

export async function printClosing(
  folder: string,
  plan: Plan,
  options: { report: boolean; quiet?: boolean },
): Promise<void> {
  const summary = await readSummary(folder, plan);
  const capped = totalOf(summary, "limit");
  // The report goes first, so that a reader who closes the pipe early does not cost it.
  if (options.report) await refreshReport(folder, plan, summary);
  if (capped > 0) {
    warn(
      `${counted(capped, "run")} reached the cap of ${withCommas(plan.experiment.maxGenerations)} generations, ` +
        'so some lifespan statistics are unknown: raise "maxGenerations"',
    );
  }
  if (options.quiet) return;
  const outcomes = OUTCOMES.map((outcome) => `${withCommas(totalOf(summary, outcome))} ${outcome}`);
  print(`${lifespanTable(plan, summary)}\nOutcomes: ${outcomes.join(", ")}\n`);
  print(`Files in ${folder}: ${tablesOf(plan.experiment.census).join(", ")}\n`);
  if (options.report) print(`Charts: ${join(folder, REPORT)}\n`);
}

function lifespanTable(plan: Plan, summary: Statistics[]): string {
  const swept = sweptAxes(plan);
  const axes: Axis[] = swept.length > 0 ? swept : ["size", "start"];
  const shown = spread(plan.conditions, MOST_CONDITIONS_SHOWN);
  const rows = shown.map((index) => {
    const { runs, lifespan_mean, lifespan_se, lifespan_median, lifespan_max } = summary[index];
    const figures = [runs, lifespan_mean?.toFixed(1), lifespan_se?.toFixed(1), lifespan_median, lifespan_max];
    return [
      ...axes.map((axis) => axisValue(plan.condition(index), axis)),
      ...figures.map((value) => String(value ?? "-")),
    ];
  });
  const header = [...axes.map((axis) => axisName(plan, axis)), "runs", "mean lifespan", "s.e.", "median", "max"];
  const leftOut = `(${shown.length} of ${withCommas(plan.conditions)} conditions; ${SUMMARY} has them all)\n`;
  return formatTable([header, ...rows], axes.length) + (shown.length < plan.conditions ? leftOut : "");
}
