// Reads a finished folder's tables back, for the closing table and the report.
import { join } from "node:path";
import type { Plan } from "../experiment/plan.ts";
import { DamageError } from "../messages/errors.ts";
import type { Outcome } from "../life/run.ts";
import { parseCsv } from "./csv.ts";
import { ifPresent } from "./disk.ts";
import { MEAN_CENSUS, RUNS, SUMMARY } from "./files.ts";
import { Scanner } from "./scanner.ts";
import { conditionFields, parseResult, STATISTIC_COLUMNS, type Statistics } from "./tables.ts";

/** One entry for each condition, in plan order. */
export async function readSummary(folder: string, plan: Plan): Promise<Statistics[]> {
  const path = join(folder, SUMMARY);
  const text = await ifPresent(Deno.readTextFile(path));
  const rows = text === undefined ? [] : parseCsv<keyof Statistics>(text);
  if (rows.length !== plan.conditions) {
    throw new DamageError(`${path} is ${text === undefined ? "missing" : "damaged"}`);
  }
  return rows.map((row) =>
    Object.fromEntries(
      STATISTIC_COLUMNS.map((column) => [column, row[column] ? Number(row[column]) : undefined]),
    ) as Statistics
  );
}

/** A count column of the summary, added up over all conditions. */
export function totalOf(summary: Statistics[], outcome: Outcome): number {
  return summary.reduce((total, row) => total + (row[outcome] ?? 0), 0);
}

export interface StoredRun {
  runId: number;
  outcome: Outcome;
  lifespan?: number;
  generations: number;
  period?: number;
  finalDensity: number;
}

/** The runs of some conditions, in one pass. */
export function* readRuns(folder: string, plan: Plan, conditions: number[]): Generator<StoredRun> {
  const scanner = new Scanner(join(folder, RUNS));
  for (const condition of conditions.toSorted((a, b) => a - b)) {
    const first = condition * plan.seeds + 1;
    scanner.skipTo(`${first},`);
    for (let runId = first; runId < first + plan.seeds; runId++) {
      const row = scanner.line();
      if (!row.startsWith(`${runId},`)) throw new DamageError(`${scanner.path} is damaged`);
      const { outcome, lifespan, generations, period, final_density } = parseResult(row);
      yield {
        runId,
        outcome: outcome as Outcome,
        lifespan: lifespan ? Number(lifespan) : undefined,
        generations: Number(generations),
        period: period ? Number(period) : undefined,
        finalDensity: Number(final_density),
      };
    }
  }
}

export interface MeanCensusRow {
  condition: number;
  generation: number;
  meanPopulation: number;
  surviving: number;
}

/** The mean census of some conditions, in one pass. */
export function* readMeanCensus(folder: string, plan: Plan, conditions: number[]): Generator<MeanCensusRow> {
  const scanner = new Scanner(join(folder, MEAN_CENSUS));
  for (const condition of conditions.toSorted((a, b) => a - b)) {
    const prefix = `${conditionFields(plan.condition(condition))},`;
    scanner.skipTo(prefix);
    if (!scanner.startsWith(prefix)) throw new DamageError(`${scanner.path} is damaged`);
    while (scanner.startsWith(prefix)) {
      const [generation, meanPopulation, surviving] = scanner.line().slice(prefix.length).split(",").map(Number);
      yield { condition, generation, meanPopulation, surviving };
    }
  }
}
