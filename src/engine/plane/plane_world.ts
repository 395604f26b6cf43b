// The plane as a pool of tiles. Every tile that a live cell touches, in either board, is in the pool.
import { soupGenerator } from "../../life/board.ts";
import { cellAt, type Cells, colOf, rowOf, startingCells } from "../../life/plane/cells.ts";
import { populationBound } from "../../life/plane/census.ts";
import type { Run } from "../../life/run.ts";
import { boundsOf, type Box, holds, type Stretch } from "../../life/stretches.ts";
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
const MARGIN = TILE_SIDE / 2;
const LAST_ROW = TILE_SIDE - 1;

/** A copy of the pool, from which the world can go on. */
export interface Snapshot {
  generation: number;
  present: number;
  tiles: number;
  words: Int32Array;
}

export type Visit = (row: number, col: number) => void;

export class PlaneWorld extends World {
  /** The first generation whose board is the one of two generations before, if there has been one. */
  asleepAt?: number;
  /** The world steps no further than the first generation with a larger population. */
  bound = 0;

  readonly #kernel: ReturnType<PlaneKernel["instantiate"]>;
  /** The word of each row in a record, for the first board and then the second. */
  readonly #rows: Int32Array;
  #pool: Int32Array = new Int32Array(0);
  #awake: Uint8Array = new Uint8Array(0);
  /** The index: for each hash of a place, the first tile that has it. */
  #buckets: Int32Array = new Int32Array(0);
  /** Laid out as the pool is, and all zeros unless `trace` is at work. */
  #traced = new Int32Array(0);
  #tiles = 1;
  #tilesWhenTidied = 0;
  #spare?: Snapshot;

  constructor(kernel: PlaneKernel) {
    super();
    this.#kernel = kernel.instantiate((tile) => this.#surround(tile));
    const wordOf = (row: number): number =>
      (Math.floor(row / TILE_SIDE) * kernel.boardBytes + kernel.rowOffset(row % TILE_SIDE)) / 4;
    this.#rows = new Int32Array(2 * TILE_SIDE).map((_, row) => wordOf(row));
    this.#view();
  }

  start(run: Run): void {
    const { pattern, symmetry } = run.condition;
    if (!pattern && symmetry === "C1") this.load(0, (visit) => visitSoup(run, visit));
    else this.load(0, (visit) => startingCells(run).forEach((cell) => visit(rowOf(cell), colOf(cell))));
    this.bound = populationBound(this.population);
  }

  /** Both boards start alike, as on a bounded board. */
  load(generation: number, list: (visit: Visit) => void): void {
    this.#clear();
    list((row, col) => {
      const record = this.#tileAt(row + MARGIN >> 5, col + MARGIN >> 5) * WORDS;
      for (let board = 0; board < 2; board++) {
        this.#pool[record + this.#rows[board * TILE_SIDE + (row + MARGIN & LAST_ROW)]] |= 1 << col + MARGIN;
        this.#pool[record + POPULATION + board]++;
      }
    });
    this.asleepAt = undefined;
    this.#resume(generation, 0);
  }

