// Folders that keep only their notable runs, against what separate code takes from a folder that has every row.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { simulateRun } from "../../src/engine/engine.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { addTally, emptyTally } from "../../src/tables/tally.ts";
import { planOf } from "../support/experiments.ts";
import { stoppedAt } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const NOTABLE = ["--keep", "notable"];
const SUMMARIES = ["summary.csv", "mean_census.csv", "object_summary.csv"];

const conditionOf = (line) => line.split(",").slice(1, 11).join();

/** The text of each table that only such a folder has. */
function derived(scratch, folder) {
  const [header, ...lines] = scratch.read(`${folder}/runs.csv`).trimEnd().split("\n");
  const runs = scratch.rows(`${folder}/runs.csv`).map((row, at) => ({ ...row, line: lines[at] }));
  const objects = scratch.has(`${folder}/objects.csv`) ? scratch.rows(`${folder}/objects.csv`) : [];
  const objectsOf = Map.groupBy(objects, ({ run_id }) => run_id);
  const notable = [header];
  const lifespans = [`${conditionOf(header)},lifespan,runs`];
  for (const [condition, all] of Map.groupBy(runs, ({ line }) => conditionOf(line))) {
    const ended = all.filter(({ lifespan }) => lifespan !== "").sort((a, b) => b.lifespan - a.lifespan);
    const kept = new Set(ended.slice(0, 100));
    for (const name of ["limit", "growing"]) {
      for (const run of all.filter(({ outcome }) => outcome === name).slice(0, 100)) kept.add(run);
    }
    const seen = new Set();
    for (const run of all) {
      for (const { apgcode } of objectsOf.get(run.run_id) ?? []) if (seen.size < seen.add(apgcode).size) kept.add(run);
    }
    notable.push(...all.filter((run) => kept.has(run)).map(({ line }) => line));
    for (const [lifespan, alike] of Map.groupBy(ended.reverse(), ({ lifespan }) => lifespan)) {
      lifespans.push(`${condition},${lifespan},${alike.length}`);
    }
  }
  return { "notable_runs.csv": `${notable.join("\n")}\n`, "lifespans.csv": `${lifespans.join("\n")}\n` };
}

function assertFollowsFromAll(scratch, folder) {
  const expected = derived(scratch, "all");
  for (const name of SUMMARIES.filter((name) => scratch.has(`all/${name}`))) {
    expected[name] = scratch.read(`all/${name}`);
  }
  assert.deepEqual(Object.keys(scratch.tables(folder)), Object.keys(expected).sort());
  for (const [name, text] of Object.entries(expected)) assert.equal(scratch.read(`${folder}/${name}`), text, name);
}

const SEEDS = "1..350,1001..1300";

/** Each makes `out`, with the seeds above. */
const ROUTES = {
  async shards(scratch, run) {
    for (const shard of ["2/3", "1/3", "3/3"]) await run("out", SEEDS, "--shard", shard);
    await scratch.ok("merge", "out");
  },
  async extensions(scratch, run) {
    await run("out", "200..350", "--max-generations", "15", "--no-objects");
    await run("out", "100..350,1001..1010", "--extend");
    await run("out", "1001..1010,100..350", "--extend");
    await run("out", "100..350,1001..1010", "--extend");
    for (const shard of ["1/2", "2/2"]) await run("out", SEEDS, "--extend", "--shard", shard);
    await scratch.ok("merge", "out");
  },
  async pooling(scratch, run) {
    for (const [out, seeds] of [["a", "1001..1300"], ["b", "1..200"], ["c", "190..340"], ["d", "350..350,341..349"]]) {
      await run(out, seeds);
    }
    const { stderr } = await scratch.ok("merge", "a", "b", "c", "d", "--out", "out", "--workers", "1");
    const conditions = scratch.rows("out/summary.csv").length;
    assert.ok(
      stderr.includes(`keeping ${(500 * conditions).toLocaleString("en")} runs, and simulating ${150 * conditions}.`),
      stderr,
    );
  },
  async stops(scratch, run, config, step) {
    await interruptedAfter(
      37 * step,
      scratch.path("out"),
      planOf({ ...config, seeds: { count: 120 }, keep: "notable" }),
    );
    await run("out", "1..120");
    await stoppedAt(step, ["run", "out", "--seeds", SEEDS, "--extend", ...QUIETLY], scratch.root);
    await run("out", SEEDS, "--extend");
  },
  async hunts(_scratch, run) {
    for (const seeds of ["1..350", "1001..1300"]) await run("out", seeds, "--for", "1h");
  },
};

