// Paints a board, black on white, above a grey strip with its generation and the spaceships that are gone.
import { Camera, centredOn } from "../engine/camera.ts";
import { type Evolution, shadesIn } from "../engine/evolution.ts";
import type { Size } from "../life/board.ts";
import { isBounded } from "../life/boundaries.ts";
import type { Condition } from "../life/run.ts";
import type { Box } from "../life/segments.ts";

/** A pixel's index is its shade, from 0 for white to 255 for black. */
export const PALETTE = Array.from({ length: 256 }, (_, shade) => [255 - shade, 255 - shade, 255 - shade]);
const STRIP_SHADE = 32;
const INK = 255;

/** A small board is enlarged up to the first, and a large one shrunk to the second. */
const USUAL_PIXELS = 400;
const MAX_PIXELS = 800;
/** The plane is drawn in a square of this side, at the largest of these pixels to a cell that fits, or else shrunk. */
const PLANE_PIXELS = 600;
const ZOOMS = [12, 8, 6, 4, 3, 2, 1];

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
  S: "34216",
  H: "55755",
  I: "72227",
  P: "75744",
  O: "25552",
  " ": "00000",
};
const DOT_PIXELS = 3;
const GLYPH_PIXELS = 4 * DOT_PIXELS;
const STRIP_PIXELS = 9 * DOT_PIXELS;

export class FramePainter {
  readonly width: number;
  readonly height: number;
  readonly #boardHeight: number;
  readonly #pixels: Uint8Array;
  readonly #camera: Camera;

  constructor(readonly condition: Condition, lastGeneration: number) {
    this.#camera = new Camera(condition, frameInSquare);
    const { pixelsToACell, cellsToAPixel } = this.#scaleOf(condition);
    const inPixels = (cells: number): number =>
      isBounded(condition) ? Math.ceil(cells / cellsToAPixel) * pixelsToACell : PLANE_PIXELS;
    this.#boardHeight = inPixels(condition.height);
    this.width = Math.max(inPixels(condition.width), (captionOf(lastGeneration).length + 1) * GLYPH_PIXELS);
    this.height = this.#boardHeight + STRIP_PIXELS;
    this.#pixels = new Uint8Array(this.width * this.height);
  }

  /** One of the two is 1. */
  #scaleOf({ width, height }: Size): { pixelsToACell: number; cellsToAPixel: number } {
    const side = Math.max(width, height);
    const [usual, most] = isBounded(this.condition) ? [USUAL_PIXELS, MAX_PIXELS] : [PLANE_PIXELS, PLANE_PIXELS];
    return { pixelsToACell: Math.max(1, Math.floor(usual / side)), cellsToAPixel: Math.ceil(side / most) };
  }

  /** The next call paints over these pixels. */
  paint(evolution: Evolution): Uint8Array {
    const { window, escaped } = this.#camera.aim(evolution);
    const { pixelsToACell: side, cellsToAPixel } = this.#scaleOf(window);
    const shades = shadesIn(evolution, window, cellsToAPixel);
    this.#pixels.fill(STRIP_SHADE);
    for (const [y, row] of shades.entries()) row.forEach((shade, x) => this.#square(x * side, y * side, side, shade));
    for (const [at, character] of [...captionOf(evolution.generation, escaped)].entries()) {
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

function frameInSquare(action: Box): Box {
  const needed = Math.max(action.width, action.height);
  const zoom = ZOOMS.find((zoom) => zoom * needed <= PLANE_PIXELS);
  const side = zoom ? PLANE_PIXELS / zoom : PLANE_PIXELS * Math.ceil(needed / PLANE_PIXELS);
  return centredOn(action, { width: side, height: side });
}

function captionOf(generation: number, escaped = 0): string {
  return `GEN ${generation}${escaped > 0 ? `   SHIPS GONE ${escaped}` : ""}`;
}