  /** `old` is a snapshot whose memory may be used again. */
  save(old?: Snapshot): Snapshot {
    const used = this.#pool.subarray(0, this.#tiles * WORDS);
    const words = old && old.words.length >= used.length ? old.words : new Int32Array(1.5 * used.length);
    words.set(used);
    return { generation: this.generation, present: this.present, tiles: this.#tiles, words };
  }

  /** Empty tiles are left behind. */
  restore({ generation, present, tiles, words }: Snapshot): void {
    this.#clear();
    for (let from = WORDS; from < tiles * WORDS; from += WORDS) {
      if (words[from + POPULATION] + words[from + POPULATION + 1] === 0) continue;
      const record = this.#tileAt(words[from + ROW], words[from + COL]) * WORDS;
      const pool = this.#pool;
      for (let row = 0; row < 2 * TILE_SIDE; row++) pool[record + this.#rows[row]] = words[from + this.#rows[row]];
      pool[record + POPULATION] = words[from + POPULATION];
      pool[record + POPULATION + 1] = words[from + POPULATION + 1];
    }
    this.#resume(generation, present);
  }

  /** Gives back the tiles that spaceships have left behind, once they may be half of the pool. */
  tidy(): void {
    if (this.#tiles < 2 * this.#tilesWhenTidied + FLAG_GROUP / 2) return;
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

  protected call(most: number, window: number): number {
    return this.#kernel.advance(most, window, 0, this.bound);
  }

  bounds(): Box {
    const corners: Stretch[] = [];
    this.#visit(this.#pool, (row, col) => {
      const latest = corners.at(-1);
      if (latest?.row === row) latest.length = col + 1 - latest.col;
      else corners.push({ row, col, length: 1 });
    });
    return boundsOf(corners);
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
    const cells: Cells = [];
    this.#visit(this.#pool, (row, col) => cells.push(cellAt(row, col)));
    return cells;
  }

  /** Steps on by so many generations, and gives every cell that is alive at the start of any of them. */
  trace(generations: number, log: PopulationLog): Cells {
    const { present } = this;
    for (let step = 0; step < generations; step++) {
      const used = this.#tiles * WORDS;
      const traced = this.#traced;
      const pool = this.#pool;
      for (let record = WORDS; record < used; record += WORDS) {
        if (pool[record + POPULATION + this.present] === 0) continue;
        traced[record + POPULATION + present] = 1;
        for (let row = 0; row < TILE_SIDE; row++) {
          traced[record + this.#rows[present * TILE_SIDE + row]] |=
            pool[record + this.#rows[this.present * TILE_SIDE + row]];
        }
      }
      this.stepTo(this.generation + 1, log);
    }
    const cells: number[] = [];
    this.#visit(this.#traced, (row, col) => cells.push(cellAt(row, col)), present);
    this.#traced.fill(0, 0, this.#tiles * WORDS);
    return cells;
  }

  /** Visits, in row order, the live cells of a board in `words`, which are laid out as the pool is. */
  #visit(words: Int32Array, visit: Visit, board = this.present): void {
    const pool = this.#pool;
    const records: number[] = [];
    for (let record = WORDS; record < this.#tiles * WORDS; record += WORDS) {
      if (words[record + POPULATION + board]) records.push(record);
    }
    records.sort((a, b) => pool[a + ROW] - pool[b + ROW] || pool[a + COL] - pool[b + COL]);

    for (let first = 0, next = 0; first < records.length; first = next) {
      const band = pool[records[first] + ROW];
      while (next < records.length && pool[records[next] + ROW] === band) next++;
      for (let row = 0; row < TILE_SIDE; row++) {
        const word = this.#rows[board * TILE_SIDE + row];
        for (let at = first; at < next; at++) {
          for (let bits = words[records[at] + word]; bits !== 0; bits &= bits - 1) {
            const col = 31 - Math.clz32(bits & -bits);
            visit(band * TILE_SIDE + row - MARGIN, pool[records[at] + COL] * TILE_SIDE + col - MARGIN);
          }
        }
      }
    }
  }

  #clear(): void {
    for (let record = WORDS; record < this.#tiles * WORDS; record += WORDS) {
      this.#buckets[this.#bucketOf(this.#pool[record + ROW], this.#pool[record + COL])] = 0;
    }
    this.#pool.fill(0, 0, this.#tiles * WORDS);
    this.#tiles = 1;
  }

  #resume(generation: number, present: number): void {
    const populations = [0, 0];
    for (let tile = 1, filled = this.#tiles; tile < filled; tile++) {
      for (let board = 0; board < 2; board++) populations[board] += this.#pool[tile * WORDS + POPULATION + board];
      this.#surround(tile);
    }
    this.generation = generation;
    this.present = present;
    this.population = populations[present];
    this.#tilesWhenTidied = this.#tiles;
    this.#kernel.resume(this.#tiles, present, populations[present], populations[1 - present]);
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
    return this.#tiles;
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
    if (this.#tiles * WORDS === this.#pool.length) this.#double();
    const pool = this.#pool;
    const tile = this.#tiles++;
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
    if (this.#tiles === MAX_TILES) {
      throw new WorkError(`it has spread over more than the limit of ${withCommas(MAX_TILES)} tiles of 32x32 cells`);
    }
    this.#kernel.memory.grow(this.#pool.byteLength / PAGE_BYTES);
    this.#view();
    for (let tile = 1; tile < this.#tiles; tile++) this.#index(tile);
  }

  #view(): void {
    const { buffer } = this.#kernel.memory;
    this.#pool = new Int32Array(buffer, ADDRESS.pool);
    this.#awake = new Uint8Array(buffer, ADDRESS.awake, MAX_TILES);
    this.chunk = new Uint32Array(buffer, ADDRESS.log, LOG_CHUNK);
    this.#traced = new Int32Array(this.#traced.buffer.transferToFixedLength(this.#pool.byteLength));
    this.#buckets = new Int32Array(4 * this.#pool.length / WORDS);
  }
}

/** Making a board first would take as long as a short run. */
function visitSoup({ condition: { width, height, density }, seed }: Run, visit: Visit): void {
  const random = soupGenerator(seed);
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) if (random() < density) visit(row - (height >> 1), col - (width >> 1));
  }
}
