// What `run --extend` does with each state of the results folder.
import assert from "node:assert/strict";
import { newWorkFolderName } from "../../src/store/names.ts";
import { stoppedAt } from "../support/in_process.ts";
import { ROOT } from "../support/program.ts";
import { commandsIn, QUIETLY, Scratch } from "../support/scratch.ts";

const PILOT = { size: [6, 9], density: 0.4, seeds: { from: 3, to: 6 }, maxGenerations: 500 };
const MORE = { ...PILOT, seeds: { count: 10 } };
const RUN = ["run", "config.json", "--out", "out", "--no-report"];
const EXTEND = [...RUN, "--extend"];

/** `out` holds the pilot, `config.json` the next config, and `fresh` what a fresh run of that writes. */
async function piloted(next, pilot = PILOT, files = {}) {
  const scratch = new Scratch({ ...files, "config.json": pilot });
  await scratch.run("out");
  scratch.write("config.json", next);
  await scratch.run("fresh");
  return scratch;
}

async function assertExtends(scratch, message) {
  assert.match((await scratch.ok(...EXTEND)).stderr, message);
  scratch.assertSameTables("out", "fresh");
  assert.deepEqual(scratch.list("out"), scratch.list("fresh"));
}

Deno.test("with nothing, or the same experiment, in the folder, --extend does what run does", async () => {
  using scratch = new Scratch({ "config.json": PILOT });
  await scratch.run("fresh");
  await assertExtends(scratch, /The sweep is complete: 8 runs/);
  await assertExtends(scratch, /already complete/);
});

for (
  const [what, change, kept, simulated] of [
    ["seeds before and after the old", MORE, 8, 12],
    ["seeds among the old, in another order", { seeds: [6, 77, 3, 5, 4] }, 8, 2],
    ["a new size in front", { size: [7, 9, 6] }, 8, 4],
    ["a new value on every axis", { rule: ["HighLife", "Life"], boundary: ["torus", "dead"], window: [10, 2] }, 8, 56],
    ["another symmetry", { symmetry: ["D8", "C1"] }, 8, 8],
    ["only another order", { size: [9, 6] }, 8, 0],
    ["a higher cap that cut nothing short", { maxGenerations: 600 }, 8, 0],
  ]
) {
  Deno.test(`extending by ${what} simulates only what is missing`, async () => {
    using scratch = await piloted({ ...PILOT, ...change });
    const counts = new RegExp(`: ${kept} kept and ${simulated} new`);
    assert.match((await scratch.ok(...EXTEND, "--dry-run")).stdout, counts);
    await assertExtends(
      scratch,
      new RegExp(`keeping ${kept} runs, and simulating ${simulated}\\.[^]*: ${simulated} new`),
    );
    await scratch.ok("verify", "out");
  });
}

Deno.test("a kept run is copied, and not simulated again", async () => {
  using scratch = await piloted(MORE, { ...PILOT, census: "combined" });
  scratch.forge("out/census.csv", (text) => text.replace(/^1,0,\d+/m, "1,0,999"));
  await scratch.ok(...EXTEND);
  assert.match(scratch.read("out/census.csv"), /^3,0,999$/m);
});

Deno.test("after a raised cap, only the conditions that it cut short are simulated again", async () => {
  const pilot = { size: [3, 30], seeds: { count: 4 }, maxGenerations: 40 };
  using scratch = await piloted({ ...pilot, maxGenerations: 5000 }, pilot);
  await assertExtends(scratch, /runs of 1 condition are simulated again[^]*keeping 4 runs, and simulating 4/);
});

Deno.test("a cap that left only the objects unknown counts as cutting short", async () => {
  // The glider's population is unchanged at once, and its board comes back after 80 generations.
  const pilot = { pattern: "glider.rle", size: 20, boundary: "torus", objects: true, maxGenerations: 30 };
  using scratch = await piloted({ ...pilot, maxGenerations: 100 }, pilot, { "glider.rle": "bo$2bo$3o!" });
  assert.match(scratch.read("out/objects.csv"), /1,unknown,\n/);
  await assertExtends(scratch, /some reached the old cap/);
  assert.match(scratch.read("out/objects.csv"), /1,xq4_153,1\n/);
});

Deno.test("what is missing from the folder is made again, with a word on why", async () => {
  for (
    const [name, message] of [
      ["sums.jsonl", /lacks sums.jsonl, so its runs are simulated again/],
      ["census.csv", /lacks census.csv, so its runs are simulated again/],
      ["summary.csv", /keeping 8 runs/],
    ]
  ) {
    using scratch = await piloted(MORE);
    scratch.remove(`out/${name}`);
    await assertExtends(scratch, message);
  }
  using scratch = await piloted({ ...PILOT, objects: true });
  await assertExtends(scratch, /lacks objects.csv, so its runs are simulated again/);
});

