// Generates the straight-line code that takes one tile through one generation, at either vector width.
//
// A cell is a bit, a row of a tile is a lane, and a *line* is one vector of lanes, or two that V8 fuses into one.
// With L lines in a tile, row r is in line r % L. So the rows above and below a line are simply the lines before and
// after it. Here L = 2, with 4 lanes:
//
//   line -1   -1  1  3  5     the last line, moved on a lane, behind a row of the tile above
//   line 0     0  2  4  6
//   line 1     1  3  5  7
//   line L     2  4  6  8     the first line, moved back a lane, before a row of the tile below
//
//   for each line from -1 to L:
//     counts[line]  = each cell + the two beside it, with the edge bits of the tiles to the west and east
//   for each line from 0 to L - 1:
//     block         = counts[line - 1] + counts[line] + counts[line + 1], in the form that circuit.ts describes
//     next          = rule(cells[line], block), within the board
//     changed      |= next ^ what the other board holds, from two generations before
//     store next in the other board, and count the bits of an earlier line
//   wake this tile if it changed, and each neighbour whose edge or corner the change touched
//   return the number of bits stored, and above it, if activity is counted, the number that differ from `cells`
//
// In a random run no tile sleeps. `changed` is then what the rule would change, and chance has its say before the store.
//
// V8 fuses two vectors only if they come from adjacent loads, pass through the same gates and end in adjacent stores.
// So whatever the integer units need is stored first, and read back from memory.
import type { Size } from "../../life/board.ts";
import type { RuleCircuit } from "./circuit.ts";
import { and, type Code, type Line, load, local, or, sumOf, VECTOR_BYTES, xor } from "./wat.ts";

/** What all the tiles of one kernel share. */
export interface Design {
  /** A lane holds one row of a tile. */
  laneBits: 32 | 64;
  /** How many 128-bit vectors make a line, and how many lines make a tile. */
  vectors: number;
  lines: number;
  circuit: RuleCircuit;
  /** The address of some spare lines, and of a spare byte. */
  scratch: number;
  spare: number;
  countsActivity?: boolean;
}

/** A tile has at most 4,096 cells, so its step returns both of its counts in one number. */
const ACTIVITY_SHIFT = 16;
export const populationIn = (counts: string): string => `(i32.and ${counts} (i32.const ${2 ** ACTIVITY_SHIFT - 1}))`;
export const activityIn = (counts: string): string => `(i32.shr_u ${counts} (i32.const ${ACTIVITY_SHIFT}))`;

/** A line is counted so many lines after it was stored. By then the store is done, and the load need not wait. */
const COUNTING_LAG = 6;
/** It is compared with the older board this much later. The next generation waits for the stores, but not for that. */
const COMPARING_LAG = 1;

/** Towards a neighbour: -1 is west or north, and 0 is the tile itself. */
export type Direction = -1 | 0 | 1;

/** Where a tile and its neighbours lie. This is all that differs between a bounded board and the plane. */
export interface Addressing extends Size {
  /** The width of the tile to the west. */
  westWidth: number;
  /** A line from -1 to L of this tile or of one beside it, in the present board. Nothing beyond a dead border. */
  read(across: Direction, line: number): Line | undefined;
  /** Where a line of this tile lies in the other board. */
  target(line: number): { offset: number; base: string };
  /** The cells of a line that lie within the board, unless all do. */
  inBoard?(line: number): Line | undefined;
  /** Whether a line as it is read has the first row of a torus, past the last. */
  hasFarRow?(line: number): boolean;
  /** In a random run: the cells of a line that keep their state whatever the rule says, and those that then flip. */
  chance?(line: number): { stays?: Line; flips?: Line };
  /** The address of the awake flag of this tile or a neighbour. A lone tile has no flags. */
  flagOf?(down: Direction, across: Direction): string | undefined;
}

/** A line of cells with, for each, the two-bit count of itself and the two beside it. */
interface LineSums {
  cells: Line;
  low: Line;
  high: Line;
}

/** Each bit of those counts, as two terms whose exclusive or it is. The first term is ready sooner. */
interface SumTerms {
  cells: Line;
  low: [Line, Line];
  high: [Line, Line];
}

/** Where the bits of two lines' counts differ. Each serves two lines of the next board. */
type Contrast = Omit<LineSums, "cells">;

/** Code that gives the tile's counts. */
export function tileStep(design: Design, tile: Addressing): Code {
  return new TileWriter(design, tile).write();
}

/** Four lines are in use at a time, so their locals take turns. */
const slotOf = (line: number): number => (line + 1) % 4;

const bitsIn = (words: string[]): string[] => words.map((word) => `(i64.popcnt ${word})`);

class TileWriter {
  readonly #locals = new Set<string>();
  readonly #code: string[] = [];
  readonly #differences: Line[] = [];

  #scratchLines = 0;

  constructor(readonly design: Design, readonly tile: Addressing) {}

