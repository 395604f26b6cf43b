// A board that a script steps and edits, on the fast engine.
import type { BoardEngine } from "../engine/board/board_engine.ts";
import { EditableBoard } from "../engine/board/editable_board.ts";
import { engineFor, toKeep } from "../engine/engine.ts";
import { type Board, formatSize } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import { InputError } from "../messages/problems.ts";
import { withCommas } from "../messages/wording.ts";
import { runOf, type SimulateOptions } from "./options.ts";
import { type Simulation, simulationOf } from "./runs.ts";

const MAX_STEP = 1_000_000_000;

/** A board that can be stepped and edited. Rows and columns count from 0. */
export interface World {
  /** The generations since the world was created. A copy starts with those of its original. */
  readonly generation: number;
  /** The number of live cells. */
  readonly population: number;
  /** Gives 1 if a cell is alive, and 0 if it is dead. */
  get(row: number, col: number): number;
  /** Makes a cell alive (1 or `true`) or dead (0 or `false`). */
  set(row: number, col: number, value: number | boolean): void;
  /** Steps on, whatever the stop rule says. The default is one generation. */
  step(generations?: number): void;
  /**
   * Runs from the present board until the stop rule or the cap ends it, and leaves the world at the run's last
   * generation. The result, and the cap, count generations from the call.
   */
  settle(): Simulation;
  /** An independent world. A random one goes on with the same draws, so the two differ only by their edits. */
  copy(): World;
  /** How many cells differ from those of another world of the same size. */
  distanceTo(other: World): number;
  /** A copy of the cells. */
  board(): Board;
}

/**
 * Makes a board that can be stepped and edited. It takes the options of `simulate`, but not the plane.
 *
 * ```ts
 * import { createWorld } from "@lifesweep/lifesweep";
 * import assert from "node:assert/strict";
 *
 * const world = createWorld({ size: 50, density: 0.25, seed: 1 });
 * world.step(700);
 * assert.equal(world.settle().lifespan, 30);
 * assert.equal(world.generation, 740);
 * ```
 */
export function createWorld(options: SimulateOptions = {}): World {
  const run = runOf(options);
  if (!isBounded(run.condition)) {
    throw new InputError(
      'a world needs a board with edges: use the boundary "dead" or "torus", or simulate for the plane',
    );
  }
  return new CheckedWorld(new EditableBoard(engineFor(run.condition, run.countsActivity) as BoardEngine, run), 0);
}

/** Checks a script's arguments, and counts the generations. */
class CheckedWorld implements World {
  readonly #board: EditableBoard;
  #generation: number;

  constructor(board: EditableBoard, generation: number) {
    this.#board = board;
    this.#generation = generation;
  }

  get generation(): number {
    return this.#generation;
  }

  get population(): number {
    return this.#board.population;
  }

  get(row: number, col: number): number {
    this.#checkCell(row, col);
    return this.#board.get(row, col);
  }

  set(row: number, col: number, value: number | boolean): void {
    this.#checkCell(row, col);
    if (value !== 0 && value !== 1 && typeof value !== "boolean") {
      throw new InputError(`a cell is 0, 1, true or false, got ${Deno.inspect(value)}`);
    }
    this.#board.set(row, col, Number(value));
  }

  step(generations = 1): void {
    if (!isBelow(MAX_STEP + 1, generations)) {
      throw new InputError(
        `step takes a whole number from 0 to ${withCommas(MAX_STEP)}, got ${Deno.inspect(generations)}`,
      );
    }
    this.#board.step(generations);
    this.#generation += generations;
  }

  settle(...options: unknown[]): Simulation {
    if (options.length > 0) {
      throw new InputError("settle takes no options: give stop and maxGenerations to createWorld");
    }
    const result = toKeep(this.#board.settle());
    this.#generation += result.generations;
    const last = this.copy();
    return simulationOf(result, () => last.board());
  }

  copy(): World {
    const { engine, run } = this.#board;
    return new CheckedWorld(new EditableBoard(engine, run, this.#board), this.#generation);
  }

  distanceTo(other: World): number {
    if (!(other instanceof CheckedWorld)) {
      throw new InputError("distanceTo takes another world, from createWorld or copy");
    }
    const [own, its] = [this.#board.run.condition, other.#board.run.condition];
    if (own.width !== its.width || own.height !== its.height) {
      throw new InputError(`worlds of different sizes have no distance: ${formatSize(own)} and ${formatSize(its)}`);
    }
    return this.#board.distanceTo(other.#board);
  }

  board(): Board {
    return this.#board.cells();
  }

  #checkCell(row: number, col: number): void {
    const { width, height } = this.#board.run.condition;
    if (isBelow(height, row) && isBelow(width, col)) return;
    const cell = `row ${Deno.inspect(row)}, column ${Deno.inspect(col)}`;
    throw new InputError(
      `there is no cell at ${cell}: rows go from 0 to ${height - 1}, and columns from 0 to ${width - 1}`,
    );
  }
}

/** Whether a value is a whole number from 0, below a limit. */
function isBelow(limit: number, value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < limit;
}
