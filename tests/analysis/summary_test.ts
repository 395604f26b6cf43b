// Each cell and figure of the summary, against separate code that reads the CSV files.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as stats from "simple-statistics";
import { meansTables } from "../../src/analysis/means_table.ts";
import { oscillatorTable } from "../../src/analysis/object_tables.ts";
import { rarestOf } from "../../src/analysis/objects.ts";
import { summaryOf } from "../../src/analysis/summary.ts";
import { Scratch } from "../support/scratch.ts";
import { studyOf } from "../support/study.ts";

const OUTCOMES = ["extinct", "unchanged", "cycle", "limit", "growing"];
const nameOf = (outcome) => outcome === "limit" ? "at the cap" : outcome;
const PATTERNS = { "r.rle": "b2o$2o$bo!", "glider.rle": "bo$2bo$3o!", "dot.rle": "o!" };

const numbersIn = (text) => (text.match(/\d[\d,]*(\.\d+)?/g) ?? []).map((each) => Number(each.replaceAll(",", "")));
const total = (rows, column) => stats.sum(rows.map((row) => Number(row[column])));

/** Figures have three digits or more. */
function assertShows(text, expected) {
  const shown = numbersIn(text);
  assert.equal(shown.length, expected.length, `${text} for ${expected}`);
  for (const [at, value] of shown.entries()) {
    assert.ok(Math.abs(value - expected[at]) <= 0.005001 * expected[at], `${text} for ${expected}`);
  }
}

/** The labels that a row of a CSV file could be shown under. */
function labelsOf(row) {
  const { rule, boundary, start, density, stop, symmetry } = row;
  const headings = [{ dead: "dead border", plane: "open plane" }[boundary], `density ${density}`, `stop ${stop}`];
  return [rule, boundary, `${row.width}x${row.height}`, start, density, stop, symmetry, ...headings];
}

function onlyRowWith(rows, labels) {
  const found = rows.filter((row) => labels.every((label) => labelsOf(row).includes(label)));
  assert.equal(found.length, 1, String(labels));
  return found[0];
}

function checkLifespan(text, row, runs, seen) {
  const causes = [row.limit, row.growing].map(Number).filter(Boolean);
  if (row.start !== "soup" && runs[0].outcome === "cycle" && runs[0].lifespan === "0") {
    assert.equal(text, `0, repeats with period ${runs[0].period}`);
  } else if (row.lifespan_mean !== "") {
    assertShows(text, [row.lifespan_mean, row.lifespan_low, row.lifespan_high].filter(Boolean));
  } else if (row.runs > 1 && 100 * row.growing <= row.runs) {
    const lives = runs.filter(({ outcome }) => outcome !== "growing").map((run) =>
      Number(run.lifespan || run.max_generations)
    );
    assertShows(text, [stats.mean(lives), row.limit]);
    seen.add(text.replace(/[\d.,]*\d/g, "N"));
  } else {
    assert.deepEqual([text.includes("at the cap"), text.includes("growing")], [row.limit > 0, row.growing > 0]);
    assert.equal(text.startsWith("median"), row.lifespan_median !== "");
    if (row.lifespan_median !== "") assertShows(text, [row.lifespan_median, ...causes]);
    else assertShows(text, row.runs === "1" ? [] : causes.toSpliced(1, 0, row.runs));
    seen.add(text.replace(/[\d.,]*\d/g, "N"));
  }
}

function checkOtherCell(heading, text, row, run, hasPlane) {
  const outcome = OUTCOMES.find((outcome) => nameOf(outcome) === heading);
  if (outcome) return assert.deepEqual(numbersIn(text), [+row[outcome]]);
  if (heading === "outcome") return assert.equal(text, nameOf(run.outcome));
  if (heading === "last generation") return assert.deepEqual(numbersIn(text), [+run.generations]);
  if (row.runs === "1") {
    return assert.deepEqual([heading, numbersIn(text)], ["final population", [+run.final_population]]);
  }
  assert.equal(heading, hasPlane ? "final population" : "final density");
  if (row.final_density_mean === "") return assert.equal(text, "unknown");
  assertShows(text, [row.final_density_mean * (hasPlane ? row.width * row.height : 1)]);
  assert.equal(text.startsWith("†"), row.limit > 0);
}

