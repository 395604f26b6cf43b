import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const wheres = (...clauses) => clauses.flatMap((clause) => ["--where", clause]);

async function boardsWhere(scratch, ...clauses) {
  const { stderr } = await scratch.ok("export", "out", "--boards", "boards", "--top", "4", ...wheres(...clauses));
  assert.equal(stderr, "");
  const runIds = scratch.visible("boards").map((name) => /run-(\d+)/.exec(name)[1]);
  scratch.remove("boards");
  return runIds;
}

Deno.test("--where ranks only the runs that match every clause, in any spelling", async () => {
  const config = { rule: ["Life", "HighLife"], size: [12, 16], density: 0.4, symmetry: ["C1", "D2_+"], objects: true };
  using scratch = new Scratch({ "config.json": { ...config, seeds: { count: 30 } } });
  await scratch.run("out");
  const best = (test) =>
    scratch.rows("out/runs.csv").filter(test).sort((a, b) => b.lifespan - a.lifespan).slice(0, 4).map((run) =>
      run.run_id
    );
  const withBoat = scratch.rows("out/objects.csv").filter((row) => row.apgcode === "xs5_253").map((row) => row.run_id);

  assert.deepEqual(
    await boardsWhere(scratch, "Symmetry=d2_+", "rule = high life", "size=12", "density=40%"),
    best((run) => run.symmetry === "D2_+" && run.rule === "B36/S23" && run.width === "12"),
  );
  assert.deepEqual(await boardsWhere(scratch, "outcome=extinct"), best((run) => run.outcome === "extinct"));
  for (const boat of ["Boat", "xs5_253"]) {
    assert.deepEqual(await boardsWhere(scratch, `object=${boat}`), best((run) => withBoat.includes(run.run_id)));
  }

  const refused = (message, ...clauses) =>
    scratch.fails(2, message, "export", "out", "--boards", "boards", ...wheres(...clauses));
  await refused(/no run matches: this experiment has size 12x12, 16x16/, "size=13");
  await refused(/no run matches size=12 and size=16/, "size=12", "size=16");
  await refused(/no run matches/, "object=pentadecathlon");
  await refused(/a name and a value/, "pulsar");
  await refused(/rule.*outcome.*object/, "seed=3");
  await scratch.fails(2, /add --boards/, "export", "out", "--xlsx", "a.xlsx", "--where", "size=12");
  assert.ok(!scratch.has("boards"));
});

slowTest("growing runs come only when asked for, by number, and no symmetry means C1", async () => {
  using scratch = new Scratch({
    "config.json": { rule: ["Seeds", "Life"], boundary: "plane", size: 8, density: 0.5, seeds: [1, 2] },
  });
  await scratch.run("out");
  assert.deepEqual((await boardsWhere(scratch)).sort(), ["3", "4"]);
  assert.deepEqual(await boardsWhere(scratch, "outcome=growing", "symmetry=C1"), ["1", "2"]);
  await scratch.fails(
    2,
    /only with --where outcome=growing/,
    "export",
    "out",
    "--boards",
    "b",
    "--where",
    "rule=Seeds",
  );
  await scratch.follow(
    await scratch.fails(2, /has no objects/, "export", "out", "--boards", "b", "--where", "object=block"),
  );
  assert.ok(scratch.has("out/objects.csv"));
});

Deno.test("a pattern is chosen by its file's name", async () => {
  using scratch = new Scratch({ "config.json": { pattern: ["a=b.rle", "c.rle"] }, "a=b.rle": "3o!", "c.rle": "5o!" });
  await scratch.run("out");
  assert.deepEqual(await boardsWhere(scratch, "pattern=a=b.rle"), ["1"]);
});
