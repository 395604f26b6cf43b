import assert from "node:assert/strict";
import { boardToRle, InputError, newBoard, nextGeneration, runExperiment, simulate } from "../src/mod.ts";
import { VARIED } from "./support/experiments.ts";
import { ROOT, succeed } from "./support/program.ts";
import { Scratch } from "./support/scratch.ts";

Deno.test("the iterator gives the runs that the command writes", async () => {
  using scratch = new Scratch({ "config.json": VARIED });
  await scratch.run("out");
  const runs = await Array.fromAsync(runExperiment(scratch.path("config.json")));
  assert.deepEqual(
    runs.map((run) =>
      [run.runId, run.width, run.seed, run.outcome, run.lifespan, run.period, run.populations[0]].join()
    ),
    scratch.rows("out/runs.csv")
      .map((row) =>
        [row.run_id, row.width, row.seed, row.outcome, row.lifespan, row.period, row.initial_population].join()
      ),
  );
});

Deno.test("a board and the seed that made it give the same run", () => {
  assert.deepEqual(simulate({ board: newBoard(20, 30, 0.3, 7) }), simulate({ size: "30x20", density: 0.3, seed: 7 }));
});

Deno.test("bad arguments throw an InputError that says why", async () => {
  assert.throws(() => simulate({ density: 25 }), /write 0.25/);
  assert.throws(() => simulate({ width: 9 }), /unknown option "width"/);
  assert.throws(() => simulate({ board: [[1, 1, 1]], size: 2 }), /does not fit/);
  assert.throws(() => simulate({ board: [[1]], seed: 2 }), /board replaces seed/);
  assert.throws(() => newBoard(0, 5, 0.5, 1), InputError);
  await assert.rejects(runExperiment({ seeds: 5 }).next(), /^InputError: seeds is ambiguous/);
});

Deno.test("another project can use the library with no permissions, and importing it prints nothing", async () => {
  const manual = Deno.readTextFileSync(`${ROOT}/docs/library.md`);
  const [config, example] = ["jsonc", "ts"].map((language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0]);
  using scratch = new Scratch({
    "deno.json": config.replace("../lifesweep", ROOT),
    "import.ts": 'import "@lifesweep/lifesweep";',
    "example.ts": example,
  });
  const run = (file) =>
    succeed([Deno.execPath(), "run", "--quiet", "--no-prompt", file], scratch.root, { NO_COLOR: "1" });
  assert.deepEqual(await run("import.ts"), { code: 0, stdout: "", stderr: "" });
  assert.equal((await run("example.ts")).stdout, "unchanged 730 600\n");
});

Deno.test("the final board is the one that replay prints, and that export writes", async () => {
  for (const boundary of ["dead", "torus", "plane"]) {
    const config = { size: 9, density: 0.4, boundary, seeds: [4] };
    using scratch = new Scratch({ "config.json": config });
    await scratch.run("out");
    const { stdout } = await scratch.ok("replay", "out", "1", "--cells", "--at", "end");
    const [inExperiment] = await Array.fromAsync(runExperiment(config));
    const alone = simulate({ size: 9, density: 0.4, boundary, seed: 4 });
    simulate({ size: 9, boundary, seed: 5 });
    for (const run of [inExperiment, alone]) {
      const rows = run.finalBoard().map((row) => Array.from(row, (cell) => ".O"[cell]).join(""));
      assert.deepEqual(rows, stdout.split("\n").filter((line) => /^[.O]+$/.test(line)));
      assert.equal(rows.join("").replaceAll(".", "").length, run.populations.at(-1));
    }
    for (const at of ["end", "3"]) {
      await scratch.ok("export", "out", "--boards", at, "--at", at);
      const file = scratch.list(at).find((name) => name.endsWith(".rle"));
      const cellsOf = (rle) => rle.slice(rle.search(/^x = /m));
      const replayed = await scratch.ok("replay", "out", "1", "--rle", "--at", at);
      assert.equal(cellsOf(scratch.read(`${at}/${file}`)), cellsOf(replayed.stdout));
    }
  }
});

Deno.test("every function refuses an option that it does not know or cannot honour, and takes a run's fields", async () => {
  const board = newBoard(5, 6, 0.4, 1);
  for (const use of [nextGeneration, boardToRle]) {
    assert.throws(() => use(board, { boundry: "torus" }), /^InputError: unknown option "boundry"/);
    assert.throws(() => use(board, { generations: 5 }), /unknown option "generations"/);
    assert.throws(() => use(board, "torus"), /options must be an object/);
    assert.throws(() => use(board, { size: 50 }), /this board is 6x5/);
  }
  for (const chance of [{ synchrony: 0.5 }, { noise: 0.1 }]) {
    assert.throws(() => nextGeneration(board, chance), /createWorld/);
  }
  await assert.rejects(runExperiment({}, { onwarning() {} }).next(), /unknown option "onwarning"/);

  const config = { size: 8, rule: "HighLife", boundary: "torus", synchrony: [1, 0.9], objects: true, activity: true };
  const [ordinary, random] = await Array.fromAsync(runExperiment(config));
  for (const run of [ordinary, random]) assert.match(boardToRle(run.finalBoard(), run), /rule = B36\/S23:T8,8/);
  assert.deepEqual(nextGeneration(board, ordinary), nextGeneration(board, { rule: "HighLife", boundary: "torus" }));
  assert.throws(() => nextGeneration(board, random), /createWorld/);
});