function checkMeans({ labels, tables, notes }, rows, runs, seen) {
  const labelsAt = (line) => labels.map(({ cells }) => cells[line]);
  const isList = tables.flat().some(({ heading }) => heading.join().includes("lifespan"));
  let shown = 0;
  for (const { heading, cells } of tables.flat()) {
    const ofColumn = isList ? [] : heading;
    const column = rows.filter((row) => ofColumn.every((label) => labelsOf(row).includes(label)));
    for (const [line, cell] of cells.entries()) {
      const row = onlyRowWith(column, labelsAt(line));
      if (isList && !heading.join().includes("lifespan")) {
        checkOtherCell(
          heading.join(" "),
          cell,
          row,
          runs[rows.indexOf(row)],
          rows.some(({ boundary }) => boundary === "plane"),
        );
        continue;
      }
      checkLifespan(cell, row, runs.slice(row.runs * rows.indexOf(row)).slice(0, row.runs), seen);
      shown++;
    }
  }
  const leftOut = numbersIn(notes.find((note) => note.includes("summary.csv")) ?? "");
  assert.deepEqual(leftOut, shown < rows.length ? [shown, rows.length] : []);
  seen.add(isList ? "list" : "grid").add(shown < rows.length && "left out").add(tables.length > 1 && "several");
}

function checkNamedRuns(named, runs) {
  const ended = runs.filter(({ lifespan }) => lifespan !== "").toSorted((a, b) => b.lifespan - a.lifespan);
  const expected = [...["limit", "growing"].map((name) => runs.find(({ outcome }) => outcome === name)), ended[0]]
    .filter(Boolean);
  assert.deepEqual(named.map(({ runId }) => runId), expected.map(({ run_id }) => +run_id));
  for (const [at, { lifespan, generations, seed, start, outcome }] of expected.entries()) {
    const { text } = named[at];
    assert.deepEqual(numbersIn(/[\d,]+ generation/.exec(text)[0]), [Number(lifespan || generations)]);
    assert.ok(seed ? text.endsWith(`seed ${seed}`) : text.includes(start), text);
    const alike = runs.filter((run) => run.outcome === outcome).length;
    if (!lifespan) assert.deepEqual(numbersIn(text.split(":")[0]), alike > 1 ? [alike] : []);
  }
}

