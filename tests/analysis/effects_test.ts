// Each kind of sentence, against made-up lifespans with a known effect and with none.
import assert from "node:assert/strict";
import seedrandom from "seedrandom";
import * as stats from "simple-statistics";
import { averageOf, errorOf, studentsT } from "../../src/analysis/averages.ts";
import { findingsOf } from "../../src/analysis/findings.ts";
import { readStudy } from "../../src/analysis/study.ts";
import { NO_RUNS } from "../../src/life/outcomes.ts";
import { SUMMARY } from "../../src/tables/summaries.ts";
import { planOf } from "../support/experiments.ts";

/** `ending` gives a run's lifespan, or its outcome if it has none. `noise` is normal, and new for each run. */
function sentencesFor(config, ending, noiseSeed = "noise") {
  const plan = planOf({ seeds: { count: 100 }, ...config });
  const random = seedrandom.alea(noiseSeed);
  const runs = Array.from({ length: plan.runs }, (_, at) => {
    const { condition, seed } = plan.run(at + 1);
    const end = ending({ ...condition, seed, noise: stats.probit(random()) });
    const row = typeof end === "string" ? { outcome: end } : { outcome: "cycle", lifespan: end };
    return { runId: at + 1, condition: plan.conditionIndexOf(at + 1), row };
  });
  const summary = [...Map.groupBy(runs, ({ condition }) => condition)].map(([condition, own]) => {
    const row = { ...NO_RUNS, runs: own.length, longest_run_id: own[0].runId };
    for (const run of own) row[run.row.outcome]++;
    return { condition, row };
  });
  const tables = { plan, rows: (table) => table === SUMMARY ? summary : runs };
  return Object.fromEntries(findingsOf(readStudy(tables)).map(({ topic, sentence }) => [topic, sentence]));
}

const density = [0.1, 0.2, 0.3, 0.4, 0.5];
const alongDensity = (...means) =>
  sentencesFor({ density }, (run) => means[density.indexOf(run.density)] + 10 * run.noise)["Starting density"];

Deno.test("a scale of numbers rises, falls, peaks, dips or levels off", () => {
  assert.equal(alongDensity(100, 200, 300, 400, 500), "the lifespan rises with it, by 5 times from 0.1 to 0.5.");
  assert.equal(alongDensity(500, 400, 300, 200, 100), "the lifespan falls as it rises, by 5 times from 0.1 to 0.5.");
  assert.equal(alongDensity(100, 200, 300, 200, 100), "the lifespan peaks at 0.3, and falls on both sides.");
  assert.match(
    alongDensity(100, 300, 300, 300, 100),
    /^the lifespan has a plateau from about 0.2 to 0.4, and falls on/,
  );
  assert.match(
    alongDensity(100, 200, 300, 300, 300),
    /by 3 times from 0.1 to 0.3, and shows no clear change from there to 0.5/,
  );
  assert.match(
    alongDensity(300, 300, 200, 150, 100),
    /no clear change up to 0.2, and then falls as it rises, by 3 times/,
  );
  assert.equal(alongDensity(300, 200, 100, 200, 300), "the lifespan dips, and is lowest at 0.3.");
  assert.match(alongDensity(100, 300, 200, 400, 500), /rises unevenly/);
  assert.equal(
    alongDensity(300, 300, 300, 300, 300),
    "these runs show no effect beyond chance, though more seeds might.",
  );
});

Deno.test("among 20 values with no effect, one is seldom claimed", () => {
  const config = { density: { from: 0.05, to: 1, step: 0.05 }, seeds: { count: 12 } };
  const claims = Array.from({ length: 100 }, (_, trial) => sentencesFor(config, (run) => 300 + 50 * run.noise, trial))
    .filter((sentences) => !/show no effect/.test(sentences["Starting density"]));
  assert.ok(claims.length <= 10, `${claims.length} of 100`);
});

Deno.test("a fine sweep with few seeds is judged by its thirds, and a few equal gains prove nothing", () => {
  const config = { density: { from: 0.01, to: 0.9, step: 0.01 }, seeds: { count: 4 } };
  const sentence = sentencesFor(config, (run) => 300 + 300 * run.density + 80 * run.noise)["Starting density"];
  assert.match(sentence, /taken together, runs live longer from 0.61 to 0.9 than from 0.01 to 0.3/);
  const withSeeds = (count) =>
    sentencesFor({ density: [0.1, 0.2], seeds: { count } }, (run) => run.seed + 10 * run.density)["Starting density"];
  assert.match(withSeeds(5), /no effect beyond chance/);
  assert.match(withSeeds(6), /runs live longer for density 0.2/);
});

Deno.test("size gets its factor for each doubling, at both ends", () => {
  const means = { 8: 100, 16: 400, 32: 1200, 64: 2400 };
  const { "Board size": sentence } = sentencesFor({ size: [8, 16, 32, 64] }, (run) => means[run.width] + run.noise);
  assert.match(
    sentence,
    /by 24 times from 8x8 to 64x64; doubling the side multiplies it by about 4 at first, and 2 at/,
  );
});

