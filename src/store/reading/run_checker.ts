// Checks single runs of a complete folder against the reference engine.
import { Buffer } from "node:buffer";
import { simulateRun } from "../../engine/engine.ts";
import { isBounded } from "../../life/boundaries.ts";
import type { Ending } from "../../life/outcomes.ts";
import { populationBound } from "../../life/plane/census.ts";
import { objectsByReference, simulateReference } from "../../life/reference.ts";
import { type Run, type RunResult, untilSettled } from "../../life/run.ts";
import type { Plan } from "../../plan/plan.ts";
import type { RunTable, Table } from "../../tables/columns.ts";
import { columnNames, columnsOf, conditionFields, runTablesOf, withColumns } from "../../tables/layout.ts";
import { OBJECT_SUMMARY, OBJECTS } from "../../tables/objects.ts";
import { RowBuffer } from "../../tables/row_buffer.ts";
import { CENSUS, RUNS } from "../../tables/runs.ts";
import { UNKNOWN } from "../../tables/tally.ts";
import type { Results } from "./results.ts";
import { parseRows, type StoredRun } from "./stored_rows.ts";

/** One long run must not use the whole budget. */
const MIN_RUNS = 4;

/** What a generation costs beyond its cells, in the same unit. */
const OVERHEAD = 200;

/** On the plane only live cells cost anything. This is for each of those at a run's peak. */
const COST_OF_A_LIVE_CELL = 8;

/** What was checked, and against what. */
export interface Coverage {
  runsWithRows: number;
  /** Runs that the reference engine simulated to their end. */
  whole: number;
  /** For each run too large for that, how many generations it simulated. */
  partial: number[];
  /** Of the whole runs, those whose objects were too costly for it, so that the fast engine counted them again. */
  objectsByFastEngine: number;
}

export class RunChecker {
  readonly coverage: Omit<Coverage, "runsWithRows"> = { whole: 0, partial: [], objectsByFastEngine: 0 };
  readonly faults: { runId: number; message: string }[] = [];
  readonly plan: Plan;
  readonly #stored: Map<RunTable, ReturnType<Results["runRows"]>>;
  #spent = 0;

  constructor(readonly results: Results, readonly budget: number) {
    this.plan = results.plan;
    // The notable runs have the very rows that they would have in runs.csv.
    const tables = new Set([RUNS, ...runTablesOf(this.plan.experiment)]);
    this.#stored = new Map(tables.values().map((table) => [table, results.runRows(this.#storedAs(table))]));
  }