function checkObjects(tables, found, rows, runs, seen) {
  const known = found.filter(({ apgcode }) => apgcode !== "unknown");
  const kinds = [...Map.groupBy(known, ({ apgcode }) => apgcode).values()]
    .map((alike) => ({ ...alike[0], count: total(alike, "count"), alike }))
    .sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
  const tableOf = (start) => tables.find(({ caption }) => caption.startsWith(start));
  const linesOf = (table) =>
    table?.labels[0].cells.map((_, line) =>
      [table.labels.at(-1), ...table.tables[0]].map(({ cells }) => cells[line])
    ) ?? [];

  const share = ({ count }) => `${(100 * count / total(known, "count")).toFixed(2)}%`;
  const unknown = found.filter(({ apgcode }) => apgcode === "unknown");
  const hasShares = unknown.every(({ runs_with }) => 100 * runs_with <= rows[0].runs);
  const commonest = kinds.slice(0, 6).map((
    kind,
  ) => [kind.count.toLocaleString("en"), ...hasShares ? [share(kind)] : []]);
  const counted = total(rows, "runs") - total(unknown, "runs_with");
  for (const { caption } of tables.filter(({ caption }) => !caption.includes("runs counted"))) {
    assert.equal(numbersIn(caption.split("counted in")[1])[0], counted);
  }
  assert.deepEqual(linesOf(tableOf("Commonest")).map((line) => line.slice(1)), commonest);
  const rarest = linesOf(tableOf("Rarest"));
  assert.deepEqual(
    rarest.map(([, count]) => numbersIn(count)[0]),
    kinds.slice(6).reverse().slice(0, 4).map(({ count }) => count),
  );
  for (const [code, , start] of rarest) {
    const isFirst = (kind) =>
      rows[0].start === "soup"
        ? start.endsWith(`seed ${runs[kind.first_run_id - 1].seed}`)
        : start.includes(kind.start);
    assert.ok(kinds.some((kind) => kind.apgcode.startsWith(code.replace("...", "")) && isFirst(kind)));
  }

  const moving = kinds.filter(({ apgcode }) => /x[pq]|ov_[pq]/.test(apgcode.replace(/^edge_/, "").slice(0, 4))).slice(
    0,
    10,
  );
  const table = tableOf("Oscillators");
  assert.equal(table?.labels[0].cells.length ?? 0, moving.length);
  for (const { heading, cells } of table?.tables.flat() ?? []) {
    const labels = rows.length > 1 ? heading.filter((line) => !line.startsWith("of ")) : [];
    const isHere = (row) => labels.every((label) => labelsOf(row).includes(label));
    const isUnknown = found.some((row) =>
      isHere(row) && row.apgcode === "unknown" && row.runs_with === onlyRowWith(rows, labels).runs
    );
    assert.deepEqual(
      cells,
      moving.map(({ alike }) =>
        isUnknown ? "unknown" : alike.find(isHere)?.[rows[0].runs > 1 ? "runs_with" : "count"] ?? "0"
      ),
    );
    seen.add("oscillators");
  }
}

const some = (...values) => fc.shuffledSubarray(values, { minLength: 1 });
const SHARED = {
  boundary: fc.constantFrom(["dead"], ["torus", "dead"], ["plane"], ["dead", "plane"]),
  size: some(6, 12, "9x5"),
  stop: fc.constantFrom(["unchanged"], ["repeat"], ["repeat", "unchanged"]),
  maxGenerations: fc.constantFrom(20, 150, 700),
  objects: fc.boolean(),
};
const SWEEPS = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      ...SHARED,
      density: some(0, 0.05, 0.35, 0.5, 1),
      seeds: fc.constantFrom([4], { count: 3 }, { count: 12 }, { count: 25 }),
    }),
  },
  { weight: 1, arbitrary: fc.record({ ...SHARED, pattern: some(...Object.keys(PATTERNS)) }) },
);
const FIXED = [
  {
    rule: ["Life", "Seeds"],
    boundary: "plane",
    size: 3,
    density: [0.2, 0.9],
    seeds: { count: 4 },
    maxGenerations: 1000,
  },
  {
    size: { from: 4, to: 9 },
    density: { from: 0.01, to: 0.7, step: 0.01 },
    seeds: { count: 10 },
  },
  { size: 8, density: { from: 0.01, to: 0.9, step: 0.01 }, seeds: { count: 10 }, objects: true },
];