const CONFIGS = fc.record({
  boundary: fc.constantFrom("dead", "torus", ["plane", "dead"]),
  size: fc.constantFrom(4, 9, [7, 5]),
  density: fc.constantFrom(0, 0.4, [0.5, 0.1]),
  maxGenerations: fc.constantFrom(20, 60, 400),
  objects: fc.boolean(),
});

Deno.test("the notable runs are those of a folder with every row, by any route", async () => {
  const configs = await fc.sample(CONFIGS, { seed: 35, numRuns: 10 });
  const routes = Object.entries(ROUTES);
  for (const [at, config] of configs.entries()) {
    using scratch = new Scratch({ "config.json": config });
    const run = (out, seeds, ...flags) => scratch.run(out, "--seeds", seeds, ...NOTABLE, ...flags);
    await scratch.run("all", "--seeds", SEEDS, "--census", "none");
    await run("fresh", SEEDS);
    assertFollowsFromAll(scratch, "fresh");
    await routes[at % routes.length][1](scratch, run, config, at);
    scratch.assertSameTables("out", "fresh");
  }
});

slowTest("only the first hundred growing runs are notable, and precision stops where it would have", async () => {
  const growing = { rule: "Seeds", boundary: "plane", size: 6, density: 0.5, seeds: { count: 130 } };
  const precise = { size: 10, density: [0.2, 0.4], seeds: { count: 5000 }, precision: "4%", objects: true };
  for (const config of [growing, precise]) {
    using scratch = new Scratch({ "config.json": { ...config, census: "none" } });
    await scratch.run("all");
    await scratch.run("out", ...NOTABLE);
    assertFollowsFromAll(scratch, "out");
    assert.ok(scratch.rows("out/notable_runs.csv").length < scratch.rows("all/runs.csv").length);
  }
});

async function withBothFolders() {
  const config = {
    size: 12,
    density: [0.2, 0.4],
    seeds: { count: 400 },
    objects: true,
    maxGenerations: 150,
    census: "none",
  };
  const scratch = new Scratch({ "config.json": config });
  await scratch.run("all");
  await scratch.run("out", ...NOTABLE);
  return scratch;
}

Deno.test("every command works on the notable runs, and never ranks them as if they were all", async () => {
  using scratch = await withBothFolders();
  const said = async (folder) => (await scratch.ok("run", folder)).stdout.split("Tables in")[0];
  assert.equal(await said("out"), (await said("all")).replaceAll("replay all", "replay out"));
  assert.deepEqual(
    await scratch.ok("replay", "out", "777", "--quiet"),
    await scratch.ok("replay", "all", "777", "--quiet"),
  );
  await scratch.ok("export", "out", "--xlsx", "a.xlsx", "--parquet", "tables", "--charts", "charts");
  assert.ok(scratch.has("tables/notable_runs.parquet") && scratch.has("tables/lifespans.parquet"));

  const boards = async (folder, ...flags) => {
    const { stdout } = await scratch.ok("export", folder, "--boards", "boards", "--force", ...flags);
    assert.equal(/notable|first run/.test(stdout), folder === "out");
    return scratch.visible("boards").map((name) => /run-(\d+)/.exec(name)[1]);
  };
  for (const flags of [["--top", "100"], ["--where", "density=0.2", "--top", "100"], ["--where", "outcome=limit"]]) {
    assert.deepEqual(await boards("out", ...flags), await boards("all", ...flags));
  }
  const firstTubs = scratch.rows("out/object_summary.csv").filter(({ name }) => name === "tub").map((row) =>
    row.first_run_id
  );
  assert.deepEqual((await boards("out", "--where", "object=tub")).sort(), firstTubs.sort());
  const refused = [["--top", "101"], ["--where", "outcome=extinct"], [
    "--where",
    "object=tub",
    "--where",
    "object=boat",
  ]];
  for (const flags of refused) {
    await scratch.fails(2, /keeps only its notable runs/, "export", "out", "--boards", "b", ...flags);
  }

  assert.match((await scratch.ok("verify", "out")).stdout, /Only the runs in notable_runs.csv[^]* of \d+ notable runs/);
  scratch.forge("out/notable_runs.csv", (text) => text.replace(",unchanged,10,150,C1,", ",unchanged,10,150,C1,9"));
  await scratch.fails(1, /notable_runs.csv: run \d+ is not what the reference/, "verify", "out", "--runs", "999");
});

