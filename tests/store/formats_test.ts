// The folders in tests/data/format-* were written by earlier releases. Never write them again: every later release must
// open them as they are.
import assert from "node:assert/strict";
import { parquetReadObjects } from "hyparquet";
import { assertFreshOnceFilled, stored, UNFINISHED, wordsOf } from "../support/frozen.ts";
import { QUIETLY } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const fresh = (scratch, config) => scratch.ok("run", config, "--out", "fresh", "--force", ...QUIETLY);
const exported = (scratch, name) => parquetReadObjects({ file: Deno.readFileSync(scratch.path(name)).buffer });

for (
  const [set, folder] of [
    ["format-1", "finished"],
    ["format-1", "pattern"],
    ["format-1", "thinned"],
    ["format-2", "finished"],
    ["format-2", "pattern"],
    ["format-2-last", "long"],
    ["format-2-last", "per-run"],
  ]
) {
  const test = folder === "long" ? slowTest : Deno.test;
  test(`${set}/${folder} reads as a fresh run does, is left as it is, and is upgraded by --extend`, async () => {
    using scratch = stored(set, folder);
    if (scratch.has("glider.rle")) scratch.remove("glider.rle");
    const { stderr } = await scratch.ok("run", `${folder}/manifest.json`, "--out", "fresh", "--no-report");
    assert.match(
      stderr,
      /checksums differ for .*summary.csv[^]*The other checksums match/,
    );
    const before = [scratch.list(folder), scratch.tables(folder)];
    for (const each of [folder, "fresh"]) await scratch.ok("export", each, "--parquet", `${each}.tables`);
    for (const name of scratch.visible("fresh.tables")) {
      const expected = await exported(scratch, `fresh.tables/${name}`);
      if (name === "mean_census.parquet") { for (const row of expected) row.se_population = null; }
      assert.deepEqual(await exported(scratch, `${folder}.tables/${name}`), expected, name);
    }
    assert.deepEqual(
      await scratch.ok("replay", folder, "2", "--quiet"),
      await scratch.ok("replay", "fresh", "2", "--quiet"),
    );
    await scratch.ok("verify", folder, "--runs", "1");
    assert.deepEqual([scratch.list(folder), scratch.tables(folder)], before);

    assert.match((await scratch.ok("run", folder, "--no-report", "--description", "")).stderr, /already complete/);
    assert.deepEqual(scratch.tables(folder), before[1]);
    const upgrade = await scratch.ok("run", folder, "--extend", "--no-report");
    assert.match(upgrade.stderr, /simulated again[^]*keeping 0 runs/);
    scratch.assertSameTables(folder, "fresh");
  });
}

slowTest("older folders get the report of a fresh run, and a new description", async () => {
  for (const set of ["format-1", "format-2"]) {
    using scratch = stored(set, "finished");
    await scratch.ok("run", "finished", "--description", "New");
    await scratch.ok("run", "finished", "--out", "fresh");
    const report = (folder) =>
      scratch.read(`${folder}/report.html`).replace(/0\.\d\.0|sha256 \w+/g, "").split(/<h2[^>]*>Methods/)[0]
        // Only the fresh run has bands in its charts over time.
        .replace(/<h2[^>]*>Over time[^]*?<\/section>/, "");
    assert.ok(report("finished") === report("fresh") && report("fresh").includes("New"));
  }
});

for (const [set, folder, config, said, ...commands] of UNFINISHED) {
  Deno.test(`${set}/${folder} keeps its runs, and ends with the bytes of a fresh run`, async () => {
    using scratch = stored(set, folder);
    await fresh(scratch, config);
    await scratch.ok("replay", folder, "2");
    const exits = await Array.fromAsync(commands, (command) => scratch.ok(...wordsOf(command, folder, config)));
    assert.match(exits.map(({ stderr }) => stderr).join(""), said);
    await assertFreshOnceFilled(scratch, folder, "fresh");
    assert.deepEqual(scratch.list(folder).filter((name) => !/^(shard|report)/.test(name)), scratch.list("fresh"));
  });
}

