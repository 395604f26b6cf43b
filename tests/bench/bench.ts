// deno task bench [--against COMMIT] [--rounds N] [--only SECTION,SECTION] [--apgluxe PATH]
// Prints a table of ratios and sizes. Needs Linux, git, a C compiler, GNU time, and Debian's pandas and golly.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { parseCsv } from "../../src/tables/csv.ts";
import { ROOT } from "../support/program.ts";
import { measureHunts, measureWideHunts } from "./hunts.ts";
import {
  compileWide,
  execute,
  inTurn,
  medianRatio,
  ONE_WORKER,
  peakMegabytes,
  seconds,
  task,
  Trial,
} from "./measure.ts";
import { measureLongPeriods, measurePlane } from "./plane.ts";
import { measurePrecision } from "./precision.ts";
import { measureRandomRuns } from "./random.ts";
import { costRow, LEVEL, row, sizeRow, speedRow } from "./table.ts";
import { measureWorlds } from "./worlds.ts";

const LAST_RELEASE = "5b654ef";

const { values: options } = parseArgs({
  args: Deno.args,
  options: {
    against: { type: "string", default: LAST_RELEASE },
    rounds: { type: "string", default: "5" },
    only: { type: "string" },
    apgluxe: { type: "string" },
  },
});
const rounds = Number(options.rounds);
const scratch = await Deno.makeTempDir();
const native = join(scratch, "native");
const rival = join(scratch, "rival");

const soups = (size: number, density: number | object, count: number, more = {}) => ({
  size,
  density,
  seeds: { count },
  ...more,
});
const SMALL = soups(50, 0.25, 100_000);
const shipped = (name: string) => JSON.parse(Deno.readTextFileSync(join(ROOT, `experiments/${name}.json`)));
const LARGE = [soups(256, 0.3, 1000), soups(1024, 0.3, 32)];
const DENSITY = shipped("density");
const TORUS = { boundary: "torus" };
const ENDLESS = { rule: "B2/S", boundary: "torus", size: 16 };

const named = ({ size, density, seeds: { count }, boundary = "" }) =>
  `${size}x${size}${boundary && ` ${boundary}`} at ${density}, ${count.toLocaleString("en")} seeds`;
const runNative = ({ size, density }, first: number, last: number) =>
  execute([native, size, density, first, last].map(String));
const workers = (count: number) => ["--workers", `${count}`, "--no-report"];

