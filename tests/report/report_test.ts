import assert from "node:assert/strict";
import { decodeXML } from "entities";
import * as fc from "fast-check";
import { decode as decodePng } from "fast-png";
import * as stats from "simple-statistics";
import { finalMeasure } from "../../src/analysis/measures.ts";
import { NO_RUNS } from "../../src/life/outcomes.ts";
import { percent, rounded, withError } from "../../src/messages/wording.ts";
import { finalsSection, outcomesSection } from "../../src/report/sections/endings.ts";
import { lifespansSection, openingCharts } from "../../src/report/sections/main_charts.ts";
import { objectsSection } from "../../src/report/sections/objects.ts";
import { overTimeSection } from "../../src/report/sections/over_time.ts";
import { effectiveExponent, scalingSection } from "../../src/report/sections/scaling.ts";
import { subjectOf } from "../../src/report/subject.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";
import { studyOf } from "../support/study.ts";

const wordsOf = (html) =>
  decodeXML(html.replace(/<(style|script)>[^]*?<\/\1>/g, "").replace(/<[^>]*>/g, " ")).replace(/\s+/g, " ");

async function reportOf(config, look = (_scratch, _text) => {}) {
  using scratch = new Scratch({ "config.json": config });
  assert.doesNotMatch((await scratch.ok("run", "config.json", "--out", scratch.path("out"))).stderr, /WARN/);
  const html = scratch.read("out/report.html");
  assert.doesNotMatch(html.replace(/base64,[^"]*/g, ""), /NaN|undefined|null|Infinity/);
  assert.ok(!html.includes(scratch.root));
  const charts = [...html.matchAll(/data-name="(.*?)">(<svg[^]*?<\/svg>)/g)];
  await look(scratch, wordsOf(html));
  return {
    html,
    text: wordsOf(html),
    charts: new Map(charts.map(([, name, svg]) => [name, wordsOf(svg)])),
    drawings: new Map(charts.map(([, name, svg]) => [name, svg])),
    runs: scratch.rows("out/runs.csv"),
  };
}

Deno.test("an error keeps two significant digits", () => {
  assert.deepEqual([[0.85, 0.03589], [59.8, 28.5]].map((pair) => withError(...pair)), ["0.850 ± 0.036", "60 ± 29"]);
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

slowTest("a chart says so when one series hides another", async () => {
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
  assert.deepEqual(effectiveExponent({ lifespan_mean: 100 }, {}, 4), {});
});

Deno.test("the report features the longest-lived runs of all", async () => {
  const { html, text, runs } = await reportOf({ ...VARIED, maxGenerations: 100_000 });
  const longest = runs.sort((a, b) => b.lifespan - a.lifespan).slice(0, 3);
  assert.deepEqual(html.match(/(?<=<h3>[^<]*seed )\d+/g), longest.map((run) => run.seed));
  const alone = await reportOf({ size: 8, density: [0.1, 0.4], seeds: { count: 3000 }, census: "none" });
  const longestAlone = alone.runs.sort((a, b) => b.lifespan - a.lifespan).slice(0, 3);
  assert.deepEqual(alone.html.match(/(?<=<h3>[^<]*seed )\d+/g), longestAlone.map((run) => run.seed));
  assert.doesNotMatch(text, /To raise/);
  assert.match(text, /ran Conway's Game of Life 400 times, each time from a soup/);
});

Deno.test("a mean final density has one standard error either side, and on the plane is a population", () => {
  const row = { ...NO_RUNS, runs: 16, condition: 0, final_density_mean: 0.5, final_density_se: 0.025 };
  const rangeOn = (plan) => finalMeasure(plan).read(row, plan).range.map((end) => +end.toPrecision(4));
  assert.deepEqual(["torus", "plane"].map((boundary) => rangeOn(planOf({ boundary, size: 10 }))), [[0.475, 0.525], [
    47.5,
    52.5,
  ]]);
});

Deno.test("an object's chart gives its mean per run, with two standard errors of the runs' counts", async () => {
  const config = { size: 40, density: [0.1, 0.3], seeds: { count: 40 }, objects: true };
  let blocks;
  const { drawings } = await reportOf(config, (scratch) => {
    const rows = scratch.rows("out/objects.csv").filter(({ apgcode }) => apgcode === "xs4_33");
    blocks = Array.from({ length: 40 }, (_, at) => Number(rows.find((row) => +row.run_id === at + 1)?.count ?? 0));
  });
  const chart = [...drawings].find(([name]) => name.startsWith("mean-count-of"))[1];
  const [mean, low, high] = /block, 0.1: (\S+) \((\S+) to (\S+)\)/.exec(chart).slice(1).map(Number);
  const error = stats.sampleStandardDeviation(blocks) / Math.sqrt(40);
  for (const [at, shown] of [low, mean, high].entries()) {
    assert.ok(Math.abs(shown - stats.mean(blocks) - 2 * (at - 1) * error) < 0.006);
  }
});

Deno.test("the summary, the bars of outcomes and the pooled finds agree with the runs", async () => {
  let finds, objects;
  const config = { size: 12, density: [0.1, 0.4], seeds: { count: 40 }, objects: true };
  const { text, runs, drawings } = await reportOf(config, (scratch) => {
    finds = studyOf(scratch).objects.finds;
    objects = Map.groupBy(scratch.rows("out/objects.csv"), ({ apgcode }) => apgcode);
  });
  const lifespans = runs.slice(0, 40).map(({ lifespan }) => +lifespan);
  const sd = stats.sampleStandardDeviation(lifespans);
  const error = (sd / Math.sqrt(40)).toPrecision(2);
  const alike = (value) => value.toFixed(error.split(".")[1].length);
  assert.match(text, new RegExp(`${alike(stats.mean(lifespans))} ${error} \\S+ to \\S+ ${alike(sd)} `));

  const died = runs.slice(0, 40).filter(({ outcome }) => outcome === "extinct").length;
  const [, barHeight] = /v([\d.]+)[^>]*><title>0.1: extinct/.exec(drawings.get("how-runs-ended"));
  assert.ok(Math.abs(barHeight - 130 * died / 40) < 0.2);

  assert.equal(finds.length, objects.size);
  for (const { apgcode, count, runs_with, first_run_id } of finds) {
    const rows = objects.get(apgcode);
    assert.deepEqual([count, runs_with, first_run_id], [
      stats.sum(rows.map((row) => +row.count)),
      rows.length,
      +rows[0].run_id,
    ]);
  }
});

Deno.test("the catalogue has oscillators and then still lifes, each rarest first, and each command's soup leaves it", async () => {
  const config = {
    boundary: "torus",
    size: 21,
    density: 0.4,
    symmetry: ["D2_+", "D8"],
    seeds: { count: 300 },
    objects: true,
  };
  await reportOf(config, async (scratch) => {
    const finds = scratch.read("out/report.html").match(/<div class="find">[^]*?<\/pre>/g);
    const counts = new Map(
      Map.groupBy(scratch.rows("out/objects.csv"), ({ apgcode }) => apgcode).entries()
        .map(([code, rows]) => [code, stats.sum(rows.map(({ count }) => +count))]),
    );
    const shown = finds.map((find) => /\( ?(\w+) ?\): ([\d,]+) in all.*lifesweep (.*)/.exec(wordsOf(find)));
    assert.deepEqual(new Map(shown.map(([, code, count]) => [code, +count.replace(",", "")])), counts);
    const order = shown.map(([, code]) => (/^x[pq]/.test(code) ? 0 : 1e6) + counts.get(code));
    assert.deepEqual(order, order.toSorted((a, b) => a - b));
    for (const [at, [, code, , command]] of shown.entries()) {
      assert.equal(finds[at].includes("<img"), code.startsWith("x"));
      const words = command.trim().replace("--rle", "--objects").split(" ");
      assert.match((await scratch.ok(...words)).stdout, new RegExp(`^${code},`, "m"));
    }
  });
});

Deno.test("thinning moves no curve by more than a pixel and a half", async () => {
  const config = { size: 50, density: [0.1, 0.3], seeds: { count: 100 }, maxGenerations: 200 };
  let rows;
  const { drawings, text } = await reportOf(config, (scratch) => rows = scratch.rows("out/mean_census.csv"));
  const lines = drawings.get("survival").match(/(?<=mark-line role-mark[^>]*><path d="M)[^"]*/g)
    .map((path) => path.split("L").map((point) => point.split(",").map(Number)));
  for (const [at, density] of ["0.1", "0.3"].entries()) {
    const line = lines[at];
    // The first curve's ends give the scales.
    const [[left, top], [right, bottom]] = [lines[0][0], lines[0].at(-1)];
    const last = rows.findLast((row) => row.density === "0.1").surviving / 100;
    for (const { generation, surviving } of rows.filter((row) => row.density === density).slice(0, -1)) {
      const x = left + (right - left) * (+generation + 0.5) / 200;
      const next = line.findIndex((point) => point[0] >= x);
      const [[x0, y0], [x1, y1]] = line.slice(next - 1, next + 1);
      const expected = top + (bottom - top) * Math.log(surviving / 100) / Math.log(last);
      assert.ok(Math.abs(y0 + (y1 - y0) * (x - x0) / (x1 - x0) - expected) <= 1.5, `${density} at ${generation}`);
    }
  }
  assert.match(text, /a dashed line is only an upper bound/);
  assert.equal(text.match(/--extend/g).length, 1);
});

slowTest("scaling needs three sizes, labels each, and shows what is left against size", async () => {
  const size = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];
  const { charts, text } = await reportOf({ size, density: 0.05, stop: "repeat", seeds: { count: 5 } });
  assert.ok(charts.get("mean-final-density-with-standard-error").includes(size.join(" ")));
  assert.doesNotMatch([...charts.values()].join(), /window/i);
  assert.match(
    text,
    /We simulated Conway's .* with lifesweep \d.*probability of 0.05.*seeds 1 to 5.*first repeated exactly.*none of the 55 stopped at the cap/,
  );
  assert.doesNotMatch((await reportOf({ size: [8, 16], seeds: { count: 5 } })).text, /Scaling/);
});

slowTest("a survey's charts show every rule, and the plane's report speaks of populations", async () => {
  const rule = { from: "B3/S", to: "B3/S01256" };
  const { charts, runs } = await reportOf({ rule, size: 8, seeds: [1, 2], maxGenerations: 300 });
  for (const name of ["how-runs-ended", "mean-final-density-with-standard-error"]) {
    assert.ok(runs.every(({ rule }) => charts.get(name).includes(`${rule} `)));
  }
  const { text } = await reportOf({
    rule: ["Life", "Seeds"],
    boundary: "plane",
    size: 16,
    density: 0.5,
    seeds: { count: 5 },
  });
  assert.match(
    text,
    /final population.*spaceships? ha\w+ left the picture.*Runs that were still growing.*first 3 of 5/,
  );
  assert.doesNotMatch(text, /final density|To raise|no lifespan/i);
});

Deno.test("the report opens with all four panels of the mean", async () => {
  const config = {
    rule: ["Life", "HighLife"],
    boundary: ["dead", "torus"],
    size: [8, 12, 16],
    density: [0.1, 0.2, 0.3, 0.4],
  };
  const { charts } = await reportOf({ ...config, seeds: { count: 10 } });
  const panels = [...charts.keys()].filter((name) => name.startsWith("mean-lifespan-with"));
  assert.equal(panels.length, 4);
  for (const name of panels) {
    assert.match(charts.get(name), /8x8 12x12 16x16 Size .*\(B36?\/S23\), (torus|dead border)/);
  }
});

for (
  const [what, config, expected] of [
    ["only empty boards", { density: 0, seeds: [1, 2] }, /50x50 0 0 2 0 /],
    ["no lifespan to put on a log scale", { size: [5, 6, 7], density: 0 }, /5x5 extinct 0 0 0 /],
    ["only limit runs", { density: [0.3, 0.4], seeds: [1, 2], maxGenerations: 3 }, /4 runs of 4 stopped at the cap/],
    ["a thinned census", { size: 20, seeds: { count: 9 }, censusEvery: 25 }, /census was kept every 25 generations/],
    [
      "many densities and windows",
      { size: 8, density: { from: 0.1, to: 0.9, count: 45 }, window: { from: 1, to: 8 } },
      /heat map .{9,80} These charts show 40 of 45 values of density/,
    ],
    [
      "every axis swept",
      { ...VARIED, rule: ["B3/S23", "B36/S23"], window: [2, 5, 9], seeds: [1] },
      /show 4 of 16 combinations/,
    ],
  ]
) Deno.test(`a sweep with ${what} gets a report`, async () => assert.match((await reportOf(config)).text, expected));

/** The charts of a sweep, as specifications and values that have not been drawn. */
async function chartsOf(config) {
  using scratch = new Scratch({ "config.json": { census: "none", ...config } });
  await scratch.run("out");
  const subject = subjectOf(studyOf(scratch), "lifesweep");
  const opening = openingCharts(subject);
  const sections = [lifespansSection, objectsSection, scalingSection, overTimeSection, outcomesSection, finalsSection]
    .map((of) => of(subject));
  return {
    subject,
    rows: scratch.rows("out/summary.csv"),
    charts: [...opening, ...sections.flatMap((each) => each?.charts ?? [])],
  };
}

Deno.test("thinning keeps the longest-lived condition in every chart, and panels are in their key's order", async () => {
  const window = [9, 1, 2, 3, 4, 30, 5, 6, 7];
  const size = [10, 6, 8, 7, 9, 13, 11, 12, "14x14", 5].map(String);
  const config = {
    boundary: ["dead", "torus"],
    size,
    density: { from: 0.1, to: 0.6, step: 0.05 },
    window,
    seeds: { count: 4 },
  };
  const { charts, rows } = await chartsOf(config);
  const [top] = rows.toSorted((a, b) => b.lifespan_mean - a.lifespan_mean);
  const wanted = { dead: "dead border", torus: "torus" }[top.boundary];
  for (const [title, panels] of Map.groupBy(charts, ({ title }) => title)) {
    const captions = panels.map(({ caption }) => caption);
    const places = captions.map((caption) => [caption.startsWith("torus"), ...caption.match(/[\d.]+/g)].map(Number));
    assert.deepEqual(places, places.toSorted((a, b) => a.map((value, at) => value - b[at]).find(Boolean)), title);
    const labels = ["size " + top.width + "x" + top.height, `density ${top.density}`, `window ${top.window}`, wanted];
    assert.ok(captions.some((caption) => caption.split(", ").every((part) => labels.includes(part))), title);
  }
  assert.ok(charts.some(({ title }) => title.startsWith("Mean final density against size")));
});

Deno.test("an unknown mean is marked above the chart, and its survival runs on to the edge", async () => {
  const config = { rule: "Seeds", boundary: "plane", size: 4, density: [0.01, 0.5, 0.6], seeds: { count: 3 } };
  const { drawings } = await reportOf(config);
  const heights = Array.from(
    drawings.get("mean-lifespan").matchAll(/translate\([^,]*,([-\d.]+)\)[^>]*><title>[\d.]+: unknown/g),
  );
  assert.deepEqual(heights.map(([, y]) => y < 0), [true, true]);
  const dashed = drawings.get("survival").match(/<path d="[^"]*"[^>]*stroke-dasharray="6,4"/g);
  assert.deepEqual(dashed.map((path) => /L([\d.]+),/.exec(path)[1]), ["370", "370"]);
});

Deno.test("a class of boards opens with its table and cropped pictures, and has nothing that needs a sample", async () => {
  using scratch = new Scratch({ "boards/a.txt": "OOO", "boards/b.txt": "OO" });
  await scratch.ok("run", "--pattern", "boards", "--out", "out");
  const html = scratch.read("out/report.html");
  assert.match(wordsOf(html), /or 0 if it never did. The run then goes on for one window/);
  const [table] = /<table>[^]*?<\/table>/.exec(html);
  assert.match(
    wordsOf(table),
    /outcome lifespan .* a.txt unchanged 0 10 3 3x1 3x1 lifesweep replay . --pattern a.txt --size 50 --watch b.txt extinct 1 1 0 2x1 no cells lifesweep replay . --pattern b.txt/,
  );
  const pictures = Array.from(table.matchAll(/base64,([^"]*)/g), ([, png]) => decodePng(Uint8Array.fromBase64(png)));
  assert.deepEqual(pictures.map(({ width, height }) => [width, height]), [[5, 3], [5, 3], [4, 3]]);
  assert.ok(html.indexOf("<table") < html.indexOf("<svg"));
  assert.doesNotMatch(wordsOf(html), /s\.e\.|interval|Survival|median/i);
});

Deno.test("each board's objects are in its row, and an outcome has one name", async () => {
  using scratch = new Scratch({ "boards/a.txt": "OOO", "boards/b.rle": "b2o$2o$bo!" });
  await scratch.ok("run", "--pattern", "boards", "--objects", "--max-generations", "30", "--out", "out");
  const text = wordsOf(scratch.read("out/report.html"));
  assert.match(text, /a.txt unchanged 0 10 3 blinker × 1 .* b.rle at the cap at the cap 30 \d+ unknown/);
  assert.doesNotMatch(text, /of 1 runs|\blimit\b/i);
});

Deno.test("a sweep of sizes opens with both axes logarithmic, and does not repeat that chart", async () => {
  const { charts } = await chartsOf({ size: [8, 12, 16], seeds: { count: 10 } });
  const { encoding, layer } = charts[0].spec;
  assert.deepEqual([encoding.x.scale.type, layer.at(-1).encoding.y.scale.type], ["log", "log"]);
  assert.ok(!charts.some(({ title }) => title.startsWith("Lifespan against size")));
});

Deno.test("panels side by side differ in one key", async () => {
  const sweep = {
    rule: ["Life", "HighLife"],
    boundary: ["dead", "torus"],
    size: [6, 7, 8],
    density: [0.1, 0.2, 0.3, 0.4],
  };
  const { charts } = await chartsOf({ ...sweep, seeds: { count: 10 } });
  for (const [title, panels] of Map.groupBy(charts, ({ title }) => title)) {
    const values = panels.map(({ caption }) => new Set(caption.split(", ")));
    for (let at = 1; at < values.length; at += 2) assert.equal(values[at].difference(values[at - 1]).size, 1, title);
  }
});

Deno.test("under precision the summary shows the error that was tested, and the methods name a range of rules", async () => {
  const rule = { from: "B3/S23", to: "B38/S2378" };
  let rows;
  const { text } = await reportOf(
    { rule, size: 8, density: 0.9, seeds: { count: 100 }, precision: "3%" },
    (scratch) => {
      rows = scratch.rows("out/summary.csv");
    },
  );
  const [{ lifespan_mean: mean, lifespan_high: high }] = rows;
  assert.ok(text.includes(` ${rounded(100 * (high - mean) / 2 / mean)}% no `), text);
  assert.match(text, /the 8 Life-like rules that have every digit of B3.S23 and only digits of B38.S2378/);
});

Deno.test("thinning keeps the default condition, a lone point has its interval, and zeros are not unknown", async () => {
  const thinned = await chartsOf({ size: 6, density: { from: 0.01, to: 0.5, step: 0.01 }, seeds: [1, 2] });
  assert.ok(thinned.charts.find(({ title }) => title === "Survival").values.some(({ series }) => series === "0.25"));
  assert.equal(
    thinned.subject.figures.settings,
    "Life (B3/S23), dead border, size 6x6, stop rule “unchanged”, window 10",
  );

  const lone = await chartsOf({
    size: 20,
    density: { from: 0.01, to: 0.7, count: 14 },
    seeds: { count: 10 },
    maxGenerations: 12,
  });
  const { values, spec } = lone.charts.find(({ title }) => title.startsWith("Mean lifespan"));
  assert.ok(values.every(({ value, high, isUnsettled }) => value <= 12 && isUnsettled === (high === null)));
  assert.deepEqual([values.filter(({ high }) => high > 0).length, spec.layer[0].mark.type], [1, "rule"]);

  const zeros = await chartsOf({ size: [8, 12, 16], density: [0, 0.4], seeds: { count: 10 }, objects: true });
  assert.doesNotMatch(JSON.stringify(zeros.charts), /unknown/);
});

slowTest("any small sweep gets a report with no broken number in it", async () => {
  const some = (...values) => fc.shuffledSubarray(values, { minLength: 1, maxLength: Math.min(3, values.length) });
  const sweeps = fc.record({
    rule: some("Life", "Seeds", "B/S", "Maze"),
    boundary: some("dead", "torus", "plane"),
    size: some(1, 3, 12, "7x2", "20x9"),
    density: some(0, 0.001, 0.3, 0.5, 1),
    seeds: fc.constantFrom([1], [1, 2], { count: 9 }),
    maxGenerations: fc.constantFrom(1, 12, 500),
    censusEvery: fc.constantFrom(1, 7, 1000),
    objects: fc.boolean(),
    stop: some("unchanged", "repeat"),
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
  using undo = new DisposableStack();
  replace(undo, Deno, "rename", () => Promise.reject(new Error("No space left on device")));
  await scratch.fails(1, /No space left[^]*sweep itself is complete/, "report", "out");
  await scratch.ok("verify", "out");
});
