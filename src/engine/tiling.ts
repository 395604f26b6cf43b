// How a board is cut into tiles and where everything lies in the kernel's memory. See docs/engine.md.
import type { Size } from "../life/board.ts";
import type { Boundary } from "../life/step.ts";

const VECTOR_BYTES = 16;
const MOST_VECTORS_IN_A_LONE_TILE = 32;

/** How many boards can be kept aside for finding cycles. */
export const SAVED_BOARDS = 4;
/** The most generations that one call of the kernel steps and counts. */
export const CENSUS_CHUNK = 4096;
/** Awake flags are scanned this many at a time. */
export const FLAG_GROUP = 64;

type Region = "saved" | "boards" | "populations" | "kinds" | "awake" | "spare" | "queue" | "census" | "end";

/** A tile as the code that steps it sees it. Tiles that look alike share one function. */
export interface TileKind extends Size {
  /** Distances in tiles to the neighbours, absent at a dead border. */
  west?: number;
  east?: number;
  north?: number;
  south?: number;
  westWidth: number;
  northHeight: number;
}

export class Tiling {
  /** A lane of a vector holds one row of a tile, so this is also the width of a whole tile. */
  readonly laneBits: 32 | 64;
  readonly lanes: number;
  /** Row r of a tile is in lane r / vectors of vector r % vectors, so adjacent rows are in adjacent vectors. */
  readonly vectors: number;
  readonly tileHeight: number;
  readonly tileBytes: number;
  readonly columns: number;
  readonly rows: number;
  readonly tiles: number;
  readonly boardBytes: number;
  readonly address: Record<Region, number>;

  constructor(readonly size: Size, readonly boundary: Boundary) {
    const narrowest = size.width <= 32 ? 32 : 64;
    const vectorsNeeded = Math.ceil(size.height * narrowest / 128);
    // A small board is nearly all awake nearly all the time, so it is one tile with no seams to pay for.
    const lone = size.width <= 64 && vectorsNeeded <= MOST_VECTORS_IN_A_LONE_TILE;
    this.laneBits = lone ? narrowest : 32;
    this.vectors = lone ? vectorsNeeded : 8;
    this.lanes = 128 / this.laneBits;
    this.tileHeight = this.lanes * this.vectors;
    this.tileBytes = this.vectors * VECTOR_BYTES;
    this.columns = Math.ceil(size.width / this.laneBits);
    this.rows = Math.ceil(size.height / this.tileHeight);
    this.tiles = this.columns * this.rows;
    this.boardBytes = this.tiles * this.tileBytes;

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
      populations: reserve(2 * 4 * this.tiles),
      kinds: reserve(this.tiles),
      awake: reserve(this.tiles),
      spare: reserve(1),
      queue: reserve(4 * this.tiles),
      census: reserve(4 * CENSUS_CHUNK),
      end,
    };
  }

  /** The offset in a board of the leftmost cells of a row. Each further tile's are `tileBytes` on. */
  rowOffset(row: number): number {
    const inTile = row % this.tileHeight;
    return Math.floor(row / this.tileHeight) * this.columns * this.tileBytes +
      inTile % this.vectors * VECTOR_BYTES + Math.floor(inTile / this.vectors) * this.laneBits / 8;
  }

  kindAt(row: number, column: number): TileKind {
    const { rows, columns, size, laneBits, tileHeight } = this;
    const widthAt = (at: number): number => Math.min(laneBits, size.width - at * laneBits);
    const heightAt = (at: number): number => Math.min(tileHeight, size.height - at * tileHeight);
    const wrapping = (distance: number): number | undefined => this.boundary === "torus" ? distance : undefined;
    return {
      width: widthAt(column),
      height: heightAt(row),
      west: column > 0 ? -1 : wrapping(columns - 1),
      east: column < columns - 1 ? 1 : wrapping(1 - columns),
      north: row > 0 ? -columns : wrapping((rows - 1) * columns),
      south: row < rows - 1 ? columns : wrapping((1 - rows) * columns),
      westWidth: widthAt((column + columns - 1) % columns),
      northHeight: heightAt((row + rows - 1) % rows),
    };
  }

  /** The distinct kinds, nine at most, and each tile's index among them. */
  classify(): { kinds: TileKind[]; indices: Uint8Array } {
    const side = (at: number, count: number): number => at === 0 ? 0 : at < count - 1 ? 1 : 2;
    const kinds: TileKind[] = [];
    const indexOfSides: number[] = [];
    const indices = Uint8Array.from({ length: this.tiles }, (_, tile) => {
      const row = Math.floor(tile / this.columns);
      const column = tile % this.columns;
      const sides = 3 * side(row, this.rows) + side(column, this.columns);
      return indexOfSides[sides] ??= kinds.push(this.kindAt(row, column)) - 1;
    });
    return { kinds, indices };
  }
}
