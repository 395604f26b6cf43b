// No command removes or changes a file that lifesweep did not write, whatever it is called.
import assert from "node:assert/strict";
import { signedName } from "../../src/store/signed_names.ts";
import { planOf } from "../support/experiments.ts";
import { stoppedAt } from "../support/in_process.ts";
import { interruptedAfter } from "../support/interrupt.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const CONFIG = { size: 8, density: [0.2, 0.4], seeds: { count: 4 } };
const RUN = ["run", "config.json", "--out", "out", "--no-report"];
const EXPORT = ["export", "out", "--parquet", "to", "--boards", "to", "--xlsx", "to/a.xlsx"];

const WORKING_NAMES = [
  "checkpoint.json",
  "checkpoint.json.part",
  "manifest.json.part",
  "report.html.part",
  "runs.csv.part",
  "summary.csv.part",
  "sums.jsonl.part",
  "tallies.jsonl",
  "tallies.jsonl.part",
  "staged.json",
  "moving.json",
  ".census.crc32.part",
  "census.part/1.csv",
  "rows-0123456789ab.part/manifest.json",
  "rows-0123456789ab.part/runs.csv.part",
  "rows-0123456789ab01234567.part/checkpoint.json",
  "tables-0123456789ab.part/staged.json",
  ".replacing-0123456789ab01234567.part",
  ".export-0123456789ab01234567.part/1",
  ".a.xlsx.0a1b2c3d-0a1b-4c3d-8a1b-0a1b2c3d4e5f.part",
  "objects.csv",
  "census/99.csv",
  "figure2.svg",
];
/** These stand where some command has to write, so it may refuse. */
const NAMES_IN_THE_WAY = [
  ["extension.part", "shard-1-of-2", "census", ".lifesweep-exports.json"],
  ["extension.part/manifest.json", "extension.part/.lifesweep.lock", "shard-1-of-2/manifest.json", ".census.crc32"],
  ["extension.part/checkpoint.json", "shard-1-of-2/runs.csv.part", "report.html"],
];

const COMMANDS = [
  RUN,
  ["run", "out"],
  [...RUN, "--seeds", "1..6", "--extend"],
  [...RUN, "--seeds", "1..8", "--extend", "--shard", "1/2"],
  [...RUN, "--seeds", "1..8", "--extend", "--shard", "2/2"],
  ["merge", "out"],
  ["merge", "low", "high", "--out", "out"],
  ["merge", "low", "high", "--out", "out", "--extend"],
  ["report", "out"],
  ["verify", "out"],
  EXPORT,
  [...EXPORT, "--top", "2", "--force"],
  ["export", "out", "--charts", "to", "--force"],
  ["replay", "out", "1", "--gif", "to/a.gif", "--force"],
  ["init", "to/checkpoint.json"],
  [...RUN, "--census", "per-run", "--force"],
  [...RUN, "--shard", "1/2", "--force"],
  [...RUN, "--for", "1h", "--seeds", "1..5", "--force"],
  [...RUN, "--force"],
];

/** Gives each command's status. */
async function runEveryCommand(names, isFinished) {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("low", "--seeds", "1..9");
  await scratch.run("high", "--seeds", "10..12");
  if (isFinished) await scratch.run("out");
  else await interruptedAfter(3, scratch.path("out"), planOf(CONFIG));
  const planted = names.flatMap((name) => [`out/${name}`, `to/${name}`]);
  for (const path of planted) scratch.write(path, `{"runs": 1, "mine": "${path}"}`);

  return await Array.fromAsync(COMMANDS, async (words) => {
    const { code, stderr } = await scratch.call(...words);
    assert.doesNotMatch(stderr, /^\s+at /m);
    for (const path of planted) {
      assert.ok(scratch.has(path) && scratch.read(path).includes(`"${path}"`), `${words.join(" ")} lost ${path}`);
    }
    return code;
  });
}

