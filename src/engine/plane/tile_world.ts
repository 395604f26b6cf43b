// The plane as a pool of tiles. Every tile that a live cell touches, in either board, is in the pool.
import { cellAt, type Cells, colOf, rowOf } from "../../life/plane/cells.ts";
import type { Plane } from "../../life/plane/piece.ts";
import { type Box, holds } from "../../life/segments.ts";
import { InputError, WorkError } from "../../messages/problems.ts";
import { withCommas } from "../../messages/wording.ts";
import { FLAG_GROUP, Halt, LOG_CHUNK, PAGE_BYTES } from "../kernel/generations.ts";
import type { PopulationLog } from "../population_log.ts";
import { NO_WINDOW, World } from "../world.ts";
import { ADDRESS, MAX_TILES, NEIGHBOURS, type PlaneKernel, RECORD, TILE_BYTES, TILE_SIDE } from "./plane_kernel.ts";

const WORDS = TILE_BYTES / 4;
/** Where these lie in a record, in words. `NEXT` is the next tile in the same bucket of the index. */
const LINK = RECORD.links / 4;
const POPULATION = RECORD.populations / 4;
const ROW = RECORD.free / 4;
const COL = ROW + 1;
const NEXT = ROW + 2;
/** The origin lies in the middle of a tile, so that a small soup starts in just one. */
export const MARGIN = TILE_SIDE / 2;
const LAST_ROW = TILE_SIDE - 1;
/** Further than any tile, and still a small integer to V8. */
const MAX_BAND = 2 ** 29;

/** A copy of the pool, from which the world can go on. */
export interface Snapshot {
  generation: number;
  population: number;
  present: number;
  tiles: number;
  words: Int32Array;
}

export type Visit = (row: number, col: number) => void;
/** Brings a cell to life, or with `bits`, those cells of the row of its tile. */
export type Put = (row: number, col: number, bits?: number) => void;

/** One of the four ways out. */
export interface Heading {
  down: number;
  across: number;
}

export const HEADINGS: Heading[] = [
  { down: -1, across: 0 },
  { down: 1, across: 0 },
  { down: 0, across: -1 },
  { down: 0, across: 1 },
];

export class TileWorld extends World implements Plane {
  readonly rule: string;
  /** The first generation whose board is the one of two generations before, if there has been one. */
  asleepAt?: number;
  /** The world steps no further than the first generation with a larger population. */
  bound = 2 ** 31;
  /** How many tiles the pool has, counting tile 0. */
  protected tiles = 1;

  readonly #kernel: ReturnType<PlaneKernel["instantiate"]>;
  /** The word of each row in a record, for the first board and then the second. */
  readonly #rows: Int32Array;
  #pool: Int32Array = new Int32Array(0);
  #awake: Uint8Array = new Uint8Array(0);
  #queue: Int32Array = new Int32Array(0);
  /** The index: for each hash of a place, the first tile that has it. */
  #buckets: Int32Array = new Int32Array(0);
  /** Laid out as the pool is, and all zeros unless `trace` is at work. */
  #traced = new Int32Array(0);
  #tilesWhenTidied = 0;
  #spare?: Snapshot;

  constructor(kernel: PlaneKernel) {
    super();
    this.rule = kernel.rule;
    this.#kernel = kernel.instantiate((tile) => this.#surround(tile));
    const wordOf = (row: number): number =>
      (Math.floor(row / TILE_SIDE) * kernel.boardBytes + kernel.rowOffset(row % TILE_SIDE)) / 4;
    this.#rows = new Int32Array(2 * TILE_SIDE).map((_, row) => wordOf(row));
    this.#view();
  }

  start(cells: Cells): void {
    this.load(0, (put) => cells.forEach((cell) => put(rowOf(cell), colOf(cell))));
  }

