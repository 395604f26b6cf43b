// What a soup needs before and after the kernel draws it: Alea's starting state, and its symmetry.
import type { Size } from "../../life/board.ts";
import { firstInOrbit, type Symmetry } from "../../life/symmetry.ts";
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

/** Fills `state` with three words. seedrandom gives the same, but takes as long over it as a small board lives. */
export function seedAlea(seed: number, state: Uint32Array): void {
  const length = writeDigitsBackwards(seed);
  let hash = AFTER_SPACES[2];
  for (let word = 0; word < 3; word++) {
    for (let at = length - 1; at >= 0; at--) hash = stir(hash, digits[at]);
    state[word] = (AFTER_SPACES[word] >>> 0) - (hash >>> 0);
  }
}

/** Past this, the list of copies would take more memory than it is worth, and the plain way is quick enough. */
export const MOST_CELLS_LISTED = 2 ** 20;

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
