// Checks a complete folder: every checksum, then a sample of the runs against the reference engine.
import { Buffer } from "node:buffer";
import { simulateRun } from "../engine/engine.ts";
import { isBounded } from "../life/boundaries.ts";
import { objectsByReference, simulateReference } from "../life/reference.ts";
import type { Run, RunResult } from "../life/run.ts";
import { WorkError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import { Plan } from "../plan/plan.ts";
import { sampleOrder } from "../plan/sampling.ts";
import { Layout } from "../tables/layout.ts";
import { OBJECTS } from "../tables/objects.ts";
import { Recorder } from "../tables/recorder.ts";
import { CENSUS, RUNS } from "../tables/runs.ts";
import type { RunTable } from "../tables/table.ts";
import { type StoredRows, storedRowsOf } from "./census_folder.ts";
import { requireSound } from "./checksums.ts";
import { filesOf, type Manifest } from "./manifest.ts";
import { readSummary, StoredTables } from "./stored_tables.ts";

/** The budget, in cells stepped: a few seconds of the reference engine. */
const BUDGET = 100_000_000;
/** One long run must not use the whole budget. */
const MIN_RUNS = 4;
/** What a generation costs beyond its cells, in the same unit. */
const OVERHEAD = 200;
/** On the plane only live cells cost anything. This is for each of those at a run's peak. */
const COST_OF_A_LIVE_CELL = 8;
const MAX_CHECKED_RUNS = 200;

/** What was checked, and against what. */
export interface Coverage {
  /** Runs that the reference engine simulated to their end. */
  whole: number;
  /** For each run too large for that, how many generations it simulated. */
  partial: number[];
  /** Of the whole runs, those whose objects were too costly for it, so that the fast engine counted them again. */
  objectsByFastEngine: number;
}

/** Checks `wanted` runs wholly, however long that takes, or else as much as the budget allows. */
export async function verifyResults(folder: string, manifest: Manifest, wanted?: number): Promise<Coverage> {
  const heading = `${folder} failed verification`;
  await requireSound(folder, manifest, filesOf(manifest), heading);

  const plan = new Plan(manifest.config);
  const checker = new RunChecker(folder, plan, wanted ? Infinity : BUDGET);
  const runIdOf = plan.stopping ? finderOfRunsMade(new StoredTables(folder, plan)) : (number: number): number => number;
  for (const number of sampleOrder(manifest.runs).take(wanted ?? MAX_CHECKED_RUNS)) {
    if (checker.hasBudget) checker.check(runIdOf(number));
  }
  const faults = checker.faults.sort((a, b) => a.runId - b.runId).map(({ message }) => message);
  if (faults.length > 0) throw new WorkError(listed(heading, faults));
  return checker.coverage;
}

/** A function from the number of a run among those that were made, from 1, to its `run_id`. */
function finderOfRunsMade(tables: StoredTables): (number: number) => number {
  const before = [0];
  for (const { runs } of readSummary(tables)) before.push(before.at(-1)! + runs);
  return (number) => {
    const condition = before.findLastIndex((runs) => runs < number);
    return tables.plan.runIdOf(condition, number - 1 - before[condition]);
  };
}

class RunChecker {
  readonly coverage: Coverage = { whole: 0, partial: [], objectsByFastEngine: 0 };
  readonly faults: { runId: number; message: string }[] = [];
  readonly #layout: Layout;
  readonly #stored: Map<RunTable, StoredRows>;
  #spent = 0;

  constructor(folder: string, readonly plan: Plan, readonly budget: number) {
    const layout = new Layout(plan.experiment);
    this.#layout = layout;
    this.#stored = new Map(layout.runTables.map((table) => [table, storedRowsOf(folder, layout, table)]));
  }

  get hasBudget(): boolean {
    return this.#spent < this.budget;
  }

  check(runId: number): void {
    const run = this.plan.run(runId);
    const { width, height, window } = run.condition;
    const peak = Number(this.#statedField(runId, "peak_population")) || 0;
    const cost = (isBounded(run.condition) ? width * height : COST_OF_A_LIVE_CELL * peak) + OVERHEAD;
    const affordable = Math.ceil(this.budget / MIN_RUNS / cost);
    const stated = Number(this.#statedField(runId, "generations")) || 0;
    if (stated > affordable) this.#checkStart(runId, run, affordable);
    else this.#checkWhole(runId, run, stated);
    if (stated <= affordable && run.countsObjects) this.#spent += cost * this.#checkObjects(runId, run, affordable);
    // The reference looks a window ahead of every cycle.
    this.#spent += cost * (Math.min(stated, affordable) + 1) + window;
  }

  /** The cycle may lie far past the run's end. Gives how many generations the reference engine stepped. */
  #checkObjects(runId: number, run: Run, affordable: number): number {
    const result = simulateRun({ ...run, condition: { ...run.condition, stop: "repeat" } });
    const isAffordable = 2 * result.generations <= affordable;
    if (isAffordable) result.objects = objectsByReference(run);
    else this.coverage.objectsByFastEngine++;
    const agrees = this.#storedRows(OBJECTS, runId).equals(this.#rowsFor(OBJECTS, runId, result));
    this.#expect(OBJECTS, runId, agrees, isAffordable ? "reference" : "fast");
    return isAffordable ? 2 * result.generations : 0;
  }

  #checkWhole(runId: number, run: Run, generations: number): void {
    this.coverage.whole++;
    const result = simulateReference(withCap(run, generations));
    // A run that meets the lowered cap is a true `limit` run only if that is the real cap.
    const hasEnded = result.outcome !== "limit" || generations === run.condition.maxGenerations;
    for (const table of this.#layout.runTables.filter((table) => table !== OBJECTS)) {
      const agrees = hasEnded && this.#storedRows(table, runId).equals(this.#rowsFor(table, runId, result));
      this.#expect(table, runId, agrees);
    }
  }

  #checkStart(runId: number, run: Run, generations: number): void {
    this.coverage.partial.push(generations);
    const result = simulateReference(withCap(run, generations));
    const { populations } = result;
    const fast = simulateRun(withCap(run, generations)).populations;
    const identity = `${runId}${this.#layout.leadIn(RUNS, run.condition)}${run.condition.pattern ? "" : run.seed},`;
    const agrees = result.outcome === "limit" &&
      this.#storedRows(RUNS, runId).toString().startsWith(identity) &&
      Number(this.#statedField(runId, "initial_population")) === populations[0] &&
      populations.every((population, generation) => population === fast[generation]);
    this.#expect(RUNS, runId, agrees);

    if (!this.#stored.has(CENSUS)) return;
    const lastKept = generations - generations % this.plan.experiment.censusEvery;
    const start = { ...result, generations: lastKept, populations: populations.subarray(0, lastKept + 1) };
    const expected = this.#rowsFor(CENSUS, runId, start);
    this.#expect(CENSUS, runId, this.#storedRows(CENSUS, runId).subarray(0, expected.length).equals(expected));
  }

  #rowsFor(table: RunTable, runId: number, result: RunResult): Uint8Array {
    const recorder = new Recorder(this.plan);
    recorder.add(runId, this.plan.run(runId).seed, result);
    return recorder.take().rows[this.#layout.runTables.indexOf(table)];
  }

  #storedRows(table: RunTable, runId: number): Buffer {
    return Buffer.concat([...this.#stored.get(table)!.of(runId)]);
  }

  #statedField(runId: number, column: string): string | undefined {
    const fromRight = RUNS.columns.findIndex(({ name }) => name === column) - RUNS.columns.length;
    return this.#storedRows(RUNS, runId).toString().split(",").at(fromRight);
  }

  #expect(table: RunTable, runId: number, agrees: boolean, engine = "reference"): void {
    const path = this.#stored.get(table)!.pathOf(runId);
    if (!agrees) this.faults.push({ runId, message: `${path}: run ${runId} is not what the ${engine} engine gives` });
  }
}

function withCap({ condition, seed }: Run, generations: number): Run {
  return { condition: { ...condition, maxGenerations: Math.max(1, generations) }, seed };
}
