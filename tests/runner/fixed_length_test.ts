// `"stop": "never"`, against boards that are simply stepped.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { engineFor } from "../../src/engine/engine.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { census, newBoard, nextGeneration, simulate } from "../../src/mod.ts";
import { boardAt, runOf } from "../support/experiments.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const NEVER = ["--stop", "never"];

function stepped({ size, density, seed, boundary }, generations) {
  const boards = [newBoard(size, size, density, seed)];
  while (boards.length <= generations) boards.push(nextGeneration(boards.at(-1), { boundary }));
  return boards;
}

Deno.test("a run of a fixed length ends as under repeat, and has the census and the board of its last generation", async () => {
  const runs = fc.record({
    boundary: fc.constantFrom("dead", "torus", "plane"),
    size: fc.integer({ min: 1, max: 9 }),
    density: fc.constantFrom(0, 0.2, 0.4),
    seed: fc.nat(1000),
    maxGenerations: fc.integer({ min: 1, max: 60 }),
    objects: fc.boolean(),
  });
  await fc.assert(
    fc.property(runs, (settings) => {
      const { maxGenerations: cap, boundary, size } = settings;
      const [never, repeat] = ["never", "repeat"].map((stop) => simulate({ ...settings, stop }));
      assert.deepEqual({ ...never, populations: [] }, { ...repeat, generations: cap, populations: [] });
      assert.deepEqual(simulateReference(runOf({ ...settings, stop: "never" })).populations, never.populations);

      // Nothing reaches this border within the cap.
      const board = stepped(settings, 0)[0];
      const boards = boundary === "plane"
        ? [boardAt(runOf({ board, size: size + cap + 4 }), 0)]
        : stepped(settings, cap);
      while (boards.length <= cap) boards.push(nextGeneration(boards.at(-1)));
      assert.deepEqual([...never.populations], boards.map(census));
      assert.equal(census(never.finalBoard()), census(boards[cap]));
      if (boundary !== "plane") assert.deepEqual(never.finalBoard(), boards[cap]);
    }),
    { seed: 36, numRuns: 150 },
  );
});