Deno.test("files under lifesweep's working names survive every command, and hinder none", async () => {
  const unhindered = await runEveryCommand(["checkpoint.json"], true);
  assert.ok(unhindered.filter((code) => code === 0).length >= COMMANDS.length - 3, String(unhindered));
  assert.deepEqual(await runEveryCommand(WORKING_NAMES, false), unhindered);
});

slowTest("files that stand where lifesweep would write survive every command too", async () => {
  for (const names of [WORKING_NAMES, ...NAMES_IN_THE_WAY]) {
    for (const isFinished of [true, false]) assert.ok((await runEveryCommand(names, isFinished)).includes(0));
  }
});

Deno.test("an edited report or chart stays, and a changed table of an export is not mixed with new ones", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok("run", "config.json", "--out", "out");
  scratch.edit("out/report.html", (text) => text.replace("</h1>", "</h1><p>My notes</p>"));
  assert.match((await scratch.ok("run", "out", "--seeds", "1..5", "--extend")).stderr, /has been edited, and is left/);
  assert.match(scratch.read("out/report.html"), /My notes/);

  await scratch.ok("export", "out", "--charts", "to", "--parquet", "to");
  scratch.copy("to/survival.svg", "to/figure2.svg");
  scratch.edit("to/survival.svg", (text) => text.replace("Survival", "Figure 1"));
  await scratch.run("other", "--density", "0.3", "--seeds", "1..1", "--census", "none");
  const { stderr } = await scratch.ok("export", "other", "--charts", "to", "--force");
  assert.match(stderr, /^Removed these files of an earlier export:\n[^]*mean-lifespan/);
  assert.ok(scratch.has("to/figure2.svg") && scratch.has("to/survival.svg"));

  const again = ["export", "other", "--parquet", "to", "--force"];
  scratch.copy("to/.lifesweep-exports.json", "record");
  scratch.remove("to/.lifesweep-exports.json");
  await scratch.fails(2, /census.parquet\n.*will not remove them/, ...again);
  scratch.copy("record", "to/.lifesweep-exports.json");
  scratch.write("to/census.parquet", "written again by pandas");
  await scratch.fails(2, /census.parquet\n.*will not remove them/, ...again);
});

Deno.test("a later export removes what a killed one left, and not what a running one is writing", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("out");
  const [killed, running] = [signedName(".export"), signedName(".export")];
  for (const folder of [killed, running]) for (const name of ["0", "lock"]) scratch.write(`to/${folder}/${name}`, "");
  using lock = Deno.openSync(scratch.path("to", running, "lock"), { write: true });
  lock.lockSync(true);
  await scratch.ok("export", "out", "--xlsx", "to/a.xlsx");
  assert.deepEqual(scratch.list("to"), [running, `${running}/0`, `${running}/lock`, "a.xlsx"]);
});

slowTest("deleting extension.part abandons all of an extension, until its tables start to move in", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("old");
  await scratch.run("new", "--seeds", "1..6");
  const extend = [...RUN, "--seeds", "1..6", "--extend"];
  const seen = new Set();
  for (let step = 1, wasStopped = true; wasStopped; step++) {
    scratch.copy("old", "out");
    wasStopped = await stoppedAt(step, extend, scratch.root);
    if (scratch.has("out/extension.part")) scratch.remove("out/extension.part");
    const isOld = scratch.read("out/manifest.json") === scratch.read("old/manifest.json");
    if (!isOld) await scratch.ok(...extend);
    scratch.assertSameTables("out", isOld ? "old" : "new");
    if (isOld) assert.deepEqual(scratch.list("out"), scratch.list("old"));
    seen.add(isOld);
    scratch.remove("out");
  }
  assert.equal(seen.size, 2);
});

Deno.test("pooling adds to a folder only with --extend, and keeps its description", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("a");
  await scratch.run("b", "--seeds", "5..8");
  await scratch.run("class", "--description", "Our class");
  await scratch.follow(
    await scratch.fails(2, /holds another experiment[^]*--extend/, "merge", "a", "b", "--out", "class"),
  );
  const { config } = JSON.parse(scratch.read("class/manifest.json"));
  assert.deepEqual([config.description, config.seeds.to], ["Our class", 8]);
});
