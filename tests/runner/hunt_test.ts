import assert from "node:assert/strict";
import { cpSync, readdirSync, renameSync } from "node:fs";
import { Commentary } from "../../src/cli/run/commentary.ts";
import { readTimeLimit } from "../../src/cli/run/time_limit.ts";
import { streams } from "../../src/cli/terminal/output.ts";
import { hunt as huntUntil } from "../../src/runner/hunt.ts";
import { HuntSchedule } from "../../src/runner/hunt_schedule.ts";
import { Pool } from "../../src/runner/pool.ts";
import { simulateBatch } from "../../src/runner/simulate_batch.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { runsIn } from "../../src/tables/tally.ts";
import { planOf } from "../support/experiments.ts";
import { replace, stoppedAt } from "../support/in_process.ts";
import { until } from "../support/program.ts";
import { commandsIn, QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const CONFIG = { size: [6, 8], density: 0.4, objects: true, seeds: [5, 6], census: "combined" };
const NOTABLE = ["--keep", "notable", "--census", "none"];

/** It ends with its seeds. If it does not, its time fails the test and does not hang it. */
const hunt = (
  seeds,
  ...flags
) => ["run", "config.json", "--for", "1h", "--seeds", seeds, "--out", "out", "--no-report", ...flags];

Deno.test("a hunt leaves the plain experiment of its seeds, and the same command goes on", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok(...hunt("3..400"));
  await scratch.ok(...hunt("1000..1100"));
  await scratch.run("plain", "--seeds", "3..400,1000..1100", ...NOTABLE);
  scratch.assertSameTables("out", "plain");
  assert.match((await scratch.ok(...hunt("1000..1100"))).stderr, /^Added 0 runs/);

  const seeds = (folder) => JSON.parse(scratch.read(`${folder}/manifest.json`)).config.seeds;
  await scratch.ok("run", "config.json", "--for", "0.0001s", ...QUIETLY);
  assert.deepEqual(seeds("results/config_timed"), [5]);
  const { stderr } = await scratch.ok("run", "config.json", "--for", "0.00001s", ...QUIETLY);
  assert.match(stderr, /the time was up before any run had started: --for needs a longer time/);

  // A busy machine may add nothing in so short a time.
  await until(
    async () => await scratch.ok("run", "out", "--for", "0.1s", ...QUIETLY) && seeds("out")[1].to > 1100,
    "a round",
  );
  await scratch.run("again", "--seeds", `3..400,1000..${seeds("out")[1].to}`, ...NOTABLE);
  scratch.assertSameTables("out", "again");
});

Deno.test("a hunt names each new longest life, what it added in all its rounds, and that its seeds are used up", async () => {
  using scratch = new Scratch({ "config.json": { size: 12, density: 0.4, objects: true } });
  await scratch.ok(...hunt("1..3"));
  const { stdout, stderr } = await scratch.ok(...hunt("1..2000"));
  assert.match(stderr, /Added 1,997 runs in .* The folder has 2,000 runs, of seeds 1 to 2000/);
  assert.match(stderr, /The seeds are used up. .*\n {2}lifesweep run out --for 1h\n/);
  assert.doesNotMatch(stdout + stderr, /--keep all|No objects were counted/);
  assert.match((await scratch.follow(stdout)).stdout, /^out.finds: \d+ files/);
  await scratch.ok("run", "out", "--keep", "all", "--extend", ...QUIETLY);
  assert.ok(!scratch.has("out/notable_runs.csv") && !scratch.has("out/lifespans.csv"));

  const lifespans = scratch.rows("out/runs.csv").map(({ lifespan }) => +lifespan);
  const records = lifespans.flatMap((lifespan, at) =>
    at >= 3 && lifespan > Math.max(...lifespans.slice(0, at)) ? `${lifespan} generations, from seed ${at + 1}` : []
  );
  assert.deepEqual(stderr.match(/(?<=^New longest life: ).*/gm), records);
  const news = stdout.split("What is new")[1].replace(/\s+/g, " ");
  assert.ok(
    news.includes(`now ${Math.max(...lifespans)} generations, up from ${Math.max(...lifespans.slice(0, 3))}.`),
    news,
  );
});

