// How a board is cut into tiles, and where everything lies in the kernel's memory.
//
// The same line of all the tiles in a column lies in one *shelf*. Here a tile has 2 lines of 4 lanes:
//
//             zeros      tile 0        tile 1           zeros
//   shelf 0   . . . . | 0  2  4  6 | 8  10  12  14 |
//   shelf 1   . . . . | 1  3  5  7 | 9  11  13  15 |  . . . .    then the shelves of the next column
//
// "Line -1" of tile 1, which holds rows 7, 9, 11 and 13, is its last line loaded one lane early. "Line L" is its first
// line loaded one lane late. At a dead border those loads meet the zeros; on a torus the far row is loaded too.
import type { Size } from "../../life/board.ts";
import type { Box } from "../../life/segments.ts";
import { FLAG_GROUP, LOG_CHUNK } from "../kernel/generations.ts";
import { type Line, load, VECTOR_BYTES } from "../kernel/wat.ts";

const TILE_HEIGHT = 32;
const MAX_BITS_IN_A_LONE_TILE = 4096;

/** How many boards can be kept aside for finding cycles. */
export const SAVED_BOARDS = 4;
/** Room for masks, and for the lines that a step passes to the integer units. */
const SPARE_LINES = 16;

export const GENERATOR_BYTES = 32;

type Region =
  | "saved"
  | "boards"
  | "stays"
  | "flips"
  | "generators"
  | "masks"
  | "scratch"
  | "populations"
  | "activities"
  | "offsets"
  | "kinds"
  | "awake"
  | "spare"
  | "queue"
  | "log"
  | "end";

/** A tile as the code that steps it sees it. Tiles that look alike share one function. */
export interface TileKind extends Size {
  /** Distances in tiles to the neighbours, absent at a dead border. */
  west?: number;
  east?: number;
  north?: number;
  south?: number;
  westWidth: number;
  /** Where a torus wraps: how far down the row above this tile is, and how far down the row below it. */
  wrapsNorthTo?: number;
  wrapsSouthTo?: number;
}

export class Tiling {
  /** A lane holds one row of a tile, so this is also the width of a whole tile. */
  readonly laneBits: 32 | 64;
  readonly laneBytes: number;
  readonly lineBytes: number;
  /** How many lanes a line has, and how many lines a tile has. */
  readonly lanes: number;
  readonly lines: number;
  readonly tileHeight: number;
  /** How many columns of tiles there are. Tiles are numbered down each column in turn. */
  readonly columns: number;
  readonly rows: number;
  readonly tiles: number;
  readonly shelfBytes: number;
  readonly columnBytes: number;
  readonly boardBytes: number;
  readonly address: Record<Region, number>;

  /** A line is `vectors` 128-bit vectors. A random run needs room for the cells that its draws choose. */
  constructor(readonly size: Size, readonly wraps: boolean, readonly vectors: number, isRandom = false) {
    const narrowest = size.width <= 32 ? 32 : 64;
    // A small board is nearly all awake nearly all the time, so it is one tile with no seams to pay for.
    const isLone = size.width <= 64 && size.height * narrowest <= MAX_BITS_IN_A_LONE_TILE;
    this.laneBits = isLone ? narrowest : vectors === 1 ? 32 : 64;
    this.laneBytes = this.laneBits / 8;
    this.lineBytes = vectors * VECTOR_BYTES;
    this.lanes = this.lineBytes / this.laneBytes;
    this.lines = Math.ceil((isLone ? size.height : TILE_HEIGHT) / this.lanes);
    this.tileHeight = this.lanes * this.lines;
    this.columns = Math.ceil(size.width / this.laneBits);
    this.rows = Math.ceil(size.height / this.tileHeight);
    this.tiles = this.columns * this.rows;
    this.shelfBytes = (1 + this.rows) * this.lineBytes;
    this.columnBytes = this.lines * this.shelfBytes;
    this.boardBytes = this.columns * this.columnBytes + this.lineBytes;

    let end = 0;
    const reserve = (bytes: number): number => {
      const start = end;
      end += Math.ceil(bytes / FLAG_GROUP) * FLAG_GROUP;
      return start;
    };
    this.address = {
      // First, so that the offset from a tile to any neighbour is positive, as WebAssembly requires.
      saved: reserve(SAVED_BOARDS * this.boardBytes),
      boards: reserve(2 * this.boardBytes),
      stays: reserve(isRandom ? this.boardBytes : 0),
      flips: reserve(isRandom ? this.boardBytes : 0),
      generators: reserve(isRandom ? 2 * GENERATOR_BYTES : 0),
      masks: reserve(SPARE_LINES * this.lineBytes),
      scratch: reserve((SPARE_LINES + this.lines) * this.lineBytes),
      populations: reserve(2 * 4 * this.tiles),
      activities: reserve(4 * this.tiles),
      offsets: reserve(4 * this.tiles),
      kinds: reserve(this.tiles),
      awake: reserve(this.tiles),
      spare: reserve(1),
      queue: reserve(4 * this.tiles),
      log: reserve(2 * 4 * LOG_CHUNK),
      end,
    };
  }

