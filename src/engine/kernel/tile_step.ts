// Generates the straight-line code that takes one tile through one generation, at either vector width.
//
// A cell is a bit, a row of a tile is a lane, and a *line* is one vector of lanes, or two that V8 fuses into one.
// With L lines in a tile, row r is in line r % L. So the rows above and below a line are simply the lines before and
// after it. In memory, the same line of all the tiles in a column lies in one plane. Here L = 2, with 4 lanes:
//
//             zeros      tile 0        tile 1           zeros
//   plane 0   . . . . | 0  2  4  6 | 8  10  12  14 |
//   plane 1   . . . . | 1  3  5  7 | 9  11  13  15 |  . . . .    then the planes of the next column
//
// "Line -1" of tile 1, which holds rows 7, 9, 11 and 13, is its last line loaded one lane early. "Line L" is its first
// line loaded one lane late. At a dead border those loads meet the zeros; on a torus the far row is masked in.
//
//   for each line from -1 to L:
//     left, right   = the line shifted by a bit, with the edge bits of the tiles beside it
//     sides[line]   = left + right                              two bits for each cell
//     all[line]     = sides[line] + cells[line]
//   for each line from 0 to L - 1:
//     neighbours    = all[line - 1] + sides[line] + all[line + 1]
//     next          = rule(cells[line], neighbours), within the board
//     changed      |= next ^ what the other board holds, from two generations before
//     store next in the other board
//   wake this tile if it changed, and each neighbour whose edge or corner the change touched
//   return the number of bits stored
//
// V8 fuses two vectors only if they come from adjacent loads, pass through the same gates and end in adjacent stores.
// So whatever the integer units need is stored first, and read back from memory.
import type { Masks, TileKind, Tiling } from "./tiling.ts";
import { and, type Line, load, local, or, sumOf, VECTOR_BYTES, xor } from "./wat.ts";

/** What all the steps of one kernel share. */
export interface Design {
  tiling: Tiling;
  circuit: Line;
  masks: Masks;
}

/** Expressions for the tile's index, and for its offsets in the present board and in the next. */
interface Place {
  tile: string;
  from: string;
  to: string;
}

/** A line of cells with, for each, the two-bit sums of its side neighbours alone and together with itself. */
interface LineSums {
  cells: Line;
  sidesLow: Line;
  sidesHigh: Line;
  allLow: Line;
  allHigh: Line;
}

/** The body of a function that gives the tile's population. */
export function tileStep(design: Design, kind: TileKind, place: Place): string {
  return new TileWriter(design, design.tiling, kind, place).write();
}

class TileWriter {
  readonly #locals = new Set<string>();
  readonly #code: string[] = [];

  #scratchLines = 0;

  constructor(readonly design: Design, readonly tiling: Tiling, readonly kind: TileKind, readonly place: Place) {}

  write(): string {
    const { lines } = this.tiling;
    const differences: Line[] = [];
    let above = this.#sumLine(-1);
    let middle = this.#sumLine(0);
    for (let line = 0; line < lines; line++) {
      const below = this.#sumLine(line + 1);
      this.#countNeighbours(above, middle, below);
      const next = this.#set("next", this.#withinBoard(line, this.design.circuit));
      const target = this.#offsetOf(0, line);
      const difference = this.#set(`difference${line}`, xor(next, load(target, this.place.to)));
      differences.push(difference);
      this.#set("changed", line === 0 ? difference : or(local("changed"), difference));
      this.#store(target, this.place.to, next);

      above = middle;
      middle = below;
    }
    this.#wakeTiles(differences);

    return `${[...this.#locals].map((name) => `(local $${name} v128)`).join(" ")}
      (local $anywhere i64) (local $northRow i64) (local $southRow i64)
      ${this.#code.join("\n")}
      (i32.wrap_i64 ${this.#population()})`;
  }

