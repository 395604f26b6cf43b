/**
 * Conway's Game of Life and its relatives, with the same results as the `lifesweep` command.
 * There are no workers and no output files.
 *
 * @module
 */
export { boardToRle, nextGeneration } from "./library/boards.ts";
export type { SimulateOptions } from "./library/options.ts";
export { type ExperimentRun, runExperiment, simulate, type Simulation } from "./library/runs.ts";
export { createWorld, type World } from "./library/world.ts";
export { type Board, census, countNeighbours, newBoard, type Physics, type ReadonlyBoard } from "./life/board.ts";
export type { Boundary } from "./life/boundaries.ts";
export { boardFromText, boardToText } from "./life/formats/grid.ts";
export { boardFromRle } from "./life/formats/rle.ts";
export type { Ending, Outcome } from "./life/outcomes.ts";
export type { ConditionValues, ObjectCounts, RunResult, Stop } from "./life/run.ts";
export type { Symmetry } from "./life/symmetry.ts";
export { InputError } from "./messages/problems.ts";
