// What `run` does with each state of the results folder.
import assert from "node:assert/strict";
import { ENDLESS } from "../support/experiments.ts";
import { until } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const SMALL = { size: 8, seeds: { count: 6 } };
const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];

Deno.test("a folder where another process is at work is refused, even with --force", async () => {
  using scratch = new Scratch({ "config.json": ENDLESS, "other.json": SMALL });
  const first = scratch.start(...RUN);
  try {
    await until(() => scratch.hasInPart("out", "runs.csv.part"), "the first process");
    for (
      const args of [RUN, [...RUN, "--force"], [...RUN, "--shard", "1/2"], RUN.with(1, "other.json"), ["merge", "out"]]
    ) {
      await scratch.fails(1, /another lifesweep is at work in out/, ...args);
    }
  } finally {
    first.kill("SIGKILL");
    await first.exit;
  }
  await scratch.ok(...RUN.with(1, "other.json"), "--force");
});

Deno.test("a shard at work keeps out itself, a whole run and a merge, but not other shards", async () => {
  using scratch = new Scratch({ "config.json": { ...ENDLESS, size: 4096 } });
  const first = scratch.start(...RUN, "--shard", "1/2");
  try {
    await until(() => scratch.hasInPart("out/shard-1-of-2", "runs.csv.part"), "the first shard");
    for (const args of [[...RUN, "--shard", "1/2", "--force"], [...RUN, "--force"], ["merge", "out"]]) {
      await scratch.fails(1, /another lifesweep is at work/, ...args);
    }
    await scratch.run("out", "--shard", "2/2");
  } finally {
    first.kill("SIGKILL");
    await first.exit;
  }
});

Deno.test("a missing or empty folder starts a run", async () => {
  using scratch = new Scratch({ "config.json": SMALL, "seen/.DS_Store": "" });
  Deno.mkdirSync(scratch.path("empty"));
  for (const out of ["new/and deep/é", "empty", "seen"]) {
    await scratch.run(out);
    assert.equal(scratch.rows(`${out}/runs.csv`).length, 6);
  }
});

Deno.test("a foreign folder is refused and left as it was, even with --force", async () => {
  for (const files of [{ "out/runs.csv": "mine" }, { "out/manifest.json": { name: "a web app" } }, { out: "a file" }]) {
    using scratch = new Scratch({ "config.json": SMALL, ...files });
    const before = scratch.list();
    for (const args of [RUN, [...RUN, "--force"], [...RUN, "--shard", "1/2"], ["merge", "out"], ["report", "out"]]) {
      await scratch.fails(2, /out is not a (results )?folder/, ...args);
    }
    assert.deepEqual(scratch.list(), before);
  }
});

Deno.test("another experiment is refused, with what differs and the ways out", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  const before = scratch.tables("out");
  scratch.write("config.json", { ...SMALL, size: 9, window: 4 });
  await scratch.fails(2, /differs in size, window: .*--out.*--force/, ...RUN);
  assert.deepEqual(scratch.tables("out"), before);
});

Deno.test("another number of shards is refused", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out", "--shard", "1/2");
  await scratch.fails(2, /holds 2 shards, not 3.*--out.*--force/, ...RUN, "--shard", "1/3");
  await scratch.fails(2, /split into 2 shards.*--out.*--force/, ...RUN);
  await scratch.run("out", "--force");
  assert.ok(!scratch.has("out/shard-1-of-2"));
  await scratch.fails(2, /a run without shards/, ...RUN, "--shard", "1/2");
});

Deno.test("a complete experiment changes no CSV, and refreshes the description and the report", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  const stamps = () => Object.keys(scratch.tables("out")).map((name) => Deno.statSync(scratch.path("out", name)).mtime);
  const before = stamps();
  scratch.write("config.json", '// respelt\n{"seeds": [1,2,3,4,5,6], "size": "8X8", "description": "Second thoughts"}');
  assert.match((await scratch.ok("run", "config.json", "--out", "out")).stderr, /already complete/);
  assert.deepEqual(stamps(), before);
  assert.match(scratch.read("out/manifest.json"), /Second thoughts/);
  assert.match(scratch.read("out/report.html"), /Second thoughts/);
});

Deno.test("--force deletes only what lifesweep wrote", async () => {
  using scratch = new Scratch({ "config.json": { ...SMALL, census: "per-run" } });
  await scratch.ok("run", "config.json", "--out", "out");
  const mine = ["census.csv", "census/99.csv", "census/notes.txt", "plot.png"];
  for (const name of mine) scratch.write(`out/${name}`, "mine");

  scratch.write("config.json", { seeds: [1] });
  await scratch.fails(2, /census.csv is not lifesweep's/, ...RUN, "--force");
  scratch.write("config.json", { seeds: [1, 2], census: "per-run" });
  await scratch.run("out", "--force");
  for (const name of mine) assert.equal(scratch.read(`out/${name}`), "mine");
  assert.deepEqual(scratch.list("out/census"), ["1.csv", "2.csv", "99.csv", "notes.txt"]);
  assert.ok(!scratch.has("out/report.html"));
  await scratch.ok("verify", "out");
});

Deno.test("results of a later format are refused, even with --force", async () => {
  using scratch = new Scratch({ "config.json": SMALL });
  await scratch.run("out");
  scratch.edit("out/manifest.json", (text) => text.replace('"format": 5', '"format": 6'));
  await scratch.fails(2, /has format 6.*upgrade/, ...RUN, "--force");
});