  write(): Code {
    const { lines, circuit } = this.design;
    const waitingDifferences: Line[] = [];
    const waitingCounts: string[] = [];
    let middle = this.#sumLine(0);
    let upper = this.#contrastAbove(middle);
    let below = this.#sumLine(1);
    for (let line = 0; line < lines; line++) {
      // A line's sums are a long chain of gates. Started a turn early, they are ready when they are needed.
      const afterBelow = line + 2 <= lines ? this.#sumLine(line + 2) : below;
      const lower = this.#contrast(line, middle, below);
      this.#describeBlock(middle.cells, upper, lower, below);
      const next = this.#set(`next${line}`, circuit(this.tile.inBoard?.(line)));
      const { offset, base } = this.tile.target(line);
      const difference = this.#differenceOf(line, next, middle.cells);
      const stored = this.#set("stored", this.#withChance(line, next, difference));
      this.#store(offset, base, stored);
      waitingDifferences.push(difference);
      if (waitingDifferences.length > COMPARING_LAG) this.#noteDifference(waitingDifferences.shift()!);
      waitingCounts.push(this.#counting(line, stored, middle.cells));
      if (waitingCounts.length > COUNTING_LAG) this.#code.push(waitingCounts.shift()!);

      upper = lower;
      middle = below;
      below = afterBelow;
    }
    for (const difference of waitingDifferences) this.#noteDifference(difference);
    this.#code.push(...waitingCounts);
    this.#wakeTiles();

    return {
      locals: `${[...this.#locals].map((name) => `(local $${name} v128)`).join(" ")}
        (local $counts i64) (local $anywhere i64) (local $northRow i64) (local $southRow i64)`,
      body: `(local.set $counts (i64.const 0))
        ${this.#code.join("\n")}
        (i32.wrap_i64 (local.get $counts))`,
    };
  }

  /** Call it before the line is stored. */
  #differenceOf(line: number, next: Line, cells: Line): Line {
    if (this.tile.chance) return this.#set(`difference${line}`, this.#changesIn(line, next, cells));
    const { offset, base } = this.tile.target(line);
    return xor(next, this.#set(`older${line}`, load(offset, base)));
  }

  /** The lines must come in order. */
  #noteDifference(value: Line): void {
    const line = this.#differences.length;
    const difference = this.#set(`difference${line}`, value);
    this.#differences.push(difference);
    this.#set("changed", line === 0 ? difference : or(local("changed"), difference));
  }

