// deno task bench PATH/TO/native.c [--rounds N] [--only WORD]
// Prints the table in docs/performance.md. Needs Linux, a C compiler, GNU time and Golly's bgolly.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { boardToRle, census, newBoard, nextGeneration, simulate } from "../../src/mod.ts";
import { parseCsv } from "../../src/results/tables/csv.ts";
import { gollyPopulations } from "../support/golly.ts";
import { execute, inTurn, median, medianRatio, seconds, Work } from "./measure.ts";

const { values: options, positionals: [yardstick] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { rounds: { type: "string", default: "5" }, only: { type: "string", default: "" } },
});
if (!yardstick) {
  console.error(
    "usage: deno task bench PATH/TO/native.c [--rounds N] [--only native|others|workers|costs|start|memory]",
  );
  Deno.exit(2);
}
const rounds = Number(options.rounds);
const scratch = await Deno.makeTempDir();
const tmpfs = (await execute("mktemp", ["-d", "-p", "/dev/shm"])).stdout.trim();
const native = join(scratch, "native");

const WORKLOADS = [
  { size: 50, density: 0.25, seeds: 50_000, target: 0.6 },
  { size: 256, density: 0.3, seeds: 300, target: 1 },
  { size: 1024, density: 0.3, seeds: 6, target: 3 },
];
type Workload = Omit<typeof WORKLOADS[number], "target">;

const named = ({ size, density, seeds }: Workload) =>
  `${size}x${size} at ${density}, ${seeds.toLocaleString("en")} seed${seeds === 1 ? "" : "s"}`;
const workOf = ({ size, density, seeds }: Workload, more = {}, results?: string) =>
  new Work({ size, density, seeds: { count: seeds }, ...more }, results);
const runNative = ({ size, density }: Workload, first: number, last: number) =>
  execute(native, [size, density, first, last].map(String));
const time = (times: number[]) => `${median(times).toPrecision(3)} s`;

function row(what: string, detail: string, ratio: number, least?: number, most?: number): void {
  const target = least ? `at least ${least.toFixed(2)}` : most ? `at most ${most}` : "";
  const missed = ratio < (least ?? 0) || ratio > (most ?? Infinity);
  console.log(`| ${what} | ${detail} | ${ratio.toFixed(ratio < 100 ? 2 : 0)} | ${target}${missed ? ": MISSED" : ""} |`);
}

