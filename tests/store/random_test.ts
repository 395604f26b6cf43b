// Experiments that have a random condition, through every command.
import assert from "node:assert/strict";
import { decodeXML } from "entities";
import * as stats from "simple-statistics";
import { runExperiment, simulate } from "../../src/mod.ts";
import { assertSameInPieces } from "../support/interrupt.ts";
import { ROOT } from "../support/program.ts";
import { commandsIn, Scratch } from "../support/scratch.ts";

const SOUPS = { size: 9, density: 0.4, seeds: { count: 12 }, maxGenerations: 300 };
const ASYNCHRONOUS = { ...SOUPS, synchrony: [0.9, 1], objects: true };
const NOISY = { ...SOUPS, noise: [0, 0.001, 0.1], stop: "never", maxGenerations: 40 };
const GLIDER = "bo$2bo$3o!";

const wordsOf = (html) => decodeXML(html.replace(/<(style|script)>[^]*?<\/\1>|<[^>]*>/g, " ")).replace(/\s+/g, " ");

Deno.test("only a random experiment has the two columns and keys, and a condition at the defaults has today's runs", async () => {
  using scratch = new Scratch({ "config.json": { ...SOUPS, stop: "repeat" } });
  await scratch.run("plain");
  await scratch.run("typed", "--synchrony", "100%", "--noise", "0");
  scratch.assertSameTables("typed", "plain");
  assert.doesNotMatch(scratch.read("plain/manifest.json"), /synchrony|noise/);

  await scratch.run("random", "--synchrony", "0.5,1.0");
  assert.match(scratch.read("random/summary.csv"), /,symmetry,synchrony,noise,runs,/);
  assert.deepEqual(JSON.parse(scratch.read("random/manifest.json")).config.noise, [0]);
  const withoutColumns = ({ run_id: _, synchrony: __, noise: ___, ...run }) => run;
  assert.deepEqual(
    scratch.rows("random/runs.csv").slice(12).map(withoutColumns),
    scratch.rows("plain/runs.csv").map(withoutColumns),
  );
});

for (const [what, config] of Object.entries({ asynchronous: ASYNCHRONOUS, noisy: NOISY })) {
  Deno.test(`${what} runs are resumed, sharded, pooled, hunted, verified, exported and replayed`, async () => {
    using scratch = new Scratch({ "config.json": config });
    await assertSameInPieces(scratch, config, 7);
    await scratch.run("hunt", "--for", "1h", "--seeds", "1..12");
    assert.equal(scratch.read("hunt/summary.csv"), scratch.read("whole/summary.csv"));

    assert.match((await scratch.ok("verify", "whole")).stdout, /simulated (\d+) of \1 runs/);
    const random = what === "noisy" ? "noise=0.1" : "synchrony=0.9";
    await scratch.ok(
      "export",
      "whole",
      "--xlsx",
      "a.xlsx",
      "--parquet",
      "p",
      "--charts",
      "c",
      "--boards",
      "r",
      "--where",
      random,
    );
    assert.match(scratch.read(`r/${scratch.visible("r")[0]}`), /^#C .*Golly will go on without the randomness/m);
    const runs = await Array.fromAsync(runExperiment(config));
    const populations = runs.flatMap((run) => [...run.populations]);
    assert.deepEqual(scratch.rows("whole/census.csv").map(({ population }) => +population), populations);
  });
}

Deno.test("an ordinary folder is extended or pooled with random conditions, or is offered a command that works", async () => {
  using scratch = new Scratch({ "config.json": SOUPS, "glider.rle": GLIDER });
  await scratch.run("fresh", "--stop", "repeat", "--synchrony", "1.0,0.9");
  await scratch.run("plain", "--stop", "repeat");
  await scratch.run("random", "--synchrony", "0.9");
  assert.match((await scratch.ok("merge", "plain", "random", "--out", "pooled")).stdout, /synchrony/);
  scratch.assertSameTables("pooled", "fresh");
  const refusal = await scratch.fails(2, /runs of synchrony 1/, "run", "plain", "--synchrony", "0.9", "--extend");
  assert.match((await scratch.follow(refusal)).stderr, /keeping 12 runs/);
  scratch.assertSameTables("plain", "fresh");

  await scratch.run("usual", "--objects");
  await scratch.run("glider", "--pattern", "glider.rle", "--stop", "repeat");
  await scratch.follow(await scratch.fails(2, /differ in/, "merge", "usual", "random", "--out", "both"));
  await scratch.follow(await scratch.fails(2, /never ends by itself/, "run", "usual", "--noise", "0.01", "--extend"));
  await scratch.follow(await scratch.fails(2, /no seeds/, "run", "glider", "--synchrony", "1.0,0.9", "--extend"));
  const early = await scratch.fails(
    2,
    /ends asynchronous runs too early/,
    "run",
    "usual",
    "--synchrony",
    "0.9",
    "--extend",
  );
  assert.match((await scratch.follow(early)).stderr, /keeping 12 runs/);
});

Deno.test("what cannot go with randomness is refused, with advice", async () => {
  using scratch = new Scratch({ "glider.rle": GLIDER });
  const never = ["--stop", "never", "--max-generations", "5"];
  const glider = ["--pattern", "glider.rle", "--synchrony", "0.5"];
  const cases = [
    [/write --stop never/, "--noise", "0.1"],
    [/write --stop never/, "--noise", "0.1", "--stop", "never,repeat", "--max-generations", "5"],
    [/leaves no objects/, "--noise", "0.1", ...never, "--objects"],
    [/the plane has infinitely many/, "--synchrony", "0.5", "--boundary", "plane"],
    [/above 0/, "--synchrony", "0"],
    [/write 0.5, with a point/, "--synchrony", "0,5"],
    [/replaces "precision"/, ...glider, "--seeds", "1..99", "--precision", "5%"],
    [/with patterns/, ...glider, "--for", "1s"],
    [/replaces "seeds"/, "--pattern", "glider.rle", "--synchrony", "1", "--seeds", "1..9"],
  ];
  for (const [message, ...flags] of cases) await scratch.fails(2, message, "run", ...flags);
  await scratch.fails(2, /--pattern replaces --seed/, "replay", "--pattern", "glider.rle", "--seed", "2");
});

Deno.test("a pattern runs with each seed, and only its random conditions get an interval", async () => {
  const config = { pattern: "glider.rle", size: 12, boundary: "torus", synchrony: [0.9, 1], seeds: { count: 20 } };
  using scratch = new Scratch({ "config.json": config, "glider.rle": GLIDER });
  await scratch.ok("run", "config.json", "--out", "out");
  const runs = scratch.rows("out/runs.csv").slice(0, 20);
  const lifespans = runs.map(({ lifespan }) => +lifespan);
  const [random, plain] = scratch.rows("out/summary.csv");
  const rare = Math.max(1440, ...lifespans);
  const high = stats.mean(lifespans) + 2 * Math.sqrt(stats.sampleVariance(lifespans) / 20 + rare ** 2 / (20 * 19));
  assert.deepEqual([+random.lifespan_high, plain.lifespan_high, plain.lifespan_low], [+high.toPrecision(8), "", ""]);
  await scratch.ok("verify", "out");

  const flags = ["--pattern", "glider.rle", "--size", "12", "--boundary", "torus", "--synchrony", "0.9"];
  assert.equal((await scratch.ok("replay", ...flags)).stdout, (await scratch.ok("replay", "out", "1")).stdout);
  assert.equal(
    (await scratch.ok("replay", ...flags, "--seed", "7")).stdout,
    (await scratch.ok("replay", "out", "7")).stdout,
  );
  const board = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];
  assert.equal(
    simulate({ board, size: 12, boundary: "torus", synchrony: 0.9, seed: +runs[6].seed }).lifespan,
    lifespans[6],
  );
});