Deno.test("the tables of a fixed length go up to the cap, and nothing warns of it", async () => {
  const config = { size: 7, boundary: "torus", density: [0.15, 0.4], seeds: { count: 40 }, censusEvery: 4 };
  using scratch = new Scratch({ "config.json": { ...config, stop: "never", maxGenerations: 30 } });
  const { stdout, stderr } = await scratch.ok("run", "config.json", "--out", "out");
  const runs = scratch.rows("out/runs.csv");
  assert.deepEqual(new Set(runs.map(({ outcome }) => outcome)), new Set(["extinct", "cycle", "limit"]));
  const censuses = runs.map(({ density, seed }) =>
    stepped({ ...config, density: +density, seed: +seed }, 30).map(census)
  );
  const kept = [0, 4, 8, 12, 16, 20, 24, 28, 30];
  assert.deepEqual(
    runs.map((run) => [+run.generations, +run.final_population]),
    censuses.map((each) => [30, each[30]]),
  );
  assert.deepEqual(
    scratch.rows("out/census.csv").map((row) => Object.values(row).map(Number)),
    censuses.flatMap((each, at) => kept.map((generation) => [at + 1, generation, each[generation]])),
  );
  const meanAt = (first, generation) =>
    censuses.slice(first, first + 40).reduce((sum, each) => sum + each[generation], 0) / 40;
  assert.deepEqual(
    scratch.rows("out/mean_census.csv").map((row) => [+row.generation, +row.mean_population]),
    [0, 40].flatMap((first) => kept.map((generation) => [generation, meanAt(first, generation)])),
  );

  assert.match(stdout, /^Mean density at generation 30 /);
  assert.match(stdout, new RegExp(`^0.4 +${Number((meanAt(40, 30) / 49).toPrecision(3))} \\(.*\\) \\*`, "m"));
  const page = scratch.read("out/report.html");
  assert.doesNotMatch(stdout + stderr + page, /warning[:"]|†|reached the cap|at the cap|Hollow|Arrows/);
  const charts = page.match(/(?<=data-name=")[^"]*/g);
  assert.match(charts[0], /^mean-density-at-generation-30/);
  assert.match(charts[1], /^mean-density-over-time/);
  assert.equal((await scratch.ok("export", "out", "--boards", "boards", "--at", "end")).stderr, "");
  assert.match((await scratch.ok("verify", "out")).stdout, /simulated 80 of 80 runs/);
});

Deno.test("beside other stop rules only theirs are cut short, and a higher cap simulates a fixed length again", async () => {
  using scratch = new Scratch({ "config.json": { size: [3, 30], stop: ["never", "repeat"], seeds: { count: 4 } } });
  const { stdout, stderr } = await scratch.ok("run", "config.json", "--max-generations", "20", "--out", "out");
  assert.match(stderr, /warning: 4 runs of 16 reached the cap/);
  assert.match(stdout, /30x30 +4 of 4 not settled +4 of 4 at the cap|never +4 of 4 not settled/);
  const extension = await scratch.ok("run", "out", "--max-generations", "25", "--extend", "--no-report");
  assert.match(extension.stderr, /keeping 4 runs, and simulating 12/);
  assert.match(extension.stdout, /^ +4 runs reached the cap of 25/m);
  await scratch.run("fresh", "--max-generations", "25");
  scratch.assertSameTables("out", "fresh");
});

Deno.test("a settled run is not stepped on to a far cap, and a growing one ends early", () => {
  const far = { stop: "never", maxGenerations: 10_000_000 };
  const run = runOf({ ...far, size: 3, density: 1 });
  const { generations, populations } = engineFor(run.condition).simulate(run);
  assert.deepEqual([generations, [...populations]], [10_000_000, [9, 4, 0]]);
  const exploding = { rule: "Seeds", boundary: "plane", size: 8, density: 0.5, maxGenerations: 5000 };
  assert.deepEqual(simulate({ ...exploding, stop: "never" }), simulate(exploding));
  assert.equal(simulate(exploding).outcome, "growing");
});

Deno.test("a fixed length must be given, and has no precision", async () => {
  using scratch = new Scratch({ "config.json": { size: 5 }, "typed.json": { generations: 50 } });
  await scratch.run("out");
  await scratch.fails(2, /give that too, as in --max-generations 50/, "run", "--size", "5", ...NEVER);
  await scratch.fails(2, /give that too/, "run", "out", "--stop", "unchanged,never", "--extend");
  await scratch.fails(2, /give that too/, "replay", "--seed", "1", ...NEVER);
  assert.throws(() => simulate({ stop: "never" }), /give that too/);
  const precise = ["--max-generations", "5", "--seeds", "1..99", "--precision", "5%"];
  await scratch.fails(2, /cannot be used with "stop": "never"/, "run", ...NEVER, ...precise);
  for (const command of ["run", "replay"]) {
    await scratch.fails(2, /write --stop never --max-generations 50$/m, command, "--generations", "50");
  }
  await scratch.fails(2, /set "stop" to "never" and give "maxGenerations"/, "run", "typed.json");

  await scratch.run("chosen", ...NEVER, "--max-generations", "100000", "--census", "none");
  await scratch.ok("run", "chosen", "--seeds", "1..2", "--extend", ...QUIETLY);
});

Deno.test("a cycle stays in step to the cap, in every table, and is verified whole however far that is", async () => {
  using scratch = new Scratch({ "beacon.rle": "2o$2o$2b2o$2b2o!" });
  const beacon = ["run", "--pattern", "beacon.rle", ...NEVER, "--force", "--out", "out", ...QUIETLY];
  await scratch.ok(...beacon, "--max-generations", "7");
  const expected = ["8", "6", "8", "6", "8", "6", "8", "6"];
  assert.deepEqual(scratch.rows("out/census.csv").map((row) => row.population), expected);
  assert.deepEqual(scratch.rows("out/mean_census.csv").map((row) => row.mean_population), expected);
  assert.equal(scratch.rows("out/runs.csv")[0].final_population, "6");

  const far = [...beacon, "--size", "300", "--max-generations", "100000", "--census-every", "100"];
  assert.match((await scratch.ok(...far, "--dry-run")).stdout, /census.csv +1,001 rows/);
  await scratch.ok(...far);
  assert.match((await scratch.ok("verify", "out")).stdout, /1 of 1 run from start to end/);
});

Deno.test("a cap that was chosen for a folder serves as its fixed length, and the methods count those it cut short", async () => {
  using scratch = new Scratch({ "config.json": { size: 30, seeds: { count: 3 }, maxGenerations: 20 } });
  await scratch.run("out");
  await scratch.ok("run", "out", "--stop", "unchanged,never", "--extend");
  assert.match(
    scratch.read("out/report.html"),
    /The other runs were capped at 20 generations, which 3 of the 3 reached/,
  );
});
