// tests/data/format-1 was written by version 0.1.0. Never write it again: every later version must open it as it is.
import assert from "node:assert/strict";
import { ROOT } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

function stored() {
  const scratch = new Scratch();
  scratch.copy(`${ROOT}/tests/data/format-1`, ".");
  return scratch;
}

Deno.test("finished folders of format 1 verify, report and count as complete", async () => {
  using scratch = stored();
  for (const [folder, config] of [["finished", "soups.json"], ["pattern", "pattern.json"]]) {
    const before = scratch.tables(folder);
    await scratch.ok("verify", folder);
    await scratch.ok("report", folder);
    assert.match((await scratch.ok("run", config, "--out", folder, "--no-report")).stderr, /already complete/);
    assert.deepEqual(scratch.tables(folder), before);
  }
});

Deno.test("their configs and manifests still give the same bytes", async () => {
  using scratch = stored();
  for (
    const [at, config] of ["soups.json", "finished/manifest.json", "pattern.json", "pattern/manifest.json"].entries()
  ) {
    await scratch.ok("run", config, "--out", `again${at}`, ...QUIETLY);
    assert.deepEqual(scratch.tables(`again${at}`), scratch.tables(at < 2 ? "finished" : "pattern"));
  }
});

Deno.test("every folder of format 1 replays, without the pattern's file", async () => {
  using scratch = stored();
  scratch.remove("glider.rle");
  for (const folder of ["finished", "interrupted", "sharded", "pattern"]) {
    const census = scratch.rows(folder === "pattern" ? "pattern/census/2.csv" : "finished/census.csv");
    const rows = census.filter((row) => row.run_id === "2").map((row) => `${row.generation},${row.population}\n`);
    assert.equal((await scratch.ok("replay", folder, "2")).stdout, `generation,population\n${rows.join("")}`);
  }
});

Deno.test("an interrupted folder of format 1 resumes", async () => {
  using scratch = stored();
  assert.match(
    (await scratch.ok("run", "soups.json", "--out", "interrupted", "--no-report")).stderr,
    /Resuming after 7 of 20/,
  );
  assert.deepEqual(scratch.tables("interrupted"), scratch.tables("finished"));
});

Deno.test("a sharded folder of format 1 resumes its unfinished shard and merges", async () => {
  using scratch = stored();
  await scratch.fails(2, /shard-2-of-3 is unfinished/, "merge", "sharded");
  await scratch.ok("run", "soups.json", "--out", "sharded", "--shard", "2/3");
  await scratch.ok("merge", "sharded");
  await scratch.ok("verify", "sharded");
  assert.deepEqual(scratch.tables("sharded"), scratch.tables("finished"));
});

Deno.test("shards of format 1 whose sums keep every generation merge with a new one whose sums do not", async () => {
  using scratch = stored();
  await scratch.ok("run", "thinned.json", "--out", "thinned-shards", "--shard", "2/3");
  await scratch.ok("merge", "thinned-shards");
  assert.deepEqual(scratch.tables("thinned-shards"), scratch.tables("thinned"));
  await scratch.ok("run", "thinned.json", "--out", "fresh", ...QUIETLY);
  scratch.assertSameTables("thinned-shards", "fresh");
});
