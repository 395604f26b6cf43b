// Random runs against C, with a scalar generator and with a vectorised one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseCsv } from "../../src/tables/csv.ts";
import { execute, inTurn, seconds, Trial } from "./measure.ts";
import { LEVEL, speedRow } from "./table.ts";

const SYNCHRONY = 0.8;
const GENERATIONS = 2000;

export async function measureRandomRuns(rounds: number, scratch: string, release): Promise<void> {
  const rivals = [join(scratch, "scalar"), join(scratch, "vectorised")];
  const source = join(import.meta.dirname!, "random.c");
  await execute(["cc", "-O3", "-march=native", "-o", rivals[0], source]);
  await execute(["cc", "-O3", "-march=native", "-DLANES=16", "-o", rivals[1], source]);
  for (const [size, seeds] of [[50, 4000], [256, 240]]) {
    for (const noise of [0, 0.001]) {
      const settings = { boundary: "torus", density: 0.5, stop: "never", maxGenerations: GENERATIONS };
      const config = { ...settings, size, synchrony: SYNCHRONY, noise, seeds: { count: seeds } };
      using ours = new Trial(config);
      using released = new Trial(config, release.project);
      const densities: number[] = [];
      const inC = rivals.map((rival) => () =>
        seconds(async () => {
          const { stdout } = await execute([rival, size, GENERATIONS, seeds, SYNCHRONY, noise].map(String));
          densities.push(Number(stdout));
        })
      );
      const [ourTimes, theirTimes, scalarTimes, vectorisedTimes] = await inTurn(
        rounds,
        ours.job(),
        released.job(),
        ...inC,
      );
      ours.assertSameRuns(released);
      // The draws differ, so the programs can agree only within their errors.
      const [{ final_density_mean: mean, final_density_se: error }] = parseCsv<string>(ours.read("summary.csv"));
      assert.ok(densities.every((density) => Math.abs(density - +mean) < 6 * +error), `${densities} for ${mean}`);
      const what = `${size}x${size} torus, synchrony ${SYNCHRONY}, noise ${noise}, ${seeds} seeds`;
      speedRow(`Speed over \`random.c\`: ${what}`, ourTimes, scalarTimes, 2.5);
      speedRow("The same with its generator vectorised", ourTimes, vectorisedTimes, 1);
      speedRow(`The same over \`${release.name}\``, ourTimes, theirTimes, LEVEL);
    }
  }
}
