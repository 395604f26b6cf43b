import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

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

Deno.test("verify finds wrong results under right checksums", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  scratch.forge("out/runs.csv", (text) => text.replace(/^(2,.*,2,\w+,)/m, "$11"));
  scratch.forge("out/census.csv", (text) => text.replace("\n4,3,", "\n4,3,1"));
  await scratch.fails(1, /runs.csv: run 2 is not.*\n.*census.csv: run 4 is not/, "verify", "out");
});

Deno.test("verify fails on an unfinished folder, and refuses what is no results folder", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out", "--shard", "1/1");
  await scratch.fails(1, /unfinished/, "verify", "out");
  await scratch.fails(2, /not a results folder/, "verify", "nowhere");
});

slowTest("verify says which engine counted the objects, and --runs leaves nothing to the fast one", async () => {
  using scratch = new Scratch({ "config.json": { size: 100, seeds: [5], objects: true } });
  await scratch.run("out");
  const { stdout } = await scratch.ok("verify", "out");
  assert.match(stdout, /objects of 1 run were too costly for the reference engine. The fast engine/);
  assert.doesNotMatch(stdout, /It counted the objects/);
  const wholly = await scratch.follow(stdout);
  assert.match(
    wholly.stdout,
    /1 of 1 run from start to end.*\nThe reference engine counted the objects of 1 run, and agrees.\n$/,
  );
});

Deno.test("--runs checks so many runs, and finds doubled objects", async () => {
  using scratch = new Scratch({ "config.json": { ...SMALL, seeds: { count: 300 }, objects: true } });
  await scratch.run("out");
  assert.match((await scratch.ok("verify", "out", "--runs", "250")).stdout, /250 of 300 runs/);
  await scratch.fails(2, /--runs must be a whole number from 1/, "verify", "out", "--runs", "0");
  scratch.forge("out/objects.csv", (text) => text.replace(/\d+$/gm, (count) => 2 * count));
  await scratch.fails(1, /objects.csv: run \d+ is not what the reference/, "verify", "out", "--runs", "9");
});

Deno.test("a manifest that is run unchanged says whether the new tables match its checksums", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  const again = async (...args) => (await scratch.ok("run", ...args, "--no-report")).stderr;
  assert.match(await again("out/manifest.json", "--out", "a"), /new tables match the manifest's checksums/);
  assert.match(await again("out", "--out", "b"), /new tables match/);
  assert.doesNotMatch(await again("out", "--out", "c", "--window", "3"), /checksums/);
  scratch.forge("out/runs.csv", (text) => text.replace(",dead,", ",Dead,"));
  for (const _time of [1, 2]) {
    await scratch.fails(
      1,
      /do not match the manifest's checksums, in runs.csv\n/,
      "run",
      "out/manifest.json",
      "--out",
      "d",
    );
  }
});