  /** Both boards start alike, as on a bounded board. */
  load(generation: number, list: (put: Put) => void): void {
    this.#clear();
    this.population = 0;
    list((row, col, bits = 1 << col + MARGIN) => {
      const count = countBits(bits);
      const record = this.#tileAt(row + MARGIN >> 5, col + MARGIN >> 5) * WORDS;
      for (let board = 0; board < 2; board++) {
        this.#pool[record + this.#rows[board * TILE_SIDE + (row + MARGIN & LAST_ROW)]] |= bits;
        this.#pool[record + POPULATION + board] += count;
      }
      this.population += count;
    });
    this.asleepAt = undefined;
    this.generation = generation;
    this.present = 0;
    this.#settleIn();
  }

  /** Kills these cells in one of the boards, or brings them to life. `resume` must come before the next step. */
  protected flip(cells: Cells, board: number): void {
    for (const cell of cells) {
      const row = rowOf(cell) + MARGIN;
      const col = colOf(cell) + MARGIN;
      const record = this.#tileAt(row >> 5, col >> 5) * WORDS;
      const bits = this.#pool[record + this.#rows[board * TILE_SIDE + (row & LAST_ROW)]] ^= 1 << col;
      this.#pool[record + POPULATION + board] += bits >>> col & 1 ? 1 : -1;
    }
  }

  /** `old` is a snapshot whose memory may be used again. */
  save(old?: Snapshot): Snapshot {
    const used = this.#pool.subarray(0, this.tiles * WORDS);
    const words = old && old.words.length >= used.length ? old.words : new Int32Array(1.5 * used.length);
    words.set(used);
    return {
      generation: this.generation,
      population: this.population,
      present: this.present,
      tiles: this.tiles,
      words,
    };
  }

