// Checks a complete folder: every checksum, then a sample of the runs against the reference engine.
import { Buffer } from "node:buffer";
import { simulateRun } from "../../engine/engine.ts";
import { Plan } from "../../experiment/plan.ts";
import { sampleOrder } from "../../experiment/sampling.ts";
import { objectsByReference, simulateReference } from "../../life/reference.ts";
import type { ObjectCounts, Run, RunResult } from "../../life/run.ts";
import { WorkError } from "../../messages/problems.ts";
import { listed } from "../../messages/wording.ts";
import { type StoredRows, storedRowsOf } from "../folder/census_folder.ts";
import { faultsIn } from "../folder/checksums.ts";
import { filesOf, type Manifest } from "../folder/manifest.ts";
import { Layout } from "../tables/layout.ts";
import { Recorder } from "../tables/recorder.ts";
import { CENSUS, RUNS } from "../tables/runs.ts";
import type { RunTable } from "../tables/table.ts";

/** The budget, in cells stepped: a few seconds of the reference engine. */
const BUDGET = 100_000_000;
/** One long run must not use the whole budget. */
const BUDGET_FOR_ONE_RUN = BUDGET / 4;
/** What a generation costs beyond its cells, in the same unit. */
const OVERHEAD = 200;
const MOST_RUNS = 200;

export interface Coverage {
  files: string[];
  runs: number;
  /** Runs simulated again to their end. */
  whole: number;
  /** For each run too large for that, how many generations were checked. */
  partial: number[];
}

export async function verifyResults(folder: string, manifest: Manifest): Promise<Coverage> {
  const files = filesOf(manifest);
  const refuseAny = (faults: string[]): void => {
    if (faults.length > 0) throw new WorkError(listed(`${folder} failed verification`, faults));
  };
  refuseAny(await faultsIn(folder, manifest, files));

  const plan = new Plan(manifest.config);
  const checker = new RunChecker(folder, plan);
  for (const runId of sampleOrder(plan.runs).take(MOST_RUNS)) if (checker.budget > 0) checker.check(runId);
  refuseAny(checker.faults.sort((a, b) => a.runId - b.runId).map(({ message }) => message));
  return { files, runs: plan.runs, whole: checker.whole, partial: checker.partial };
}

class RunChecker {
  budget = BUDGET;
  whole = 0;
  readonly partial: number[] = [];
  readonly faults: { runId: number; message: string }[] = [];
  readonly #layout: Layout;
  readonly #stored: Map<RunTable, StoredRows>;

  constructor(folder: string, readonly plan: Plan) {
    const layout = new Layout(plan.experiment);
    this.#layout = layout;
    this.#stored = new Map(layout.runTables.map((table) => [table, storedRowsOf(folder, layout, table)]));
  }

  check(runId: number): void {
    const run = this.plan.run(runId);
    const { width, height, window } = run.condition;
    const cost = width * height + OVERHEAD;
    const affordable = Math.ceil(BUDGET_FOR_ONE_RUN / cost);
    const stated = Number(this.#statedField(runId, "generations")) || 0;
    if (stated <= affordable) this.#checkWhole(runId, run, stated, affordable);
    else this.#checkStart(runId, run, affordable);
    // The reference looks a window ahead of every cycle.
    this.budget -= cost * (Math.min(stated, affordable) + 1) + window;
  }

  /** The cycle may lie far past the run's end. Where the reference cannot afford that, the fast engine counts again. */
  #objectsOf(run: Run, affordable: number): ObjectCounts | undefined {
    const { generations, objects } = simulateRun({ ...run, condition: { ...run.condition, stop: "repeat" } });
    if (2 * generations > affordable) return objects;
    this.budget -= 2 * generations * BUDGET_FOR_ONE_RUN / affordable;
    return objectsByReference(run);
  }

  #checkWhole(runId: number, run: Run, generations: number, affordable: number): void {
    this.whole++;
    const result = simulateReference(withCap(run, generations));
    if (run.countsObjects) result.objects = this.#objectsOf(run, affordable);
    // A run that meets the lowered cap is a true `limit` run only if that is the real cap.
    const hasEnded = result.outcome !== "limit" || generations === run.condition.maxGenerations;
    for (const table of this.#layout.runTables) {
      this.#expect(
        table,
        runId,
        hasEnded && this.#storedRows(table, runId).equals(this.#rowsFor(table, runId, result)),
      );
    }
  }

  #checkStart(runId: number, run: Run, generations: number): void {
    this.partial.push(generations);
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

  #expect(table: RunTable, runId: number, agrees: boolean): void {
    const path = this.#stored.get(table)!.pathOf(runId);
    if (!agrees) this.faults.push({ runId, message: `${path}: run ${runId} is not what the reference engine gives` });
  }
}

function withCap({ condition, seed }: Run, generations: number): Run {
  return { condition: { ...condition, maxGenerations: Math.max(1, generations) }, seed };
}
