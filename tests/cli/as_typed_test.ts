// Commands do what was typed, or say what to type.
import assert from "node:assert/strict";
import { decodeXML } from "entities";
import { split } from "shlex";
import { lockFolder } from "../../src/store/folder.ts";
import { replace } from "../support/in_process.ts";
import { commandsIn, QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("a flag is never taken for a path or a description", async () => {
  using scratch = new Scratch({ "config.json": { size: 6, objects: true } });
  await scratch.run("r");
  const before = scratch.list();
  const refused = [
    "run --size 10 --out --dry-run",
    "run --size 10 --out -",
    "run --pattern --dry-run",
    "run -- -c.json",
    "replay --pattern --cells",
    "replay --seed 1 --gif --force",
    ...["finds", "boards", "charts", "parquet", "xlsx"].map((kind) => `export r --${kind} --force`),
    "merge r r --out --extend",
    ...["init", "verify", "report", "merge", "export", "replay"].map((command) => `${command} -`),
  ];
  for (const command of refused) await scratch.fails(2, /starts with a dash, write \.\/-/, ...split(command));
  await scratch.fails(2, /--description needs some text/, "run", "--description", "--dry-run");
  assert.deepEqual(scratch.list(), before);
  await scratch.run("./-name", "--description", "-- a title --");
  assert.ok(scratch.has("-name/runs.csv"));
});

Deno.test("a pattern's printed command picks its run after any extension", async () => {
  const boards = { "c/ben's.txt": "OOO\nO..\n.O.", "c/-dash.txt": ".OO\nOO.\n.O.", "c/~z/t.txt": "OOO\n.O." };
  using scratch = new Scratch(boards);
  await scratch.ok("run", "--pattern", "c", "--size", "12", "--stop", "repeat", "--window", "4", "--out", "out");
  const onPage = scratch.read("out/report.html").match(/<pre>.*?<\/pre>/g).map((pre) =>
    decodeXML(pre.replace(/<[^>]*>/g, ""))
  );
  const commands = commandsIn(onPage.join("\n")).filter((words) => words.includes("--watch"))
    .map((words) => words.with(1, "out").slice(0, -1));
  const replayed = () => Array.fromAsync(commands, async (words) => (await scratch.ok(...words)).stdout);
  const before = await replayed();
  assert.equal(new Set(before).size, 3);

  scratch.write("c/!amy.txt", "OO\nOO");
  const wider = "--size 9,12 --boundary torus,dead --rule HighLife,Life --stop unchanged,repeat --window 7,4";
  await scratch.ok(
    "run",
    "--pattern",
    "c",
    ...split(wider),
    "--max-generations",
    "200000",
    "--out",
    "out",
    "--extend",
    ...QUIETLY,
  );
  assert.deepEqual(await replayed(), before);
  const ben = ["replay", "out", "--pattern", "ben's.txt"];
  await scratch.fails(2, /no run matches: this experiment has size 9x9, 12x12, and not 50x50/, ...ben);
  await scratch.fails(2, /no run matches: .* window 7, 4, and not 10/, ...ben, "--size", "9");
  await scratch.fails(2, /no run matches: .* and not bo.txt/, "replay", "out", "--pattern", "bo.txt", "--size", "9");
  await scratch.fails(2, /add --pattern/, "replay", "out", "--size", "9");
  await scratch.fails(2, /leave out --size, or the run_id/, "replay", "out", "1", "--size", "9");
});

Deno.test("values pick a soup or a random run of a folder too", async () => {
  using scratch = new Scratch({ "config.json": { size: [8, 9], synchrony: [0.9, 1], seeds: [4, 7] } });
  await scratch.run("out");
  const values = split("--size 9 --synchrony 0.9 --seed 7");
  assert.deepEqual(await scratch.ok("replay", "out", ...values), await scratch.ok("replay", "out", "6", "--quiet"));
  await scratch.fails(2, /has seeds 4, 7, and not 5/, "replay", "out", ...values.with(-1, "5"));
  await scratch.fails(2, /has maxGenerations 100000/, "replay", "out", ...values, "--max-generations", "9");
});

Deno.test("a find comes from an ordinary soup where one leaves it, and a random one warns when it is read", async () => {
  using scratch = new Scratch({
    "config.json": { size: 12, synchrony: [0.9, 1], seeds: { count: 15 }, objects: true },
  });
  await scratch.run("out");
  await scratch.ok("export", "out", "--finds", "finds");
  const ordinary = scratch.rows("out/object_summary.csv").filter(({ synchrony }) => synchrony === "1");
  const kinds = new Set();
  for (const name of scratch.visible("finds").filter((name) => name.endsWith("soup.rle"))) {
    const [, apgcode] = /apgcode (\S+)/.exec(scratch.read(`finds/${name}`));
    const isOrdinary = ordinary.some((row) => row.apgcode === apgcode);
    const { stdout, stderr } = await scratch.ok("replay", "--pattern", `finds/${name}`, "--objects");
    assert.equal(/warning: .*comes from a run with synchrony 0.9 and noise 0\./.test(stderr), !isOrdinary, name);
    if (isOrdinary) assert.ok(stdout.includes(`\n${apgcode},`));
    kinds.add(isOrdinary);
  }
  assert.equal(kinds.size, 2);
});

Deno.test("where an unchanged population may end a run too soon, the command for repeat is given", async () => {
  for (
    const flags of ["--synchrony 0.95 --stop unchanged", "--synchrony 0.95 --window 20", "--boundary plane --window 20"]
  ) {
    using scratch = new Scratch();
    const { stderr } = await scratch.ok("run", ...split(`--size 8 --seeds 1..5 --out out --no-report ${flags}`));
    assert.match(stderr, /may not have settled/);
    assert.doesNotMatch((await scratch.follow(stderr)).stderr, /may not have settled/);
    assert.equal(scratch.rows("out_repeat/runs.csv")[0].stop, "repeat");
  }
});

Deno.test("a dry run of a fixed length works out the rows, even if it cannot finish a run", async () => {
  using scratch = new Scratch();
  const flags = "--size 1024 --noise 0.001 --stop never --max-generations 100000 --seeds 1..100 --dry-run";
  const { stdout } = await scratch.ok("run", ...split(flags));
  assert.match(stdout, /census.csv +10,000,100 rows/);
  assert.doesNotMatch(stdout, /at least/);
});

Deno.test("a shard starts whenever its sibling makes the folder", async () => {
  using scratch = new Scratch({ "config.json": { size: 5, seeds: { count: 4 } } });
  await scratch.run("sibling", "--shard", "2/2");
  for (let look = 1;; look++) {
    using undo = new DisposableStack();
    const { statSync } = Deno;
    let looks = 0;
    let isTooLate = false;
    replace(undo, Deno, "statSync", (path) => {
      try {
        return statSync(path);
      } finally {
        if (/^new/.test(path) && ++looks === look) {
          isTooLate = scratch.has("new/out/shard-1-of-2/manifest.json");
          scratch.copy("sibling/shard-2-of-2", "new/out/shard-2-of-2");
        }
      }
    });
    await scratch.run("new/out", "--shard", "1/2");
    if (isTooLate || looks < look) return assert.ok(look > 10);
    scratch.remove("new");
  }
});

Deno.test("a requeued shard waits for its lock, and any other is turned away", async () => {
  using scratch = new Scratch({ "config.json": { size: 5, seeds: { count: 4 } } });
  const words = ["run", "config.json", "--out", "out", "--shard", "1/2"];
  const lock = await lockFolder(scratch.path("out/shard-1-of-2"));
  await scratch.fails(1, /another lifesweep is at work/, ...words);

  using undo = new DisposableStack();
  const { tryLock } = Deno.FsFile.prototype;
  let refusals = 0;
  replace(undo, Deno.FsFile.prototype, "tryLock", async function (isAlone) {
    const isLocked = await tryLock.call(this, isAlone);
    if (!isLocked && ++refusals === 2) lock[Symbol.dispose]();
    return isLocked;
  });
  scratch.env.SLURM_RESTART_COUNT = "1";
  assert.match((await scratch.ok(...words)).stderr, /still locked. Waiting up to 5 minutes[^]*is complete/);
});

Deno.test("common slips get advice that works", async () => {
  using scratch = new Scratch({
    "c.yaml": "# mine\nsize: 20\n",
    "c.toml": "[sweep]\nsize = 20\n",
    "c.json": { runs: 5 },
  });
  const noisy = ["run", "--size", "4", "--stop", "never", "--max-generations", "2", ...QUIETLY];
  const noiseAfterAdvice = async (typed, advice) => {
    const stderr = await scratch.fails(2, advice, ...noisy, "--noise", typed);
    await scratch.ok(...noisy, "--out", "out", "--force", ...split(/--noise '.*'/.exec(stderr)[0]));
    return scratch.rows("out/summary.csv").map(({ noise }) => +noise);
  };
  assert.deepEqual(await noiseAfterAdvice("1e-6..1e-2", /logarithmic/), [1e-6, 1e-5, 1e-4, 1e-3, 1e-2]);
  const fromZero = '{"from": 0, "to": 0.01, "count": 4, "scale": "log"}';
  assert.deepEqual(await noiseAfterAdvice(fromZero, /0 as the control/), [0, 1e-4, 1e-3, 1e-2]);

  const advice = [
    ["run --runs 100", /write --seeds 1\.\.100\n$/],
    ["run c.json", /write "seeds"/],
    ["run --rule B3/S23:T50,50", /--rule B3\/S23 --boundary torus --size 50x50/],
    ["replay --seed 1 --rule 23/36:p9,7", /--rule B36\/S23 --boundary dead --size 9x7/],
    ["run c.yaml", /a config is JSON.*\n {2}lifesweep init/],
    ["run c.toml", /a config is JSON/],
    ["run --size 5 --no-report --no-report", /^--no-report is given twice/],
    ["run --objects --no-objects", /^--objects and --no-objects contradict/],
    ["replay --noise 0.01 --objects", /with noise a board never settles/],
    ["replay out 2 --objects", /with noise a board never settles/],
  ];
  for (const [command, message] of advice) await scratch.fails(2, message, ...split(command));
});
