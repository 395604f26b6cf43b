// Draws a soup in the kernel's memory: Alea's starting state, the draws, and the symmetry.
import type { Size } from "../../life/board.ts";
import { firstInOrbit, type Symmetry } from "../../life/symmetry.ts";
import { increase } from "../kernel/wat.ts";
import type { Tiling } from "./tiling.ts";

const TWO_32 = 2 ** 32;
const SPACE = 32;
const ZERO = 48;

/** One step of Baagøe's string hash. Every rounding matters, so the order of the operations must stay. */
function stir(hash: number, character: number): number {
  const scaled = 0.02519603282416938 * (hash + character);
  const whole = Math.floor(scaled);
  const mixed = (scaled - whole) * whole;
  const high = Math.floor(mixed);
  return high + (mixed - high) * TWO_32;
}

/** Every seed begins by hashing three spaces, one for each word of the state. */
const AFTER_SPACES = [stir(0xefc8249d, SPACE)];
while (AFTER_SPACES.length < 3) AFTER_SPACES.push(stir(AFTER_SPACES.at(-1)!, SPACE));

const digits = new Uint8Array(16);

/** V8 caches the strings of numbers, so a string for each seed would outlive collections and swell the heap. */
function writeDigitsBackwards(seed: number): number {
  let length = 0;
  let rest = seed;
  do {
    const tens = Math.floor(rest / 10);
    digits[length++] = ZERO + (rest - 10 * tens);
    rest = tens;
  } while (rest > 0);
  return length;
}

/** The states of an even seed and the next one, three words to each. */
const pair = { evenSeed: -1, states: new Uint32Array(6) };

/** Each step of a hash waits for the one before, so two hashes side by side take no longer than one. */
function hashPair(evenSeed: number): void {
  const length = writeDigitsBackwards(evenSeed);
  let even = AFTER_SPACES[2];
  let odd = even;
  for (let word = 0; word < 3; word++) {
    for (let at = length - 1; at >= 0; at--) {
      even = stir(even, digits[at]);
      odd = stir(odd, digits[at] + Number(at === 0));
    }
    pair.states[word] = (AFTER_SPACES[word] >>> 0) - (even >>> 0);
    pair.states[3 + word] = (AFTER_SPACES[word] >>> 0) - (odd >>> 0);
  }
  pair.evenSeed = evenSeed;
}

/** Fills `state` with three words. seedrandom gives the same, but takes as long over it as a small board lives. */
export function seedAlea(seed: number, state: Uint32Array): void {
  const side = seed & 1;
  if (seed - side !== pair.evenSeed) hashPair(seed - side);
  for (let word = 0; word < 3; word++) state[word] = pair.states[3 * side + word];
}

/**
 * Generates `fillSoup`, which draws a soup straight into the first board.
 *
 * Alea is a multiply-with-carry generator. seedrandom runs it on fractions of 2^32 in doubles, where every step
 * is exact, so whole numbers give the same draws.
 */
export function soupFill(tiling: Tiling): string {
  const { size, laneBits, laneBytes, lines, lineBytes, shelfBytes, columnBytes, address } = tiling;
  const wholeColumns = Math.floor(size.width / laneBits);
  const cellsLeft = size.width % laneBits;
  const fillLane = (cells: number): string =>
    `${drawCells(cells)} (local.set $word)
    (i64.store${laneBits === 32 ? 32 : ""} offset=${address.boards + lineBytes} (local.get $at) (local.get $word))
    (drop ${increase("$at", columnBytes)})`;
  const wholeLanes = `(local.set $column (i32.const 0))
    (loop $columns
      ${fillLane(laneBits)}
      (br_if $columns (i32.lt_u ${increase("$column", 1)} (i32.const ${wholeColumns}))))`;

  const names = ["s0", "s1", "s2", "threshold"];
  return `(func (export "fillSoup") ${names.map((name) => `(param $${name}Given f64)`).join(" ")}
    ${[...names, "carry", "product", "word"].map((name) => `(local $${name} i64)`).join(" ")}
    (local $row i32) (local $column i32) (local $at i32)
    ${names.map((name) => `(local.set $${name} (i64.trunc_f64_s (local.get $${name}Given)))`).join("\n")}
    (local.set $carry (i64.const 1))
    (loop $rows
      ;; As Tiling.rowOffset.
      (local.set $at (i32.add
        (i32.mul (i32.rem_u (local.get $row) (i32.const ${lines})) (i32.const ${shelfBytes}))
        (i32.mul (i32.div_u (local.get $row) (i32.const ${lines})) (i32.const ${laneBytes}))))
      ${wholeColumns > 0 ? wholeLanes : ""}
      ${cellsLeft > 0 ? fillLane(cellsLeft) : ""}
      (br_if $rows (i32.lt_u ${increase("$row", 1)} (i32.const ${size.height})))))`;
}

/**
 * One draw, as 1 if it is below the threshold. The carry is the product's high half, and one more if the sum overflows.
 * That happens once in 4,000 draws, so as a branch it keeps a draw from waiting for the one before.
 */
const DRAW_CELL = `(local.set $product (i64.mul (local.get $s0) (i64.const 2091639)))
  (local.set $s0 (local.get $s1))
  (local.set $s1 (local.get $s2))
  (local.set $s2 (i64.extend_i32_u (i32.add (i32.wrap_i64 (local.get $product)) (i32.wrap_i64 (local.get $carry)))))
  (local.set $carry (i64.shr_u (local.get $product) (i64.const 32)))
  (i32.lt_u (i32.wrap_i64 (local.get $s2)) (i32.wrap_i64 (local.get $product)))
  (@metadata.code.branch_hint "\\00") ;; unlikely
  (if (then (local.set $carry (i64.add (local.get $carry) (i64.const 1)))))
  (i64.shr_u (i64.sub (local.get $s2) (local.get $threshold)) (i64.const 63))`;

/** Gives the next cells, from the lowest bit up. They are joined by halves, since a short shift comes free with an addition. */
function drawCells(cells: number): string {
  if (cells === 1) return DRAW_CELL;
  const first = Math.ceil(cells / 2);
  return `${drawCells(first)} ${drawCells(cells - first)} (i64.shl (i64.const ${first})) (i64.add)`;
}

/** Past this, the list of copies would take more memory than it is worth, and the plain way is quick enough. */
export const MAX_CELLS_LISTED = 2 ** 20;

/** Makes a soup symmetric where it lies in the kernel's memory, from a list of the bits to copy. */
export class SymmetryCopier {
  /** The copies come in pairs: the bit of a board to set, and the bit to set it from. */
  readonly #copies: Int32Array;

  constructor(readonly symmetry: Symmetry, tiling: Tiling) {
    const { width, height }: Size = tiling.size;
    const bitOf = (cell: number): number =>
      8 * tiling.wordOffset(Math.floor(cell / width), cell % width) + cell % width % 32;
    const copies: number[] = [];
    for (let cell = 0; cell < width * height; cell++) {
      const first = firstInOrbit(symmetry, tiling.size, cell % width, Math.floor(cell / width));
      if (first !== cell) copies.push(bitOf(cell), bitOf(first));
    }
    this.#copies = Int32Array.from(copies);
  }

  apply(words: Int32Array): void {
    const copies = this.#copies;
    for (let at = 0; at < copies.length; at += 2) {
      const to = copies[at];
      const from = copies[at + 1];
      const differs = (words[to >> 5] >>> to ^ words[from >> 5] >>> from) & 1;
      words[to >> 5] ^= differs << to;
    }
  }
}
