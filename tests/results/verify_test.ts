import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";

const SMALL = { size: 10, density: 0.4, seeds: { count: 5 }, censusEvery: 3 };

for (const [census, censusFile] of [["combined", "census.csv"], ["per-run", "census/3.csv"]]) {
  Deno.test(`verify names a changed, truncated or missing file, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...SMALL, census } });
    await scratch.run("good");
    assert.match((await scratch.ok("verify", "good")).stdout, /5 of 5 runs from start to end/);
    const harms = [
      [censusFile, (name) => scratch.edit(name, (text) => text.replace("3,0,", "3,1,"))],
      [censusFile, (name) => scratch.remove(name)],
      ["runs.csv", (name) => scratch.edit(name, (text) => text.slice(0, -9))],
      ["summary.csv", (name) => scratch.remove(name)],
      ["sums.jsonl", (name) => scratch.edit(name, (text) => text.replace('"limit":0', '"limit":1'))],
      ["sums.jsonl", (name) => scratch.remove(name)],
      ["mean_census.csv", (name) => scratch.edit(name, (text) => text.replaceAll("\n", "\r\n"))],
      ["manifest.json", (name) => scratch.edit(name, (text) => text.slice(0, 99))],
      ["manifest.json", (name) => scratch.remove(name)],
    ];
    for (const [at, [name, harm]] of harms.entries()) {
      scratch.copy("good", `bad${at}`);
      harm(`bad${at}/${name}`);
      await scratch.fails(1, new RegExp(`bad${at}/${name}`), "verify", `bad${at}`);
    }
  });
}

/** Changes a table and its checksum together, as a faulty engine would have. */
function forge(scratch, name, change) {
  const before = scratch.tables("out")[name];
  scratch.edit(`out/${name}`, change);
  scratch.edit("out/manifest.json", (text) => text.replace(before, scratch.tables("out")[name]));
}

Deno.test("verify finds wrong results under right checksums", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  forge(scratch, "runs.csv", (text) => text.replace(/^(2,.*,2,\w+,)/m, "$11"));
  forge(scratch, "census.csv", (text) => text.replace("\n4,3,", "\n4,3,1"));
  await scratch.fails(1, /runs.csv: run 2 is not.*\n.*census.csv: run 4 is not/, "verify", "out");
});

Deno.test("a run too large for the budget is checked for its first generations", async () => {
  using scratch = new Scratch({ "config.json": { size: 700, censusEvery: 4 } });
  await scratch.run("out");
  assert.match((await scratch.ok("verify", "out")).stdout, /first 51 generations or more of 1 run/);
  forge(scratch, "census.csv", (text) => text.replace("\n1,8,", "\n1,8,1"));
  await scratch.fails(1, /census.csv: run 1 is not/, "verify", "out");
});

Deno.test("verify fails on an unfinished folder, and refuses what is no results folder", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out", "--shard", "1/1");
  await scratch.fails(1, /unfinished/, "verify", "out");
  await scratch.fails(2, /not a results folder/, "verify", "nowhere");
});
