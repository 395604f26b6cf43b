/**
 * Conway's Game of Life and its relatives, with the same results as the `lifesweep` command.
 *
 * @module
 */
export { type ExperimentRun, runExperiment, simulate, type SimulateOptions } from "./library.ts";
export { type Board, census, newBoard, type ReadonlyBoard } from "./life/board.ts";
export { InputError } from "./messages/problems.ts";
export { boardFromText, boardToText } from "./life/formats/plaintext.ts";
export { boardFromRle, boardToRle } from "./life/formats/rle.ts";
export type { ObjectCounts, Outcome, RunResult, Stop } from "./life/run.ts";
export type { Symmetry } from "./life/symmetry.ts";
export { type Boundary, countNeighbours, nextGeneration, type Physics } from "./life/step.ts";
