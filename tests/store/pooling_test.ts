import assert from "node:assert/strict";
import { stoppedAt } from "../support/in_process.ts";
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

Deno.test("pooling copies every table's rows, whatever order the folders list their values in", async () => {
  using scratch = new Scratch({ "config.json": { size: [6, 9], density: [0.3, 0.5], objects: true } });
  await scratch.run("a", "--seeds", "500..520");
  await scratch.run("b", "--seeds", "9..9,1..8", "--size", "9,6", "--density", "0.5,0.3");
  assert.match((await scratch.ok("merge", "a", "b", "--out", "seeds")).stderr, /keeping 120 runs, and simulating 0\./);
  await scratch.run("whole", "--seeds", "1..9,500..520");
  scratch.assertSameTables("seeds", "whole");

  await scratch.run("c", "--seeds", "1..9", "--size", "7,9", "--density", "0.3,0.5");
  assert.match((await scratch.ok("merge", "c", "b", "--out", "sizes")).stderr, /keeping 54 runs, and simulating 0\./);
  await scratch.run("three", "--seeds", "1..9", "--size", "7,9,6");
  scratch.assertSameTables("sizes", "three");
});

Deno.test("folders that form a full grid are offered the stages that pool them", async () => {
  using scratch = new Scratch({ "config.json": {} });
  const grid = [["a", "6", "1..3"], ["b", "7", "1..3"], ["c", "6", "4..5"], ["d", "7", "4..5"]];
  for (const [out, size, seeds] of grid) await scratch.run(out, "--size", size, "--seeds", seeds);
  const stages = commandsIn(await scratch.fails(2, /Pool them in stages/, "merge", "a", "b", "c", "d", "--out", "all"));
  for (const words of stages) await scratch.ok(...words);
  await scratch.run("whole", "--size", "6,7", "--seeds", "1..5");
  scratch.assertSameTables("all", "whole");
  await scratch.fails(2, /must differ in just one swept key/, "merge", "a", "b", "c", "--out", "some");
});

Deno.test("the runs of a stopped pooling are not taken for those of another with the same plan", async () => {
  using scratch = new Scratch({ "config.json": { size: 6 } });
  for (const seeds of ["1..6", "5..9", "1..5", "4..9", "1..9"]) await scratch.run(seeds, "--seeds", seeds);
  for (let step = 3; step <= 5; step++) {
    await stoppedAt(step, ["merge", "1..6", "5..9", "--out", `out${step}`], scratch.root);
    await scratch.ok("merge", "1..5", "4..9", "--out", `out${step}`);
    scratch.assertSameTables(`out${step}`, "1..9");
  }
});
