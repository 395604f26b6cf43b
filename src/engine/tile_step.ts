// Generates the straight-line code that takes one tile through one generation.
import type { TileKind, Tiling } from "./tiling.ts";
import { and, constant, or, slide, xor, ZERO } from "./wat.ts";

/** Expressions for the tile's index, and for its offsets in the present board and in the next. */
interface Place {
  tile: string;
  from: string;
  to: string;
}

/** A row of cells with, for each, the two-bit sums of its side neighbours alone and together with itself. */
interface RowSums {
  cells: string;
  sidesLow: string;
  sidesHigh: string;
  allLow: string;
  allHigh: string;
}

/**
 * The body of a function that gives the tile's population. It writes the tile's next state over its state of
 * two generations before, and wakes every tile that the difference between those two could affect.
 */
export function tileStep(tiling: Tiling, kind: TileKind, circuit: string, place: Place): string {
  return new TileWriter(tiling, kind, circuit, place).write();
}

class TileWriter {
  #locals = new Set<string>();
  #masks = new Map<bigint, string>();
  #code: string[] = [];

  constructor(readonly tiling: Tiling, readonly kind: TileKind, readonly circuit: string, readonly place: Place) {}

  write(): string {
    const { vectors } = this.tiling;
    let above = this.#sumRows(-1);
    let middle = this.#sumRows(0);
    this.#set("changed", ZERO);
    for (let vector = 0; vector < vectors; vector++) {
      const below = this.#sumRows(vector + 1);
      this.#countNeighbours(above, middle, below);
      this.#store(vector, this.#withinBoard(vector, this.circuit));
      [above, middle] = [middle, below];
    }
    this.#wakeNeighbours();
    return `${[...this.#locals].map((name) => `(local $${name} v128)`).join(" ")}
      (local $count i64) (local $anywhere i64) (local $northRow i64) (local $southRow i64)
      ${this.#code.join("\n")}
      (i32.wrap_i64 (local.get $count))`;
  }

