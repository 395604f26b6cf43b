// `"stop": "never"`, against boards that are simply stepped.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sampleStandardDeviation } from "simple-statistics";
import { engineFor } from "../../src/engine/engine.ts";
import { simulateReference } from "../../src/life/reference.ts";
import { census, newBoard, nextGeneration, simulate } from "../../src/mod.ts";
import { nextCells, startingCells } from "../../src/life/plane/cells.ts";
import { parseRule } from "../../src/life/rule.ts";
import { Plan } from "../../src/plan/plan.ts";
import { boardAt, read, runOf } from "../support/experiments.ts";
import { slowTest } from "../support/slow.ts";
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
  assert.match(stdout, /± standard error/);
  const finals = censuses.slice(40).map((each) => each[30] / 49);
  const error = (sampleStandardDeviation(finals) / Math.sqrt(40)).toFixed(3);
  assert.match(stdout, new RegExp(`^0.4 +${(meanAt(40, 30) / 49).toFixed(3)} ± ${error} `, "m"));
  assert.doesNotMatch(
    stdout + scratch.read("out/report.html").replace(/<svg[^]*?<\/svg>|<style>[^]*<\/style>/g, ""),
    /~|95%/,
  );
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
  assert.match(stderr, /warning: 4 runs of 16 stopped at the cap/);
  assert.match(stdout, /30x30 +20, counting 4 at the cap +20, counting 4 at the cap/);
  const extension = await scratch.ok("run", "out", "--max-generations", "25", "--extend", "--no-report");
  assert.match(extension.stderr, /keeping 4 runs, and simulating 12/);
  assert.match(extension.stdout, /^ +4 runs stopped at the cap of 25/m);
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
    /The other runs could last 20 generations, and 3 of the 3 stopped at the cap/,
  );
});

const GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

Deno.test("a gun is stepped to the cap, where Golly gives it 1,713 cells", async () => {
  using scratch = new Scratch({ "gun.rle": GUN });
  const flags = ["--pattern", "gun.rle", "--boundary", "plane", ...NEVER, "--max-generations", "10000", "--out", "out"];
  assert.match((await scratch.ok("run", ...flags, "--no-report")).stdout, /1,713/);
  const [{ outcome, generations, final_population }] = scratch.rows("out/runs.csv");
  assert.deepEqual([outcome, generations, final_population], ["limit", "10000", "1713"]);

  scratch.forge("out/runs.csv", (text) => text.replace("limit,,10000,", "growing,,4096,30"));
  await scratch.fails(1, /run 1 ended before the cap, and had not passed the bound/, "verify", "out");
});

/** The census of a run on the plane by plain steps, up to the cap or until it passes the bound. */
function plainCensus(run) {
  const rule = parseRule(run.condition.rule);
  let cells = startingCells(run);
  const populations = [cells.length];
  while (populations.length <= run.condition.maxGenerations && cells.length <= 100_000 + 10 * populations[0]) {
    cells = nextCells(cells, rule);
    populations.push(cells.length);
  }
  return populations;
}

slowTest(
  "on the plane, guns and explosions of a fixed length are in every table as plain steps give them",
  async () => {
    const soups = fc.record({
      rule: fc.constantFrom("Seeds", "B12/S0", "Life"),
      size: fc.integer({ min: 2, max: 4 }),
      density: fc.constantFrom(0.1, 0.3),
      seeds: fc.nat(500).map((from) => ({ from, to: from + 3 })),
      maxGenerations: fc.integer({ min: 100, max: 330 }),
    });
    const guns = fc.record({ pattern: fc.constant("gun.rle"), maxGenerations: fc.integer({ min: 4096, max: 5000 }) });
    const seen = new Set();
    for (
      const settings of [
        ...await fc.sample(soups, { seed: 40, numRuns: 9 }),
        ...await fc.sample(guns, { seed: 40, numRuns: 2 }),
      ]
    ) {
      const config = { ...settings, boundary: "plane", stop: "never" };
      using scratch = new Scratch({ "config.json": config, "gun.rle": GUN });
      await scratch.run("out");
      const plan = new Plan(read(config, scratch.root).experiment);
      const censuses = Array.from({ length: plan.runs }, (_, at) => plainCensus(plan.run(at + 1)));
      const grew = censuses.map((each) => each.at(-1) > 100_000 + 10 * each[0]);
      seen.add(settings.pattern ?? (!grew.includes(true) ? "none" : grew.includes(false) ? "some" : "all"));
      assert.deepEqual(
        scratch.rows("out/runs.csv").map((run) => [run.outcome === "growing", +run.generations, +run.final_population]),
        censuses.map((each, at) => [grew[at], each.length - 1, each.at(-1)]),
      );
      assert.deepEqual(scratch.rows("out/census.csv").map((row) => +row.population), censuses.flat());
      const meanAt = (generation) => censuses.reduce((sum, each) => sum + each[generation], 0) / censuses.length;
      const expected = (mean) => grew.includes(true) ? "" : String(Number(mean.toPrecision(8)));
      for (const { generation, mean_population } of scratch.rows("out/mean_census.csv")) {
        assert.equal(mean_population, expected(meanAt(+generation)));
      }
      const [{ final_density_mean, width, height }] = scratch.rows("out/summary.csv");
      assert.equal(final_density_mean, expected(meanAt(settings.maxGenerations) / (width * height)));
    }
    assert.ok(["gun.rle", "none", "all"].every((kind) => seen.has(kind)), [...seen].join());
  },
);

Deno.test("one run in a thousand that passes the bound empties the populations of a fixed length", async () => {
  const config = { rule: "B12/S0", boundary: "plane", size: 1, density: 0.002, seeds: { count: 1000 }, census: "none" };
  using scratch = new Scratch({ "config.json": { ...config, stop: ["never", "repeat"], maxGenerations: 600 } });
  await scratch.run("out");
  const [never, repeat] = scratch.rows("out/summary.csv");
  assert.ok(never.growing > 0 && never.growing <= 10 && never.growing === repeat.growing);
  assert.deepEqual([never.final_density_mean, repeat.final_density_mean], ["", "0"]);
  for (const { stop, mean_population } of scratch.rows("out/mean_census.csv")) {
    assert.equal(mean_population === "", stop === "never");
  }
});

Deno.test("the lower cap that is offered is the last at which no run has passed the bound", async () => {
  const config = { rule: "B12/S0", boundary: "plane", size: 1, density: 1, stop: "never", maxGenerations: 600 };
  using scratch = new Scratch({ "config.json": config });
  await scratch.follow((await scratch.run("out")).stderr);
  const [[grown], [shorter]] = ["out", "out_shorter"].map((folder) => scratch.rows(`${folder}/runs.csv`));
  assert.deepEqual([grown.outcome, shorter.outcome, +shorter.generations], ["growing", "limit", grown.generations - 1]);
});
