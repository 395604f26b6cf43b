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
  let [a, b, c, counter] = [BigInt(seed), BigInt(stream), 0n, 1n];
  const draw = (): bigint => {
    const drawn = BigInt.asUintN(64, a + b + counter++);
    a = b ^ b >> 11n;
    b = BigInt.asUintN(64, c + (c << 3n));
    c = BigInt.asUintN(64, (c << 24n | c >> 40n) + drawn);
    return drawn;
  };
  for (let thrown = 0; thrown < DRAWS_THROWN_AWAY; thrown++) draw();
  return draw;
}

/** Which cells of a row are chosen. The one cell in 256 whose byte cannot decide draws a whole number. */
function chosenInRow(draw: () => bigint, chance: number, width: number): boolean[] {
  if (chance === 0 || chance === 1) return Array(width).fill(chance === 1);
  const edge = Math.floor(256 * chance);
  const row: boolean[] = [];
  for (let first = 0; first < width; first += CELLS_AT_ONCE) {
    const words = Array.from({ length: 8 }, draw);
    // Shifting a bigint for each cell would be slow.
    const halves = [0n, 32n].map((shift) => words.map((word) => Number(BigInt.asIntN(32, word >> shift))));
    for (let cell = 0; cell < Math.min(CELLS_AT_ONCE, width - first); cell++) {
      const byte = halves[cell >> 5].reduce((bits, half, bit) => bits | (half >> cell & 1) << bit, 0);
      row.push(byte < edge || byte === edge && Number(draw() >> 11n) / 2 ** 53 < 256 * chance - edge);
    }
  }
  return row;
}

/** Takes a random run's boards from one generation to the next, given what the rule alone would make of each. */
export function randomStepper({ condition: { synchrony, noise }, seed }: Run): (board: Board, ruled: Board) => Board {
  const [drawUpdating, drawFlipping] = [generatorOf(seed, STREAMS.updating), generatorOf(seed, STREAMS.flipping)];
  return (board, ruled) =>
    board.map((cells, row) => {
      const updates = chosenInRow(drawUpdating, synchrony, cells.length);
      const flips = chosenInRow(drawFlipping, noise, cells.length);
      return cells.map((alive, col) => (updates[col] ? ruled[row][col] : alive) ^ Number(flips[col]));
    });
}