slowTest(
  "after a stop at any step, a hunt's folder is open to every command, and goes on to the same bytes",
  async () => {
    using scratch = new Scratch({ "config.json": CONFIG });
    await scratch.run("whole", "--seeds", "1..9", ...NOTABLE);
    await scratch.run("start", "--seeds", "1..4", ...NOTABLE);
    await scratch.run("other", "--seeds", "20..21", ...NOTABLE);
    const commands = [
      ["verify", "out"],
      ["export", "out", "--boards", "boards", "--force"],
      ["merge", "out", "other", "--out", "pooled"],
      ["run", "out", "--seeds", "1..9", "--extend", ...QUIETLY],
    ];
    for (let step = 1, wasStopped = true; wasStopped; step++) {
      for (const words of commands) {
        scratch.copy("start", "out");
        wasStopped = await stoppedAt(step, hunt("1..9"), scratch.root);
        await scratch.ok(...words);
        await scratch.ok(...hunt("1..9"));
        scratch.assertSameTables("out", "whole");
        assert.deepEqual(scratch.list("out"), scratch.list("whole"));
        for (const folder of ["out", "pooled"]) if (scratch.has(folder)) scratch.remove(folder);
      }
    }
  },
);

Deno.test("--for is refused where seeds cannot simply be added", async () => {
  using scratch = new Scratch({ "glider.rle": "bo$2bo$3o!" });
  const cases = [
    [/a time such as 30s/, "--for", "2"],
    [/a time such as 30s/, "--for", "0s"],
    [/with patterns/, "--for", "1s", "--pattern", "glider.rle"],
    [/with precision/, "--for", "1s", "--precision", "0.1", "--seeds", "1..99"],
    [/with --shard/, "--for", "1s", "--shard", "1/2"],
    [/with --keep all/, "--for", "1s", "--keep", "all"],
    [/--census: a census has rows for every run/, "--for", "1s", "--census", "combined"],
    [/a range such as/, "--for", "1s", "--seeds", "1,5,6"],
    [/a range such as/, "--for", "1s", "--seeds", "1..9..2"],
  ];
  for (const [message, ...flags] of cases) await scratch.fails(2, message, "run", "--size", "6", ...flags);
  assert.ok(!scratch.has("results"));
});

Deno.test("--for changes nothing but the seeds, and a folder with every row is offered two ways on", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok(...hunt("5..9"));
  await scratch.fails(
    2,
    /differs in size, and --for can only add seeds/,
    ...hunt("5..20", "--size", "6,8,9", "--extend"),
  );
  await scratch.fails(2, /has seeds 5 to 9 without seed 1/, ...hunt("1..20"));

  await scratch.run("rows");
  const refusal = await scratch.fails(2, /has a row for every run/, "run", "rows", "--for", "0.001s", ...QUIETLY);
  for (const words of commandsIn(refusal)) await scratch.ok(...words);
  assert.deepEqual(scratch.rows("rows/runs.csv").slice(0, 4).map(({ seed }) => +seed), [5, 6, 7, 8]);
  assert.equal(scratch.rows("rows_hunt/notable_runs.csv")[0].seed, "7");
});

/**
 * Hunts on a clock that only the test moves: by a tenth of a second for each wait, in which each worker answers, unless
 * it has come to the slow seed. The hunt fails if it goes on for long.
 */
async function onTestClock(
  deadline,
  { config = { size: 3 }, slow = { seed: 0, until: 0 }, saving = 0, fullAt = Infinity, failsAt = Infinity } = {},
) {
  using undo = new DisposableStack();
  let now = 0;
  replace(undo, performance, "now", () => now);
  replace(undo, Date, "now", () => now);
  const plan = planOf({ ...config, seeds: { count: 1e9 }, keep: "notable" });
  const [saves, started, awaited] = [[], [], []];
  const tallies = {
    plan,
    seeds: 1,
    runs: 0,
    millisecondsToSave: saving,
    get isFull() {
      return now >= fullAt;
    },
    add(seeds, more) {
      tallies.seeds += seeds;
      for (const tally of more) tallies.runs += runsIn(tally);
    },
    save: () => saves.push(now += saving),
  };
  const work = (batch) => {
    const answer = simulateBatch(pool.workload, new Recorder(plan), { ...batch, count: Math.min(batch.count, 7) });
    const { first, count } = answer.finished;
    const seeds = Array.from({ length: count }, (_, at) => plan.seedOf(first + at % batch.seeds + 1));
    started.push(...seeds.map((seed) => ({ seed, at: now })));
    return { answer: { ...answer, milliseconds: 100 }, readyAt: seeds.includes(slow.seed) ? slow.until : 0 };
  };
  const pool = {
    busy: [],
    startWorkersFor: () => 2,
    begin: (workload, schedule) => Object.assign(pool, { workload, schedule }),
    dispatch() {
      for (let batch; pool.busy.length < 2 && (batch = pool.schedule.nextBatch());) pool.busy.push(work(batch));
    },
    untilReply() {
      assert.ok((now += 100) < deadline + 10_000, "it never ends");
      if (now >= failsAt) pool.failure = new Error("a worker failed");
      for (const { answer, readyAt } of pool.busy) if (readyAt <= now) pool.schedule.accept(answer);
      pool.busy = pool.busy.filter(({ readyAt }) => readyAt > now);
    },
  };
  const onProgress = (ask) => now === deadline + 2000 && awaited.push(...ask());
  await huntUntil(tallies, pool, { deadline }, { signal: new AbortController().signal, onRound() {}, onProgress });
  assert.equal(tallies.runs, (tallies.seeds - 1) * plan.conditions);
  return { saves, started, awaited, seeds: tallies.seeds };
}

