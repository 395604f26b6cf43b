// The draws of a random run, at their plainest. Results depend on them for ever: docs/randomness.md defines them.
import type { Board } from "./board.ts";
import type { Run } from "./run.ts";

/** A run has a generator for each, so neither depends on the other's chance. */
export const STREAMS = { updating: 1, flipping: 2 } as const;
export const DRAWS_THROWN_AWAY = 20;
/** A cell gets a byte, and 64 cells get theirs from eight draws: a bit from each. */
export const CELLS_AT_ONCE = 64;

/** SFC64, as NumPy has it. */
export function generatorOf(seed: number, stream: number): () => bigint {
  // The array wraps each number to 64 bits.
  const state = BigUint64Array.of(BigInt(seed), BigInt(stream), 0n, 1n);
  const draw = (): bigint => {
    const a = state[0];
    const b = state[1];
    const c = state[2];
    const drawn = BigInt.asUintN(64, a + b + state[3]++);
    state[0] = b ^ b >> 11n;
    state[1] = c + (c << 3n);
    state[2] = (c << 24n | c >> 40n) + drawn;
    return drawn;
  };
  for (let thrown = 0; thrown < DRAWS_THROWN_AWAY; thrown++) draw();
  return draw;
}

/** The eight draws for 64 cells, which are read as bytes because shifting a bigint for each cell would be slow. */
const words = new DataView(new ArrayBuffer(8 * 8));

/** Sets each cell of a row to whether it is chosen. The one in 256 whose byte cannot decide draws a whole number. */
function choose(row: Uint8Array, draw: () => bigint, chance: number): void {
  if (chance === 0 || chance === 1) return void row.fill(chance);
  const edge = Math.floor(256 * chance);
  for (let first = 0; first < row.length; first += CELLS_AT_ONCE) {
    for (let bit = 0; bit < 8; bit++) words.setBigUint64(8 * bit, draw(), true);
    for (let cell = 0; cell < Math.min(CELLS_AT_ONCE, row.length - first); cell++) {
      let byte = 0;
      for (let bit = 0; bit < 8; bit++) byte |= (words.getUint8(8 * bit + (cell >> 3)) >> cell % 8 & 1) << bit;
      const isTied = byte === edge;
      row[first + cell] = Number(isTied ? Number(draw() >> 11n) / 2 ** 53 < 256 * chance - edge : byte < edge);
    }
  }
}

/** Takes a random run's boards from one generation to the next, given what the rule alone would make of each. */
export function randomStepper({ condition, seed }: Run): (board: Board, ruled: Board) => Board {
  const [drawUpdating, drawFlipping] = [generatorOf(seed, STREAMS.updating), generatorOf(seed, STREAMS.flipping)];
  const [updates, flips] = [new Uint8Array(condition.width), new Uint8Array(condition.width)];
  return (board, ruled) =>
    board.map((cells, row) => {
      choose(updates, drawUpdating, condition.synchrony);
      choose(flips, drawFlipping, condition.noise);
      const next = cells.slice();
      for (let col = 0; col < next.length; col++) {
        next[col] = (updates[col] ? ruled[row][col] : cells[col]) ^ flips[col];
      }
      return next;
    });
}