Deno.test("an older condition that went on although many of its runs grew keeps them all", async () => {
  using scratch = stored("format-2-last", "some-growing");
  await fresh(scratch, "some-growing.json");
  await scratch.ok("run", "some-growing.json", "--out", "some-growing", "--extend", ...QUIETLY);
  await scratch.ok("verify", "some-growing", "--runs", "1");
  assert.deepEqual(["fresh", "some-growing"].map((folder) => scratch.rows(`${folder}/runs.csv`).length), [10, 20]);
});

Deno.test("a manifest with a key that this version does not know is refused by name", async () => {
  using scratch = stored("format-2", "finished");
  scratch.edit("finished/manifest.json", (text) => text.replace('"objects"', '"drift": [0.1], "objects"'));
  for (
    const args of [
      ["run", "soups.json", "--out", "finished", "--force"],
      ["run", "finished/manifest.json"],
      ["verify", "finished"],
      ["replay", "finished", "1"],
      ["report", "finished"],
    ]
  ) await scratch.fails(2, /has "drift", which this lifesweep does not know: upgrade it/, ...args);
});

Deno.test("an unknown key outside a manifest's config is named too, and a value of the wrong kind is damage", async () => {
  using scratch = stored("format-2", "finished");
  scratch.edit("finished/manifest.json", (text) => text.replace('"version"', '"drift": 1, "version"'));
  await scratch.fails(2, /has "drift", which this lifesweep does not know/, "run", "finished/manifest.json");
  scratch.edit("finished/manifest.json", (text) => text.replace('"drift": 1', '"kept": 0.5'));
  await scratch.fails(2, /manifest.json is damaged/, "run", "finished/manifest.json");
});

Deno.test("the complete folders of format 3 pass verification and are exported", async () => {
  for (const folder of ["finished", "per-run"]) {
    using scratch = stored("format-3", folder);
    await scratch.ok("verify", folder);
    await scratch.ok("export", folder, "--parquet", "tables");
    assert.equal((await exported(scratch, "tables/runs.parquet")).length, folder === "finished" ? 12 : 2);
  }
});

Deno.test("folders of notable runs and of a fixed length open to every command, and are made again", async () => {
  for (const folder of ["notable", "never"]) {
    using scratch = stored("format-3-release-0.5", folder);
    await scratch.ok("verify", folder);
    await scratch.ok("report", folder);
    await scratch.ok("export", folder, "--parquet", "tables", "--boards", "boards");
    assert.match(
      (await scratch.ok("run", folder, "--out", "again", "--no-report")).stderr,
      /The other checksums match/,
    );
  }
});

for (const folder of ["finished", "gun", "asynchronous", "noisy", "glider"]) {
  Deno.test(`format-4/${folder} passes verification, is exported, and is made again but for its errors`, async () => {
    using scratch = stored("format-4", folder);
    await scratch.ok("verify", folder, "--runs", "1");
    await scratch.ok("export", folder, "--parquet", "tables");
    const { stderr } = await scratch.ok("run", folder, "--out", "again", "--no-report");
    assert.match(stderr, /differ for mean_census.csv and sums.jsonl, because .*standard errors.*\nThe other checksums/);
  });
}

for (const folder of ["finished", "active"]) {
  Deno.test(`format-5/${folder} passes verification, is exported, and is made again`, async () => {
    using scratch = stored("format-5", folder);
    await scratch.ok("verify", folder);
    await scratch.ok("export", folder, "--parquet", "tables");
    await scratch.ok("run", folder, "--out", "again", "--no-report");
    scratch.assertSameTables("again", folder);
  });
}

Deno.test("what format 3 left out of a mean is unknown to every reader, and the folder still passes", async () => {
  using scratch = stored("format-3-growing", "gun", "exploding", "unsettled");
  const before = scratch.tables(".");
  for (const folder of ["gun", "exploding", "unsettled"]) {
    await scratch.ok("verify", folder, "--runs", folder === "exploding" ? "1" : "2");
    await scratch.ok("export", folder, "--parquet", `${folder}.tables`);
  }
  const known = async (name, column) => (await exported(scratch, name)).map((row) => row[column] !== null);
  assert.deepEqual(await known("gun.tables/summary.parquet", "final_density_mean"), [true, false, true, true]);
  assert.ok(scratch.rows("unsettled/object_summary.csv")[0].mean_per_run > 0);
  assert.ok(!(await known("unsettled.tables/object_summary.parquet", "mean_per_run")).includes(true));
  assert.deepEqual(scratch.tables("."), before);
});

