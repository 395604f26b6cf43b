// tests/data/plane comes from two independent implementations of the definition, which agree on it.
import assert from "node:assert/strict";
import { boardFromRle } from "../../src/mod.ts";
import { parseCsv } from "../../src/tables/csv.ts";
import { runOf } from "./experiments.ts";

const data = (name) => Deno.readTextFileSync(new URL(`../data/plane/${name}`, import.meta.url));

/** Checks an engine against each soup and pattern whose run has at most so many generations. */
export function checkPlaneVectors(engine, mostGenerations = Infinity) {
  const soups = parseCsv(data("vectors.csv")).filter(({ generations }) => generations <= mostGenerations);
  for (const soup of soups) {
    const settings = { ...soup, size: `${soup.width}x${soup.height}`, maxGenerations: soup.max_generations };
    const { outcome, lifespan, generations, period, populations, objects } = engine(
      runOf({ ...settings, boundary: "plane", objects: true }),
    );
    const counts = objects && Object.keys(objects).sort().map((code) => `${code}:${objects[code]}`);
    const actual = {
      initial_population: populations[0],
      outcome,
      lifespan,
      generations,
      period,
      peak_population: Math.max(...populations),
      final_population: populations.at(-1),
      objects: counts?.join(" ") ?? "unknown",
    };
    for (const [column, value] of Object.entries(actual)) {
      assert.equal(String(value ?? ""), soup[column], `${column} of ${Object.values(soup).slice(0, 9)}`);
    }
  }

  const patterns = JSON.parse(data("patterns.json")).filter(({ expected }) => expected.generations <= mostGenerations);
  for (const { what, rle, expected, ...settings } of patterns) {
    const { outcome, lifespan = null, generations, period = null, populations, objects = null } = engine(
      runOf({ ...settings, board: boardFromRle(rle), boundary: "plane", objects: true }),
    );
    assert.deepEqual(
      { outcome, lifespan, generations, period, final_population: populations.at(-1), objects },
      expected,
      what,
    );
  }
  return soups.length + patterns.length;
}