Deno.test("a hunt saves every few seconds, and without slow runs ends on time", async () => {
  const { saves, seeds } = await onTestClock(20_000);
  assert.ok(seeds > 100 && saves.at(-1) >= 20_000 && saves.at(-1) <= 22_000);
  assert.ok(saves.every((time, at) => time - (saves[at - 1] ?? 0) <= 5000), saves.join());
});

Deno.test("when the time is up, a hunt finishes every seed up to the highest started, and starts none past it", async () => {
  for (const size of [3, [3, 4, 5]]) {
    for (const deadline of [1050, 2000, 3300]) {
      const slow = { seed: 9, until: deadline + 2050 };
      const { started, seeds, saves, awaited } = await onTestClock(deadline, { config: { size }, slow });
      const highest = Math.max(...started.filter(({ at }) => at < deadline).map(({ seed }) => seed));
      assert.deepEqual([seeds, Math.max(...started.map(({ seed }) => seed))], [highest, highest]);
      assert.ok(seeds >= slow.seed && saves.at(-1) >= slow.until);
      assert.equal(awaited.some(({ from, to }) => from <= 9 && 9 <= to), deadline % 100 === 0);
    }
  }
});

Deno.test("slow saves are spaced so that they take a tenth of the time at most", async () => {
  const { saves } = await onTestClock(60_000, { saving: 1000 });
  assert.ok(saves.length > 2 && saves.length <= 6, saves.join());
});

Deno.test("a hunt ends once it is full, and fails if a worker does", async () => {
  assert.ok((await onTestClock(20_000, { fullAt: 3000 })).saves.at(-1) < 5000);
  await assert.rejects(onTestClock(20_000, { failsAt: 3000 }), /a worker failed/);
});

Deno.test("a hunt with as many kinds as it may have is refused, with a command for a new folder", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok(...hunt("1..3"));
  scratch.forge("out/object_summary.csv", (text) => text.split("\n")[0] + "\n".repeat(500_001));
  const refusal = await scratch.fails(2, /has reached 500,000 rows/, "run", "out", "--for", "0.001s", ...QUIETLY);
  await scratch.follow(refusal);
  assert.equal(scratch.rows("out_from-4/notable_runs.csv")[0].seed, "4");
});

Deno.test("a hunt whose time goes to runs at the cap is offered a lower one, and any other a higher one", async () => {
  using scratch = new Scratch({
    "config.json": { rule: "Seeds", boundary: "torus", size: 16, density: 0.01, maxGenerations: 2000 },
  });
  const words = ["run", "config.json", "--for", "1h", "--seeds", "1..200", "--no-report"];
  const { stdout, stderr } = await scratch.ok(...words, "--out", "out");
  assert.match(
    stderr,
    /misses the longer lives:\n {2}lifesweep run out --max-generations 100 --for 1h --out out_cap-100/,
  );
  assert.equal(stdout.match(/No objects were counted/g).length, 1);
  await scratch.ok(...commandsIn(stderr).at(-1), "--seeds", "1..200");
  const life = await scratch.ok(
    ...words,
    "--rule",
    "Life",
    "--density",
    "0.4",
    "--max-generations",
    "400",
    "--out",
    "life",
  );
  assert.match(life.stderr, /raise "maxGenerations"/);
});

Deno.test("a folder that a hunt saves while it is pooled is reported as changed, and the same command then works", async () => {
  for (const moment of ["out/sums.jsonl", ".lifesweep.lock", "checkpoint.json", "sums.jsonl.part"]) {
    using scratch = new Scratch({ "config.json": CONFIG });
    await scratch.ok(...hunt("1..3"));
    await scratch.run("later", "--seeds", "1..40", ...NOTABLE);
    await scratch.run("other", "--seeds", "100..102", ...NOTABLE);
    const merge = ["merge", "out", "other", "--out", "both"];
    {
      using undo = new DisposableStack();
      for (const name of ["open", "rename"]) {
        const real = Deno[name];
        replace(undo, Deno, name, (...args) => {
          if (args.join().includes(moment)) scratch.copy("later", "out");
          return real(...args);
        });
      }
      assert.doesNotMatch(await scratch.fails(1, /out changed while it was being read/, ...merge), /--force|damaged/);
    }
    await scratch.ok(...merge);
    assert.equal(scratch.rows("both/summary.csv")[0].runs, "43");
  }
});