Deno.test("every row can be had again, but is never given up", async () => {
  using scratch = await withBothFolders();
  await scratch.fails(2, /the rows of all the runs but the notable ones/, "run", "all", ...NOTABLE, "--extend");
  await scratch.fails(2, /set "census" to "none"/, "run", "config.json", ...NOTABLE, "--census", "combined");
  assert.match((await scratch.ok("run", "out", "--keep", "all", "--extend", "--no-report")).stderr, /simulated again/);
  scratch.assertSameTables("out", "all");
});

Deno.test("a million million runs can be planned and replayed", async () => {
  using scratch = new Scratch();
  const plan = planOf({ size: [5, 8], seeds: { count: 5e11 }, keep: "notable" });
  await interruptedAfter(3, scratch.path("out/shard-2-of-7"), plan, { index: 2, count: 7 });
  assert.deepEqual(
    await scratch.ok("replay", "out", "1000000000000", "--quiet"),
    await scratch.ok("replay", "--size", "8", "--seed", "500000000000"),
  );
});

Deno.test("a worker's batches give the same notable runs in any order", () => {
  // On so small a board, hundreds of runs tie for the longest life.
  const plan = planOf({ size: 2, density: 0.5, seeds: { count: 3000 }, keep: "notable" });
  const notableOf = (firsts) => {
    const [total, recorder] = [emptyTally(0, { censusEvery: 1 }), new Recorder(plan)];
    for (const first of firsts) {
      for (let runId = first; runId < first + 1000; runId++) {
        recorder.add(runId, plan.run(runId), simulateRun(plan.run(runId)));
      }
      addTally(total, recorder.take().tallies[0]);
    }
    return total.notable.map(({ runId }) => runId);
  };
  const lifespanOf = (runId) => simulateRun(plan.run(runId)).lifespan;
  const all = Array.from({ length: 3000 }, (_, at) => ({ runId: at + 1, lifespan: lifespanOf(at + 1) }));
  const longest = all.sort((a, b) => b.lifespan - a.lifespan).slice(0, 100).map(({ runId }) => runId);
  for (const firsts of [[1, 1001, 2001], [2001, 1001, 1], [1, 2001, 1001]]) {
    assert.deepEqual(notableOf(firsts), longest.toSorted((a, b) => a - b));
  }
});

Deno.test("verify finds a run that is not the first with an object, as the tallies say it is", async () => {
  using scratch = new Scratch({ "config.json": { size: 12, seeds: { count: 20 }, objects: true, keep: "notable" } });
  await scratch.run("out");
  const checksum = () => createHash("sha256").update(scratch.read("out/sums.jsonl")).digest("hex");
  const before = checksum();
  scratch.edit("out/sums.jsonl", (text) => text.replace('"xs4_33"', '"xs4_34"'));
  scratch.edit("out/manifest.json", (text) => text.replace(before, checksum()));
  await scratch.fails(1, /object_summary.csv: run \d+ is not what the reference/, "verify", "out");
});