  /** Outside the board both lines are empty, but for a far row, which is left out. */
  #changesIn(line: number, next: Line, cells: Line): Line {
    const mask = this.tile.hasFarRow?.(line) && this.tile.inBoard?.(line);
    return mask ? and(xor(next, cells), mask) : xor(next, cells);
  }

  #withChance(line: number, next: Line, difference: Line): Line {
    const { stays, flips } = this.tile.chance?.(line) ?? {};
    const updated = stays ? xor(next, and(difference, stays)) : next;
    return flips ? xor(updated, flips) : updated;
  }

  #set(name: string, value: Line): Line {
    for (let vector = 0; vector < this.design.vectors; vector++) {
      this.#locals.add(`${name}_${vector}`);
      this.#code.push(`(local.set $${name}_${vector} ${value(vector)})`);
    }
    return local(name);
  }

  /** The last vector goes first. In the other order, V8 keeps the first one's store beside the fused store. */
  #store(offset: number, base: string, value: Line): void {
    for (let vector = this.design.vectors - 1; vector >= 0; vector--) {
      this.#code.push(`(v128.store offset=${offset + VECTOR_BYTES * vector} ${base} ${value(vector)})`);
    }
  }

  /** Its terms hold until the next call. */
  #termsOf(line: number): SumTerms {
    const { laneBits } = this.design;
    const { westWidth, width } = this.tile;
    const shift = (direction: string, rows: Line, by: number): Line => (vector) =>
      `(i${laneBits}x${128 / laneBits}.${direction} ${rows(vector)} (i32.const ${by}))`;
    const cells = this.#set(`cells${slotOf(line)}`, this.tile.read(0, line)!);
    const west = this.tile.read(-1, line);
    const east = this.tile.read(1, line);
    let left = shift("shl", cells, 1);
    if (west) left = or(left, shift("shr_u", west, westWidth - 1));
    const unlikeLeft = this.#set("unlikeLeft", xor(this.#set("left", left), cells));
    let right = shift("shr_u", cells, 1);
    if (east) right = or(right, shift("shl", east, width - 1));
    // A cell is unlike its right neighbour if that one is unlike its left. The last cell's needs a spare bit for that.
    const hasSpareBit = width < laneBits && !east;
    const unlikeRight = this.#set("unlikeRight", hasSpareBit ? shift("shr_u", unlikeLeft, 1) : xor(right, cells));

    // The high bit is the majority of the three, which is the cell itself unless both others are unlike it.
    return { cells, low: [local("left"), unlikeRight], high: [cells, and(unlikeLeft, unlikeRight)] };
  }

  #sumLine(line: number): LineSums {
    const { cells, low, high } = this.#termsOf(line);
    const slot = slotOf(line);
    return { cells, low: this.#set(`low${slot}`, xor(...low)), high: this.#set(`high${slot}`, xor(...high)) };
  }

  /** Line -1 is the last to load. So the first line's sums go in between its terms, and it waits for one gate less. */
  #contrastAbove(first: LineSums): Contrast {
    const { low, high } = this.#termsOf(-1);
    return {
      low: this.#set("lowContrast1", xor(xor(low[0], first.low), low[1])),
      high: this.#set("highContrast1", xor(xor(high[0], first.high), high[1])),
    };
  }

  #contrast(line: number, upper: LineSums, lower: LineSums): Contrast {
    return {
      low: this.#set(`lowContrast${line & 1}`, xor(upper.low, lower.low)),
      high: this.#set(`highContrast${line & 1}`, xor(upper.high, lower.high)),
    };
  }

  /** Sets the locals that the rule's circuit reads. */
  #describeBlock(cells: Line, upper: Contrast, lower: Contrast, below: LineSums): void {
    this.#set("alive", cells);
    this.#set("lowParity", xor(upper.low, below.low));
    const lowsDiffer = this.#set("lowsDiffer", or(upper.low, lower.low));
    this.#set("highsDiffer", or(upper.high, lower.high));
    this.#set("mismatch", xor(xor(upper.high, below.high), lowsDiffer));
  }

  /** Gives code that counts a stored line. It runs on the integer units, which would otherwise idle. */
  #counting(line: number, stored: Line, cells: Line): string {
    const { offset, base } = this.tile.target(line);
    const { lines, laneBits } = this.design;
    const isInBoard = (_: string, word: number): boolean => word * 64 / laneBits * lines + line < this.tile.height;
    const terms = ["(local.get $counts)", ...bitsIn(this.#wordsAt(offset, base).filter(isInBoard))];
    if (this.design.countsActivity) {
      const activity = sumOf(bitsIn(this.#wordsOf(this.#changesIn(line, stored, cells))));
      terms.push(`(i64.shl ${activity} (i64.const ${ACTIVITY_SHIFT}))`);
    }
    return `(local.set $counts ${sumOf(terms)})`;
  }

  #wordsAt(offset: number, base: string): string[] {
    const length = 2 * this.design.vectors;
    return Array.from({ length }, (_, word) => `(i64.load offset=${offset + 8 * word} ${base})`);
  }

  /** Hands a line to the integer units, as 64-bit words. */
  #wordsOf(line: Line): string[] {
    const offset = this.design.scratch + this.#scratchLines++ * this.design.vectors * VECTOR_BYTES;
    this.#store(offset, "(i32.const 0)", line);
    return this.#wordsAt(offset, "(i32.const 0)");
  }

  /** One row of some lines, in the low bits of a word. */
  #rowOf(lines: Line[], row: number): string {
    const { laneBits } = this.design;
    const bit = Math.floor(row / lines.length) * laneBits;
    const word = this.#wordsOf(lines[row % lines.length])[Math.floor(bit / 64)];
    if (laneBits === 64) return word;
    return bit % 64 === 0 ? `(i64.and ${word} (i64.const 0xffffffff))` : `(i64.shr_u ${word} (i64.const 32))`;
  }

  #wakeTiles(): void {
    const differences = this.#differences;
    const { laneBits, spare } = this.design;
    const { width, height, flagOf } = this.tile;
    const anywhere = this.#wordsOf(local("changed")).reduce((all, word) => `(i64.or ${all} ${word})`);
    this.#code.push(`(local.set $anywhere ${anywhere})`);
    if (!flagOf) {
      // Any number but 0 will do, and V8 makes shorter code of this one than of a comparison.
      this.#code.push("(global.set $queueEnd (i32.wrap_i64 (i64.popcnt (local.get $anywhere))))");
      return;
    }

    if (flagOf(-1, 0)) this.#code.push(`(local.set $northRow ${this.#rowOf(differences, 0)})`);
    if (flagOf(1, 0)) this.#code.push(`(local.set $southRow ${this.#rowOf(differences, height - 1)})`);
    const column = (col: number): bigint => (laneBits === 32 ? 1n << 32n | 1n : 1n) << BigInt(col);
    for (const [down, row] of [[-1, "northRow"], [0, "anywhere"], [1, "southRow"]] as const) {
      for (const [across, columns] of [[-1, column(0)], [0, -1n], [1, column(width - 1)]] as const) {
        const flag = flagOf(down, across);
        if (!flag) continue;
        // No branch, for it would be mispredicted: a flag that need not be set goes to a spare byte instead.
        this.#code.push(`(i32.store8
          (select
            (i32.const ${spare})
            ${flag}
            (i64.eqz (i64.and (local.get $${row}) (i64.const ${BigInt.asIntN(64, columns)}))))
          (i32.const 255))`);
      }
    }
  }
}