  /** The offset in a column of tiles of a row's lane. It holds for rows above and below the board too. */
  rowOffset(row: number): number {
    const lane = Math.floor(row / this.lines);
    return this.lineBytes + (row - lane * this.lines) * this.shelfBytes + lane * this.laneBytes;
  }

  /** The offset in a board of the 32-bit word that holds a cell. */
  wordOffset(row: number, col: number): number {
    return this.rowOffset(row) + Math.floor(col / this.laneBits) * this.columnBytes + 4 * (col % this.laneBits >> 5);
  }

  /** Visits the live cells of a board that lie in a window, in row order. */
  visitCells(words: Int32Array, window: Box, visit: (row: number, col: number) => void): void {
    const right = window.col + window.width;
    for (let row = window.row; row < window.row + window.height; row++) {
      for (let first = window.col & ~31; first < right; first += 32) {
        for (let bits = words[this.wordOffset(row, first) / 4]; bits !== 0; bits &= bits - 1) {
          const col = first + 31 - Math.clz32(bits & -bits);
          if (col >= window.col && col < right) visit(row, col);
        }
      }
    }
  }

  /** What to add to a `rowOffset` that counts from the tile's own first row. */
  tileOffset(tile: number): number {
    return Math.floor(tile / this.rows) * this.columnBytes + tile % this.rows * this.lineBytes;
  }

  #kindAt(row: number, column: number): TileKind {
    const { rows, columns, size, laneBits, tileHeight } = this;
    const widthAt = (at: number): number => Math.min(laneBits, size.width - at * laneBits);
    const wrapping = (distance: number): number | undefined => this.wraps ? distance : undefined;
    return {
      width: widthAt(column),
      height: Math.min(tileHeight, size.height - row * tileHeight),
      west: column > 0 ? -rows : wrapping((columns - 1) * rows),
      east: column < columns - 1 ? rows : wrapping((1 - columns) * rows),
      north: row > 0 ? -1 : wrapping(rows - 1),
      south: row < rows - 1 ? 1 : wrapping(1 - rows),
      westWidth: widthAt((column + columns - 1) % columns),
      wrapsNorthTo: row > 0 ? undefined : wrapping(size.height - 1),
      wrapsSouthTo: row < rows - 1 ? undefined : wrapping(-row * tileHeight),
    };
  }

  /** The distinct kinds, nine at most and the commonest first, and each tile's index among them. */
  classify(): { kinds: TileKind[]; indices: Uint8Array } {
    const rowOf = (tile: number): number => tile % this.rows;
    const columnOf = (tile: number): number => Math.floor(tile / this.rows);
    const side = (at: number, count: number): number => at === 0 ? 0 : at < count - 1 ? 1 : 2;
    const sidesOf = (tile: number): number => 3 * side(rowOf(tile), this.rows) + side(columnOf(tile), this.columns);
    const alike = [...Map.groupBy(Array(this.tiles).keys(), sidesOf).values()].sort((a, b) => b.length - a.length);

    const indices = new Uint8Array(this.tiles);
    for (const [index, tiles] of alike.entries()) for (const tile of tiles) indices[tile] = index;
    return { kinds: alike.map(([tile]) => this.#kindAt(rowOf(tile), columnOf(tile))), indices };
  }
}

/** The constant lines that steps load. They lie in memory, because V8 builds a vector constant anew at each use. */
export class Masks {
  readonly #addresses = new Map<string, number>();

  constructor(readonly tiling: Tiling) {}

  /** A line with the first `width` bits set in some lanes. */
  of(width: number, hasLane: (lane: number) => boolean): Line {
    const { lanes, laneBytes, lineBytes, address } = this.tiling;
    const laneOf = (bits: bigint): number[] =>
      Array.from({ length: laneBytes }, (_, at) => Number(bits >> BigInt(8 * at) & 255n));
    const bytes = Array.from({ length: lanes }, (_, lane) => laneOf(hasLane(lane) ? (1n << BigInt(width)) - 1n : 0n))
      .flat();
    const text = bytes.map((byte) => `\\${byte.toString(16).padStart(2, "0")}`).join("");
    return load(this.#addresses.getOrInsert(text, address.masks + this.#addresses.size * lineBytes));
  }

  dataSegment(): string {
    return `(data (i32.const ${this.tiling.address.masks}) "${[...this.#addresses.keys()].join("")}")`;
  }
}
