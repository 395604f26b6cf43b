import { type Board, emptyBoard, soupGenerator } from "../life/board.ts";
import { type Run, startingBoard } from "../life/run.ts";
import { Halt, type Kernel, type KernelExports } from "./kernel.ts";
import type { PopulationLog } from "./population_log.ts";
import { CENSUS_CHUNK, SAVED_BOARDS, type Tiling } from "./tiling.ts";

/** A window that is never reached. */
export const NO_WINDOW = 2 ** 32 - 1;

/** A board put aside. Its words are a view into the world's memory. */
export interface SavedBoard {
  generation: number;
  population: number;
  words: Int32Array;
}

/** One board evolving inside an instance of the kernel. */
export class World {
  generation = 0;
  population = 0;
  /** The starting board, then the latest marks, oldest first. `advance` watches for the last of them. */
  saved: SavedBoard[] = [];

  readonly #kernel: KernelExports;
  readonly #tiling: Tiling;
  readonly #boards: Int32Array[];
  readonly #slots: Int32Array[];
  readonly #populations: Uint32Array;
  #present = 0;

  constructor({ tiling, instantiate }: Kernel) {
    this.#kernel = instantiate();
    this.#tiling = tiling;
    const { address, boardBytes } = tiling;
    const { buffer } = this.#kernel.memory;
    const boardAt = (offset: number): Int32Array => new Int32Array(buffer, offset, boardBytes / 4);
    this.#boards = [boardAt(address.boards), boardAt(address.boards + boardBytes)];
    this.#slots = Array.from({ length: SAVED_BOARDS }, (_, slot) => boardAt(address.saved + slot * boardBytes));
    this.#populations = new Uint32Array(buffer, address.census, CENSUS_CHUNK);
  }

  start(run: Run): void {
    if (run.condition.pattern) this.#pack(startingBoard(run));
    else {
      const { s0, s1, s2, c } = soupGenerator(run.seed).state();
      const whole = (fraction: number): bigint => BigInt(Math.ceil(fraction * 2 ** 32));
      this.#kernel.fillSoup(whole(s0), whole(s1), whole(s2), BigInt(c), whole(run.condition.density));
    }
    this.#restart(0);
  }

  /** Goes on from a board that a world of the same kernel saved. */
  restore({ words, generation }: SavedBoard): void {
    this.#boards[0].set(words);
    this.#restart(generation);
  }

  /** Saves the present board, in place of the oldest mark if all slots are taken. */
  mark(): void {
    const words = this.#slots[this.saved.length] ?? this.saved.splice(1, 1)[0].words;
    words.set(this.#boards[this.#present]);
    this.saved.push({ generation: this.generation, population: this.population, words });
  }

  /** Steps until generation `until`, or until there is a reason to halt. */
  advance(until: number, window: number, census?: PopulationLog): Halt {
    const watched = this.saved[this.saved.length - 1];
    while (this.generation < until) {
      const most = Math.min(until - this.generation, CENSUS_CHUNK);
      const answer = this.#kernel.advance(most, window, watched.words.byteOffset, watched.population);
      const stepped = answer >> 3;
      const halt = (answer & 7) as Halt;
      this.generation += stepped;
      this.#present ^= stepped & 1;
      this.population = this.#populations[stepped - 1];
      census?.append(this.#populations.subarray(0, stepped));
      if (halt !== Halt.none) return halt;
    }
    return Halt.none;
  }

  /** Steps on whatever happens. */
  step(generations: number, census?: PopulationLog): void {
    const until = this.generation + generations;
    while (this.generation < until) this.advance(until, NO_WINDOW, census);
  }

  equals(other: World): boolean {
    return sameWords(this.#boards[this.#present], other.#boards[other.#present]);
  }

  /** Whether the last step changed nothing. */
  isStill(): boolean {
    return sameWords(this.#boards[0], this.#boards[1]);
  }

  board(): Board {
    const board = emptyBoard(this.#tiling.size);
    const words = this.#boards[this.#present];
    this.#eachWord(board, (cells, index) => {
      for (let bits = words[index]; bits !== 0; bits &= bits - 1) cells[31 - Math.clz32(bits & -bits)] = 1;
    });
    return board;
  }

  #pack(board: Board): void {
    this.#eachWord(board, (cells, index) => {
      let bits = 0;
      for (let col = 0; col < cells.length; col++) bits |= cells[col] << col;
      this.#boards[0][index] = bits;
    });
  }

  /** Pairs each stretch of up to 32 cells with the index of the word that holds it. */
  #eachWord(board: Board, visit: (cells: Uint8Array, index: number) => void): void {
    const { laneBits, tileBytes } = this.#tiling;
    for (const [row, cells] of board.entries()) {
      const rowOffset = this.#tiling.rowOffset(row);
      for (let col = 0; col < cells.length; col += 32) {
        const offset = rowOffset + Math.floor(col / laneBits) * tileBytes + col % laneBits / 8;
        visit(cells.subarray(col, col + 32), offset / 4);
      }
    }
  }

  #restart(generation: number): void {
    this.generation = generation;
    this.population = this.#kernel.restart();
    this.#present = 0;
    this.saved = [];
    this.mark();
  }
}

function sameWords(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