  #storedAs(table: Table): Table {
    return table === RUNS ? this.results.runTable : table;
  }

  get hasBudget(): boolean {
    return this.#spent < this.budget;
  }

  check(runId: number): void {
    const [row] = parseRows<StoredRun>([this.#storedRows(RUNS, runId)], RUNS, this.plan);
    const run = row ? this.results.view.runBehind(this.plan.run(runId), row) : this.plan.run(runId);
    const { width, height, window, stop } = run.condition;
    if (row) this.checkLength(row);
    const { peak_population: peak = 0, generations: last = 0 } = row ?? {};
    const stated = row && stop === "never" ? generationsStepped(row) : last;
    const cells = isBounded(run.condition) ? width * height : COST_OF_A_LIVE_CELL * peak;
    // For the activity, the reference engine steps the run a second time.
    const cost = (cells + OVERHEAD) * (run.countsActivity ? 2 : 1);
    const affordable = Math.ceil(this.budget / MIN_RUNS / cost);
    if (stated > affordable) this.#checkStart(runId, run, affordable, row.initial_population);
    else this.#checkWhole(runId, run, last);
    if (stated <= affordable && run.countsObjects) this.#spent += cost * this.#checkObjects(runId, run, affordable);
    // The reference looks a window ahead of every cycle, and lists the census to the last generation.
    this.#spent += cost * (Math.min(stated, affordable) + 1) + window + last;
  }

  /** A run of a fixed length reaches the cap, unless it passes the bound. That needs no simulating. */
  checkLength(row: StoredRun): void {
    const { run_id: runId, outcome, generations } = row;
    const { stop, maxGenerations } = this.results.view.runBehind(this.plan.run(runId), row).condition;
    const hasPassedBound = row.final_population > populationBound(row.initial_population);
    if (stop !== "never" || (outcome === "growing" ? hasPassedBound : generations === maxGenerations)) return;
    const path = this.results.pathOf(this.results.runTable, runId);
    this.faults.push({ runId, message: `${path}: run ${runId} ended before the cap, and had not passed the bound` });
  }

  /** The cycle may lie far past the run's end. Gives how many generations the reference engine stepped. */
  #checkObjects(runId: number, run: Run, affordable: number): number {
    const result = simulateRun({ ...untilSettled(run), countsObjects: true });
    const stepped = 2 * generationsStepped(result);
    const isAffordable = stepped <= affordable;
    if (isAffordable) result.objects = objectsByReference(run);
    else this.coverage.objectsByFastEngine++;
    const engine = isAffordable ? "reference" : "fast";
    if (this.#stored.has(OBJECTS)) {
      this.#expect(
        OBJECTS,
        runId,
        this.#storedRows(OBJECTS, runId).equals(this.#rowsFor(OBJECTS, runId, result)),
        engine,
      );
    } else this.#expect(OBJECT_SUMMARY, runId, this.#agreesWithFirstFinds(runId, result), engine);
    return isAffordable ? stepped : 0;
  }

  /** Without objects.csv: a run leaves each kind that it is said to be the first with, and none that came only later. */
  #agreesWithFirstFinds(runId: number, { objects = { [UNKNOWN]: 0 } }: RunResult): boolean {
    const kinds = this.results.tally(this.plan.conditionIndexOf(runId)).objects;
    const hasItsFinds = kinds.entries().every(([apgcode, { firstRunId }]) =>
      firstRunId !== runId || apgcode in objects
    );
    return hasItsFinds &&
      Object.keys(objects).every((apgcode) => kinds.has(apgcode) && kinds.get(apgcode)!.firstRunId <= runId);
  }

  #checkWhole(runId: number, run: Run, generations: number): void {
    this.coverage.whole++;
    const result = simulateReference(withCap(run, generations));
    // A run that meets the lowered cap is a true `limit` run only if that is the real cap.
    const hasEnded = result.outcome !== "limit" || generations === run.condition.maxGenerations;
    for (const table of this.#stored.keys().filter((table) => table !== OBJECTS)) {
      const agrees = hasEnded && this.#storedRows(table, runId).equals(this.#rowsFor(table, runId, result));
      this.#expect(table, runId, agrees);
    }
  }

  #checkStart(runId: number, run: Run, generations: number, initialPopulation: number): void {
    this.coverage.partial.push(generations);
    const result = simulateReference(withCap(run, generations));
    const { populations } = result;
    const fast = simulateRun(withCap(run, generations)).populations;
    const identity = `${runId},${conditionFields(RUNS, this.plan, this.plan.conditionIndexOf(runId))}${
      this.plan.experiment.seeds ? run.seed : ""
    },`;
    const agrees = result.outcome === "limit" &&
      this.#storedRows(RUNS, runId).toString().startsWith(identity) &&
      initialPopulation === populations[0] &&
      populations.every((population, generation) => population === fast[generation]);
    this.#expect(RUNS, runId, agrees);

    if (!this.#stored.has(CENSUS)) return;
    const lastKept = generations - generations % this.plan.experiment.censusEvery;
    const start = { ...result, generations: lastKept, populations: populations.subarray(0, lastKept + 1) };
    const expected = this.#rowsFor(CENSUS, runId, start);
    this.#expect(CENSUS, runId, this.#storedRows(CENSUS, runId).subarray(0, expected.length).equals(expected));
  }

  /** With nothing in any column that the folder lacks. */
  #rowsFor(table: RunTable, runId: number, result: RunResult): Uint8Array {
    const run = this.plan.run(runId);
    const rows = Object.assign(new RowBuffer(), {
      runId,
      start: conditionFields(table, this.plan, this.plan.conditionIndexOf(runId)),
    });
    const { experiment } = this.plan;
    table.write(rows, result, run, experiment);
    const { stored } = this.#stored.get(table)!;
    return withColumns(
      rows.take(),
      columnNames(table, experiment).map((name) => stored.includes(name) ? name : ""),
      columnsOf(table, experiment),
    );
  }

  #storedRows(table: RunTable, runId: number): Buffer {
    return Buffer.concat([...this.#stored.get(table)!.of(runId)]);
  }

  #expect(table: Table, runId: number, agrees: boolean, engine = "reference"): void {
    const path = this.results.pathOf(this.#storedAs(table), runId);
    if (!agrees) this.faults.push({ runId, message: `${path}: run ${runId} is not what the ${engine} engine gives` });
  }
}

/** A run that goes on to the cap is stepped only until it has settled. */
function generationsStepped({ lifespan, period = 0, generations }: Ending): number {
  return lifespan === undefined ? generations : lifespan + period;
}

function withCap({ condition, seed, countsActivity }: Run, generations: number): Run {
  return { condition: { ...condition, maxGenerations: Math.max(1, generations) }, seed, countsActivity };
}