Deno.test("an older manifest is held to every checksum that should match", async () => {
  using scratch = stored("format-3-growing", "gun", "exploding", "unsettled");
  const again = (folder) => ["run", `${folder}/manifest.json`, "--out", `${folder}-again`, "--force", "--no-report"];
  assert.match((await scratch.ok(...again("gun"))).stderr, /differ for runs.csv/);
  assert.match((await scratch.ok(...again("unsettled"))).stderr, /differ for object_summary.csv, [^]*The other/);
  for (const [folder, file] of [["unsettled", "summary.csv"], ["exploding", "notable_runs.csv"]]) {
    scratch.forge(`${folder}/${file}`, (text) => `${text}\n`);
    await scratch.fails(1, new RegExp(`do not match the manifest's checksums, in ${file}$`, "m"), ...again(folder));
  }
});

Deno.test("a hunt and a pool simulate again what format 3 stopped for growing", async () => {
  using scratch = stored("format-3-growing", "exploding");
  await scratch.ok("run", "exploding.json", "--seeds", "7..8", "--out", "more", ...QUIETLY);
  await scratch.ok("run", "exploding.json", "--seeds", "1..8", "--out", "fresh", ...QUIETLY);
  assert.match((await scratch.ok("merge", "exploding", "more", "--out", "pooled")).stderr, /simulated again/);
  await assertFreshOnceFilled(scratch, "pooled", "fresh");
  const hunt = await scratch.ok("run", "exploding", "--seeds", "1..8", "--for", "1h", "--no-report");
  assert.match(hunt.stderr, /simulated again/);
  await assertFreshOnceFilled(scratch, "exploding", "fresh");
});

Deno.test("a checkpoint that cannot be used is discarded with a warning, even under --quiet", async () => {
  using scratch = stored("format-3", "interrupted");
  await fresh(scratch, "soups.json");
  const rows = scratch.list("interrupted").find((name) => name.endsWith("runs.csv.part"));
  scratch.edit(`interrupted/${rows}`, (text) => text.replace("peak_population", "peak"));
  scratch.edit(
    `interrupted/${rows.replace("runs.csv.part", "manifest.json")}`,
    (text) => text.replace("peak_population", "peak"),
  );
  const { stderr } = await scratch.ok("run", "interrupted", ...QUIETLY);
  assert.match(stderr, /warning: the checkpoint in interrupted .* is discarded. Any of its 7 runs/);
  scratch.assertSameTables("interrupted", "fresh");
});

Deno.test("a random condition of format 4 is shown with today's interval, and says that it is no longer precise", async () => {
  using scratch = stored("format-4-precise", "precise");
  await scratch.ok("verify", "precise");
  const firstSeeds = ["--seeds", "1..40", "--min-seeds", "40"];
  await scratch.ok("run", "precise.json", ...firstSeeds, "--out", "fresh", ...QUIETLY);
  await scratch.ok("export", "precise", "--parquet", "tables");
  const [{ lifespan_high }] = await exported(scratch, "tables/summary.parquet");
  assert.equal(lifespan_high, Number(scratch.rows("fresh/summary.csv")[0].lifespan_high));
  assert.ok(lifespan_high > scratch.rows("precise/summary.csv")[0].lifespan_high);

  const again = await scratch.ok("run", "precise", "--out", "again", "--no-report");
  assert.match(again.stderr, /differ for runs.csv.*narrower intervals, so precision could stop them sooner/);
  const { stderr } = await scratch.ok("run", "precise", "--no-report");
  assert.match(stderr, /did not reach the precision of 45%/);
  await scratch.follow(stderr);
  scratch.assertSameTables("precise", "again");
});
