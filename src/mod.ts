/**
 * Conway's Game of Life and its relatives, with the same results as the `lifesweep` command.
 * There are no workers and no output files.
 *
 * @module
 */
import { FOR_A_FIXED_LENGTH, inputOf } from "./config/input.ts";
import { RUN_KEYS } from "./config/keys.ts";
import { FROM_PROGRAM, readConfig, readConfigFile } from "./config/read.ts";
import { userPath } from "./config/user_files.ts";
import { evolutionAt, simulateRun } from "./engine/engine.ts";
import { wholeBoardOf } from "./engine/evolution.ts";
import type { Board, Physics, ReadonlyBoard } from "./life/board.ts";
import type { ConditionValues, Run, RunResult, Stop } from "./life/run.ts";
import { birthsAndDeaths } from "./life/series.ts";
import { InputError } from "./messages/problems.ts";
import { quoted } from "./messages/wording.ts";
import { Plan } from "./plan/plan.ts";
import { addMoments, momentsOfRun, NO_MOMENTS } from "./plan/precision.ts";
import { singleRun } from "./plan/single_run.ts";

export { type Board, census, newBoard, type ReadonlyBoard } from "./life/board.ts";
export { InputError } from "./messages/problems.ts";
export { boardFromText, boardToText } from "./life/formats/grid.ts";
export { boardFromRle, boardToRle } from "./life/formats/rle.ts";
export type { ConditionValues, ObjectCounts, RunResult, Stop } from "./life/run.ts";
export type { Ending, Outcome } from "./life/outcomes.ts";
export type { Boundary } from "./life/boundaries.ts";
export type { Symmetry } from "./life/symmetry.ts";
export { countNeighbours, nextGeneration, type Physics } from "./life/board.ts";

/** One run's settings. Each means what it does in a config, and has the same default. */
export interface SimulateOptions extends Physics {
  /** The seed of the soup, and of a random run's draws. It is 1 by default. */
  seed?: number;
  /** The chance that a cell starts alive. */
  density?: number;
  /** The soup's symmetry, such as `"C2"` or `"D4_+"`. */
  symmetry?: string;
  /** A board to start from, in place of a soup. It is centred if `size` is larger. */
  board?: ReadonlyBoard;
  /** A side, or `"WIDTHxHEIGHT"`. */
  size?: number | string;
  /**
   * What ends a run. On the plane, or with a `synchrony` below 1, the default is `"repeat"`, unless `window` is given.
   * `"never"` needs `maxGenerations`.
   */
  stop?: Stop;
  /** The unchanged generations that end a run. */
  window?: number;
  /** The chance that a cell follows the rule in a generation. Otherwise it stays as it is. */
  synchrony?: number;
  /** The chance that a cell is then flipped. Any noise needs the stop rule `"never"`. */
  noise?: number;
  /** The cap on a run's length. */
  maxGenerations?: number;
  /** Whether the result has `objects`. */
  objects?: boolean;
  /** Whether the result has `births` and `deaths`. */
  activity?: boolean;
}

/** What came of a run, and a way to get the board that it left. */
export interface Simulation extends Omit<RunResult, "activities"> {
  /** With `activity`: the cells that came alive in each generation. It is 0 at generation 0. */
  births?: Uint32Array;
  /** With `activity`: the cells that died in each generation. */
  deaths?: Uint32Array;
  /** The board at `generations`. On the plane it is the box around the live cells. It is simulated again at each call. */
  finalBoard(): Board;
}

/** `finalBoard` is not enumerable, so that a result can still be compared, copied and sent like plain data. */
function simulationOf<Result extends RunResult>(result: Result, finalBoard: () => Board): Result & Simulation {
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

const OPTIONS: string[] = ["seed", "board", "objects", "activity", ...RUN_KEYS.filter((name) => name !== "pattern")];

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
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown === "generations") throw new InputError(`unknown option "generations": ${FOR_A_FIXED_LENGTH}`);
  if (unknown) throw new InputError(`unknown option ${quoted(unknown)}: the options are ${OPTIONS.join(", ")}`);
  const { run } = singleRun(options);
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
  { onWarning }: { onWarning?: (message: string) => void } = {},
): AsyncGenerator<ExperimentRun> {
  const { experiment, warnings } = typeof config === "string"
    ? readConfigFile(userPath(config, "the config's path"))
    : readConfig([inputOf(config, FROM_PROGRAM)]);
  for (const warning of warnings) onWarning?.(warning);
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
