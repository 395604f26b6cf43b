// The library's functions on plain boards that take options.
import { sizeValue } from "../config/values.ts";
import {
  type Board,
  formatSize,
  nextGeneration as stepBoard,
  type Physics,
  type ReadonlyBoard,
  sizeOf,
} from "../life/board.ts";
import { boardToRle as writeRle } from "../life/formats/rle.ts";
import type { ConditionValues } from "../life/run.ts";
import { InputError } from "../messages/problems.ts";
import { refuseUnknownOptions, SIMULATE_OPTIONS, type SimulateOptions } from "./options.ts";

/** What a run of `runExperiment` has, beside the options of `simulate`. */
const RUN_FIELDS = "runId width height start outcome lifespan period populations births deaths".split(" ");

/** A whole run, or the options that made it, may stand for its rule and its boundary. */
function checkPhysics(board: ReadonlyBoard, options: SimulateOptions & Partial<ConditionValues>): void {
  // On its own, `generations` would be a wish for several steps.
  const ofRun = Object.hasOwn(options ?? {}, "outcome") ? [...RUN_FIELDS, "generations"] : RUN_FIELDS;
  refuseUnknownOptions(options, ["rule", "boundary"], [...SIMULATE_OPTIONS, ...ofRun]);
  const own = formatSize(sizeOf(board));
  const size = options.size === undefined ? own : sizeValue.parse(String(options.size), "size");
  // On the plane, the size is only that of the box in which a run starts.
  if (size === own || options.boundary === "plane") return;
  throw new InputError(`this board is ${own}, and cannot be given the size ${size}: use createWorld({ board, size })`);
}

/**
 * The board one generation later. The argument is left as it was.
 *
 * ```ts
 * import { boardFromText, boardToText, nextGeneration } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const blinker = boardFromText("...\nOOO\n...");
 * assert.equal(boardToText(nextGeneration(blinker)), ".O.\n.O.\n.O.\n");
 * ```
 */
export function nextGeneration(board: ReadonlyBoard, options: Physics = {}): Board {
  checkPhysics(board, options);
  const { synchrony = 1, noise = 0 } = options as SimulateOptions;
  if (Number(synchrony) !== 1 || Number(noise) !== 0) {
    throw new InputError(
      "nextGeneration cannot use synchrony or noise, which need a seed: use createWorld, and step it",
    );
  }
  return stepBoard(board, options);
}

/**
 * Writes RLE that Golly opens with the same grid, if it is bounded, and the same position, and evolves identically.
 *
 * ```ts
 * import { boardFromRle, boardToRle, newBoard } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const board = newBoard(7, 5, 0.4, 3);
 * assert.deepEqual(boardFromRle(boardToRle(board, { boundary: "torus" })), board);
 * ```
 */
export function boardToRle(board: ReadonlyBoard, options: Physics = {}): string {
  checkPhysics(board, options);
  return writeRle(board, options);
}
