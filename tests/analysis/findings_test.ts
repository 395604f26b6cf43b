// Findings, against separate code that reads the summary, and against made-up lifespans with a known effect and with none.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import seedrandom from "seedrandom";
import * as stats from "simple-statistics";
import { describeComparison } from "../../src/analysis/comparisons_in_words.ts";
import { comparisonsOf, criticalZ } from "../../src/analysis/findings.ts";
import { dimensionsOf } from "../../src/analysis/grid.ts";
import { finalMeasure, LIFESPAN } from "../../src/analysis/measures.ts";
import { rarestOf } from "../../src/analysis/objects.ts";
import { statementsOf } from "../../src/analysis/statements.ts";
import { readStudy } from "../../src/analysis/study.ts";
import { engineFor } from "../../src/engine/engine.ts";
import { counted, rounded } from "../../src/messages/wording.ts";
import { readManifest } from "../../src/store/manifest.ts";
import { Results } from "../../src/store/results.ts";
import { statisticsOf } from "../../src/tables/statistics.ts";
import { addEnding, emptyTally } from "../../src/tables/tally.ts";
import { planOf, runOf } from "../support/experiments.ts";
import { Scratch } from "../support/scratch.ts";

/** A study made in memory. `ending` gives a run's lifespan, or its outcome if it has none. `noise` is normal. */
function madeUp(config, ending, noiseSeed = "noise") {
  const plan = planOf({ seeds: { count: 100 }, size: 5, ...config });
  const random = seedrandom.alea(noiseSeed);
  const rows = Array.from({ length: plan.conditions }, (_, condition) => {
    const tally = emptyTally(condition, 1);
    for (let at = 0; at < plan.seeds; at++) {
      const end = ending({ ...plan.condition(condition), seed: at + 1, noise: stats.probit(random()) });
      const ended = typeof end === "string" ? { outcome: end } : { outcome: "cycle", lifespan: Math.round(end) };
      addEnding(tally, plan.runIdOf(condition, at), { ...ended, generations: 1 }, 1);
    }
    return { ...statisticsOf(tally, plan.condition(condition)), condition };
  });
  return { plan, rows, runs: plan.runs, isSample: plan.seeds > 1, dimensions: dimensionsOf(plan) };
}

const saidOf = (study) => statementsOf(study).map(({ text }) => text).join("\n");
const density = [0.1, 0.2, 0.3, 0.4, 0.5];
const alongDensity = (...means) =>
  saidOf(madeUp({ density }, (run) => means[density.indexOf(run.density)] + 10 * run.noise));

