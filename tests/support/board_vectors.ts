// tests/data/vectors.csv comes from an independent implementation, whose populations were compared with Golly's.
import assert from "node:assert/strict";
import { parseCsv } from "../../src/tables/csv.ts";
import { columnNames } from "../../src/tables/layout.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { RUNS } from "../../src/tables/runs.ts";
import { planOf } from "./experiments.ts";

const vectors = parseCsv(Deno.readTextFileSync(new URL("../data/vectors.csv", import.meta.url)));

export function checkBoardVectors(simulate) {
  assert.ok(vectors.length > 100);
  for (const vector of vectors) {
    const size = `${vector.width}x${vector.height}`;
    const { rule, boundary, density, stop, window, seed, max_generations: maxGenerations } = vector;
    const plan = planOf({ rule, boundary, size, density, stop, window, seeds: [seed], maxGenerations });
    const result = simulate(plan.run(1));
    const recorder = new Recorder(plan);
    recorder.add(1, plan.run(1), result);
    const text = new TextDecoder().decode(recorder.take().rows[0]);
    const [{ run_id: _, start: __, symmetry: ____, final_density: ___, ...row }] = parseCsv(
      `${columnNames(RUNS, { synchrony: [1], noise: [0] })}\n${text}`,
    );
    const population_sum = String(result.populations.reduce((sum, population) => sum + population, 0));
    assert.deepEqual({ ...vector, ...row, population_sum }, vector);
  }
}
