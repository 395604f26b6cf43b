// Paints a board, black on white, above a grey strip with its generation.
import { type Evolution, shadesIn } from "../engine/evolution.ts";
import type { Size } from "../life/board.ts";

/** A pixel's index is its shade, from 0 for white to 255 for black. */
export const PALETTE = Array.from({ length: 256 }, (_, shade) => [255 - shade, 255 - shade, 255 - shade]);
const STRIP_SHADE = 32;
const INK = 255;

/** A small board is enlarged up to the first, and a large one shrunk to the second. */
const USUAL_PIXELS = 400;
const MOST_PIXELS = 800;

/** Each is five rows of three dots, a row to an octal digit. */
const GLYPHS: Record<string, string> = {
  0: "75557",
  1: "26227",
  2: "71747",
  3: "71717",
  4: "55711",
  5: "74717",
  6: "74757",
  7: "71111",
  8: "75757",
  9: "75717",
  G: "74557",
  E: "74647",
  N: "75555",
  " ": "00000",
};
const DOT_PIXELS = 3;
const GLYPH_PIXELS = 4 * DOT_PIXELS;
const STRIP_PIXELS = 9 * DOT_PIXELS;

export class FramePainter {
  readonly width: number;
  readonly height: number;
  /** One of these is 1. */
  readonly #pixelsToACell: number;
  readonly #cellsToAPixel: number;
  readonly #boardHeight: number;
  readonly #pixels: Uint8Array;

  constructor(size: Size, lastGeneration: number) {
    const side = Math.max(size.width, size.height);
    this.#pixelsToACell = Math.max(1, Math.floor(USUAL_PIXELS / side));
    this.#cellsToAPixel = Math.ceil(side / MOST_PIXELS);
    const inPixels = (cells: number): number => Math.ceil(cells / this.#cellsToAPixel) * this.#pixelsToACell;
    this.#boardHeight = inPixels(size.height);
    this.width = Math.max(inPixels(size.width), (captionOf(lastGeneration).length + 1) * GLYPH_PIXELS);
    this.height = this.#boardHeight + STRIP_PIXELS;
    this.#pixels = new Uint8Array(this.width * this.height);
  }

  /** The next call paints over these pixels. */
  paint(evolution: Evolution): Uint8Array {
    const side = this.#pixelsToACell;
    const shades = shadesIn(evolution, evolution.bounds(), this.#cellsToAPixel);
    this.#pixels.fill(STRIP_SHADE);
    for (const [y, row] of shades.entries()) row.forEach((shade, x) => this.#square(x * side, y * side, side, shade));
    for (const [at, character] of [...captionOf(evolution.generation)].entries()) {
      this.#glyph(character, (at + 0.5) * GLYPH_PIXELS);
    }
    return this.#pixels;
  }

  #glyph(character: string, left: number): void {
    for (const [row, digit] of [...GLYPHS[character]].entries()) {
      const top = this.#boardHeight + (2 + row) * DOT_PIXELS;
      for (let dot = 0; dot < 3; dot++) {
        if (Number(digit) & 4 >> dot) this.#square(left + dot * DOT_PIXELS, top, DOT_PIXELS, INK);
      }
    }
  }

  #square(left: number, top: number, side: number, shade: number): void {
    for (let y = top; y < top + side; y++) {
      for (let x = left; x < left + side; x++) this.#pixels[y * this.width + x] = shade;
    }
  }
}

function captionOf(generation: number): string {
  return `GEN ${generation}`;
}
