// What `--dry-run` predicts, from a few seconds of real runs.
import { engineFor, simulateInPlace } from "../engine/engine.ts";
import { sum } from "../life/arithmetic.ts";
import { busyArea, lastGenerationOf, type Run, type RunResult } from "../life/run.ts";
import type { Plan } from "../plan/plan.ts";
import { sampleOrder } from "../plan/sampling.ts";
import type { Workload } from "../plan/workload.ts";
import type { Table } from "../tables/columns.ts";
import { CENSUS_FOLDER, conditionRows, runTablesOf, storedName, tablesOf } from "../tables/layout.ts";
import { NOTABLE_OF_EACH_KIND } from "../tables/notable.ts";
import { Recorder } from "../tables/recorder.ts";
import { NOTABLE_RUNS } from "../tables/runs.ts";
import { momentsOf } from "../tables/statistics.ts";
import { LIFESPANS } from "../tables/summaries.ts";
import { addTally, arrayBytesIn, emptyTally, growTo } from "../tables/tally.ts";

const BUDGET_MILLISECONDS = 2000;
const MAX_SAMPLED_CONDITIONS = 40;
/** A first try at a run steps at most this many cells, which takes well under a second. */
const FIRST_TRY_CELLS = 1e9;
const DISK_BLOCK = 4096;
/** What a stored tally takes beside its arrays, and for each distinct lifespan, kind of object and notable run. */
const TALLY_BYTES = 300;
const LIFESPAN_BYTES = 10;
const OBJECT_BYTES = 50;
const NOTABLE_RUN_BYTES = 80;

export interface TableSize {
  rows: number;
  bytes: number;
}

export interface Forecast {
  sampledRuns: number;
  /** How many runs the workload will probably make. */
  runs: number;
  /** Some sampled run was too long to finish, and may end at any time, so the time is a lower bound. */
  cutShort: boolean;
  /** The sizes are lower bounds too. Under `"stop": "never"` they are not, since every run's length is known. */
  areSizesCutShort: boolean;
  /** The workload's time on one core. */
  seconds: number;
  /** The same, if every run that was cut short goes on to the cap at that pace. */
  mostSeconds: number;
  /** The same again, if no condition stops early. */
  secondsForAllSeeds: number;
  /** The sizes of the whole plan's tables. */
  tables: Map<Table, TableSize>;
  tallyBytes: number;
}

/** The figures of one condition, with its times for one run, and with the runs that it keeps among its own. */
interface Sample extends Omit<Forecast, "secondsForAllSeeds"> {
  condition: number;
}

export function estimate(workload: Workload): Forecast {
  const { plan } = workload;
  const deadline = performance.now() + BUDGET_MILLISECONDS;
  const wanted = Math.min(plan.conditions, MAX_SAMPLED_CONDITIONS);
  const samples: Sample[] = [];
  for (const number of sampleOrder(plan.conditions).take(wanted)) {
    const timeLeft = deadline - performance.now();
    if (timeLeft <= 0) break;
    samples.push(sampleCondition(plan, number - 1, timeLeft / (wanted - samples.length), deadline));
  }

  const total = (pick: (sample: Sample) => number): number => sum(samples.map(pick));
  const forPlan = (pick: (sample: Sample) => number): number => total(pick) * plan.conditions / samples.length;
  const left = ({ condition, runs }: Sample): number => Math.max(0, runs - workload.keptIn(condition).runs);
  const runs = plan.stopping
    ? Math.min(Math.round(forPlan(left) / workload.shard.count), workload.count)
    : workload.count;
  // A condition counts by the runs that it has left, and a little even if it has none.
  const weight = (sample: Sample): number => left(sample) + 1e-9;
  const forWorkload = (pick: (sample: Sample) => number): number =>
    total((sample) => pick(sample) * weight(sample)) / total(weight) * runs;
  const sizeOf = (table: Table): TableSize => ({
    rows: Math.round(forPlan(({ tables }) => tables.get(table)!.rows)),
    bytes: forPlan(({ tables }) => tables.get(table)!.bytes),
  });
  return {
    sampledRuns: total(({ sampledRuns }) => sampledRuns),
    runs,
    secondsForAllSeeds: total(({ mostSeconds }) => mostSeconds) / samples.length * workload.count,
    cutShort: samples.some(({ cutShort }) => cutShort),
    areSizesCutShort: samples.some(({ areSizesCutShort }) => areSizesCutShort),
    seconds: forWorkload(({ seconds }) => seconds),
    mostSeconds: forWorkload(({ mostSeconds }) => mostSeconds),
    tables: new Map(samples[0].tables.keys().map((table) => [table, sizeOf(table)])),
    tallyBytes: forPlan(({ tallyBytes }) => tallyBytes),
  };
}