  /** Empty tiles are left behind. */
  restore({ generation, population, present, tiles, words }: Snapshot): void {
    this.#clear();
    for (let from = WORDS; from < tiles * WORDS; from += WORDS) {
      if (words[from + POPULATION] + words[from + POPULATION + 1] === 0) continue;
      const record = this.#tileAt(words[from + ROW], words[from + COL]) * WORDS;
      const pool = this.#pool;
      for (let row = 0; row < 2 * TILE_SIDE; row++) pool[record + this.#rows[row]] = words[from + this.#rows[row]];
      pool[record + POPULATION] = words[from + POPULATION];
      pool[record + POPULATION + 1] = words[from + POPULATION + 1];
    }
    this.generation = generation;
    this.population = population;
    this.present = present;
    this.#settleIn();
  }

  /** Gives back the tiles that spaceships have left behind, once they may be half of the pool. */
  tidy(): void {
    if (this.tiles < 2 * this.#tilesWhenTidied + FLAG_GROUP / 2) return;
    this.#spare = this.save(this.#spare);
    this.restore(this.#spare);
  }

  /** Steps until generation `until`, or until the population passes its bound. */
  stepTo(until: number, log?: PopulationLog): void {
    while (this.generation < until && this.population <= this.bound) {
      if (this.advance(until, NO_WINDOW, log) === Halt.asleep) this.asleepAt ??= this.generation;
    }
  }

  override step(generations: number, log?: PopulationLog): void {
    const until = this.generation + generations;
    while (this.generation < until) {
      if (this.population > this.bound) {
        const passed = `the population passes ${withCommas(this.bound)} at generation ${this.generation}`;
        throw new InputError(`${passed}, so the run is growing, and lifesweep follows it no further`);
      }
      this.tidy();
      this.stepTo(Math.min(until, this.generation + LOG_CHUNK), log);
    }
  }

  protected call(most: number, window: number, bound = this.bound): number {
    return this.#kernel.advance(most, window, 0, bound);
  }

  bounds(): Box {
    if (this.population === 0) return { row: 0, col: 0, width: 0, height: 0 };
    const [top, bottom, left, right] = HEADINGS.map((heading) => this.reach(heading));
    return { row: 0 - top, col: 0 - left, width: right + left + 1, height: bottom + top + 1 };
  }

  /** Whether a tile that is awake lies as far out as any other in one heading, and passes a test of its populations. */
  protected isAstirAtEdge({ down, across }: Heading, test: (population: number, previous: number) => boolean): boolean {
    const pool = this.#pool;
    let band: number | undefined;
    for (let at = this.#kernel.queued() - 1; at >= 0; at--) {
      const record = this.#queue[at] * WORDS;
      if (!test(pool[record + POPULATION + this.present], pool[record + POPULATION + 1 - this.present])) continue;
      band ??= this.#outermostBand(down === 0 ? COL : ROW, down + across, this.present);
      if (down * pool[record + ROW] + across * pool[record + COL] === band) return true;
    }
    return false;
  }

  #outermostBand(axis: number, sign: number, board: number): number {
    const pool = this.#pool;
    let band = -MAX_BAND;
    for (let record = WORDS, end = this.tiles * WORDS; record < end; record += WORDS) {
      // An empty tile counts as far behind. A branch on that would be mispredicted.
      const penalty = pool[record + POPULATION + board] - 1 >> 31 & MAX_BAND;
      band = Math.max(band, Math.imul(sign, pool[record + axis]) - penalty);
    }
    return band;
  }

  /** How far out the live cells of a board reach in one heading, or `-Infinity` if there are none. */
  protected reach({ down, across }: Heading, board = this.present): number {
    const pool = this.#pool;
    const rows = this.#rows;
    const end = this.tiles * WORDS;
    const population = POPULATION + board;
    const axis = down === 0 ? COL : ROW;
    const sign = down + across;
    const band = this.#outermostBand(axis, sign, board);
    // A bit for each row of the band that has a live cell, or for each column.
    let lines = 0;
    for (let record = WORDS; record < end; record += WORDS) {
      if (sign * pool[record + axis] !== band || pool[record + population] === 0) continue;
      for (let row = 0; row < TILE_SIDE; row++) {
        const bits = pool[record + rows[board * TILE_SIDE + row]];
        lines |= down === 0 ? bits : (bits | -bits) >>> LAST_ROW << row;
      }
    }
    if (lines === 0) return -Infinity;
    const line = 31 - Math.clz32(sign < 0 ? lines & -lines : lines);
    return band * TILE_SIDE + sign * (line - MARGIN);
  }

  /** The live cells that lie further out than a distance. Nothing if they share their tiles with over `most` cells. */
  protected cellsBeyond({ down, across }: Heading, distance: number, most: number): Cells | undefined {
    const pool = this.#pool;
    const records: number[] = [];
    const axis = down === 0 ? COL : ROW;
    let population = 0;
    for (let record = WORDS; record < this.tiles * WORDS; record += WORDS) {
      const farEdge = (down + across) * pool[record + axis] * TILE_SIDE + MARGIN;
      if (farEdge <= distance || pool[record + POPULATION + this.present] === 0) continue;
      population += pool[record + POPULATION + this.present];
      records.push(record);
    }
    if (population > most) return undefined;
    const cells: Cells = [];
    const visit: Visit = (row, col) => down * row + across * col > distance && cells.push(cellAt(row, col));
    this.#visitRecords(pool, records, visit, this.present, this.present);
    return cells;
  }

  /** Whether the last step changed no tile. */
  isStill(): boolean {
    for (let record = WORDS; record < this.tiles * WORDS; record += WORDS) {
      for (let row = 0; row < TILE_SIDE; row++) {
        if (this.#pool[record + this.#rows[row]] !== this.#pool[record + this.#rows[TILE_SIDE + row]]) return false;
      }
    }
    return true;
  }

  visitCells(window: Box, visit: Visit): void {
    this.#visit(this.#pool, (row, col) => holds(window, row, col) && visit(row, col));
  }

  has(cell: number): boolean {
    const row = rowOf(cell) + MARGIN;
    const col = colOf(cell) + MARGIN;
    const record = this.#find(row >> 5, col >> 5) * WORDS;
    return (this.#pool[record + this.#rows[this.present * TILE_SIDE + (row & LAST_ROW)]] >>> col & 1) === 1;
  }

  cells(): Cells {
    return this.cellsInTiles();
  }

  /** Those that are alive now, or else those that are alive now or were a generation ago. */
  cellsInTiles(withPrevious = false): Cells {
    const cells: Cells = [];
    const other = withPrevious ? 1 - this.present : this.present;
    this.#visit(this.#pool, (row, col) => cells.push(cellAt(row, col)), this.present, other);
    return cells;
  }

  /** Steps on by so many generations, and gives every cell that is alive in the tiles at the start of any of them. */
  trace(generations: number, log: PopulationLog): Cells {
    let stepped: Iterable<number> = [];
    for (let step = 0; step < generations; step++) {
      // A sleeping tile has only the two boards that the first two steps show.
      for (const tile of step < 2 ? Array(this.tiles).keys() : stepped) this.#traceTile(tile * WORDS);
      if (step > 0) stepped = this.#queue.slice(0, this.#kernel.queued());
      this.stepTo(this.generation + 1, log);
    }
    const cells: Cells = [];
    this.#visit(this.#traced, (row, col) => cells.push(cellAt(row, col)), 0);
    this.#traced.fill(0, 0, this.tiles * WORDS);
    return cells;
  }

  #traceTile(record: number): void {
    const pool = this.#pool;
    const traced = this.#traced;
    if (pool[record + POPULATION + this.present] === 0) return;
    traced[record + POPULATION] = 1;
    for (let row = 0; row < TILE_SIDE; row++) {
      traced[record + this.#rows[row]] |= pool[record + this.#rows[this.present * TILE_SIDE + row]];
    }
  }

  /** Visits, in row order, the cells that are alive in either board of `words`, which are laid out as the pool is. */
  #visit(words: Int32Array, visit: Visit, board = this.present, other = board): void {
    const records: number[] = [];
    for (let record = WORDS; record < this.tiles * WORDS; record += WORDS) {
      if (words[record + POPULATION + board] || words[record + POPULATION + other]) records.push(record);
    }
    this.#visitRecords(words, records, visit, board, other);
  }

  #visitRecords(words: Int32Array, records: number[], visit: Visit, board: number, other: number): void {
    const pool = this.#pool;
    records.sort((a, b) => pool[a + ROW] - pool[b + ROW] || pool[a + COL] - pool[b + COL]);

    for (let first = 0, next = 0; first < records.length; first = next) {
      const band = pool[records[first] + ROW];
      while (next < records.length && pool[records[next] + ROW] === band) next++;
      for (let row = 0; row < TILE_SIDE; row++) {
        const word = this.#rows[board * TILE_SIDE + row];
        const otherWord = this.#rows[other * TILE_SIDE + row];
        for (let at = first; at < next; at++) {
          for (let bits = words[records[at] + word] | words[records[at] + otherWord]; bits !== 0; bits &= bits - 1) {
            const col = 31 - Math.clz32(bits & -bits);
            visit(band * TILE_SIDE + row - MARGIN, pool[records[at] + COL] * TILE_SIDE + col - MARGIN);
          }
        }
      }
    }
  }

  #clear(): void {
    for (let record = WORDS; record < this.tiles * WORDS; record += WORDS) {
      this.#buckets[this.#bucketOf(this.#pool[record + ROW], this.#pool[record + COL])] = 0;
    }
    this.#pool.fill(0, 0, this.tiles * WORDS);
    this.tiles = 1;
  }

  #settleIn(): void {
    this.surroundAll();
    this.#tilesWhenTidied = this.tiles;
    this.resume();
  }