Deno.test("wherever a hunt saves between two looks at its manifest, a reader sees one experiment or says so", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("earlier", "--seeds", "1..3", ...NOTABLE);
  await scratch.run("later", "--seeds", "1..40", ...NOTABLE);
  await scratch.run("other", "--seeds", "100..102", ...NOTABLE);
  const commands = [
    ["merge", "out", "other", "--out", "to", "--workers", "1"],
    ["export", "out", "--parquet", "to"],
    ["verify", "out", "--runs", "1"],
  ];
  for (const command of commands) {
    let refusals = 0;
    for (let moment = 1, looks = Infinity; moment <= looks; moment++) {
      scratch.copy("earlier", "out");
      using undo = new DisposableStack();
      const { readFileSync } = Deno;
      looks = 0;
      replace(undo, Deno, "readFileSync", (path) => {
        const bytes = readFileSync(path);
        if (String(path).endsWith("out/manifest.json") && ++looks === moment) scratch.copy("later", "out");
        return bytes;
      });
      const { code, stderr } = await scratch.call(...command);
      assert.doesNotMatch(stderr, /simulated again|--force|damaged/);
      if (code !== 0) assert.match(stderr, /out changed while it was being read/);
      refusals += code;
      if (scratch.has("to")) scratch.remove("to");
    }
    assert.ok(refusals > 0, command[0]);
  }
});

Deno.test("a hunt does not write over a table that was saved while it ran", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.ok(...hunt("1..3"));
  using undo = new DisposableStack();
  const { begin } = Pool.prototype;
  replace(undo, Pool.prototype, "begin", function (...args) {
    scratch.write("out/summary.csv", "mine");
    return begin.apply(this, args);
  });
  await scratch.fails(1, /summary.csv has changed/, ...hunt("1..9"));
  assert.equal(scratch.read("out/summary.csv"), "mine");
});

/** Lets something happen just as the first seed of a new hunt is done, before any table is written. */
function afterFirstSeed(undo, action) {
  const { begin } = Pool.prototype;
  replace(undo, Pool.prototype, "begin", function (workload, schedule) {
    if (schedule instanceof HuntSchedule) action();
    return begin.call(this, workload, schedule);
  });
}

Deno.test("a hunt that is killed before its first save keeps its first seed, and goes on", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  {
    using undo = new DisposableStack();
    afterFirstSeed(undo, () => cpSync(scratch.path("out"), scratch.path("killed"), { recursive: true }));
    await scratch.ok(...hunt("1..9"));
  }
  cpSync(scratch.path("killed"), scratch.path("finished"), { recursive: true });
  assert.match((await scratch.ok("run", "finished", "--no-report")).stderr, /Resuming after (\d+) of \1 runs/);
  await scratch.ok("run", "killed", "--for", "1h", "--seeds", "1..9", "--no-report");
  scratch.assertSameTables("killed", "out");
  assert.deepEqual(readdirSync(scratch.path("killed")), readdirSync(scratch.path("out")));
});

Deno.test("a hunt whose folder is replaced before its first save leaves the new one alone", async () => {
  using scratch = new Scratch({ "config.json": CONFIG });
  await scratch.run("other", "--seeds", "1..2");
  const table = scratch.read("other/summary.csv");
  using undo = new DisposableStack();
  afterFirstSeed(undo, () => {
    renameSync(scratch.path("out"), scratch.path("moved"));
    renameSync(scratch.path("other"), scratch.path("out"));
  });
  await scratch.fails(1, /out has been moved/, ...hunt("1..9"));
  assert.equal(scratch.read("out/summary.csv"), table);
});

Deno.test("times are read in seconds, minutes and hours", () => {
  const request = { plan: planOf({ keep: "notable" }) };
  const times = ["30s", " 2 M", ".5h"].map((typed) => readTimeLimit(typed, request, false).milliseconds);
  assert.deepEqual(times, [30_000, 120_000, 1_800_000]);
});

Deno.test("the progress line counts the kinds of object, old and new, and unknown is none", () => {
  using undo = new DisposableStack();
  let shown = "";
  const writeSync = (bytes) => (shown += new TextDecoder().decode(bytes), bytes.length);
  replace(undo, streams, "stderr", { isTerminal: () => true, writeSync });
  const commentary = new Commentary(planOf({ objects: true }), { longest: 0, kinds: new Set(["xs4_33"]) });
  const objects = new Map([["xs4_33"], ["xp2_7"], ["xq4_153"], ["unknown"]]);
  commentary.onRound({ tallies: new Map([[0, { objects, notable: [] }]]) });
  commentary.onProgress(7, 0.5);
  assert.match(shown, / 7 runs, 3 kinds of object/);
});
