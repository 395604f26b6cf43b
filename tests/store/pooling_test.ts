import assert from "node:assert/strict";
import { commandsIn, QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("folders that differ in one swept key are pooled into the bytes of a fresh run", async () => {
  using scratch = new Scratch();
  const run = (out, seeds, ...flags) =>
    scratch.ok("run", "--size", "6", "--seeds", seeds, ...flags, "--out", out, ...QUIETLY);
  await run("a", "1..10");
  await run("b", "1403,9..20");
  await run("c", "1..10", "--density", "0");
  const before = [scratch.tables("a"), scratch.tables("b")];

  const { stderr } = await scratch.ok("merge", "b", "a", "--out", "class");
  assert.match(stderr, /b and a overlap in seeds 9 to 10\. Those runs count once/);
  await run("whole", "1..20,1403");
  scratch.assertSameTables("class", "whole");
  assert.deepEqual([scratch.tables("a"), scratch.tables("b")], before);

  await scratch.ok("merge", "a", "c", "--out", "densities");
  await run("both", "1..10", "--density", "0.25,0");
  scratch.assertSameTables("densities", "both");

  await scratch.fails(2, /differ in density and seeds.*\n +b has density 0.25/, "merge", "b", "c", "--out", "d");
  await scratch.fails(2, /the same experiment/, "merge", "a", "a", "--out", "d");
  await scratch.fails(2, /never changed/, "merge", "a", "b", "--out", "a");
  await scratch.fails(2, /holds another experiment/, "merge", "a", "b", "--out", "c");
  await run("precise", "1..10", "--precision", "0.5");
  await scratch.fails(2, /with precision cannot be pooled/, "merge", "a", "precise", "--out", "d");
  scratch.edit("b/runs.csv", (text) => text + "\n");
  await scratch.fails(1, /runs\.csv/, "merge", "a", "b", "--out", "d");
  assert.ok(!scratch.has("d"));
});

Deno.test("a command that is given several folders offers to pool them", async () => {
  using scratch = new Scratch();
  for (const words of [["report", "a", "b"], ["export", "a", "b", "--xlsx", "x"]]) {
    const [offered] = commandsIn(await scratch.fails(2, /takes one folder/, ...words));
    assert.deepEqual(offered, ["merge", "a", "b", "--out", "results/pooled"]);
  }
  await scratch.fails(2, /--seeds/, "run", "--seed", "7");
});

Deno.test("an extension by the new seeds alone is refused with the command that works, which says what is new", async () => {
  using scratch = new Scratch({ "config.json": { size: 12, density: 0.4, objects: true, seeds: [1, 2, 3] } });
  await scratch.run("out");
  const refusal = await scratch.fails(
    2,
    /--seeds 1\.\.60/,
    "run",
    "out",
    "--seeds",
    "4..60",
    "--extend",
    "--no-report",
  );
  const { stdout } = await scratch.follow(refusal);

  const lifespans = scratch.rows("out/runs.csv").map(({ lifespan }) => Number(lifespan));
  const news = stdout.split("What is new")[1].replace(/\s+/g, " ");
  assert.ok(news.includes(`now ${Math.max(...lifespans)} generations, up from ${Math.max(...lifespans.slice(0, 3))}.`));
  const firstRuns = Map.groupBy(scratch.rows("out/objects.csv"), ({ apgcode }) => apgcode);
  const isNew = (apgcode) => Number(firstRuns.get(apgcode)[0].run_id) > 3;
  const named = news.split("Not seen before:")[1].split(/, | and |\./).map((name) => name.trim());
  for (const [apgcode, name] of [["xs4_33", "block"], ["xp2_7", "blinker"], ["xs4_252", "tub"], ["xs8_6996", "pond"]]) {
    assert.equal(named.includes(name), isNew(apgcode), name);
  }
  assert.ok(isNew("xs8_6996") && !isNew("xs4_33"));
});