function sampleCondition(plan: Plan, index: number, milliseconds: number, deadline: number): Sample {
  const condition = plan.condition(index);
  const recorder = new Recorder(plan);
  const runTables = runTablesOf(plan.experiment);
  const tally = emptyTally(index, plan.experiment);
  const rowBytes = runTables.map(() => 0);
  const lengths: number[] = [];
  const times: number[] = [];
  let cutShort = false;

  engineFor(condition, plan.experiment.activity);
  const until = performance.now() + milliseconds;
  for (const number of sampleOrder(plan.seeds)) {
    const runId = plan.runIdOf(index, number - 1);
    const run = plan.run(runId);
    const { result, took, isFinished } = tryRun(run, deadline);
    cutShort ||= !isFinished;
    lengths.push(result.populations.length - 1);
    times.push(took);
    recorder.add(runId, run, result);
    const { rows, tallies } = recorder.take();
    addTally(tally, tallies[0]);
    for (const [at, table] of runTables.entries()) {
      const unit = storedName(table, plan.experiment) === CENSUS_FOLDER ? DISK_BLOCK : 1;
      rowBytes[at] += Math.ceil(rows[at].length / unit) * unit;
    }
    if (performance.now() > until) break;
  }

  // A run that the sample cut short says nothing of the real cap.
  const moments = { ...momentsOf(tally), ...cutShort && { capped: 0 } };
  const runs = plan.stopping?.expectedRuns(moments, condition) ?? plan.seeds;
  const scale = runs / lengths.length;
  const mean = sum(lengths) / lengths.length;
  const deviation = Math.sqrt(sum(lengths.map((length) => (length - mean) ** 2)) / lengths.length);
  // Lifespans have a roughly exponential tail, so the longest of more runs grows with their logarithm.
  const longest = Math.round(tally.generations + deviation * Math.log(Math.max(1, scale)));
  growTo(tally, Math.min(longest, condition.maxGenerations));
  const lifespans = Math.min(scale * tally.lifespans.size, tally.generations + 1);
  const notable = plan.experiment.keep === "all"
    ? 0
    : Math.max(tally.notable.length, Math.min(runs, NOTABLE_OF_EACH_KIND));
  const sizeOf = (table: Table): TableSize => {
    if (table.madeFrom === "tallies") {
      const sampled = table.countRows(tally);
      const rows = table === LIFESPANS ? lifespans : table === NOTABLE_RUNS ? notable : sampled;
      return { rows, bytes: conditionRows(table, tally, plan).length * rows / Math.max(1, sampled) };
    }
    return { rows: scale * table.countRows(tally), bytes: scale * rowBytes[runTables.indexOf(table)] };
  };
  // The first runs are slowed by compiling, so the pace is that of the later half.
  const half = times.length >> 1;
  const pace = sum(times.slice(half)) / sum(lengths.slice(half).map((length) => length + 1)) / 1000;
  const mostSeconds = pace * ((cutShort ? condition.maxGenerations : mean) + 1);
  const neverSettles = condition.noise > 0;
  return {
    condition: index,
    runs,
    sampledRuns: lengths.length,
    cutShort: cutShort && !neverSettles,
    areSizesCutShort: cutShort && condition.stop !== "never",
    seconds: neverSettles ? mostSeconds : pace * (mean + 1),
    mostSeconds,
    tables: new Map(tablesOf(plan.experiment).map((table) => [table, sizeOf(table)])),
    tallyBytes: TALLY_BYTES + LIFESPAN_BYTES * lifespans + OBJECT_BYTES * tally.objects.size +
      NOTABLE_RUN_BYTES * notable + arrayBytesIn(tally) * 4 / 3,
  };
}

/** Runs under a cap that rises for as long as the next try should end before the deadline. */
function tryRun(run: Run, deadline: number): { result: RunResult; took: number; isFinished: boolean } {
  const { condition } = run;
  for (let cap = Math.ceil(FIRST_TRY_CELLS / busyArea(condition));; cap *= 4) {
    const started = performance.now();
    const maxGenerations = Math.min(cap, condition.maxGenerations);
    const result = simulateInPlace({ ...run, condition: { ...condition, maxGenerations } });
    const took = performance.now() - started;
    const isFinished = result.outcome !== "limit" || cap >= condition.maxGenerations;
    if (!isFinished && performance.now() + 4 * took <= deadline) continue;
    return { result: { ...result, generations: lastGenerationOf(result, condition) }, took, isFinished };
  }
}