  #set(name: string, value: string): string {
    this.#locals.add(name);
    this.#code.push(`(local.set $${name} ${value})`);
    return `(local.get $${name})`;
  }

  #offset(tilesAway: number, row: number): string {
    const { tiling } = this;
    return `offset=${tiling.address.boards + tilesAway * tiling.tileBytes + tiling.rowOffset(row)}`;
  }

  /** Vector -1 holds the rows above those of vector 0, and vector `vectors` those below the last's. */
  #loadRows(tilesAcross: number, vector: number): string {
    const { vectors, laneBits } = this.tiling;
    const { north, south, northHeight, height } = this.kind;
    const borrow = (rows: string, lane: number, tilesDown: number, row: number): string =>
      `(v128.load${laneBits}_lane ${this.#offset(tilesAcross + tilesDown, row)} ${lane} ${this.place.from} ${rows})`;

    let rows = `(v128.load ${this.#offset(tilesAcross, (vector + vectors) % vectors)} ${this.place.from})`;
    if (vector === -1) rows = slide(ZERO, rows, 16 - laneBits / 8);
    if (vector === vectors) rows = slide(rows, ZERO, laneBits / 8);
    if (vector === -1 && north !== undefined) rows = borrow(rows, 0, north, northHeight - 1);
    if (vector === (height - 1) % vectors + 1 && south !== undefined) {
      rows = borrow(rows, Math.floor((height - 1) / vectors), south, 0);
    }
    return rows;
  }

  #sumRows(vector: number): RowSums {
    const { laneBits, lanes } = this.tiling;
    const { west, east, westWidth, width } = this.kind;
    const shift = (direction: string, rows: string, by: number): string =>
      `(i${laneBits}x${lanes}.${direction} ${rows} (i32.const ${by}))`;
    const slot = (vector + 1) % 3; // Three rows are in use at a time.

    const cells = this.#set(`cells${slot}`, this.#loadRows(0, vector));
    const beside = (tilesAcross: number): string => tilesAcross === 0 ? cells : this.#loadRows(tilesAcross, vector);
    let left = shift("shl", cells, 1);
    let right = shift("shr_u", cells, 1);
    if (west !== undefined) left = or(left, shift("shr_u", beside(west), westWidth - 1));
    if (east !== undefined) right = or(right, shift("shl", beside(east), width - 1));
    left = this.#set("left", left);
    right = this.#set("right", right);

    const sidesLow = this.#set(`sidesLow${slot}`, xor(left, right));
    const sidesHigh = this.#set(`sidesHigh${slot}`, and(left, right));
    const allLow = this.#set(`allLow${slot}`, xor(sidesLow, cells));
    const allHigh = this.#set(`allHigh${slot}`, or(sidesHigh, and(sidesLow, cells)));
    return { cells, sidesLow, sidesHigh, allLow, allHigh };
  }

  /** Sets the locals that the rule's circuit reads. */
  #countNeighbours(above: RowSums, middle: RowSums, below: RowSums): void {
    const add = (sumName: string, carryName: string, a: string, b: string, c: string): [string, string] => {
      const half = this.#set("half", xor(a, b));
      return [this.#set(sumName, xor(half, c)), this.#set(carryName, or(and(a, b), and(half, c)))];
    };
    const [, carry] = add("ones", "carry", above.allLow, middle.sidesLow, below.allLow);
    const [pairs] = add("pairs", "fours", above.allHigh, middle.sidesHigh, below.allHigh);
    this.#set("twos", xor(pairs, carry));
    this.#set("alive", middle.cells);
  }

  /** Keeps dead the cells of a part-filled tile that lie past the board's edge. */
  #withinBoard(vector: number, cells: string): string {
    const { lanes, laneBits, vectors } = this.tiling;
    const { width, height } = this.kind;
    let mask = 0n;
    for (let lane = 0; lane < lanes && lane * vectors + vector < height; lane++) {
      mask |= (1n << BigInt(width)) - 1n << BigInt(lane * laneBits);
    }
    if (mask === (1n << 128n) - 1n) return cells;
    // V8 builds a constant anew at each use, but keeps a computed value in a register.
    const computed = (): string => this.#set(`mask${this.#masks.size}`, or(constant(mask), "(global.get $zero)"));
    return and(cells, this.#masks.getOrInsertComputed(mask, computed));
  }

  #store(vector: number, cells: string): void {
    const { vectors, laneBits, lanes } = this.tiling;
    const lastRow = this.kind.height - 1;
    const target = `${this.#offset(0, vector)} ${this.place.to}`;
    const next = this.#set("next", cells);
    const difference = this.#set("difference", xor(next, `(v128.load ${target})`));
    this.#set("changed", or("(local.get $changed)", difference));
    this.#code.push(`(v128.store ${target} ${next})`);

    const keepRow = (name: string, lane: number): void => {
      const row = `(i${laneBits}x${lanes}.extract_lane ${lane} ${difference})`;
      this.#code.push(`(local.set $${name} ${laneBits === 32 ? `(i64.extend_i32_u ${row})` : row})`);
    };
    if (vector === 0) keepRow("northRow", 0);
    if (vector === lastRow % vectors) keepRow("southRow", Math.floor(lastRow / vectors));

    // Counting runs on the integer units, which would otherwise idle beside the vector ones.
    const ones = (half: number): string => `(i64.popcnt (i64x2.extract_lane ${half} ${next}))`;
    const both = `(i64.add ${ones(0)} ${ones(1)})`;
    this.#code.push(`(local.set $count (i64.add (local.get $count) ${both}))`);
  }

  #wakeNeighbours(): void {
    const { laneBits, address } = this.tiling;
    const { west, east, north, south, width } = this.kind;
    const half = (index: number): string => `(i64x2.extract_lane ${index} (local.get $changed))`;
    this.#code.push(`(local.set $anywhere (i64.or ${half(0)} ${half(1)}))`);
    const column = (col: number): bigint => (laneBits === 32 ? 1n << 32n | 1n : 1n) << BigInt(col);

    for (const [down, row] of [[north, "northRow"], [0, "anywhere"], [south, "southRow"]] as const) {
      for (const [across, columns] of [[west, column(0)], [0, -1n], [east, column(width - 1)]] as const) {
        if (down === undefined || across === undefined) continue;
        // No branch, for it would be mispredicted: a flag that need not be set goes to a spare byte instead.
        this.#code.push(`(i32.store8
          (select
            (i32.const ${address.spare})
            (i32.add ${this.place.tile} (i32.const ${address.awake + down + across}))
            (i64.eqz (i64.and (local.get $${row}) (i64.const ${BigInt.asIntN(64, columns)}))))
          (i32.const 255))`);
      }
    }
  }
}
