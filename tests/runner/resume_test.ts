// Whatever stops a sweep, the same command finishes it with the bytes of an undisturbed run.
import assert from "node:assert/strict";
import { PartWriter } from "../../src/store/writing/part_writer.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { replace, stoppedAt } from "../support/in_process.ts";
import { assertHonest, interruptedAfter } from "../support/interrupt.ts";
import { LIFESWEEP, start } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const RUN = ["run", "config.json", "--out", "out", ...QUIETLY];

// Random kills seldom land in the last milliseconds, so also stop before each change of a name, one by one.
for (const flags of [[], ["--force"]]) {
  Deno.test(`a sweep stopped before any rename or removal ends with the same bytes: run ${flags}`, async () => {
    using scratch = new Scratch({ "config.json": { size: 8, seeds: [1, 2], census: "per-run" } });
    await scratch.run("whole");
    for (let step = 1;; step++) {
      if (flags.length > 0) scratch.copy("whole", "out");
      if (!await stoppedAt(step, [...RUN, ...flags, "--workers", "1"], scratch.root)) return assert.ok(step > 8);
      assertHonest(scratch);
      await scratch.run("out", "--workers", "1");
      scratch.assertSameTables("out", "whole");
      assert.deepEqual(scratch.list("out"), scratch.list("whole"));
      scratch.remove("out");
    }
  });
}

// The last tail is longer than all that is left to write, so writing over it is not enough.
for (const [census, tail] of [["per-run", 2], ["none", 2], ["combined", 2e6]]) {
  Deno.test(`a torn tail of ${tail} bytes is dropped on resuming, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, census } });
    await scratch.run("whole");
    await interruptedAfter(130, scratch.path("out"), planOf({ ...VARIED, census }));
    for (const name of scratch.list("out").filter((name) => /\.(csv|jsonl)\.part$/.test(name))) {
      scratch.edit(`out/${name}`, (text) => `${text}131,B3/S23,de${"\0".repeat(tail)}`);
    }
    scratch.write(scratch.inPart("out", "checkpoint.json.part"), '{"runs":1');
    assert.match(
      (await scratch.ok("run", "config.json", "--out", "out", "--no-report")).stderr,
      /Resuming after 130 of 400/,
    );
    scratch.assertSameTables("out", "whole");
  });
}

Deno.test("a per-run census that was half split is split again", async () => {
  const config = { size: 6, seeds: { count: 70 }, census: "per-run" };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("whole");
  await interruptedAfter(70, scratch.path("out"), planOf(config));
  // What a power cut can leave of a file: the right length, and no data.
  scratch.write(scratch.inPart("out", "census.part/65.csv"), "\0".repeat(scratch.read("whole/census/65.csv").length));
  await scratch.run("out");
  scratch.assertSameTables("out", "whole");
});

/** Lets a command run until it is about to checkpoint, and does something else before it goes on. */
async function suspendedWhile(scratch, meanwhile, ...args) {
  using undo = new DisposableStack();
  const { checkpoint } = PartWriter.prototype;
  replace(undo, PartWriter.prototype, "checkpoint", async function (isFinished) {
    undo.dispose();
    await meanwhile();
    return await checkpoint.call(this, isFinished);
  });
  return await scratch.call(...args);
}

Deno.test("without locks, a process whose part is taken over stops, and a lone one or separate shards work", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  using undo = new DisposableStack();
  replace(undo, Deno.FsFile.prototype, "tryLock", () => Promise.reject(new Error("Function not implemented")));
  await scratch.run("whole");
  await interruptedAfter(30, scratch.path("out"), planOf(VARIED));
  const { code, stderr } = await suspendedWhile(
    scratch,
    () => interruptedAfter(31, scratch.path("out"), planOf(VARIED)),
    ...RUN,
  );
  assert.deepEqual([code, scratch.tables("out")], [1, {}]);
  assert.match(stderr, /another lifesweep has taken over/);
  assert.match((await scratch.ok("run", "out", "--no-report")).stderr, /Resuming after 31 of 400/);
  await scratch.runShards("shards", 2);
  await scratch.ok("merge", "shards");
  for (const folder of ["out", "shards"]) scratch.assertSameTables(folder, "whole");
});

Deno.test("a process never finishes another experiment that has taken its folder's name", async () => {
  const other = { ...VARIED, window: 3 };
  using scratch = new Scratch({ "config.json": VARIED, "other.json": other });
  const swap = async () => {
    Deno.renameSync(scratch.path("out"), scratch.path("moved"));
    await interruptedAfter(7, scratch.path("out"), planOf(other));
  };
  const { code, stderr } = await suspendedWhile(scratch, swap, ...RUN);
  assert.deepEqual([code, scratch.tables("out")], [1, {}]);
  assert.match(stderr, /out has been moved/);
  for (const [folder, config] of [["out", "other.json"], ["moved", "config.json"]]) {
    await scratch.ok("run", folder, ...QUIETLY);
    await scratch.ok("run", config, "--out", `fresh-${folder}`, ...QUIETLY);
    scratch.assertSameTables(folder, `fresh-${folder}`);
  }
});

Deno.test("damage behind the checkpoint is named, and never built on", async () => {
  for (
    const [name, harm] of [["runs.csv.part", (text) => text.slice(0, -5)], [
      "checkpoint.json",
      (text) => text.replace("130", "131"),
    ]]
  ) {
    using scratch = new Scratch({ "config.json": VARIED });
    await interruptedAfter(130, scratch.path("out"), planOf(VARIED));
    scratch.edit(scratch.inPart("out", name), harm);
    await scratch.fails(1, new RegExp(`${name} is damaged\n.*--force`), ...RUN);
    await scratch.run("out", "--force");
  }
});

Deno.test("a worker that fails stops the sweep and names the run", async () => {
  using scratch = new Scratch({ "config.json": { size: [10, 3000], seeds: [1, 2], maxGenerations: 20 } });
  const shortOfMemory = LIFESWEEP.toSpliced(2, 0, "--v8-flags=--wasm-max-mem-pages=20");
  const { code, stderr } = await start([...shortOfMemory, ...RUN, "--workers", "1"], scratch.root).exit;
  assert.equal(code, 1);
  assert.match(stderr, /run 3 failed: .*memory/i);
  await scratch.run("out");
  await scratch.run("whole");
  scratch.assertSameTables("out", "whole");
});