  protected surroundAll(): void {
    for (let tile = 1, filled = this.tiles; tile < filled; tile++) this.#surround(tile);
  }

  /** Tells the kernel of changes to the pool, and wakes every tile. */
  protected resume(): void {
    let population = 0;
    let previous = 0;
    for (let tile = 1; tile < this.tiles; tile++) {
      population += this.#pool[tile * WORDS + POPULATION + this.present];
      previous += this.#pool[tile * WORDS + POPULATION + 1 - this.present];
      this.#awake[tile] = 255;
    }
    this.#kernel.resume(this.tiles, this.present, population, previous);
  }

  #surround(tile: number): number {
    const record = tile * WORDS;
    const rows = this.#rows;
    // Adding a tile may grow the memory, and then this view is gone.
    const pool = this.#pool;
    const north = pool[record + rows[0]] | pool[record + rows[TILE_SIDE]];
    const south = pool[record + rows[LAST_ROW]] | pool[record + rows[TILE_SIDE + LAST_ROW]];
    let anywhere = 0;
    for (let row = 0; row < 2 * TILE_SIDE; row++) anywhere |= pool[record + rows[row]];
    for (let link = 0; link < NEIGHBOURS.length; link++) {
      if (this.#pool[record + LINK + link] !== 0) continue;
      const down = NEIGHBOURS[link][0];
      const across = NEIGHBOURS[link][1];
      const bits = down < 0 ? north : down > 0 ? south : anywhere;
      const isTouched = (bits & (across < 0 ? 1 : across > 0 ? 1 << LAST_ROW : ~0)) !== 0;
      if (isTouched) this.#add(this.#pool[record + ROW] + down, this.#pool[record + COL] + across);
    }
    return this.tiles;
  }

