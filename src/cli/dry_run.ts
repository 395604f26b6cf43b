import { describeSettings } from "../experiment/describe.ts";
import type { Plan } from "../experiment/plan.ts";
import { type Shard, shareOf, WHOLE } from "../experiment/shard.ts";
import { counted, withCommas } from "../messages/wording.ts";
import { CENSUS_FOLDER } from "../results/files.ts";
import { estimate } from "../runner/estimate.ts";
import { warnOfLongTables } from "./closing.ts";
import { formatDuration, formatTable, print } from "./output.ts";

export function dryRun(plan: Plan, out: string, workers: number, shard?: Shard): void {
  const share = shareOf(shard ?? WHOLE, plan.runs);
  print(`${formatTable(describeSettings(plan), 2)}\n`);
  print(`${counted(plan.conditions, "condition")}, ${counted(plan.runs, "run")}`);
  print(shard ? `, of which this shard has ${withCommas(share)}\n` : "\n");

  const { sampledRuns, cutShort, seconds, mostSeconds, tables } = estimate(plan);
  const about = cutShort ? "at least" : "about";
  const busy = Math.max(1, Math.min(workers, share));
  const sizes = Object.entries(tables);
  const elapsed = (onOneCore: number): string => formatDuration(onOneCore * share / plan.runs / busy);
  print(`\nEstimated from ${counted(sampledRuns, "run")}${cutShort ? ", cut short" : ""}:\n`);
  print(`Time: ${about} ${elapsed(seconds)} of simulation on ${counted(busy, "worker")}`);
  print(cutShort ? `, and up to about ${elapsed(mostSeconds)} if no board settles before the cap\n` : "\n");
  print(`Disk: ${about} ${formatBytes(sizes.reduce((sum, [, { bytes }]) => sum + bytes, 0))} in ${out}\n`);
  print(
    formatTable(sizes.map(([name, { rows, bytes }]) => [`  ${name}`, counted(rows, "row"), formatBytes(bytes)]), 1),
  );
  const singleFiles = sizes.filter(([name]) => name !== CENSUS_FOLDER).map(([name, { rows }]) => [name, rows]);
  warnOfLongTables(Object.fromEntries(singleFiles), `would have ${about}`);
}

function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(2))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}