Deno.test("a folder of format 1 is extended by simulating again", async () => {
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/tests/data/format-1/finished`, "out");
  scratch.copy(`${ROOT}/tests/data/format-1/soups.json`, "config.json");
  scratch.edit("config.json", (text) => text.replace('"count": 10', '"count": 12'));
  await scratch.run("fresh");
  await assertExtends(scratch, /lacks sums.jsonl, .* simulated again/);
});

Deno.test("an extension that would lose anything is refused, and names it", async () => {
  const pilot = { ...PILOT, objects: true };
  using scratch = await piloted(pilot, pilot, { "p.rle": "3o!" });
  for (
    const [change, lost] of [
      [{ size: [6, 10] }, /the runs of size 9x9/],
      [{ seeds: [3, 4, 6, 7] }, /seeds such as 5$/m],
      [{ seeds: { from: 3, to: 99, step: 3 } }, /seeds such as 4, 5$/m],
      [{ symmetry: "C2" }, /the runs of symmetry C1/],
      [{ maxGenerations: 499 }, /generations after 499: the folder's maxGenerations is 500/],
      [{ census: "none" }, /"census": "combined"/],
      [{ censusEvery: 2 }, /"censusEvery": 1/],
      [{ objects: false }, /"objects": true/],
      [{ pattern: "p.rle", density: undefined, seeds: undefined }, /the runs from soups/],
    ]
  ) {
    scratch.write("config.json", { ...pilot, ...change });
    await scratch.fails(2, lost, ...EXTEND);
  }
  scratch.assertSameTables("out", "fresh");
});

Deno.test("patterns are matched by their cells", async () => {
  const files = { "a.rle": "b2o$2o$bo!", "b.rle": "3o!" };
  using scratch = await piloted({ size: [20, 9], pattern: ["b.rle", "a.rle"] }, { size: 9, pattern: "a.rle" }, files);
  scratch.write("a.rle", "2o$2o!");
  await scratch.fails(2, /a.rle, whose cells or place have changed/, ...EXTEND);
  scratch.write("a.rle", ".OO\nOO.\n.O.\n");
  await assertExtends(scratch, /keeping 1 run, and simulating 3/);
});

Deno.test("an unfinished folder, a damaged table and --force are refused", async () => {
  using scratch = await piloted(MORE);
  await scratch.fails(2, /give only one/, ...EXTEND, "--force");
  scratch.edit("out/runs.csv", (text) => text.replace("dead", "Dead"));
  await scratch.fails(1, /runs.csv has changed[^]*move it away/, ...EXTEND);
  scratch.remove("out/runs.csv");
  await assertExtends(scratch, /lacks runs.csv/);

  await scratch.ok(...RUN.with(3, "half"), "--shard", "1/2", "--seeds", "1..2");
  await scratch.fails(2, /unfinished: finish it first/, ...EXTEND.with(3, "half"));
});

Deno.test("while an extension is under way the folder is the old experiment, and no other may begin", async () => {
  using scratch = await piloted(MORE);
  await scratch.ok("report", "out");
  const old = scratch.tables("out");
  await scratch.ok(...EXTEND, "--shard", "1/2");
  assert.deepEqual(scratch.tables("out"), old);
  assert.match((await scratch.ok("verify", "out")).stdout, /8 of 8 runs/);
  await scratch.fails(2, /from 1 to 8/, "replay", "out", "9");
  await scratch.ok("export", "out", "--boards", "boards");
  assert.match((await scratch.ok("run", "out/manifest.json", "--out", "out")).stderr, /already complete/);
  await scratch.fails(2, /shard-2-of-2 is missing: run it with --extend --shard 2\/2/, "merge", "out");

  const abandon = /another extension .*\n.* delete out.extension.part to abandon it/;
  await scratch.fails(2, abandon, ...EXTEND, "--seeds", "1..11");
  await scratch.fails(2, abandon, ...EXTEND);
  scratch.remove("out/extension.part");
  // The old report goes, for it shows the old experiment.
  await assertExtends(scratch, /keeping 8 runs/);
});

Deno.test("an extension's shards live apart from the pilot's, and its report is rewritten", async () => {
  using scratch = new Scratch({ "config.json": PILOT });
  await scratch.runShards("out", 2);
  await scratch.ok("merge", "out");
  scratch.write("config.json", MORE);
  await scratch.run("fresh");
  await scratch.runShards("out", 3, "--extend");
  await scratch.ok("merge", "out");
  scratch.assertSameTables("out", "fresh");
  assert.match(scratch.read("out/report.html"), /Game of Life 20 times/);
  assert.match((await scratch.ok(...EXTEND, "--shard", "2/3")).stderr, /already complete/);
  assert.match((await scratch.ok("merge", "out")).stderr, /already complete/);
  scratch.assertSameTables("out", "fresh");
});

Deno.test("the refusal of a changed config offers --extend only where it works", async () => {
  using scratch = await piloted(MORE);
  await scratch.follow(await scratch.fails(2, /differs in seeds[^]*--extend$/m, ...RUN));
  scratch.assertSameTables("out", "fresh");

  scratch.write("config.json", PILOT);
  assert.doesNotMatch(await scratch.fails(2, /holds all of these runs and more/, ...RUN), /--force|--extend/);
  scratch.write("config.json", { ...PILOT, size: 7 });
  assert.doesNotMatch(await scratch.fails(2, /--force/, ...RUN), /--extend/);
});

Deno.test("the command in the cap's warning raises the cap", async () => {
  using scratch = new Scratch();
  const flags = ["--size", "30", "--seeds", "1..5", ...QUIETLY];
  const { stderr } = await scratch.ok("run", ...flags, "--max-generations", "20");
  assert.doesNotMatch((await scratch.follow(stderr)).stderr, /at the cap/);
  await scratch.ok("run", ...flags, "--max-generations", "10000", "--out", "fresh");
  scratch.assertSameTables("results/sweep_max-generations-20_seeds-1..5_size-30", "fresh");
});

for (const shards of [0, 2]) {
  Deno.test(`a refusal names the pending extension, and its commands finish it: ${shards} shards`, async () => {
    using scratch = await piloted(MORE);
    if (shards > 0) await scratch.ok(...EXTEND, "--shard", "2/2");
    else assert.ok(await stoppedAt(2, EXTEND, scratch.root));
    const pending = /another extension of out has begun.*, to seeds 1 to 10\./;
    await scratch.fails(2, pending, ...EXTEND, "--seeds", "1..11");
    const commands = commandsIn(await scratch.fails(2, pending, ...RUN, "--seeds", "1..11"));
    assert.equal(commands.length, shards + 1);
    for (const command of commands) await scratch.ok(...command);
    scratch.assertSameTables("out", "fresh");
  });
}

Deno.test("a journal that was begun when the folder held other files is never joined to what it holds now", async () => {
  using scratch = await piloted(MORE);
  scratch.copy("out", "pilot");
  // The first two renames write manifests, the third the checkpoint, and the fourth would stage the tables.
  assert.ok(await stoppedAt(4, EXTEND, scratch.root));
  assert.ok(scratch.hasInPart("out/extension.part", "checkpoint.json"));
  scratch.remove("out/sums.jsonl");
  await assertExtends(scratch, /lacks sums.jsonl[^]*: 20 new runs/);

  await scratch.runShards("pilot", 2, "--extend");
  scratch.remove("pilot/sums.jsonl");
  await scratch.fails(2, /shard-1-of-2 was begun when the folder had other runs to keep/, "merge", "pilot");
});

Deno.test("what an abandoned extension left is not taken for the next one's work", async () => {
  const pilot = { ...PILOT, census: "per-run", size: 6 };
  using scratch = await piloted({ ...pilot, seeds: { count: 80 } }, pilot);

  scratch.write(
    `out/extension.part/${newWorkFolderName("tables")}/census.part/1.csv`,
    scratch.read("fresh/census/1.csv").replace(/\d\n$/, "x\n"),
  );

  await scratch.runShards("out", 1, "--extend");
  await scratch.ok("merge", "out");
  scratch.assertSameTables("out", "fresh");
});

Deno.test("a results folder serves as the config, and is then the folder to write to", async () => {
  using scratch = await piloted(MORE);
  await scratch.follow(await scratch.fails(2, /differs in seeds/, "run", "out", "--seeds", "1..10", ...QUIETLY));
  scratch.assertSameTables("out", "fresh");
  await scratch.fails(2, /--force would delete out/, "run", "out", "--force");

  await scratch.run("half", "--shard", "1/2");
  await scratch.ok("run", "half", "--shard", "2/2");
  await scratch.ok("merge", "half");
  scratch.assertSameTables("half", "fresh");
  await scratch.ok("run", "half", "--seeds", "1..12", "--extend", "--shard", "1/2");
  assert.match((await scratch.ok("run", "half", "--no-report")).stderr, /already complete/);
  for (const inner of ["shard-1-of-2", "extension.part", "extension.part/shard-1-of-2"]) {
    await scratch.fails(2, /of the results folder half: name that/, "run", `half/${inner}`);
  }
});
