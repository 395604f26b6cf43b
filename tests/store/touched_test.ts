// Results folders after people and their tools have been in them.
import assert from "node:assert/strict";
import { Pool } from "../../src/runner/pool.ts";
import { planOf } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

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

Deno.test("every command that reads a changed table refuses it, with a way out that works", async () => {
  using scratch = await finished();
  scratch.copy("out", "whole");
  const lifespansSorted = (rows) => {
    const fields = rows.map((row) => row.split(","));
    const lifespans = fields.map((row) => row[13]).sort((a, b) => b - a);
    return fields.map((row, at) => row.with(13, lifespans[at]).join());
  };
  const changes = [
    ["runs.csv", (text) => withRows(text, lifespansSorted)],
    ["summary.csv", (text) => withRows(text, (rows) => rows.slice(1))],
    ["mean_census.csv", (text) => text.replaceAll("\n", "\r\n")],
  ];
  for (const [name, change] of changes) {
    scratch.edit(`out/${name}`, change);
    const commands = [["report", "out"], ["verify", "out"], ["export", "out", "--boards", "b"], ["merge", "out"], RUN, [
      ...RUN,
      "--extend",
    ]];
    const refusal = new RegExp(`out.${name} has changed\n.*spreadsheet.*Git.*-text.*move it away`);
    const messages = await Array.fromAsync(commands, (command) => scratch.fails(1, refusal, ...command));
    scratch.remove(`out/${name}`);
    await scratch.fails(1, new RegExp(`out.${name} is missing`), ...RUN);
    await scratch.follow(messages[0]);
    scratch.assertSameTables("out", "whole");
  }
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

slowTest("every command that meets a summary saved by a spreadsheet leads to making it again", async () => {
  using scratch = new Scratch({ "config.json": { ...SWEEP, objects: true } });
  await scratch.run("whole");
  await scratch.run("out");
  const rounded = (text) => text.replaceAll(",0.1,", ",0,").replaceAll("\n", "\r\n");
  for (const command of [["export", "out", "--xlsx", "a.xlsx"], ["verify", "out"], ["report", "out"], RUN]) {
    scratch.edit("out/summary.csv", rounded);
    const message = await scratch.fails(1, /summary.csv has changed[^]*simulates nothing/, ...command);
    assert.doesNotMatch(message, /--force/);
    scratch.remove("out/summary.csv");
    assert.match((await scratch.follow(message)).stderr, /keeping 24 runs, and simulating 0/);
    scratch.assertSameTables("out", "whole");
  }

  for (const name of ["mean_census.csv", "object_summary.csv"]) scratch.remove(`out/${name}`);
  await scratch.follow(await scratch.fails(1, /is missing\nThis command makes/, ...RUN));
  scratch.assertSameTables("out", "whole");
  assert.deepEqual(scratch.list("out"), [...scratch.list("whole"), "report.html"].sort());

  scratch.remove("out/summary.csv");
  scratch.edit("out/sums.jsonl", (text) => text.replace('"limit":0', '"limit":1'));
  await scratch.fails(1, /out.sums.jsonl has changed/, "run", "out", "--extend");
});

Deno.test("a reader that overlaps the end of an extension says so, and writes nothing", async () => {
  for (const command of [["export", "out", "--parquet", "to"], ["verify", "out"]]) {
    // The extension ends while the reader checks the first table, or just after it has checked the last.
    for (const moment of ["runs.csv", command[0] === "export" ? "to" : "sums.jsonl"]) {
      using scratch = new Scratch({ "config.json": SWEEP });
      await scratch.run("out");
      await scratch.run("larger", "--seeds", "1..9");
      using undo = new DisposableStack();
      for (const name of ["open", "mkdir"]) {
        const real = Deno[name];
        replace(undo, Deno, name, async (path, ...rest) => {
          const result = await real(path, ...rest);
          if (path.endsWith(moment)) scratch.copy("larger", "out");
          return result;
        });
      }
      await scratch.fails(1, /^out changed while it was being read/, ...command);
      assert.ok(!scratch.has("to"));
    }
  }
});

Deno.test("a table that is saved over while an extension simulates is not copied", async () => {
  using scratch = await finished();
  using undo = new DisposableStack();
  const { begin } = Pool.prototype;
  replace(undo, Pool.prototype, "begin", function (...args) {
    scratch.edit("out/runs.csv", (text) => text.replace(",extinct,", ",extinct,1"));
    return begin.apply(this, args);
  });
  await scratch.fails(1, /runs.csv has changed/, ...RUN, "--seeds", "1..9", "--extend");
  assert.equal(scratch.rows("out/runs.csv").length, 24);
});

Deno.test("a pattern's name may start with any sign that the CSV guards", async () => {
  const pattern = ["＠home.rle", "＝1.rle", "-a.rle", "'b.rle", "b.rle"];
  using scratch = new Scratch(Object.fromEntries([...pattern, "'-a.rle"].map((name) => [name, "3o!"])));
  scratch.write("config.json", { size: 5, pattern });
  await scratch.ok(...RUN);
  assert.equal(scratch.rows("out/runs.csv")[0].start, "'＠home.rle");
  scratch.write("config.json", { pattern: ["-a.rle", "'-a.rle"] });
  await scratch.fails(2, /lists the file name -a.rle twice/, ...RUN);
});