const SECTIONS = {
  async native() {
    for (const workload of WORKLOADS) {
      using work = workOf(workload);
      let theirs = "";
      const yardstickJob = async () => theirs = (await runNative(workload, 1, workload.seeds)).stdout;
      const [c, ours] = await inTurn(rounds, yardstickJob, work.job());
      const expected = parseCsv<string>(theirs);
      const columns = Object.keys(expected[0]);
      const actual = parseCsv<string>(work.read("runs.csv"));
      assert.deepEqual(actual.map((run) => Object.fromEntries(columns.map((name) => [name, run[name]]))), expected);
      row(
        `Speed over native C: ${named(workload)}`,
        `${time(ours)} against ${time(c)}`,
        medianRatio(c, ours),
        workload.target,
      );
    }
  },

  // The slow engines get fewer boards, and are told where to stop. Ours is timed on the same boards, warmed up.
  async others() {
    for (
      const [{ size, density }, seeds, plainSeeds] of [[WORKLOADS[0], 100, 20], [WORKLOADS[1], 2, 1], [
        WORKLOADS[2],
        1,
        0,
      ]] as const
    ) {
      const ours = (count: number) =>
        Array.from({ length: count }, (_, at) => simulate({ size, density, seed: at + 1 }));
      const ourTime = async (count: number) => median((await inTurn(9, () => Promise.resolve(ours(count))))[0]);
      const results = ours(seeds);
      const boards = results.map((_, at) => newBoard(size, size, density, at + 1));
      const compare = async (
        name: string,
        count: number,
        populationsOf: (at: number) => Promise<number[]> | number[],
      ) => {
        const theirs = await seconds(async () => {
          for (let at = 0; at < count; at++) assert.deepEqual(await populationsOf(at), [...results[at].populations]);
        });
        const fast = await ourTime(count);
        row(
          `Speed over ${name}: ${named({ size, density, seeds: count })}`,
          `${time([fast])} against ${time([theirs])}`,
          theirs / fast,
        );
      };
      const files = boards.map((board, at) => {
        Deno.writeTextFileSync(join(scratch, `${at}.rle`), boardToRle(board));
        return join(scratch, `${at}.rle`);
      });
      await compare("bgolly", seeds, (at) => gollyPopulations(files[at], results[at].generations));
      if (plainSeeds === 0) continue;
      await compare("the reference engine", plainSeeds, (at) => {
        let board = boards[at];
        return Array.from(
          results[at].populations,
          (_, generation) => census(generation ? board = nextGeneration(board) : board),
        );
      });
    }
  },

  async workers() {
    for (const workload of [{ size: 20, density: 0.3, seeds: 1_000_000 }, { size: 1536, density: 0.3, seeds: 36 }]) {
      using work = workOf(workload);
      // The yardstick gets a smaller job: only its gain from a second core matters.
      const small = workload.size < 100 ? { ...workload, seeds: 200_000 } : { ...workload, size: 512, seeds: 24 };
      const half = small.seeds / 2;
      const [one, two, cOne, cTwo] = await inTurn(
        rounds,
        work.job(1),
        work.job(2),
        () => runNative(small, 1, small.seeds),
        () => Promise.all([runNative(small, 1, half), runNative(small, half + 1, small.seeds)]),
      );
      const cGain = medianRatio(cOne, cTwo);
      const detail = `${time(two)} against ${time(one)}; two of C gain ${cGain.toFixed(2)}`;
      row(`Two workers over one: ${named(workload)}`, detail, medianRatio(one, two), Math.min(1.7, 0.9 * cGain));
    }
  },

  async costs() {
    {
      using none = workOf(WORKLOADS[0], {}, tmpfs);
      using full = workOf(WORKLOADS[0], { census: "combined" }, tmpfs);
      const [without, withCensus] = await inTurn(rounds, none.job(), full.job());
      const detail = `${time(withCensus)} against ${time(without)}`;
      row(
        `Cost of the full census on tmpfs: ${named(WORKLOADS[0])}`,
        detail,
        medianRatio(withCensus, without),
        undefined,
        1.5,
      );
    }
    for (const workload of WORKLOADS.slice(0, 2)) {
      using plain = workOf(workload);
      using torus = workOf(workload, { boundary: "torus" });
      using high = workOf(workload, { rule: "B36/S23" });
      const works = [plain, torus, high];
      const times = await inTurn(rounds, ...works.map((work) => work.job()));
      const [base, ...others] = works.map((work, index) => {
        const generations = parseCsv<string>(work.read("runs.csv")).reduce(
          (sum, run) => sum + Number(run.generations),
          0,
        );
        return times[index].map((time) => 1e9 * time / generations);
      });
      for (const [index, name] of ["the torus", "HighLife"].entries()) {
        const detail = `${median(others[index]).toFixed(0)} ns against ${median(base).toFixed(0)} ns`;
        row(
          `Cost of a generation of ${name}: ${named(workload)}`,
          detail,
          medianRatio(others[index], base),
          undefined,
          1.5,
        );
      }
    }
  },

  async start() {
    using work = new Work({ census: "combined" });
    const [bare, ours] = await inTurn(4 * rounds + 1, () => execute(Deno.execPath(), ["eval", "0"]), work.job());
    row(
      "Cost of a one-run experiment, in `deno eval 0`",
      `${time(ours)} against ${time(bare)}`,
      medianRatio(ours, bare),
      undefined,
      15,
    );
  },

  async memory() {
    const peakMegabytes = async (seeds: number) => {
      using work = workOf({ size: 10, density: 0.3, seeds }, { census: "combined" });
      const { stderr } = await execute("/usr/bin/time", ["-f", "%M", Deno.execPath(), ...work.command(2)]);
      return Number(stderr.trim().split("\n").at(-1)) * 1024 / 1e6;
    };
    const few = await peakMegabytes(500_000);
    const many = await peakMegabytes(5_000_000);
    const what = "Peak memory, 10x10 with census on two workers";
    row(
      `${what}: 5,000,000 runs over 500,000`,
      `${many.toFixed(0)} MB against ${few.toFixed(0)} MB`,
      many / few,
      undefined,
      1.5,
    );
    row(`${what}: 5,000,000 runs over 400 MB`, `${many.toFixed(0)} MB`, many / 400, undefined, 1);
  },
};

try {
  const source = resolve(Deno.env.get("INIT_CWD") ?? ".", yardstick);
  const wide = Deno.build.arch === "x86_64" ? ["-mprefer-vector-width=512"] : [];
  await execute("cc", ["-O3", "-march=native", ...wide, "-o", native, source]);
  const processor = (await execute("lscpu", [])).stdout;
  const model = /^Model name: +(.*)/m.exec(processor)?.[1];
  const widest = processor.match(/\b(avx512f|avx2|asimd)\b/g)?.sort().at(-1);
  const compiler = (await execute("cc", ["--version"])).stdout.split("\n")[0];
  console.log(
    `${model}, ${navigator.hardwareConcurrency} cores, ${widest}; Deno ${Deno.version.deno}; ${compiler}`,
  );
  console.log(`\n| Measure | Medians of ${rounds} | Ratio | Target |\n| --- | --- | --- | --- |`);
  for (const [name, section] of Object.entries(SECTIONS)) if (name.includes(options.only)) await section();
} finally {
  await execute("rm", ["-r", scratch, tmpfs]);
}