  #tileAt(row: number, col: number): number {
    return this.#find(row, col) || this.#add(row, col);
  }

  #find(row: number, col: number): number {
    const pool = this.#pool;
    let tile = this.#buckets[this.#bucketOf(row, col)];
    while (tile !== 0 && (pool[tile * WORDS + ROW] !== row || pool[tile * WORDS + COL] !== col)) {
      tile = pool[tile * WORDS + NEXT];
    }
    return tile;
  }

  /** A new tile is empty and awake. */
  #add(row: number, col: number): number {
    if (this.tiles * WORDS === this.#pool.length) this.#double();
    const pool = this.#pool;
    const tile = this.tiles++;
    pool[tile * WORDS + ROW] = row;
    pool[tile * WORDS + COL] = col;
    this.#index(tile);
    for (let link = 0; link < NEIGHBOURS.length; link++) {
      const neighbour = this.#find(row + NEIGHBOURS[link][0], col + NEIGHBOURS[link][1]);
      pool[tile * WORDS + LINK + link] = neighbour * TILE_BYTES;
      if (neighbour !== 0) pool[neighbour * WORDS + LINK + NEIGHBOURS.length - 1 - link] = tile * TILE_BYTES;
    }
    this.#awake[tile] = 255;
    return tile;
  }

  #index(tile: number): void {
    const bucket = this.#bucketOf(this.#pool[tile * WORDS + ROW], this.#pool[tile * WORDS + COL]);
    this.#pool[tile * WORDS + NEXT] = this.#buckets[bucket];
    this.#buckets[bucket] = tile;
  }

  #bucketOf(row: number, col: number): number {
    return Math.imul(row, 0x9e3779b1) + Math.imul(col, 0x85ebca6b) >>> 8 & this.#buckets.length - 1;
  }

  /** The pool's size stays a power of two, so that one mask keeps every link inside it. */
  #double(): void {
    if (this.tiles === MAX_TILES) {
      throw new WorkError(`it has spread over more than the limit of ${withCommas(MAX_TILES)} tiles of 32x32 cells`);
    }
    this.#kernel.memory.grow(this.#pool.byteLength / PAGE_BYTES);
    this.#view();
    for (let tile = 1; tile < this.tiles; tile++) this.#index(tile);
  }

  #view(): void {
    const { buffer } = this.#kernel.memory;
    this.#pool = new Int32Array(buffer, ADDRESS.pool);
    this.#awake = new Uint8Array(buffer, ADDRESS.awake, MAX_TILES);
    this.#queue = new Int32Array(buffer, ADDRESS.queue, MAX_TILES);
    this.chunk = new Uint32Array(buffer, ADDRESS.log, LOG_CHUNK);
    this.#traced = new Int32Array(this.#traced.buffer.transferToFixedLength(this.#pool.byteLength));
    this.#buckets = new Int32Array(4 * this.#pool.length / WORDS);
  }
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
