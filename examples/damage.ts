// How far does one flipped cell spread? This prints the mean number of cells that differ, over time, between a soup
// and its twin.
//
//   deno run examples/damage.ts > damage.csv
import { createWorld } from "@lifesweep/lifesweep";

const SIDE = 128;
const GENERATIONS = 1000;
const soups = Number(Deno.args[0] ?? 200);

const totals = new Array<number>(GENERATIONS + 1).fill(0);
for (let seed = 1; seed <= soups; seed++) {
  const world = createWorld({ size: SIDE, boundary: "torus", density: 0.375, seed });
  // On a torus every cell is like any other, so it does not matter which one is flipped.
  const twin = world.copy();
  twin.set(0, 0, 1 - twin.get(0, 0));
  for (let generation = 0; generation <= GENERATIONS; generation++) {
    totals[generation] += world.distanceTo(twin);
    world.step();
    twin.step();
  }
}

console.log("generation,mean_distance");
for (const [generation, total] of totals.entries()) console.log(`${generation},${total / soups}`);
