import assert from "node:assert/strict";
import { shellLine } from "../../src/messages/commands.ts";
import { rename } from "../../src/store/files.ts";
import { replace } from "../support/in_process.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("a path that goes up from a link means what it means to ls", async () => {
  using scratch = new Scratch({
    "store/exp/m.json": { pattern: "../pat/r.rle" },
    "store/pat/r.rle": "b2o$2o$bo!",
    "pat/r.rle": "3o!",
  });
  Deno.symlinkSync("store/exp", scratch.path("exp"));
  await scratch.ok("run", "exp/m.json", "--out", "exp/../out", ...QUIETLY);
  assert.equal(scratch.rows("store/out/runs.csv")[0].lifespan, "290");
});

Deno.test("a leading ~/ is the home folder, in flags and in pattern", async () => {
  using scratch = new Scratch({ "c.json": { pattern: "~/r.rle" }, "home/r.rle": "b2o$2o$bo!" });
  scratch.env.HOME = scratch.path("home");
  await scratch.ok("run", "c.json", "--out=~/sweeps/a", ...QUIETLY);
  assert.equal(scratch.rows("home/sweeps/a/runs.csv")[0].lifespan, "290");
  assert.match((await scratch.ok("replay", "--pattern=~/r.rle")).stderr, /lifespan 290/);
  assert.ok(!scratch.has("~"));
});

Deno.test("an empty path, a dangling link and a folder for a file are named as such", async () => {
  using scratch = new Scratch({ "c.json": {}, "empty.json": { pattern: "" } });
  Deno.symlinkSync("gone", scratch.path("link"));
  const before = scratch.list();
  for (
    const args of [["run", ""], ["run", "c.json", "--out", ""], ["run", "empty.json"], ["verify", ""], ["init", ""]]
  ) {
    await scratch.fails(2, /is empty: give a path/, ...args);
  }
  for (const args of [["run", "link"], ["run", "c.json", "--out", "link/a"], ["verify", "link"], ["init", "link"]]) {
    await scratch.fails(2, /^link(: no such file| is not a folder: .*broken link| already exists)/, ...args);
  }
  await scratch.fails(2, /newdir\/ is a folder: name a file, such as newdir.experiment.json/, "init", "newdir/");
  assert.deepEqual(scratch.list(), before);
});

Deno.test("a read-only folder is named, with the way out", async () => {
  using scratch = new Scratch({ "c.json": {} });
  // The superuser may write anywhere, so the system's refusal is played.
  using undo = new DisposableStack();
  replace(undo, Deno, "mkdir", (path) => Promise.reject(new Deno.errors.PermissionDenied(`mkdir '${path}'`)));
  await scratch.fails(1, /'out'\nThat place is read-only .* another folder/, "run", "c.json", "--out", "out");
});

Deno.test("a rename that fails for a moment is tried again, as often as it is allowed", async () => {
  using scratch = new Scratch({ a: "text" });
  using undo = new DisposableStack();
  const real = Deno.rename;
  let refusals = 5;
  const held = () => Promise.reject(new Deno.errors.PermissionDenied("held"));
  replace(undo, Deno, "rename", (from, to) => refusals-- > 0 ? held() : real(from, to));
  await assert.rejects(rename(scratch.path("a"), scratch.path("b"), 2), /held/);
  await rename(scratch.path("a"), scratch.path("b"), 2);
  assert.equal(scratch.read("b"), "text");
});

Deno.test("commands are quoted for the shells of Windows", () => {
  const words = ["run", "C:\\sweeps\\a.json", "--out", "my results", "--size", "20,50", "it's $5"];
  assert.equal(shellLine(words, "windows"), `run C:\\sweeps\\a.json --out "my results" --size "20,50" 'it''s $5'`);
});
