// tests/data/format-2 was written by version 0.2.0. Never write it again: every later version must open it as it is.
import assert from "node:assert/strict";
import { ROOT } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

function stored() {
  const scratch = new Scratch();
  scratch.copy(`${ROOT}/tests/data/format-2`, ".");
  return scratch;
}

Deno.test("finished folders of format 2 verify, report and export, and their manifests give their bytes", async () => {
  using scratch = stored();
  scratch.remove("glider.rle");
  for (const folder of ["finished", "pattern"]) {
    assert.match((await scratch.ok("verify", folder)).stdout, /Checksums match: .*sums.jsonl/);
    await scratch.ok("report", folder);
    await scratch.ok("export", folder, "--xlsx", `${folder}.xlsx`);
    await scratch.ok("run", `${folder}/manifest.json`, "--out", `${folder}-again`, ...QUIETLY);
    assert.deepEqual(scratch.tables(`${folder}-again`), scratch.tables(folder));
  }
});

Deno.test("interrupted and sharded folders of format 2 are finished", async () => {
  using scratch = stored();
  const { stderr } = await scratch.ok("run", "soups.json", "--out", "interrupted", "--no-report");
  assert.match(stderr, /Resuming after 7 of 12/);
  await scratch.ok("run", "soups.json", "--out", "sharded", "--shard", "2/3");
  await scratch.ok("merge", "sharded");
  for (const folder of ["interrupted", "sharded"]) assert.deepEqual(scratch.tables(folder), scratch.tables("finished"));
});

Deno.test("a folder of format 2 is extended from its sums, and one that was half extended is finished", async () => {
  using scratch = stored();
  await scratch.ok("run", "more.json", "--out", "fresh", ...QUIETLY);
  const { stderr } = await scratch.ok("run", "more.json", "--out", "finished", "--extend", "--no-report");
  assert.match(stderr, /keeping 12 runs/);
  await scratch.ok("run", "more.json", "--out", "extending", "--extend", "--shard", "2/2");
  await scratch.ok("merge", "extending");
  for (const folder of ["finished", "extending"]) assert.deepEqual(scratch.tables(folder), scratch.tables("fresh"));
});

Deno.test("a manifest with a key that this version does not know is refused by name", async () => {
  using scratch = stored();
  scratch.edit("finished/manifest.json", (text) => text.replace('"objects"', '"noise": [0.1], "objects"'));
  for (
    const args of [
      ["run", "soups.json", "--out", "finished", "--force"],
      ["run", "finished/manifest.json"],
      ["verify", "finished"],
      ["replay", "finished", "1"],
      ["report", "finished"],
    ]
  ) await scratch.fails(2, /has "noise", which this lifesweep does not know: upgrade it/, ...args);
});

Deno.test("folders with the plane and precision verify, resume and extend", async () => {
  // These were written by version 0.3.0, and must never be written again either.
  using scratch = new Scratch();
  scratch.copy(`${ROOT}/tests/data/format-2-plane`, ".");
  await scratch.ok("verify", "finished");
  await scratch.ok("export", "finished", "--xlsx", "a.xlsx", "--charts", "charts");
  assert.match((await scratch.ok("run", "interrupted", "--no-report")).stderr, /Resuming after 23 runs/);
  assert.deepEqual(scratch.tables("interrupted"), scratch.tables("finished"));

  const tighter = ["--precision", "15%", ...QUIETLY];
  await scratch.ok("run", "finished", ...tighter, "--out", "fresh");
  await scratch.ok("run", "finished", ...tighter, "--extend");
  assert.deepEqual(scratch.tables("finished"), scratch.tables("fresh"));
});
