import { countSeeds } from "../../config/seeds.ts";
import { VECTORS } from "../../engine/vector_width.ts";
import { counted, withCommas } from "../../messages/wording.ts";
import { describeSettings } from "../../plan/describe.ts";
import { withFirstSeeds } from "../../plan/plan.ts";
import { Workload } from "../../plan/workload.ts";
import { estimate, type Forecast } from "../../runner/estimate.ts";
import { inspect } from "../../store/folder.ts";
import { SUMS } from "../../store/names.ts";
import { extensionOf } from "../../store/opening/extension.ts";
import { refuseOtherExtension } from "../../store/opening/refusals.ts";
import type { RunRequest } from "../../store/opening/request.ts";
import { whileUnchanged } from "../../store/reading/while_reading.ts";
import { storedName } from "../../tables/layout.ts";
import { CENSUS } from "../../tables/runs.ts";
import { formatTable } from "../terminal/columns.ts";
import { formatBytes, formatDuration, note, print } from "../terminal/output.ts";
import type { RunCommand } from "./command.ts";
import { warnOfLongTables } from "./long_tables.ts";
import { furthestPlan, seedsHeld, type TimeLimit } from "./time_limit.ts";

/** The report and the manifest, which hardly vary. */
const OTHER_BYTES = 500_000;

const SEEDS_TO_SAMPLE = 1_000_000;

/** The plain request that would take about that long. */
function requestForTime(request: RunRequest, limit: TimeLimit, workers: number): RunRequest {
  const held = seedsHeld(request);
  const furthest = furthestPlan(request, limit, held);
  const sampled = withFirstSeeds(furthest, SEEDS_TO_SAMPLE);
  const secondsForASeed = estimate(new Workload(sampled)).seconds / sampled.seeds / workers;
  const fitting = Math.max(1, Number((limit.milliseconds / 1000 / secondsForASeed).toPrecision(2)));
  const plan = withFirstSeeds(furthest, countSeeds(held) + Math.floor(fitting));
  const time = formatDuration(limit.milliseconds / 1000);
  print(`In ${time}, each condition gets about ${counted(plan.seeds - countSeeds(held), "seed")}.\n\n`);
  return { ...request, plan, extend: held.length > 0 };
}

export async function dryRun({ request: typedRequest, workers: allWorkers, timeLimit }: RunCommand): Promise<void> {
  const request = timeLimit ? requestForTime(typedRequest, timeLimit, allWorkers) : typedRequest;
  const { plan, shard, extend } = request;
  const extension = extend
    ? await whileUnchanged([request.root], () => extensionOf(request, inspect(request.root)))
    : undefined;
  if (extension && !timeLimit) refuseOtherExtension(request);
  extension?.kept.notes.forEach((line) => note(line));
  const workload = new Workload(plan, { shard, keeping: extension?.kept.keeping });

  print(`${formatTable([...describeSettings(plan)], 2)}\n`);
  const most = plan.stopping ? "at most " : "";
  print(`${counted(plan.conditions, "condition")}, ${most}${counted(plan.runs, "run")}`);
  const missing = new Workload(plan, { keeping: extension?.kept.keeping }).count;
  if (extension) print(`: ${withCommas(extension.kept.runs)} kept and ${most}${withCommas(missing)} new`);
  print(shard ? `, of which this shard has ${most}${withCommas(workload.count)}\n` : "\n");
  const wide = "256-bit vectors where the processor has AVX2 (LIFESWEEP_VECTORS=128 turns them off)";
  print(`Engine: ${VECTORS === 2 ? wide : "128-bit vectors"}\n`);

  const figures = estimate(workload);
  const about = figures.cutShort ? "at least" : "about";
  print(
    `\nEstimated from ${counted(figures.sampledRuns, "run")}${
      figures.cutShort ? ", some of them too long to finish here" : ""
    }:\n`,
  );
  const workers = Math.max(1, Math.min(allWorkers, workload.count));
  if (plan.stopping) {
    const all = formatDuration(figures.secondsForAllSeeds / workers);
    print(`Runs: ${about} ${withCommas(figures.runs)}. All ${withCommas(workload.count)} would take about ${all}\n`);
  }
  if (!timeLimit) printTime(figures, about, workers);
  const aboutSizes = figures.areSizesCutShort ? "at least" : "about";
  printDisk(figures, aboutSizes, request, Boolean(shard ?? extension ?? timeLimit));
  const rows = new Map(figures.tables.entries().map(([table, size]) => [table, size.rows]));
  warnOfLongTables({ plan, folder: request.root, rows, command: request.command, forecast: aboutSizes });
}

function printTime({ seconds, mostSeconds, cutShort }: Forecast, about: string, workers: number): void {
  const elapsed = (onOneCore: number): string => formatDuration(onOneCore / workers);
  print(`Time: ${about} ${elapsed(seconds)} of simulation on ${counted(workers, "worker")}`);
  print(cutShort ? `, and up to about ${elapsed(mostSeconds)} if no board settles before the cap\n` : "\n");
}

/** `isJoined` if shards, or an old experiment and the new runs, will lie beside the tables that they are joined into. */
function printDisk(
  { tables, tallyBytes }: Forecast,
  about: string,
  { root, plan }: RunRequest,
  isJoined: boolean,
): void {
  const tableBytes = tables.values().reduce((sum, { bytes }) => sum + bytes, 0);
  const final = tableBytes + tallyBytes + OTHER_BYTES;
  // The part has tallies of its own, and two checkpoints may each hold those of one condition.
  const partTallies = tallyBytes + 2 * tallyBytes / plan.conditions;
  const unsplitCensus = plan.experiment.census === "per-run" ? tables.get(CENSUS)!.bytes : 0;
  const most = final + partTallies + unsplitCensus + (isJoined ? tableBytes : 0);
  print(`Disk: ${about} ${formatBytes(most)} while it runs, and ${formatBytes(final)} in the end, in ${root}\n`);

  const rows = Array.from(tables, ([table, { rows, bytes }]) => [
    `  ${storedName(table, plan.experiment)}`,
    counted(rows, "row"),
    formatBytes(bytes),
  ]);
  print(formatTable([...rows, [`  ${SUMS}`, "", formatBytes(tallyBytes)]], 1));
}
