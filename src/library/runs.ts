// Runs one board, or a whole experiment, from start to end.
import { FROM_PROGRAM, inputOf } from "../config/input.ts";
import { readConfig, readConfigFile } from "../config/read.ts";
import { userPath } from "../config/user_files.ts";
import { evolutionAt, simulateRun } from "../engine/engine.ts";
import { wholeBoardOf } from "../engine/evolution.ts";
import type { Board } from "../life/board.ts";
import type { ConditionValues, Run, RunResult } from "../life/run.ts";
import { birthsAndDeaths } from "../life/series.ts";
import { Plan } from "../plan/plan.ts";
import { addMoments, momentsOfRun, NO_MOMENTS } from "../plan/precision.ts";
import { refuseUnknownOptions, runOf, type SimulateOptions } from "./options.ts";

/** What came of a run, and a way to get the board that it left. */
export interface Simulation extends Omit<RunResult, "activities"> {
  /** With `activity`: the cells that came alive in each generation. It is 0 at generation 0. */
  births?: Uint32Array;
  /** With `activity`: the cells that died in each generation. */
  deaths?: Uint32Array;
  /** The board at `generations`. On the plane it is the box around the live cells. Each call makes a new one. */
  finalBoard(): Board;
}

/** `finalBoard` is not enumerable, so that a result can still be compared, copied and sent like plain data. */
export function simulationOf<Result extends RunResult>(result: Result, finalBoard: () => Board): Result & Simulation {
  if (result.activities) {
    Object.assign(result, birthsAndDeaths(result));
    delete result.activities;
  }
  return Object.defineProperty(result as Result & Simulation, "finalBoard", { value: finalBoard });
}

function withFinalBoard<Result extends RunResult>(result: Result, run: Run): Result & Simulation {
  const { generations } = result;
  return simulationOf(result, () => wholeBoardOf(evolutionAt(run, generations)));
}

/** A run of an experiment: its condition, as in `runs.csv`, and its result. */
export interface ExperimentRun extends ConditionValues, Simulation {
  /** The run's place in the plan, from 1. */
  runId: number;
  /** `"soup"`, or the pattern's file name. */
  start: string;
  /** The run's seed. A pattern has none, unless the experiment has a random condition. */
  seed?: number;
}

/**
 * Runs one board to its end on the fast engine.
 *
 * ```ts
 * import { simulate } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const { outcome, lifespan, populations } = simulate({ size: 50, density: 0.25, seed: 1 });
 * assert.deepEqual([outcome, lifespan, populations[0]], ["unchanged", 730, 600]);
 * ```
 */
export function simulate(options: SimulateOptions = {}): Simulation {
  const run = runOf(options);
  return withFinalBoard(simulateRun(run), run);
}

/**
 * Gives an experiment's runs one by one, in plan order. `config` is an object with a config's keys, or the path
 * of a config file. The census is always whole: `census` and `censusEvery` concern files.
 *
 * ```ts
 * import { runExperiment } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const lifespans = [];
 * for await (const run of runExperiment({ density: 0.25, seeds: { count: 3 } })) lifespans.push(run.lifespan);
 * assert.deepEqual(lifespans, [730, 272, 459]);
 * ```
 */
export async function* runExperiment(
  config: Record<string, unknown> | string,
  options: { onWarning?: (message: string) => void } = {},
): AsyncGenerator<ExperimentRun> {
  refuseUnknownOptions(options, ["onWarning"]);
  const { experiment, warnings } = typeof config === "string"
    ? readConfigFile(userPath(config, "the config's path"))
    : readConfig([inputOf(config, FROM_PROGRAM)]);
  for (const warning of warnings) options.onWarning?.(warning);
  const plan = new Plan(experiment);
  for (let index = 0; index < plan.conditions; index++) {
    let moments = NO_MOMENTS;
    while (!plan.isDone(index, moments)) {
      const runId = plan.runIdOf(index, moments.runs);
      const run = plan.run(runId);
      const { pattern, ...condition } = run.condition;
      const start = { start: pattern?.name ?? "soup", ...experiment.seeds && { seed: run.seed } };
      const result = simulateRun(run);
      moments = addMoments(moments, momentsOfRun(result));
      yield withFinalBoard({ runId, ...condition, ...start, ...result }, run);
    }
  }
}
