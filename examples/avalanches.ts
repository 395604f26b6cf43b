// How long does a settled board take to settle again, after one cell is flipped? This is the experiment of Blok and
// Bergersen, Phys. Rev. E 55, 6249 (1997).
//
//   deno run examples/avalanches.ts > avalanches.csv
import { createWorld } from "@lifesweep/lifesweep";

const SIDE = 256;
const flips = Number(Deno.args[0] ?? 10_000);
const world = createWorld({ size: SIDE, boundary: "torus", density: 0.5, seed: 1, stop: "repeat" });

// Park and Miller's generator, so that the same flips are made every time.
let state = 1;
function randomPlace(): number {
  state = state * 48271 % 2147483647;
  return Math.floor(SIDE * state / 2147483647);
}

function isNearLife(row: number, col: number): boolean {
  for (let r = row + SIDE - 1; r <= row + SIDE + 1; r++) {
    for (let c = col + SIDE - 1; c <= col + SIDE + 1; c++) {
      if (world.get(r % SIDE, c % SIDE) === 1) return true;
    }
  }
  return false;
}

world.settle();
const lines = ["flip,lifespan"];
while (lines.length <= flips && world.population > 0) {
  const [row, col] = [randomPlace(), randomPlace()];
  if (!isNearLife(row, col)) continue;
  world.set(row, col, 1 - world.get(row, col));
  lines.push(`${lines.length},${world.settle().lifespan ?? ""}`);
}
console.log(lines.join("\n"));