Deno.test("the summary of any sweep follows from its tables, and fits a terminal", async () => {
  const seen = new Set();
  for (const config of [...FIXED, ...await fc.sample(SWEEPS, { seed: 34, numRuns: 24 })]) {
    using scratch = new Scratch({ ...PATTERNS, "config.json": { ...config, census: "none" } });
    const { stdout } = await scratch.ok("run", "config.json", "--out", "out", "--no-report");
    const [rows, runs] = [scratch.rows("out/summary.csv"), scratch.rows("out/runs.csv")];
    const study = studyOf(scratch);
    const { outcomes, runs: named, objects } = summaryOf(study);
    // The terminal gives the means fewer lines where there is much else to say.
    const isPrinted = (means) =>
      means.flatMap(({ tables }) => tables.flat()).flatMap(({ cells }) => cells)
        .every((cell) => stdout.includes(cell));
    const means = Array(49).keys().map((fewer) => meansTables(study, 80, 68 - fewer)).find(isPrinted);
    const oscillators = study.objects && oscillatorTable(study, study.objects, 80);
    if (oscillators) objects.push(oscillators);
    try {
      // Where each rule has a table of its own, nothing is left out of these sweeps.
      const ofRules = means.length > 1 ? [...Map.groupBy(rows, ({ rule }) => rule).keys()] : [undefined];
      for (const [at, rule] of ofRules.entries()) {
        const isOfRule = (row) => !rule || row.rule === rule;
        if (rule) assert.ok(means[at].caption.includes(`(${rule})`) && seen.add("rules"));
        checkMeans(means[at], rows.filter(isOfRule), runs.filter(isOfRule), seen);
      }
      const hasPlane = rows.some(({ boundary }) => boundary === "plane");
      const counts = OUTCOMES.filter((name) => total(rows, name) > 0 || name === "growing" && hasPlane)
        .map((name) => `${total(rows, name).toLocaleString("en")} ${nameOf(name)}`);
      assert.equal(outcomes.split(".")[0].replace(/ \(.*?\)/g, ""), `Outcomes: ${counts.join(", ")}`);
      checkNamedRuns(named, runs);
      if (config.objects) checkObjects(objects, scratch.rows("out/object_summary.csv"), rows, runs, seen);

      const [table] = stdout.split("Outcomes");
      assert.ok(table.split("\n").every(({ length }) => length <= 80), table);
      assert.ok(stdout.trimEnd().split("\n").length <= 80);
      assert.doesNotMatch(stdout, /[*~]|Oscillators/);
    } catch (cause) {
      throw new Error(`${JSON.stringify(config)}\n${cause.message}\n${stdout}`, { cause });
    }
  }
  const wanted = [
    "list",
    "grid",
    "several",
    "rules",
    "left out",
    "oscillators",
    "N, counting N at the cap",
    "N of N growing",
  ];
  assert.deepEqual(wanted.filter((each) => !seen.has(each)), []);
});

Deno.test("among equally rare finds, a longer period comes first, and then a larger object", () => {
  const codes = ["edge_xs30_1", "xs10_178kk8", "xs20_3lkkl3z32w23", "xp2_7", "xp15_4r4z4r4", "xs4_33"];
  const { rarest, ties } = rarestOf(codes.map((apgcode) => ({ apgcode, count: apgcode === "xs4_33" ? 2 : 1 })), 4);
  assert.deepEqual(rarest.map(({ apgcode }) => apgcode), ["xp15_4r4z4r4", "xp2_7", "xs20_3lkkl3z32w23", "xs10_178kk8"]);
  assert.match(ties, /^5 kinds were each found once/);
});

Deno.test("thinning keeps the same values for every rule, in grids and in a list", async () => {
  for (const rule of [["Life", "HighLife", "Maze"], { from: "B3/S23", to: "B378/S2378" }]) {
    using scratch = new Scratch({
      "config.json": { rule, size: [5, 6], density: { from: 0.02, to: 0.6, step: 0.02 }, maxGenerations: 50 },
    });
    await scratch.run("out");
    const means = meansTables(studyOf(scratch), 80);
    const lines = means.flatMap(({ caption, labels }) =>
      labels[0].cells.map((
        _,
        line,
      ) => [...means.length > 1 ? [caption] : [], ...labels.map(({ cells }) => cells[line])])
    );
    const values = Array.from(
      Map.groupBy(lines, ([rule]) => rule).values(),
      (own) => own.map((line) => line.slice(1)).join(),
    );
    assert.deepEqual([values.length, new Set(values).size], [rule.length ?? 16, 1]);
    assert.match(means.at(-1).notes.at(-1), /^This shows/);
  }
});
