// Results folders after people and their tools have been in them.
import assert from "node:assert/strict";
import { planOf } from "../support/experiments.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const SWEEP = { size: 12, density: [0.1, 0.3, 0.6], seeds: { count: 8 } };
const RUN = ["run", "config.json", "--out", "out"];

async function finished() {
  const scratch = new Scratch({ "config.json": SWEEP });
  await scratch.ok(...RUN);
  return scratch;
}

function withRows(text, change) {
  const [header, ...rows] = text.trimEnd().split("\n");
  return [header, ...change(rows), ""].join("\n");
}

Deno.test("tables that a spreadsheet has sorted and saved again give the same statistics and report", async () => {
  using scratch = await finished();
  const { stdout } = await scratch.ok(...RUN);
  const report = scratch.read("out/report.html");
  const resaved = (text) => `\uFEFF${text.replace(/(?<=^|,)[A-Za-z][^,\n]*/gm, '"$&"').replaceAll("\n", "\r\n")}`;
  scratch.edit("out/mean_census.csv", resaved);
  for (const name of ["summary.csv", "runs.csv"]) {
    scratch.edit(`out/${name}`, (text) => resaved(withRows(text, (rows) => rows.toReversed())));
  }
  assert.equal((await scratch.ok(...RUN)).stdout, stdout);
  assert.ok(scratch.read("out/report.html") === report);

  scratch.edit("out/mean_census.csv", (text) => withRows(text, (rows) => rows.toReversed()));
  await scratch.fails(1, /out.mean_census.csv has been changed/, "report", "out");
});

Deno.test("a summary that no longer fits its experiment is named, and never shown", async () => {
  using scratch = await finished();
  const sound = scratch.read("out/summary.csv");
  const statisticsAlone = (rows) =>
    rows.map((row, at) => [...row.split(",").slice(0, 9), ...rows.at(-1 - at).split(",").slice(9)].join(","));
  for (const change of [statisticsAlone, (rows) => rows.slice(1), (rows) => rows.with(0, rows[1])]) {
    scratch.write("out/summary.csv", withRows(sound, change));
    await scratch.fails(1, /out.summary.csv has been changed/, "report", "out");
    await scratch.fails(1, /out.summary.csv has been changed/, ...RUN, "--no-report");
  }
});

Deno.test("a complete folder that has lost a table says so, with the way out", async () => {
  using scratch = await finished();
  scratch.remove("out/runs.csv");
  await scratch.fails(1, /out.runs.csv is missing\n.*--force/, ...RUN, ...QUIETLY);
  await scratch.run("out", "--force");
  await scratch.ok("verify", "out");
});

Deno.test("verify knows a change of line ends for what it is", async () => {
  using scratch = await finished();
  scratch.edit("out/runs.csv", (text) => text.replaceAll("\n", "\r\n"));
  await scratch.fails(1, /runs.csv has changed only in its line ends.*Git.*-text/, "verify", "out");
});

Deno.test("the user's own summary.csv in an unfinished folder is never overwritten", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  await interruptedAfter(5, scratch.path("out"), planOf(SWEEP));
  await scratch.runShards("shards", 2);
  for (const [folder, args] of Object.entries({ out: RUN, shards: ["merge", "shards"] })) {
    scratch.write(`${folder}/summary.csv`, "mine");
    await scratch.fails(2, /summary.csv is not lifesweep's and would be overwritten: move it/, ...args);
    assert.equal(scratch.read(`${folder}/summary.csv`), "mine");
    scratch.remove(`${folder}/summary.csv`);
    await scratch.ok(...args);
  }
});

Deno.test("the user's own report.html is never overwritten or deleted", async () => {
  using scratch = await finished();
  scratch.write("out/report.html", "<!doctype html>\nmine");
  assert.match((await scratch.ok(...RUN, "--force")).stderr, /report.html is not lifesweep's, and is left/);
  await scratch.ok(...RUN, "--extend", "--seeds", "1..9", ...QUIETLY);
  await scratch.fails(2, /report.html is not lifesweep's/, "report", "out");
  assert.equal(scratch.read("out/report.html"), "<!doctype html>\nmine");
});

Deno.test("what systems and tools leave about does not make a folder foreign, or sharded", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  for (const [at, litter] of [".gitkeep", ".ipynb_checkpoints/a.ipynb", "lost+found/1"].entries()) {
    scratch.write(`${at}/${litter}`, "");
    await scratch.run(`${at}`);
    assert.ok(scratch.has(`${at}/${litter}`));
  }
  await interruptedAfter(5, scratch.path("out"), planOf(SWEEP));
  scratch.write("out/shard-1-of-2/.DS_Store", "");
  assert.match((await scratch.ok(...RUN, "--no-report")).stderr, /Resuming after 5/);
});

Deno.test("a manifest is a config under any name", async () => {
  using scratch = await finished();
  scratch.copy("out/manifest.json", "paper.json");
  await scratch.ok("run", "paper.json", ...QUIETLY);
  scratch.assertSameTables("results/paper", "out");
});