Deno.test("a line quotes its longest, with those not clearly below, and its shortest", () => {
  assert.match(
    alongDensity(100, 200, 300, 400, 500),
    /^Runs live longest at density 0.5 \((49|50)\d generations\), and shortest at density 0.1 \(/,
  );
  assert.match(alongDensity(100, 300, 300, 300, 150), /longest at densities 0.2 to 0.4 \(/);
  assert.match(alongDensity(300, 200, 100, 200, 300), /longest at densities 0.1 and 0.5 .* shortest at density 0.3/);
  assert.match(alongDensity(300, 300, 300, 300, 300), /^The mean lifespan is too close to call: \d+ at/);
});

Deno.test("many lines are counted both ways, with the largest gap on each side", () => {
  const factors = { 3: 0.5, 4: 1, 5: 2, 6: 4 };
  const study = madeUp(
    { boundary: ["dead", "torus"], size: [3, 4, 5, 6] },
    (run) => 100 * (run.boundary === "torus" ? factors[run.width] : 1),
  );
  assert.ok(
    saidOf(study).endsWith(
      "Runs live longer on a torus than with a dead border for 2 of 4 sizes, by 2 to 4 times (most of all at size 6x6: 400 against 100). " +
        "Runs live longer with a dead border than on a torus for 1 of 4 sizes, by 2 times (most of all at size 3x3: 100 against 50). " +
        "For 1 more, it is too close to call.",
    ),
    saidOf(study),
  );
});

Deno.test("unknown means get medians and no test, few runs get no claim, and exact conditions may be equal", () => {
  const capped = saidOf(
    madeUp({ density: [0.1, 0.2, 0.3] }, (run) => run.seed <= 300 * run.density - 30 ? "limit" : 1000 * run.density),
  );
  assert.match(
    capped,
    /unknown at densities 0.2 and 0.3, because runs reached the cap.*medians are unknown at density 0.3, 200 at density 0.2 and 100 at/,
  );
  assert.match(
    saidOf(madeUp({ density, seeds: { count: 9 } }, (run) => 1e4 * run.density)),
    /^There are too few runs to claim anything.* 5,000 at density 0.5/,
  );
  assert.equal(
    saidOf(madeUp({ density: 1, size: [5, 6], seeds: [1] }, () => 2)),
    "The lifespan is the same: 2 at sizes 5x5 and 6x6.",
  );
  const level = saidOf(madeUp({ density: 1, size: [5, 6, 7], window: [1, 2, 3, 4] }, () => 2));
  assert.match(level, /ranks highest at size \S+ for 0 of 4 windows.*equal for 4 of 4/);
  assert.equal(saidOf(madeUp({ stop: "repeat", window: [5, 10] }, () => 9)), "");
});

Deno.test("every rule is named under its fate, with ties marked, and growing runs are counted", () => {
  const ending = ({ rule, seed }) =>
    ({ "B3/S23": 100, "B2/S": "growing", "B36/S23": seed % 2 ? 7 : "growing" })[rule] ?? "limit";
  const said = saidOf(madeUp({ rule: ["Life", "Seeds", "Maze", "HighLife"], boundary: "plane" }, ending));
  assert.match(
    said,
    /settle under 2 rules: B3\/S23 and B36\/S23 \(as many keep growing\).\n.*growing under 1 rule: B2\/S.\n.*cap under 1 rule: B3\/S12345/,
  );
  assert.match(said, /150 of 400 runs were still growing/);
  assert.match(
    saidOf(madeUp({ rule: ["Life", "Maze"] }, () => 5)),
    /with the final density of each: B3\/S23 \(0.04\) and/,
  );
});

Deno.test("where no key has any effect, a difference is claimed in under 5% of experiments", () => {
  const config = { density: [0.2, 0.3, 0.4, 0.5], window: [3, 4, 5], seeds: { count: 60 } };
  const hasClaim = ({ leaders, rows, pairs }) =>
    pairs ? pairs.above.length + pairs.below.length > 0 : leaders.length < rows.length;
  // Lifespans have a roughly exponential tail.
  const lifespan = ({ noise }) => -300 * Math.log(1.0001 - stats.cumulativeStdNormalProbability(noise));
  const claims = Array(300).keys().filter((trial) =>
    comparisonsOf(madeUp(config, lifespan, trial), LIFESPAN).some(hasClaim)
  ).toArray();
  assert.ok(claims.length <= 15, `${claims.length} of 300`);
  // From a table of the normal distribution, at 0.975 and for the 361 pairs of density.json.
  assert.deepEqual(
    [{ size: [5, 6] }, { size: [5, 6], window: { from: 1, to: 19 } }].map((each) => criticalZ(planOf(each)).toFixed(2)),
    ["1.96", "3.81"],
  );
});

Deno.test("at density 0.9 the interval holds the true mean, which two standard errors do not", () => {
  const run = runOf({ size: 50, density: 0.9 });
  const lifespans = Array.from(
    { length: 30_000 },
    (_, seed) => engineFor(run.condition).simulate({ ...run, seed }).lifespan,
  );
  const truth = stats.mean(lifespans);
  const samples = stats.chunk(lifespans, 100).map((some) =>
    madeUp({ size: 50, density: 0.9 }, ({ seed }) => some[seed - 1]).rows[0]
  );
  const coverage = (high) =>
    samples.filter((row) => row.lifespan_low <= truth && truth <= high(row)).length / samples.length;
  assert.ok(coverage((row) => row.lifespan_high) >= 0.93);
  assert.ok(coverage((row) => row.lifespan_mean + 2 * row.lifespan_se) < 0.9);
});

/** What the rules say of two rows of `summary.csv`. */
function verdictOn(a, b, column, z) {
  const isExact = (row) => row.density === "0" || row.density === "1";
  const mean = (row) => Number(row[`${column}_mean`]);
  const error = (row) => isExact(row) ? 0 : Number(row[`${column}_se`]);
  const cautious = (row) => column !== "lifespan" || isExact(row) ? error(row) : (row.lifespan_high - mean(row)) / 2;
  if ([a, b].some((row) => row[`${column}_mean`] === "")) return "unknown";
  if ([a, b].some((row) => !isExact(row) && row.runs - row.growing < 10)) return "few";
  if (mean(a) - mean(b) > z * Math.sqrt(error(a) ** 2 + cautious(b) ** 2)) return "above";
  if (mean(b) - mean(a) > z * Math.sqrt(error(b) ** 2 + cautious(a) ** 2)) return "below";
  return isExact(a) && isExact(b) ? "equal" : "close";
}

Deno.test("every finding about any sweep follows from summary.csv", async () => {
  const some = (...values) => fc.shuffledSubarray(values, { minLength: 1 });
  const sweeps = fc.record({
    rule: fc.constantFrom(["Life"], ["Life"], ["Life", "B1/S1"]),
    boundary: some("dead", "torus", "plane"),
    size: fc.constantFrom([4], [3, 9]),
    density: fc.oneof(some(0, 0.05, 0.4, 1), fc.constant([0.4])),
    seeds: fc.constantFrom(3, 12, 50).map((count) => ({ count })),
    maxGenerations: fc.constantFrom(25, 900),
    precision: fc.constantFrom(undefined, 0.2),
  });
  const seen = new Set();
  const crossing = {
    rule: ["Life"],
    boundary: ["dead", "torus"],
    size: [3, 9],
    density: [0.4, 1],
    seeds: { count: 50 },
  };
  for (const config of [crossing, ...await fc.sample(sweeps, { seed: 27, numRuns: 20 })]) {
    // Runs that grow are slow, so there are few of them.
    if (config.rule.length > 1 && config.boundary.includes("plane")) {
      Object.assign(config, { seeds: { count: 3 }, density: [0, 0.4] });
    }
    using scratch = new Scratch({ "config.json": { ...config, census: "none" } });
    await scratch.run("out");
    const study = readStudy(new Results(scratch.path("out"), readManifest(scratch.path("out"))));
    const table = scratch.rows("out/summary.csv");
    const keysApart = (a, b) => ["rule", "boundary", "width", "density"].filter((key) => a[key] !== b[key]);
    const pairCount = table.flatMap((a) => table.filter((b) => keysApart(a, b).length === 1)).length / 2;
    const z = stats.bisect(
      (z) => stats.errorFunction(z / Math.SQRT2) - (1 - 0.05 / Math.max(1, pairCount)),
      0,
      6,
      60,
      1e-4,
    );
    const columns = [
      ["lifespan", LIFESPAN],
      ...study.plan.hasPlane ? [] : [["final_density", finalMeasure(study.plan)]],
    ];

    for (const [column, measure] of columns) {
      const covered = new Set();
      for (const finding of comparisonsOf(study, measure)) {
        const text = describeComparison(finding, study);
        const key = finding.axis.name === "size" ? "width" : finding.axis.name;
        assert.doesNotMatch(text, /NaN|undefined|Infinity|no effect/);
        if (finding.kind === "counted") {
          assert.equal(Object.values(finding.pairs).flat().length, table.length / config[finding.axis.name].length);
          for (const [verdict, pairs] of Object.entries(finding.pairs)) {
            for (const [a, b] of pairs.map((pair) => pair.map(({ condition }) => table[condition]))) {
              assert.deepEqual([keysApart(a, b), verdictOn(a, b, column, z)], [[key], verdict]);
              seen.add(verdict);
            }
          }
          if (finding.pairs.above.length > 0) assert.ok(text.includes(`for ${finding.pairs.above.length} of `), text);
        } else {
          const line = finding.rows.map(({ condition }) => table[condition]);
          assert.deepEqual(
            new Set(line),
            new Set(table.filter((row) => keysApart(row, line[0]).every((each) => each === key))),
          );
          const hasMeans = line.every((row) => row[`${column}_mean`] !== "");
          const heights = line.map((row) =>
            Number(row[hasMeans || column !== "lifespan" ? `${column}_mean` : "lifespan_median"] || 1e9)
          );
          assert.deepEqual(heights, heights.toSorted((a, b) => b - a));
          for (const end of [heights[0], heights.at(-1)]) {
            assert.ok(text.includes(end === 1e9 ? "unknown" : rounded(end)), text);
          }
          const verdicts = line.map((row) => verdictOn(line[0], row, column, z));
          const isTested = !verdicts.includes("unknown") && !verdicts.includes("few");
          const leaders = finding.leaders && new Set(finding.leaders.map(({ condition }) => table[condition]));
          assert.deepEqual(leaders, isTested ? new Set(line.filter((_, at) => verdicts[at] !== "above")) : undefined);
          seen.add(isTested ? "ranked" : hasMeans ? "untested" : "medians");
        }
        covered.add(finding.axis.name);
      }
      assert.deepEqual(
        covered,
        new Set(["rule", "boundary", "size", "density"].filter((key) => config[key].length > 1)),
      );
    }
    if (table.some(({ growing }) => growing > 0)) seen.add("growing");
    if (!config.precision) continue;
    const isPrecise = (row) =>
      row.lifespan_high !== "" && row.lifespan_se <= 0.2 * row.lifespan_mean &&
      (row.lifespan_high - row.lifespan_mean) / 2 <= 0.2 * Math.max(1, row.lifespan_mean);
    assert.ok(
      saidOf(study).includes(`${table.filter(isPrecise).length} of ${counted(table.length, "condition")} reached 20%`),
    );
    if (!table.every(isPrecise)) seen.add("imprecise");
  }
  assert.deepEqual([...seen].sort(), [
    "above",
    "below",
    "close",
    "equal",
    "few",
    "growing",
    "imprecise",
    "medians",
    "ranked",
    "unknown",
    "untested",
  ]);
});

Deno.test("among equally rare finds, a longer period comes first, and then a larger object", () => {
  const codes = ["edge_xs30_1", "xs10_178kk8", "xs20_3lkkl3z32w23", "xp2_7", "xp15_4r4z4r4", "xs4_33"];
  const { rarest, ties } = rarestOf(codes.map((apgcode) => ({ apgcode, count: apgcode === "xs4_33" ? 2 : 1 })), 4);
  assert.deepEqual(rarest.map(({ apgcode }) => apgcode), ["xp15_4r4z4r4", "xp2_7", "xs20_3lkkl3z32w23", "xs10_178kk8"]);
  assert.match(ties, /^5 kinds were each found once/);
});
