// What `--dry-run` predicts, from a few seconds of real runs.
import { Engine } from "../engine/engine.ts";
import { type Plan, sampleOrder } from "../experiment/plan.ts";
import type { Run, RunResult } from "../life/run.ts";
import { CensusRows } from "../results/census_rows.ts";
import { CENSUS, CENSUS_FOLDER, MEAN_CENSUS, RUNS, SUMMARY, tablesOf } from "../results/files.ts";
import { conditionFields, countCensusRows, runRowsOf } from "../results/tables.ts";

const BUDGET_MILLISECONDS = 2000;
const MOST_CONDITIONS = 40;
/** A first try at a run steps at most this many cells, which takes well under a second. */
const FIRST_TRY_CELLS = 1e9;
const DISK_BLOCK = 4096;
/** Typical lengths of what follows the condition in a row. */
const SUMMARY_ROW_BYTES = 110;
const MEAN_CENSUS_ROW_BYTES = 20;

export interface Estimate {
  sampledRuns: number;
  /** Some sampled run was too long to finish, so every figure is a lower bound. */
  cutShort: boolean;
  /** On one core. */
  seconds: number;
  /** The same, if every run that was cut short goes on to the cap at that pace. */
  mostSeconds: number;
  tables: Record<string, { rows: number; bytes: number }>;
}

export function estimate(plan: Plan): Estimate {
  const deadline = performance.now() + BUDGET_MILLISECONDS;
  const samples: Estimate[] = [];
  const wanted = Math.min(plan.conditions, MOST_CONDITIONS);
  for (const condition of sampleOrder(plan.conditions).take(wanted)) {
    const left = deadline - performance.now();
    if (left <= 0) break;
    samples.push(estimateCondition(plan, condition - 1, left / (wanted - samples.length), deadline));
  }
  const sum = (pick: (sample: Estimate) => number): number => samples.reduce((all, sample) => all + pick(sample), 0);
  const scaled = (pick: (sample: Estimate) => number): number => sum(pick) * plan.conditions / samples.length;
  return {
    sampledRuns: sum(({ sampledRuns }) => sampledRuns),
    cutShort: samples.some(({ cutShort }) => cutShort),
    seconds: scaled(({ seconds }) => seconds),
    mostSeconds: scaled(({ mostSeconds }) => mostSeconds),
    tables: Object.fromEntries(
      tablesOf(plan.experiment.census).map((name) => [name, {
        rows: Math.round(scaled(({ tables }) => tables[name].rows)),
        bytes: scaled(({ tables }) => tables[name].bytes),
      }]),
    ),
  };
}

function estimateCondition(plan: Plan, index: number, milliseconds: number, deadline: number): Estimate {
  const condition = plan.condition(index);
  const { censusEvery } = plan.experiment;
  const { seeds } = plan;
  const rowOf = runRowsOf(condition);
  const census = new CensusRows();
  Engine.for(condition);
  const until = performance.now() + milliseconds;
  const lengths: number[] = [];
  const paces: number[] = [];
  let cutShort = false;
  let runBytes = 0;
  let censusBytes = 0;
  let fileBytes = 0;
  for (const place of sampleOrder(seeds)) {
    const runId = index * seeds + place;
    const run = plan.run(runId);
    const { result, took } = tryRun(run, deadline);
    cutShort ||= result.outcome === "limit" && result.generations < condition.maxGenerations;
    lengths.push(result.generations);
    paces.push(took / (result.generations + 1));
    runBytes += rowOf(runId, run.seed, result).length;
    census.add(runId, result.populations, censusEvery);
    const { length } = census.take();
    censusBytes += length;
    fileBytes += Math.ceil(length / DISK_BLOCK) * DISK_BLOCK;
    if (performance.now() > until) break;
  }

  const scale = seeds / lengths.length;
  const mean = lengths.reduce((sum, length) => sum + length) / lengths.length;
  const spread = Math.sqrt(lengths.reduce((sum, length) => sum + (length - mean) ** 2, 0) / lengths.length);
  // Lifespans have a roughly exponential tail, so the longest of more runs grows with their logarithm.
  const longest = lengths.reduce((a, b) => Math.max(a, b)) + spread * Math.log(scale);
  const meanRows = countCensusRows(Math.min(longest, condition.maxGenerations), censusEvery);
  const censusRows = scale * lengths.reduce((sum, length) => sum + countCensusRows(length, censusEvery), 0);
  const fieldBytes = conditionFields(condition).length;
  // The median pace, because the first runs are slowed by compiling.
  const pace = paces.sort((a, b) => a - b)[paces.length - 1 >> 1];
  return {
    sampledRuns: lengths.length,
    cutShort,
    seconds: pace * (mean + 1) * seeds / 1000,
    mostSeconds: pace * ((cutShort ? condition.maxGenerations : mean) + 1) * seeds / 1000,
    tables: {
      [RUNS]: { rows: seeds, bytes: scale * runBytes },
      [CENSUS]: { rows: censusRows, bytes: scale * censusBytes },
      [CENSUS_FOLDER]: { rows: censusRows, bytes: scale * fileBytes },
      [SUMMARY]: { rows: 1, bytes: fieldBytes + SUMMARY_ROW_BYTES },
      [MEAN_CENSUS]: { rows: meanRows, bytes: meanRows * (fieldBytes + MEAN_CENSUS_ROW_BYTES) },
    },
  };
}

/** Runs under a cap that rises for as long as the next try should end before the deadline. */
function tryRun({ condition, seed }: Run, deadline: number): { result: RunResult; took: number } {
  for (let cap = Math.ceil(FIRST_TRY_CELLS / (condition.width * condition.height));; cap *= 4) {
    const started = performance.now();
    const maxGenerations = Math.min(cap, condition.maxGenerations);
    const result = Engine.for(condition).simulate({ condition: { ...condition, maxGenerations }, seed });
    const now = performance.now();
    const took = now - started;
    if (result.outcome !== "limit" || cap >= condition.maxGenerations || now + 4 * took > deadline) {
      return { result, took };
    }
  }
}