  #set(name: string, value: Line): Line {
    for (let vector = 0; vector < this.tiling.vectors; vector++) {
      this.#locals.add(`${name}_${vector}`);
      this.#code.push(`(local.set $${name}_${vector} ${value(vector)})`);
    }
    return local(name);
  }

  #store(offset: number, base: string, value: Line): void {
    for (let vector = 0; vector < this.tiling.vectors; vector++) {
      this.#code.push(`(v128.store offset=${offset + VECTOR_BYTES * vector} ${base} ${value(vector)})`);
    }
  }

  #offsetOf(tilesAcross: number, row: number): number {
    const { address, rows, columnBytes } = this.tiling;
    return address.boards + tilesAcross / rows * columnBytes + this.tiling.rowOffset(row);
  }

  #mask(width: number, hasLane: (lane: number) => boolean): Line {
    const address = this.design.masks.addressOf(width, hasLane);
    const name = `mask${address}`;
    return this.#locals.has(`${name}_0`) ? local(name) : this.#set(name, load(address));
  }

  #loadLine(tilesAcross: number, line: number): Line {
    const { lines, laneBits, laneBytes } = this.tiling;
    const { wrapsNorthTo, wrapsSouthTo, height } = this.kind;
    const cells = load(this.#offsetOf(tilesAcross, line), this.place.from);
    const withFarRow = (row: number, lane: number): Line => {
      const far = load(this.#offsetOf(tilesAcross, row) - lane * laneBytes, this.place.from);
      return or(cells, and(far, this.#mask(laneBits, (other) => other === lane)));
    };
    if (line === -1 && wrapsNorthTo !== undefined) return withFarRow(wrapsNorthTo, 0);
    const isBelowLastRow = line === (height - 1) % lines + 1;
    if (isBelowLastRow && wrapsSouthTo !== undefined) return withFarRow(wrapsSouthTo, Math.floor((height - 1) / lines));
    return cells;
  }

  #sumLine(line: number): LineSums {
    const { laneBits } = this.tiling;
    const { west, east, westWidth, width } = this.kind;
    const shift = (direction: string, rows: Line, by: number): Line => (vector) =>
      `(i${laneBits}x${128 / laneBits}.${direction} ${rows(vector)} (i32.const ${by}))`;
    const slot = (line + 1) % 3; // Three lines are in use at a time.

    const cells = this.#set(`cells${slot}`, this.#loadLine(0, line));
    const beside = (tilesAcross: number): Line =>
      tilesAcross === 0 ? cells : this.#set("beside", this.#loadLine(tilesAcross, line));
    let left = shift("shl", cells, 1);
    if (west !== undefined) left = or(left, shift("shr_u", beside(west), westWidth - 1));
    left = this.#set("left", left);
    let right = shift("shr_u", cells, 1);
    if (east !== undefined) right = or(right, shift("shl", beside(east), width - 1));
    right = this.#set("right", right);

    const sidesLow = this.#set(`sidesLow${slot}`, xor(left, right));
    const sidesHigh = this.#set(`sidesHigh${slot}`, and(left, right));
    const allLow = this.#set(`allLow${slot}`, xor(sidesLow, cells));
    const allHigh = this.#set(`allHigh${slot}`, or(sidesHigh, and(sidesLow, cells)));
    return { cells, sidesLow, sidesHigh, allLow, allHigh };
  }

  /** A full adder. */
  #add(sumName: string, carryName: string, [a, b, c]: Line[]): { sum: Line; carry: Line } {
    const half = this.#set("half", xor(a, b));
    const carry = this.#set(carryName, or(and(a, b), and(half, c)));
    return { sum: this.#set(sumName, xor(half, c)), carry };
  }

  /** Sets the locals that the rule's circuit reads. */
  #countNeighbours(above: LineSums, middle: LineSums, below: LineSums): void {
    const low = this.#add("ones", "carry", [above.allLow, middle.sidesLow, below.allLow]);
    const high = this.#add("pairs", "fours", [above.allHigh, middle.sidesHigh, below.allHigh]);
    this.#set("twos", xor(high.sum, low.carry));
    this.#set("alive", middle.cells);
  }

  /** Keeps dead the cells of a part-filled tile that lie past the board's edge. */
  #withinBoard(line: number, cells: Line): Line {
    const { lanes, laneBits, lines } = this.tiling;
    const { width, height } = this.kind;
    const isInBoard = (lane: number): boolean => lane * lines + line < height;
    return width === laneBits && isInBoard(lanes - 1) ? cells : and(cells, this.#mask(width, isInBoard));
  }

  /** Counting runs on the integer units, which would otherwise idle beside the vector ones. */
  #population(): string {
    const lines = Array.from(
      { length: this.tiling.lines },
      (_, line) => this.#wordsAt(this.#offsetOf(0, line), this.place.to),
    );
    return sumOf(lines.flat().map((word) => `(i64.popcnt ${word})`));
  }

  #wordsAt(offset: number, base: string): string[] {
    return Array.from(
      { length: this.tiling.lineBytes / 8 },
      (_, word) => `(i64.load offset=${offset + 8 * word} ${base})`,
    );
  }

  /** Hands a line to the integer units, as 64-bit words. */
  #wordsOf(line: Line): string[] {
    const offset = this.tiling.address.scratch + this.#scratchLines++ * this.tiling.lineBytes;
    this.#store(offset, "(i32.const 0)", line);
    return this.#wordsAt(offset, "(i32.const 0)");
  }

  /** One row of some lines, in the low bits of a word. */
  #rowOf(lines: Line[], row: number): string {
    const { laneBits } = this.tiling;
    const bit = Math.floor(row / lines.length) * laneBits;
    const word = this.#wordsOf(lines[row % lines.length])[Math.floor(bit / 64)];
    if (laneBits === 64) return word;
    return bit % 64 === 0 ? `(i64.and ${word} (i64.const 0xffffffff))` : `(i64.shr_u ${word} (i64.const 32))`;
  }

  #wakeTiles(differences: Line[]): void {
    const { laneBits, address, tiles } = this.tiling;
    const { west, east, north, south, width, height } = this.kind;
    const anywhere = this.#wordsOf(local("changed")).reduce((all, word) => `(i64.or ${all} ${word})`);
    this.#code.push(`(local.set $anywhere ${anywhere})`);
    if (tiles === 1) {
      this.#code.push("(global.set $queueEnd (i64.ne (local.get $anywhere) (i64.const 0)))");
      return;
    }

    if (north !== undefined) this.#code.push(`(local.set $northRow ${this.#rowOf(differences, 0)})`);
    if (south !== undefined) this.#code.push(`(local.set $southRow ${this.#rowOf(differences, height - 1)})`);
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
