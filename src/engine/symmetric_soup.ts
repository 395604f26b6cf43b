import type { Size } from "../life/board.ts";
import { firstInOrbit, type Symmetry } from "../life/symmetry.ts";
import type { Tiling } from "./kernel/tiling.ts";

/** Past this, the list of copies would take more memory than it is worth, and the plain way is quick enough. */
export const MOST_CELLS_LISTED = 2 ** 20;

/** Makes a soup symmetric where it lies in the kernel's memory, from a list of the bits to copy. */
export class SymmetryCopier {
  /** In pairs: the bit of a board to set, and the bit to set it from. */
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
