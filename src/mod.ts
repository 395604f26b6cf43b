/**
 * Conway's Game of Life and its relatives, with the same results as the `lifesweep` command.
 *
 * @module
 */
export { type ExperimentRun, runExperiment, simulate, type SimulateOptions, type Simulation } from "./library.ts";
export { type Board, census, newBoard, type ReadonlyBoard } from "./life/board.ts";
export { InputError } from "./messages/problems.ts";
export { boardFromText, boardToText } from "./life/formats/grid.ts";
export { boardFromRle, boardToRle } from "./life/formats/rle.ts";
export type { ConditionValues, ObjectCounts, RunResult, Stop } from "./life/run.ts";
export type { Ending, Outcome } from "./life/outcomes.ts";
export type { Boundary } from "./life/boundaries.ts";
export type { Symmetry } from "./life/symmetry.ts";
export { countNeighbours, nextGeneration, type Physics } from "./life/step.ts";
