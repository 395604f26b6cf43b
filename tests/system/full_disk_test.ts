// Needs bash, whose ulimit makes writes fail as they do on a full disk.
import assert from "node:assert/strict";
import { LIFESWEEP, start, succeed } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

async function failureWithRoomFor(kilobytes, scratch, ...args) {
  const limited = ["bash", "-c", `trap '' XFSZ; ulimit -f ${kilobytes}; exec "$@"`, "bash", ...LIFESWEEP, ...args];
  const { code, stderr } = await start(limited, scratch.root).exit;
  assert.equal(code, 1, stderr);
  return stderr;
}

async function failsWithRoomFor(kilobytes, scratch, ...args) {
  const before = scratch.has("out") ? scratch.tables("out") : {};
  const stderr = await failureWithRoomFor(kilobytes, scratch, ...args);
  assert.match(stderr, /cannot write out.*\.part.*: .*file too large.*\n.*same command again/i);
  assert.deepEqual(scratch.tables("out"), before);
}

for (const census of ["combined", "per-run", "none"]) {
  Deno.test(`a sweep that keeps filling the disk ends with the same bytes, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { size: 200, density: [0.2, 0.4], seeds: { count: 400 }, census } });
    await scratch.run("whole", "--workers", "1");
    // Without a census the files are small, so the checkpoint and the summaries meet the limit too.
    const largest = census === "none" ? Deno.statSync(scratch.path("whole/mean_census.csv")).size / 1024 : 20_000;
    for (const share of [0.02, 0.5, 0.9]) {
      await failsWithRoomFor(Math.floor(share * largest), scratch, "run", "config.json", "--out", "out", ...QUIETLY);
    }
    await scratch.run("out");
    scratch.assertSameTables("out", "whole");
  });
}

Deno.test("a merge that fills the disk can be done again", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 300 } } });
  await scratch.run("whole");
  await scratch.runShards("out", 2);
  await failsWithRoomFor(500, scratch, "merge", "out");
  await scratch.ok("merge", "out");
  scratch.assertSameTables("out", "whole");
});

Deno.test("an extension that fills the disk, simulating or joining, leaves the old experiment whole", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 300 } } });
  await scratch.run("out");
  scratch.write("config.json", { seeds: { count: 400 } });
  await scratch.run("whole");
  for (const kilobytes of [100, 1000]) {
    await failsWithRoomFor(kilobytes, scratch, "run", "config.json", "--out", "out", "--extend", ...QUIETLY);
    await scratch.ok("verify", "out");
  }
  assert.ok(
    scratch.hasInPart("out/extension.part", "census.csv.part", "tables"),
    "the second failure came while joining",
  );
  await scratch.run("out", "--extend");
  scratch.assertSameTables("out", "whole");
});

Deno.test("init and export leave no file on a full disk", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 100 } } });
  await scratch.run("out");
  const before = scratch.list();
  assert.match(await failureWithRoomFor(0, scratch, "init"), /Nothing was written. If the disk is full, make room/);
  for (const flag of ["--xlsx", "--parquet", "--charts"]) {
    assert.match(await failureWithRoomFor(4, scratch, "export", "out", flag, "to"), /^cannot write to/);
  }
  assert.deepEqual(scratch.list(), before);
});

Deno.test("a full log does not stop a sweep", async () => {
  using scratch = new Scratch({ "config.json": { maxGenerations: 5 } });
  await succeed(["bash", "-c", '"$@" 2>/dev/full', "bash", ...LIFESWEEP, "run", "config.json"], scratch.root);
  assert.ok(scratch.has("results/config/report.html"));
});

Deno.test("after a full disk under --force, the advice works, whether or not the old results have gone", async () => {
  using scratch = new Scratch({ "config.json": { seeds: { count: 300 } } });
  await scratch.run("whole");
  for (const [kilobytes, hasBegun] of [[0, false], [100, true]]) {
    await scratch.run("out", "--size", "9", "--force");
    const words = ["run", "config.json", "--out", "out", ...QUIETLY];
    const stderr = await failureWithRoomFor(kilobytes, scratch, ...words, "--force");
    assert.equal(stderr.includes("without --force"), hasBegun, stderr);
    await scratch.ok(...words, ...hasBegun ? [] : ["--force"]);
    scratch.assertSameTables("out", "whole");
  }
});