const SECTIONS = {
  async speed() {
    const workloads = [SMALL, soups(20, 0.375, 300_000, TORUS), ...LARGE];
    for (const config of workloads) {
      using ours = new Trial(config);
      using narrow = new Trial(config);
      using theirs = new Trial(config, rival);
      let printed = "";
      const inC = config.boundary
        ? []
        : [() => seconds(async () => printed = (await runNative(config, 1, config.seeds.count)).stdout)];
      const narrowJob = narrow.job(ONE_WORKER, { env: { LIFESWEEP_VECTORS: "128" } });
      const [ourTimes, theirTimes, narrowTimes, cTimes] = await inTurn(
        rounds,
        ours.job(),
        theirs.job(),
        narrowJob,
        ...inC,
      );
      ours.assertSameRuns(theirs);
      await narrow.assertSameTables(ours);
      speedRow(
        `Speed over \`${options.against}\`: ${named(config)}`,
        ourTimes,
        theirTimes,
        config.size <= 50 ? 1.15 : LEVEL,
      );
      speedRow("The same with 128-bit vectors", narrowTimes, theirTimes);
      if (!cTimes) continue;

      const expected = parseCsv<string>(printed);
      const columns = Object.keys(expected[0]);
      const actual = parseCsv<string>(ours.read("runs.csv"));
      assert.deepEqual(actual.map((run) => Object.fromEntries(columns.map((name) => [name, run[name]]))), expected);
      speedRow("The same over `native.c`", ourTimes, cTimes);
    }
  },

  plane: () => measurePlane(rounds, { project: rival, name: options.against }, options.apgluxe),
  random: () => measureRandomRuns(rounds, scratch, { project: rival, name: options.against }),
  worlds: () => measureWorlds(rounds, scratch),
  periods: () => measureLongPeriods(rounds),
  precision: () => measurePrecision(rounds),

  async workers() {
    const config = soups(50, 0.25, 200_000);
    using trial = new Trial(config);
    // The yardstick gets a smaller job: only its gain from a second core matters.
    const [one, two, cOne, cTwo] = await inTurn(
      rounds,
      trial.job(workers(1)),
      trial.job(workers(2)),
      () => seconds(() => runNative(config, 1, 60_000)),
      () => seconds(() => Promise.all([runNative(config, 1, 30_000), runNative(config, 30_001, 60_000)])),
    );
    const cGain = medianRatio(cOne, cTwo);
    speedRow(
      `Two workers over one: ${named(config)} (two of C gain ${cGain.toFixed(2)})`,
      two,
      one,
      Math.min(1.7, 0.9 * cGain),
    );
  },

  hunts: () => measureHunts(rounds),
  wide: () => measureWideHunts(rounds),

  async census() {
    using none = new Trial(SMALL);
    using full = new Trial({ ...SMALL, census: "combined" });
    const [without, withCensus] = await inTurn(rounds, none.job(), full.job());
    costRow(`Cost of the full census: ${named(SMALL)}`, withCensus, without, 1.5);
  },

  async activity() {
    for (const config of [SMALL, ...LARGE]) {
      using plain = new Trial(config);
      using counted = new Trial({ ...config, activity: true });
      const times = await inTurn(rounds, counted.job(), plain.job());
      counted.assertSameRuns(plain);
      costRow(`Cost of activity: ${named(config)}`, ...times, 1.5);
    }
  },

  async start() {
    using ours = new Trial({ ...DENSITY, census: "combined" });
    using theirs = new Trial({ ...DENSITY, census: "combined" }, rival);
    const [ourTimes, theirTimes] = await inTurn(3 * rounds, ours.job([]), theirs.job([]));
    ours.assertSameRuns(theirs);
    speedRow(
      `Speed over \`${options.against}\`: \`density.json\` with its report, all cores`,
      ourTimes,
      theirTimes,
      LEVEL,
    );

    using ourRun = new Trial({});
    using theirRun = new Trial({}, rival);
    speedRow("The same for one run, with no report", ...await inTurn(5 * rounds, ourRun.job(), theirRun.job()));
  },

  async memory() {
    const peakOf = async (config, count: number) => {
      using trial = new Trial(config);
      return await peakMegabytes(trial.prepare(["--workers", `${count}`]));
    };
    const few = await peakOf(soups(8, 0.25, 500_000), 2);
    const many = await peakOf(soups(8, 0.25, 5_000_000), 2);
    const detail = `${many.toFixed(0)} MB against ${few.toFixed(0)} MB`;
    row("Peak memory with the report, 8x8 on two workers: 5,000,000 runs over 500,000", detail, many / few, {
      most: 1.2,
    });

    const long = { ...ENDLESS, maxGenerations: 10_000_000, censusEvery: 1_000_000 };
    const whole = { ...long, census: "combined", censusEvery: 1 };
    sizeRow("Peak memory, one run of 10,000,000 generations with its census and report", await peakOf(whole, 1), 400);
    sizeRow(
      "The same for 32 runs on 8 workers, with no census",
      await peakOf({ ...long, seeds: { count: 32 } }, 8),
      1500,
    );

    const density = { from: 0.2, to: 0.299, step: 0.001 };
    using trial = new Trial({ ...ENDLESS, density, maxGenerations: 1_000_000, censusEvery: 100_000 });
    const running = execute(trial.prepare(workers(2)));
    let most = 0;
    while (!await Promise.race([running, sleep(20)])) {
      const { stdout } = await execute(["sh", "-c", 'du -sb "$0" 2>/dev/null; true', trial.out]);
      most = Math.max(most, parseInt(stdout) || 0);
    }
    sizeRow("Peak disk, 100 conditions of 1,000,000 generations", most / 1e6, 5);
  },

  async extend() {
    const extending = [...ONE_WORKER, "--extend"];
    using pilot = new Trial(soups(256, 0.3, 2000));
    using fresh = new Trial(soups(256, 0.3, 2010));
    using extended = new Trial(soups(256, 0.3, 2010));
    await pilot.job(workers(2))();
    const [freshTimes, times] = await inTurn(rounds, fresh.job(), extended.job(extending, { from: pilot }));
    await extended.assertSameTables(fresh);
    costRow("Cost of adding 10 seeds to 2,000 at 256x256, over a fresh run", times, freshTimes, 0.2);

    const shuffled = Array.from({ length: 60_000 }, (_, at) => 1 + at * 7919 % 60_000);
    using inOrder = new Trial(soups(20, 0.25, 50_000));
    using reordered = new Trial({ ...soups(20, 0.25, 0), seeds: shuffled });
    await inOrder.job()();
    const [afresh, kept] = await inTurn(rounds, reordered.job(), reordered.job(extending, { from: inOrder }));
    costRow("Cost of extending 50,000 seeds at 20x20 to a shuffled 60,000, over a fresh run", kept, afresh);

    const peakOf = async (count: number) => {
      using small = new Trial(soups(8, 0.25, count));
      using large = new Trial(soups(8, 0.25, 2 * count));
      await small.job(workers(2))();
      return await peakMegabytes(large.prepare([...workers(2), "--extend"], small));
    };
    const few = await peakOf(250_000);
    const many = await peakOf(2_500_000);
    row(
      "Peak memory of doubling a sweep: to 5,000,000 runs over to 500,000",
      `${many.toFixed(0)} MB against ${few.toFixed(0)} MB`,
      many / few,
    );
  },

  async objects() {
    for (const config of [SMALL, soups(256, 0.375, 1000, TORUS)]) {
      using plain = new Trial(config);
      using counted = new Trial({ ...config, objects: true });
      const [without, withObjects] = await inTurn(rounds, plain.job(), counted.job());
      await counted.assertSameTables(plain);
      costRow(`Cost of objects: ${named(config)}`, withObjects, without, 1.9);
    }
    Deno.writeTextFileSync(join(scratch, "glider.rle"), "bo$2bo$3o!");
    const glider = { pattern: join(scratch, "glider.rle"), size: 4096, stop: "repeat", ...TORUS };
    using flying = new Trial(glider);
    using withGlider = new Trial({ ...glider, objects: true });
    costRow(
      "Cost of objects: one glider on a 4096x4096 torus",
      ...await inTurn(rounds, withGlider.job(), flying.job()),
    );

    const largest = { "a 2048x2048 torus": { size: 2048, ...TORUS }, "a 512x512 Maze": { size: 512, rule: "Maze" } };
    for (const [what, config] of Object.entries(largest)) {
      using trial = new Trial({ ...config, density: 0.375, seeds: { count: 4 }, objects: true });
      sizeRow(`Peak memory, the objects of ${what}, 4 seeds`, await peakMegabytes(trial.prepare()), 1000);
    }
  },

  async exports() {
    const exporting = (trial: Trial, flag: string, name: string) =>
      task(ROOT, "export", trial.out, flag, join(trial.home, name), "--force");
    const timed = (command: string[]) => () => seconds(() => execute(command));
    using density = new Trial({ ...DENSITY, census: "combined" });
    const [runTimes, bookTimes] = await inTurn(
      rounds,
      density.job([]),
      timed(exporting(density, "--xlsx", "book.xlsx")),
    );
    costRow("Cost of the workbook of `density.json`, over its run", bookTimes, runTimes, 5);

    const largest = {
      "a workbook of 1,950,000 cells": soups(8, 0.25, 93_000),
      "the workbook of 100,000 conditions": soups(8, { from: 0.00001, to: 1, step: 0.00001 }, 1),
    };
    for (const [what, config] of Object.entries(largest)) {
      using trial = new Trial(config);
      await execute(trial.prepare(workers(2)));
      sizeRow(`Peak memory, ${what}`, await peakMegabytes(exporting(trial, "--xlsx", "book.xlsx")), 1000);
    }

    using long = new Trial(soups(50, 0.25, 22_000, { census: "combined" }));
    await long.job(workers(2))();
    const toParquet = exporting(long, "--parquet", "parquet");
    const script =
      "import sys, time, pandas; t = time.time(); n = len(pandas.read_csv(sys.argv[1])); print(time.time() - t, n)";
    const pandas = async () => {
      const [took, rows] = (await execute(["/usr/bin/python3", "-c", script, join(long.out, "census.csv")])).stdout
        .split(" ");
      assert.ok(Number(rows) >= 1e7, rows);
      return Number(took);
    };
    costRow(
      "Cost of 10,000,000 census rows to Parquet, over pandas' `read_csv` alone",
      ...await inTurn(rounds, timed(toParquet), pandas),
      3,
    );
    sizeRow("Its peak memory", await peakMegabytes(toParquet), 400);
  },
};

try {
  const chosen = options.only?.split(",") ?? Object.keys(SECTIONS);
  assert.ok(chosen.every((name) => name in SECTIONS), `the sections are ${Object.keys(SECTIONS).join(", ")}`);
  await compileWide("native.c", native);
  await execute(["sh", "-c", 'mkdir "$0" && git -C "$1" archive "$2" | tar -x -C "$0"', rival, ROOT, options.against]);

  const processor = (await execute(["lscpu"])).stdout;
  const model = /^Model name: +(.*)/m.exec(processor)?.[1];
  const widest = processor.match(/\b(avx512f|avx2|asimd)\b/g)?.sort().at(-1);
  const compiler = (await execute(["cc", "--version"])).stdout.split("\n")[0];
  console.log(`${model}, ${navigator.hardwareConcurrency} cores, ${widest}; Deno ${Deno.version.deno}; ${compiler}`);
  console.log(`\n| Measure | Medians of ${rounds} | Figure | Target |\n| --- | --- | --- | --- |`);
  for (const name of chosen) await SECTIONS[name]();
} finally {
  await Deno.remove(scratch, { recursive: true });
}
