import type { Board } from "../../life/board.ts";
import { type Condition, type Run, startingBoard, startOf } from "../../life/run.ts";
import type { Box } from "../../life/segments.ts";
import { LOG_CHUNK } from "../kernel/generations.ts";
import { World } from "../world.ts";
import type { Kernel, KernelExports } from "./board_kernel.ts";
import { MAX_CELLS_LISTED, seedAlea, SymmetryCopier } from "./soups.ts";
import { SAVED_BOARDS, type Tiling } from "./tiling.ts";

/** Stepping so many takes a tenth of a second at most. */
const BYTES_IN_ONE_CALL = 2 ** 25;

/** All that a world needs to go on from a board. Its words and generators may be views into a world's memory. */
export interface SavedBoard {
  generation: number;
  population: number;
  words: Int32Array;
  draws?: DrawState;
}

/** How far a random world's generators have got. */
export interface DrawState {
  condition: Condition;
  generators: Uint8Array;
  /** The generations that a frozen board has skipped, and whose draws are still to be thrown away. */
  owed: number;
}

/** One board evolving inside an instance of the kernel. */
export class BoardWorld extends World {
  /** The starting board, then the latest marks, oldest first. `advance` watches for the last of them. */
  saved: SavedBoard[] = [];

  protected readonly kernel: KernelExports;
  readonly tiling: Tiling;
  readonly #boards: Int32Array[];
  readonly #slots: Int32Array[];
  /** Each tile's population, in each of the two boards. */
  readonly #tilePopulations: Uint32Array;
  readonly #aleaState = new Uint32Array(3);
  #copier?: SymmetryCopier;
  /** For each 32 cells of each row in turn, the index of their word in a board. */
  #wordIndices?: Int32Array;

  constructor({ tiling, instantiate }: Kernel) {
    super();
    this.kernel = instantiate();
    this.tiling = tiling;
    const { address, boardBytes } = tiling;
    this.mostInOneCall = Math.min(LOG_CHUNK, Math.ceil(BYTES_IN_ONE_CALL / boardBytes));
    const { buffer } = this.kernel.memory;
    const boardAt = (offset: number): Int32Array => new Int32Array(buffer, offset, boardBytes / 4);
    this.#boards = [boardAt(address.boards), boardAt(address.boards + boardBytes)];
    this.#slots = Array.from({ length: SAVED_BOARDS }, (_, slot) => boardAt(address.saved + slot * boardBytes));
    this.chunk = new Uint32Array(buffer, address.log, LOG_CHUNK);
    this.activityChunk = new Uint32Array(buffer, address.log + this.chunk.byteLength, LOG_CHUNK);
    this.#tilePopulations = new Uint32Array(buffer, address.populations, 2 * tiling.tiles);
  }

  start(run: Run): void {
    const start = startOf(run);
    const { size } = this.tiling;
    if (start.kind === "soup") this.#drawSoup(start.seed, start.density);
    else if (start.kind === "symmetric soup" && size.width * size.height <= MAX_CELLS_LISTED) {
      this.#drawSoup(start.seed, start.density);
      if (this.#copier?.symmetry !== start.symmetry) this.#copier = new SymmetryCopier(start.symmetry, this.tiling);
      this.#copier.apply(this.#boards[0]);
    } else this.#pack(startingBoard(run));
    this.#restart(0);
  }

  #drawSoup(seed: number, density: number): void {
    const state = this.#aleaState;
    seedAlea(seed, state);
    this.kernel.fillSoup(state[0], state[1], state[2], Math.ceil(density * 2 ** 32));
  }

  /** Goes on from a board that a world of the same kernel saved. */
  restore({ words, generation }: SavedBoard): void {
    this.#boards[0].set(words);
    this.#restart(generation);
  }

  /** The present board, one bit to a cell. After writing to it, `restore` the world's own `view`. */
  get words(): Int32Array {
    return this.#boards[this.present];
  }

  /** The largest population since it was started or restored. */
  get highest(): number {
    return this.kernel.highest();
  }

  /** The present board, without a copy of its words. */
  view(): SavedBoard {
    return { generation: this.generation, population: this.population, words: this.words };
  }

  /** Saves the present board, in place of the oldest mark if all slots are taken. */
  mark(): void {
    const saved = this.view();
    saved.words = this.#slots[this.saved.length] ?? this.saved.splice(1, 1)[0].words;
    saved.words.set(this.words);
    this.saved.push(saved);
  }

  protected call(most: number, window: number): number {
    const watched = this.saved[this.saved.length - 1];
    return this.kernel.advance(most, window, watched.words.byteOffset, watched.population);
  }

  equals(other: BoardWorld): boolean {
    return sameWords(this.words, other.words);
  }

  /** Whether the last step changed nothing. */
  isStill(): boolean {
    return sameWords(this.#boards[0], this.#boards[1]);
  }

  bounds(): Box {
    return { row: 0, col: 0, ...this.tiling.size };
  }

  visitCells(window: Box, visit: (row: number, col: number) => void): void {
    this.tiling.visitCells(this.words, window, visit);
  }

  /** The live cells in row order, as `y * width + x`. Empty tiles are passed over. */
  listCells(): number[] {
    const cells: number[] = [];
    const { size: { width, height }, tiles, rows, tileHeight, laneBits } = this.tiling;
    const { words } = this;
    const indices = this.#indices();
    const wordsInRow = Math.ceil(width / 32);
    for (let band = 0; band < rows; band++) {
      const firstCols: number[] = [];
      for (let tile = band, col = 0; tile < tiles; tile += rows, col += laneBits) {
        if (this.isKnownEmpty(tile)) continue;
        for (let first = col; first < Math.min(col + laneBits, width); first += 32) firstCols.push(first);
      }
      const end = firstCols.length > 0 ? Math.min((band + 1) * tileHeight, height) : 0;
      for (let row = band * tileHeight; row < end; row++) {
        for (const col of firstCols) {
          for (let bits = words[indices[row * wordsInRow + (col >> 5)]]; bits !== 0; bits &= bits - 1) {
            cells.push(row * width + col + 31 - Math.clz32(bits & -bits));
          }
        }
      }
    }
    return cells;
  }

  /** A lone tile keeps no count of its own. */
  protected isKnownEmpty(tile: number): boolean {
    return this.tiling.tiles > 1 && this.#tilePopulations[2 * tile + this.present] === 0;
  }

  #indices(): Int32Array {
    const { width, height } = this.tiling.size;
    const inRow = Math.ceil(width / 32);
    const indexOf = (word: number): number => this.tiling.wordOffset(Math.floor(word / inRow), word % inRow * 32) / 4;
    this.#wordIndices ??= new Int32Array(height * inRow).map((_, word) => indexOf(word));
    return this.#wordIndices;
  }

  #pack(board: Board): void {
    for (const [row, cells] of board.entries()) {
      for (let first = 0; first < cells.length; first += 32) {
        let bits = 0;
        for (let col = first; col < Math.min(first + 32, cells.length); col++) bits |= cells[col] << col;
        this.#boards[0][this.tiling.wordOffset(row, first) / 4] = bits;
      }
    }
  }

  #restart(generation: number): void {
    this.generation = generation;
    this.population = this.kernel.restart();
    this.present = 0;
    this.saved = [];
    this.mark();
  }
}

function sameWords(a: Int32Array, b: Int32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
