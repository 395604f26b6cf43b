// A board that a script can edit. It is plain data, and borrows a world of the kernel only to be stepped. A world's
// memory is large, and the collector is slow to free it, so a script with many boards could not have one for each.
import { type Board, emptyBoard } from "../../life/board.ts";
import type { Run, RunResult } from "../../life/run.ts";
import type { BoardEngine } from "./board_engine.ts";
import type { BoardWorld, SavedBoard } from "./board_world.ts";
import type { Tiling } from "./tiling.ts";

/** So many boards of one kernel can be stepped in turn without copying any. */
const WORLDS_TO_LEND = 4;

interface Loan {
  world: BoardWorld;
  borrower: EditableBoard;
}

/** By engine, oldest first. */
const loans = new WeakMap<BoardEngine, Loan[]>();

export class EditableBoard {
  population: number;
  readonly #tiling: Tiling;
  /** It has one of these two. */
  #world?: BoardWorld;
  #saved?: SavedBoard;
  /** A world does not notice an edit: its sleeping tiles and its counts are then out of date. */
  #isEdited = false;

  /** It starts as the run does, or as a copy of another board. */
  constructor(readonly engine: BoardEngine, readonly run: Run, original?: EditableBoard) {
    if (original) this.#saved = original.#snapshot();
    else this.#borrow().start(run);
    this.#tiling = original ? original.#tiling : this.#world!.tiling;
    this.population = (original ?? this.#world!).population;
  }

  get(row: number, col: number): number {
    return this.#words()[this.#tiling.wordOffset(row, col) >> 2] >>> col % 32 & 1;
  }

  set(row: number, col: number, alive: number): void {
    if (this.get(row, col) === alive) return;
    this.#words()[this.#tiling.wordOffset(row, col) >> 2] ^= 1 << col % 32;
    this.population += alive ? 1 : -1;
    this.#isEdited = true;
  }

  step(generations: number): void {
    const world = this.#world && !this.#isEdited ? this.#world : this.#restart();
    if (generations === 1) world.step(1);
    else this.engine.skipTo(world, world.generation + generations);
    this.population = world.population;
  }

  /** The result's series are valid only until the engine's next run. */
  settle(): RunResult {
    const world = this.#restart();
    const result = this.engine.settle(world, this.run);
    this.population = world.population;
    return result;
  }

  /** The other board must have the same size, and so has the same layout. */
  distanceTo(other: EditableBoard): number {
    const [words, otherWords] = [this.#words(), other.#words()];
    let distance = 0;
    for (let index = 0; index < words.length; index++) {
      for (let bits = words[index] ^ otherWords[index]; bits !== 0; bits &= bits - 1) distance++;
    }
    return distance;
  }

  cells(): Board {
    const { size } = this.#tiling;
    const board = emptyBoard(size);
    this.#tiling.visitCells(this.#words(), { row: 0, col: 0, ...size }, (row, col) => board[row][col] = 1);
    return board;
  }

  #words(): Int32Array {
    return (this.#world ?? this.#saved!).words;
  }

  #view(): SavedBoard {
    return this.#world?.view() ?? this.#saved!;
  }

  #snapshot(): SavedBoard {
    const saved = this.#view();
    const copy = { ...saved, words: saved.words.slice() };
    if (saved.draws) copy.draws = { ...saved.draws, generators: saved.draws.generators.slice() };
    return copy;
  }

  /** Gives a world that has these cells as its generation 0. */
  #restart(): BoardWorld {
    const saved = this.#view();
    const world = this.#world ?? this.#borrow();
    world.restore({ ...saved, generation: 0 });
    this.#saved = undefined;
    this.#isEdited = false;
    return world;
  }

  #borrow(): BoardWorld {
    const lent = loans.getOrInsert(this.engine, []);
    const oldest = lent.length === WORLDS_TO_LEND ? lent.shift() : undefined;
    if (oldest) oldest.borrower.#giveBack();
    this.#world = oldest?.world ?? this.engine.newWorld();
    lent.push({ world: this.#world, borrower: this });
    return this.#world;
  }

  #giveBack(): void {
    this.#saved = this.#snapshot();
    this.#world = undefined;
  }
}