Deno.test("with noise nothing is said of lifespans, and boards that never freeze are offered a fixed length", async () => {
  using scratch = new Scratch({ "config.json": { ...NOISY, density: [0.1, 0.2, 0.3, 0.4] } });
  const { stdout, stderr } = await scratch.ok("run", "config.json", "--out", "out");
  const page = wordsOf(scratch.read("out/report.html"));
  assert.match(stdout, /^density +noise 0 /m);
  assert.doesNotMatch(
    stdout + stderr + page.replace(/S?23|survives?/g, ""),
    /lifespan|surviv|settle|extinct|cycle|warning/i,
  );
  assert.match(page, /flipped, independently, with a probability of 0, 0.001 or 0.1 .*SFC64/);

  const capped = await scratch.ok(
    "run",
    "--synchrony",
    "0.5",
    "--seeds",
    "1..20",
    "--max-generations",
    "50",
    "--precision",
    "5%",
    "--out",
    "c",
  );
  assert.doesNotMatch(capped.stderr, /To raise/);
  assert.match((await scratch.ok(...commandsIn(capped.stderr)[0])).stdout, /^Mean density at generation 50/);
});

const shipped = (name, more) => ({ ...JSON.parse(Deno.readTextFileSync(`${ROOT}/experiments/${name}.json`)), ...more });

Deno.test("one noisy step leaves the density that is worked out by counting", async () => {
  using scratch = new Scratch({ "config.json": shipped("validation/noisy-step", { seeds: { count: 200 } }) });
  await scratch.run("out");
  const rows = scratch.rows("out/summary.csv");
  assert.equal(rows.length, 27);
  for (const row of rows) {
    const [p, s, n] = [row.density, row.synchrony, row.noise].map(Number);
    const d = s * 28 * p ** 3 * (1 - p) ** 5 * (3 - p) + (1 - s) * p;
    assert.ok(
      Math.abs(row.final_density_mean - (d * (1 - n) + (1 - d) * n)) < 3.5 * row.final_density_se,
      JSON.stringify(row),
    );
  }
});

Deno.test("the density against synchrony is that of a plain C program, and of Blok and Bergersen once frozen", async () => {
  const expected = new Map([[0.3, 0.417], [0.5, 0.386], [0.7, 0.295], [0.8, 0.211], [0.95, 0.023]]);
  using scratch = new Scratch({
    "config.json": shipped("asynchrony", { synchrony: [...expected.keys()], seeds: { count: 6 } }),
  });
  await scratch.run("out");
  for (const { synchrony, final_density_mean: mean, final_density_se: error } of scratch.rows("out/summary.csv")) {
    assert.ok(Math.abs(mean - expected.get(+synchrony)) < 0.003 + 3 * error, `${mean} at ${synchrony}`);
  }
});
