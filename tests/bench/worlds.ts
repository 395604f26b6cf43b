// The library's worlds: avalanches against C, and single steps against `simulate`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { createWorld, newBoard, simulate } from "../../src/mod.ts";
import { ROOT } from "../support/program.ts";
import { compileWide, execute, inTurn, seconds } from "./measure.ts";
import { speedRow } from "./table.ts";

const FLIPS = "10000";

async function measureAvalanches(rounds: number, scratch: string): Promise<void> {
  const [rival, soup] = [join(scratch, "avalanches"), join(scratch, "soup")];
  await compileWide("avalanches.c", rival);
  Deno.writeFileSync(soup, Uint8Array.from(newBoard(256, 256, 0.5, 1).flatMap((row) => [...row])));

  const outputs = new Set<string>();
  const jobOf = (command: string[]) => () => seconds(async () => outputs.add((await execute(command)).stdout));
  const example = [Deno.execPath(), "run", join(ROOT, "examples/avalanches.ts"), FLIPS];
  const times = await inTurn(rounds, jobOf(example), jobOf([rival, soup, FLIPS]));
  assert.equal(outputs.size, 1, "the two programs give different lifespans");
  speedRow("Speed of `examples/avalanches.ts` over `avalanches.c`", ...times, 2.5);
}

/** Both go through the same generations of the same soups, in this process. */
async function measureSteps(rounds: number, size: number, seeds: number): Promise<void> {
  const runs = Array.from({ length: seeds }, (_, at) => ({ size, density: 0.3, seed: at + 1 }));
  const lengths = runs.map((run) => simulate(run).generations);
  const totals = new Set<number>();
  const jobOf = (populationSum: (at: number) => number) => () =>
    seconds(() => Promise.resolve(totals.add(runs.reduce((total, _, at) => total + populationSum(at), 0))));
  const stepping = jobOf((at) => {
    const world = createWorld(runs[at]);
    let sum = world.population;
    for (let generation = 0; generation < lengths[at]; generation++) {
      world.step();
      sum += world.population;
    }
    return sum;
  });
  const simulating = jobOf((at) => {
    let sum = 0;
    for (const population of simulate(runs[at]).populations) sum += population;
    return sum;
  });
  const times = await inTurn(rounds, stepping, simulating);
  assert.equal(totals.size, 1, "stepping gives other populations");
  speedRow(`Speed of a loop of \`step()\` over \`simulate\`: ${size}x${size}, ${seeds} seeds`, ...times, 0.5);
}

export async function measureWorlds(rounds: number, scratch: string): Promise<void> {
  await measureAvalanches(rounds, scratch);
  await measureSteps(rounds, 50, 10_000);
  await measureSteps(rounds, 256, 200);
}
