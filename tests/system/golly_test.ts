// Needs Debian's golly.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadPattern } from "../../src/experiment/pattern_file.ts";
import { populationOf } from "../../src/life/pattern.ts";
import { gollyPopulations } from "../support/golly.ts";
import { Scratch } from "../support/scratch.ts";

const PATTERNS = "/usr/share/golly/Patterns/Life";

Deno.test("Golly evolves exported boards to the same population in every generation", async () => {
  const config = {
    rule: ["B3/S23", "B36/S23", "B3678/S34678"],
    boundary: ["dead", "torus"],
    size: ["5x7", "20x20", "33x70", "66x35"],
    density: 0.45,
    maxGenerations: 400,
  };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out");
  const censuses = Map.groupBy(scratch.rows("out/census.csv"), (row) => row.run_id);
  assert.equal(censuses.size, 24);
  for (const [runId, rows] of censuses) {
    const at = Number(runId) % 2;
    const expected = rows.slice(at).map((row) => Number(row.population));
    scratch.write("board.rle", (await scratch.ok("replay", "out", runId, "--rle", "--at", `${at}`)).stdout);
    assert.deepEqual(await gollyPopulations(scratch.path("board.rle"), expected.length - 1), expected, `run ${runId}`);
  }
});

Deno.test("a pattern is centred on a bounded grid where Golly centres it", async () => {
  for (const [width, height] of [[50, 50], [21, 34]]) {
    using scratch = new Scratch({ "p.rle": `x = 4, y = 3, rule = B3/S23:P${width},${height}\nb2o$2o$bo!\n` });
    const { stdout } = await scratch.ok("replay", "--pattern", "p.rle", "--size", `${width}x${height}`);
    const ours = stdout.match(/\d+$/gm).map(Number);
    assert.deepEqual(await gollyPopulations(scratch.path("p.rle"), ours.length - 1), ours);
  }
});

Deno.test("Golly's own Life patterns load with Golly's population, or are refused for size or rule", async () => {
  const setting = { rules: ["B3/S23"], boundaries: ["dead"], sizes: [{ width: 8192, height: 8192 }] };
  const counts = { loaded: 0, size: 0, rule: 0 };
  for (const name of readdirSync(PATTERNS, { recursive: true }).filter((name) => name.endsWith(".rle"))) {
    let pattern;
    try {
      ({ pattern } = loadPattern(join(PATTERNS, name), setting));
    } catch (error) {
      assert.match(error.message, /larger than the largest board|"LifeHistory" is not Life-like/);
      counts[error.message.includes("LifeHistory") ? "rule" : "size"]++;
      continue;
    }
    assert.deepEqual([populationOf(pattern)], await gollyPopulations(join(PATTERNS, name), 0), name);
    counts.loaded++;
  }
  assert.deepEqual(counts, { loaded: 134, size: 2, rule: 5 });
});
