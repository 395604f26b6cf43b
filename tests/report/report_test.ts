import assert from "node:assert/strict";
import { decodeXML } from "entities";
import * as fc from "fast-check";
import { MEAN_LIFESPAN } from "../../src/findings/measures.ts";
import { percent, rounded } from "../../src/findings/numbers.ts";
import { NO_RUNS } from "../../src/life/outcomes.ts";
import { effectiveExponent } from "../../src/report/sections/scaling.ts";
import { VARIED } from "../support/experiments.ts";
import { Scratch } from "../support/scratch.ts";

const wordsOf = (html) =>
  decodeXML(html.replace(/<(style|script)>[^]*?<\/\1>/g, "").replace(/<[^>]*>/g, " ")).replace(/\s+/g, " ");

async function reportOf(config) {
  using scratch = new Scratch({ "config.json": config });
  assert.doesNotMatch((await scratch.ok("run", "config.json", "--out", scratch.path("out"))).stderr, /WARN/);
  const html = scratch.read("out/report.html");
  assert.doesNotMatch(html.replace(/base64,[^"]*/g, ""), /NaN|undefined|null|Infinity/);
  assert.ok(!html.includes(scratch.root));
  const charts = [...html.matchAll(/data-name="(.*?)">(<svg[^]*?<\/svg>)/g)];
  return {
    html,
    text: wordsOf(html),
    charts: new Map(charts.map(([, name, svg]) => [name, wordsOf(svg)])),
    runs: scratch.rows("out/runs.csv"),
  };
}

Deno.test("the interval of a mean uses Student's t", () => {
  const [low, high] = MEAN_LIFESPAN.read({ ...NO_RUNS, cycle: 4, lifespan_mean: 100, lifespan_se: 10 }).range;
  assert.deepEqual([low.toFixed(2), high.toFixed(2)], ["68.18", "131.82"]);
  assert.equal(MEAN_LIFESPAN.read({ ...NO_RUNS, cycle: 1, lifespan_mean: 100 }).range, undefined);
});

Deno.test("a figure keeps enough digits to show its error", () => {
  assert.deepEqual([0, 0.028765, 99.96, 208.46, 12345.6].map((value) => rounded(value)), [
    "0",
    "0.0288",
    "100",
    "208",
    "12,346",
  ]);
  assert.deepEqual([rounded(208.46, 0.4), rounded(12345.678, 0.05), rounded(208.46, 30), rounded(0, 2)], [
    "208.5",
    "12,345.68",
    "208",
    "0",
  ]);
  assert.equal(percent(0.312345, 0.0002), "31.23%");
});

Deno.test("a chart says so when one series hides another", async () => {
  const sweep = { size: 12, density: [0.2, 0.3, 0.4], seeds: { count: 20 }, stop: "repeat" };
  const coinciding = await reportOf({ ...sweep, window: [10, 20] });
  assert.match(coinciding.charts.get("mean-lifespan-with-95-interval"), /lies under another/);
  assert.doesNotMatch(coinciding.text, /unchanged for a whole window/);
  const apart = await reportOf({ ...sweep, size: [6, 24] });
  assert.doesNotMatch(apart.charts.get("mean-lifespan-with-95-interval"), /lies under another/);
});

Deno.test("an effective exponent is a log-log slope, with the relative errors added in quadrature", () => {
  const { value, error } = effectiveExponent({ lifespan_mean: 100, lifespan_se: 3 }, {
    lifespan_mean: 800,
    lifespan_se: 32,
  }, 4);
  assert.deepEqual([value.toFixed(6), error.toFixed(6)], ["1.500000", "0.036067"]);
  assert.equal(effectiveExponent({ lifespan_mean: 100 }, {}, 4), undefined);
});

Deno.test("the report features the longest-lived runs of all", async () => {
  const { html, text, runs } = await reportOf({ ...VARIED, maxGenerations: 100_000 });
  const longest = runs.sort((a, b) => b.lifespan - a.lifespan).slice(0, 3);
  assert.deepEqual(html.match(/(?<=<h3>Run )\d+/g), longest.map((run) => run.run_id));
  assert.doesNotMatch(text, /raise the cap/);
  assert.match(text, /ran Conway's Game of Life 400 times, each time from a random board/);
});

Deno.test("a peak is claimed only where the errors support it", async () => {
  const level = await reportOf({ size: 20, density: [0.3, 0.35, 0.4], seeds: { count: 20 } });
  assert.match(level.text, /2 other conditions \(density .*?\) cannot be told apart/);
  const clear = await reportOf({ size: 20, density: [0.02, 0.35, 0.95], seeds: { count: 20 } });
  assert.match(clear.text, /for density 0.35. That is above every other condition/);
});

Deno.test("panels hold all but one thing fixed, and a chart says what it leaves out", async () => {
  const config = {
    rule: ["Life", "HighLife"],
    boundary: ["dead", "torus"],
    size: [8, 12, 16],
    density: [0.1, 0.2, 0.3, 0.4],
  };
  const { charts, text } = await reportOf({ ...config, seeds: { count: 8 } });
  const panels = [...charts.keys()].filter((name) => name.startsWith("mean-lifespan-with"));
  assert.equal(panels.length, 4);
  for (const name of panels) {
    assert.match(charts.get(name), /8x8 12x12 16x16 Board size .*\(B36?\/S23\), (torus|dead border)/);
  }

  const best = /highest mean lifespan .*? for (.*?), density ([\d.]+\d)/.exec(text);
  const survival = [...charts].filter(([name]) => name.startsWith("survival")).map(([, words]) => words);
  assert.ok(survival.every((words) => words.includes("show 4 of 12 combinations of rule, boundary and size")));
  assert.ok(survival.some((words) => words.includes(best[1]) && words.includes(best[2])));
});

for (
  const [what, config, expected] of [
    ["only empty boards", { density: 0, seeds: [1, 2] }, /mean lifespan is 0 generations/],
    ["no lifespan to put on a log scale", { size: [5, 6], density: 0 }, /lifespan is 0 generations/],
    ["only limit runs", { density: [0.3, 0.4], seeds: [1, 2], maxGenerations: 3 }, /4 runs of 4 reached the cap/],
    ["a thinned census", { size: 20, seeds: { count: 9 }, censusEvery: 25 }, /Known only every 25 generations/],
    [
      "many densities and windows",
      { size: 8, density: { from: 0.1, to: 0.9, count: 45 }, window: { from: 1, to: 8 } },
      /heat map These charts show 40 of 45 values of density/,
    ],
    [
      "every axis swept",
      { ...VARIED, rule: ["B3/S23", "B36/S23"], window: [2, 5, 9], seeds: [1] },
      /show 4 of 16 combinations/,
    ],
  ]
) Deno.test(`a sweep with ${what} gets a report`, async () => assert.match((await reportOf(config)).text, expected));

Deno.test("any small sweep gets a report with no broken number in it", async () => {
  const some = (...values) => fc.shuffledSubarray(values, { minLength: 1, maxLength: Math.min(3, values.length) });
  const sweeps = fc.record({
    rule: some("Life", "Seeds", "B/S", "Maze"),
    boundary: some("dead", "torus"),
    size: some(1, 3, 12, "7x2", "20x9"),
    density: some(0, 0.001, 0.3, 0.5, 1),
    seeds: fc.constantFrom([1], [1, 2], { count: 9 }),
    maxGenerations: fc.constantFrom(1, 12, 500),
    censusEvery: fc.constantFrom(1, 7, 1000),
    objects: fc.boolean(),
  }, { requiredKeys: ["size", "maxGenerations"] });
  for (const config of await fc.sample(sweeps, { seed: 14, numRuns: 12 })) {
    await reportOf(config).catch((cause) => Promise.reject(new Error(JSON.stringify(config), { cause })));
  }
});

Deno.test("if the report fails, the tables are still complete", async () => {
  using scratch = new Scratch({ "config.json": {} });
  await scratch.run("out", "--shard", "1/1");
  await scratch.fails(2, /unfinished/, "report", "out");
  await scratch.ok("merge", "out");
  scratch.write("out/report.html.part/in the way", "");
  await scratch.fails(1, /cannot write out.report.html[^]*sweep itself is complete/, "report", "out");
  await scratch.ok("verify", "out");
});