Deno.test("two values are compared in like pairs, and an exception is named", () => {
  const config = { boundary: ["dead", "torus"], size: [10, 20, 30] };
  const withFactors = (factors) =>
    sentencesFor(config, (run) => 100 * run.width * (run.boundary === "torus" ? factors[run.width] : 1) + run.noise)
      .Boundary;
  assert.equal(
    withFactors({ 10: 1.5, 20: 2, 30: 4 }),
    "runs live longer for torus than for dead border in 3 of 3 like pairs, by 1.5 to 4 times.",
  );
  assert.match(
    withFactors({ 10: 0.9, 20: 2, 30: 4 }),
    /in 2 of 3 like pairs, by 2 to 4 times; but with 10x10 board, runs live longer for dead/,
  );
  assert.match(
    withFactors({ 10: 0.5, 20: 1, 30: 2 }),
    /no clear effect overall, but with 10x10 board, runs live longer for dead/,
  );
  assert.equal(
    withFactors({ 10: 1, 20: 1, 30: 1 }),
    "these runs show no effect beyond chance, though more seeds might.",
  );
});

Deno.test("a small gain shows when seeds are paired, with the paired standard error", () => {
  const gainOf = (seed) => seed % 4 === 0 ? seed % 7 + 1 : 0;
  const gains = Array.from({ length: 100 }, (_, at) => gainOf(at + 1));
  const figures = [stats.mean(gains), stats.sampleStandardDeviation(gains) / 10].map((value) => value.toFixed(2));
  const { Boundary } = sentencesFor(
    { boundary: ["dead", "torus"] },
    ({ seed, boundary }) => 97 * seed + (boundary === "torus" ? gainOf(seed) : 0),
  );
  assert.ok(
    Boundary.endsWith(`by ${figures.join(" ± ")} generations on average (of 100 seeds, 25 longer and 0 shorter).`),
    Boundary,
  );
  assert.match(sentencesFor({ boundary: ["dead", "torus"] }, ({ seed }) => seed).Boundary, /makes no difference/);
});

Deno.test("names get their two ends, with the rivals that cannot be told from them", () => {
  const symmetry = ["C1", "C2", "C4", "D8"];
  const withMeans = (...means) =>
    sentencesFor({ symmetry }, (run) => means[symmetry.indexOf(run.symmetry)] + run.noise).Symmetry;
  assert.match(
    withMeans(400, 400, 200, 100),
    /^runs live longest for symmetry C1 or symmetry C2, and shortest for symmetry D8; .* by 4 times/,
  );
  assert.match(withMeans(400, 400, 400, 400), /show no effect/);
});

Deno.test("the stop rule says how often it fires early, or never", () => {
  const early = ({ seed, stop }) => 500 + (stop === "repeat" ? [0, 10, 11, 0, 0][seed % 5] : 0);
  assert.match(
    sentencesFor({ stop: ["unchanged", "repeat"] }, early)["Stop rule"],
    /before a run has settled in 20% of runs, and never in 100%/,
  );
  assert.match(sentencesFor({ stop: "repeat", window: [5, 10] }, () => 9).Window, /means nothing/);
});

Deno.test("rules are told apart by what becomes of their runs, and growing runs are counted", () => {
  const config = { rule: ["Life", "Seeds", "Maze"], boundary: "plane" };
  const { Rule, Growing } = sentencesFor(config, ({ rule }) => ({ "B3/S23": 100, "B2/S": "growing" })[rule] ?? "limit");
  assert.equal(Rule, "runs most often settle under B3/S23; keep growing under B2/S; reach the cap under B3/S12345.");
  assert.match(Growing, /^100 runs of 300 kept growing; .* the statistics leave it out/);
  const alike = sentencesFor(config, ({ noise }) => 100 + noise);
  assert.deepEqual(alike, { Rule: "these runs show no effect beyond chance, though more seeds might." });
});

Deno.test("nothing is claimed from single runs, or from means that the cap left unknown", () => {
  assert.deepEqual(Object.keys(sentencesFor({ density, seeds: [1] }, (run) => 1000 * run.density)), ["Lifespan"]);
  const cappedFrom = (least) =>
    sentencesFor(
      { density },
      (run) => run.density >= least && run.seed === 1 ? "limit" : 1000 * run.density + run.noise,
    )["Starting density"];
  assert.match(cappedFrom(0.4), /^where the means are known, the lifespan rises with it, by 3 times from 0.1 to 0.3/);
  assert.match(cappedFrom(0.2), /too few mean lifespans are known/);
});

Deno.test("errors and multipliers agree with values worked out independently", () => {
  // A ratio of 12 in 30, with residuals -1, 2 and -1: the error is the root of 6 * 3 / 2, over 30.
  const share = averageOf(Float64Array.of(1, 6, 5), Float64Array.of(5, 10, 15));
  assert.deepEqual([share.value, errorOf(share).toFixed(9)], [0.4, "0.100000000"]);
  // From a table of Student's t with 9 degrees of freedom, at 0.975 and 0.9975.
  assert.deepEqual([studentsT(10), studentsT(10, 10)].map((t) => t.toFixed(3)), ["2.262", "3.690"]);
});
