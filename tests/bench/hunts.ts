// `--for`, `"keep": "notable"` and pooling.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../support/program.ts";
import { execute, inTurn, peakMegabytes, seconds, task, Trial } from "./measure.ts";
import { costRow, row, sizeRow, speedRow } from "./table.ts";

const NO_REPORT = "--no-report";
const NOTABLE = { keep: "notable" };
const TINY = { size: 8, density: 0.25 };

const runsIn = (trial: Trial): number => JSON.parse(trial.read("manifest.json")).runs;

/** The whole process is timed, start-up and last writing included. */
async function huntOn(trial: Trial, time: number) {
  const command = trial.command([NO_REPORT, "--for", `${time}s`]);
  const before = existsSync(trial.out) ? runsIn(trial) : 0;
  return { took: await seconds(() => execute(command)), added: runsIn(trial) - before };
}

function timeRow(what: string, time: number, { took, added }): void {
  row(`Seconds for \`--for ${time}s\`, ${what}`, `${added.toLocaleString("en")} runs added`, took, {
    most: Number((1.1 * time + 2).toFixed(1)),
  });
}

async function measurePunctuality(): Promise<void> {
  using repeated = new Trial({ size: 50 });
  for (const turn of ["first", "second", "third"]) timeRow(`50x50, the ${turn} time`, 5, await huntOn(repeated, 5));

  using stopped = new Trial({ size: 50 });
  const [program, ...args] = stopped.command([NO_REPORT, "--for", "1h"]);
  const child = new Deno.Command(program, { args, env: { INIT_CWD: "" }, stderr: "null" }).spawn();
  await sleep(15_000);
  child.kill("SIGINT");
  assert.equal((await child.status).code, 130);
  timeRow("after Ctrl-C in a longer hunt", 1, await huntOn(stopped, 1));
}

/** The plain sweep is of the seeds that the hunt added, so the two do the very same runs. */
async function huntAndSweep(hunted: Trial, config): Promise<[hunt: number, sweep: number]> {
  const { took, added } = await huntOn(hunted, 10);
  const seeds = { from: runsIn(hunted) - added + 1, to: runsIn(hunted) };
  using plain = new Trial({ ...config, ...NOTABLE, seeds });
  const sweep = await plain.job([NO_REPORT])();
  if (seeds.from === 1) await hunted.assertSameTables(plain);
  return [took, sweep];
}

async function measurePace(rounds: number, what: string, config): Promise<void> {
  const [first, second]: number[][][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    using hunted = new Trial(config);
    first.push(await huntAndSweep(hunted, config));
    second.push(await huntAndSweep(hunted, config));
  }
  const paceRow = (title: string, pairs: number[][]) =>
    speedRow(title, pairs.map(([hunt]) => hunt), pairs.map(([, sweep]) => sweep), 0.9);
  paceRow(`Speed of \`--for 10s\` over a plain sweep of its seeds, all cores: ${what}`, first);
  paceRow("The same, typed again", second);
}

/** A hunt that uses up its seeds does the runs of a plain sweep. It writes the tables twice, so few seeds cost more. */
export async function measureWideHunts(rounds: number): Promise<void> {
  const random = {
    size: 8,
    synchrony: { from: 0.9, to: 0.999, step: 0.001 },
    density: { from: 0.1, to: 0.39, step: 0.01 },
  };
  const sizes = { size: { from: 8, to: 40, step: 1 }, boundary: ["dead", "torus"] };
  const workloads = [["3,000 random conditions", random, 8], ["3,000 random conditions", random, 4000], [
    "66 sizes and boundaries",
    sizes,
    10_000,
  ]] as const;
  for (const [what, conditions, count] of workloads) {
    using hunted = new Trial(conditions);
    using plain = new Trial({ ...conditions, ...NOTABLE, seeds: { count } });
    const times = await inTurn(
      rounds,
      hunted.job([NO_REPORT, "--for", "10m", "--seeds", `1..${count}`]),
      plain.job([NO_REPORT]),
    );
    await hunted.assertSameTables(plain);
    speedRow(
      `Speed of a hunt over a plain sweep, all cores: ${what}, ${count.toLocaleString("en")} seeds`,
      ...times,
      0.8,
    );
  }
}

async function measureNotable(rounds: number): Promise<void> {
  const config = { ...TINY, seeds: { count: 3_000_000 } };
  using all = new Trial(config);
  using notable = new Trial({ ...config, ...NOTABLE });
  const times = await inTurn(rounds, notable.job(), all.job());
  assert.equal(notable.read("summary.csv"), all.read("summary.csv"));
  speedRow("Speed of `notable` over `all` with no census: 8x8, 3,000,000 seeds", ...times, 1.15);

  using huge = new Trial({ ...TINY, ...NOTABLE, seeds: { count: 100_000_000 } });
  sizeRow("Peak memory, 100,000,000 runs of 8x8 with the report", await peakMegabytes(huge.prepare([])), 300);
  const bytes = readdirSync(huge.out).reduce((sum, name) => sum + statSync(join(huge.out, name)).size, 0);
  sizeRow("Their folder", bytes / 1e6, 5);
}

/** Nearly every run of this rule leaves a new kind of object. */
async function measureMostKinds(): Promise<void> {
  using trial = new Trial({ rule: "B/S012345678", size: 6, density: 0.7, objects: true });
  const megabytes = await peakMegabytes(trial.prepare(["--for", "5m"]));
  sizeRow("Peak memory, a hunt that ends at its limit of kinds, with the report", megabytes, 2500);
}

async function measurePooling(): Promise<void> {
  using open = new DisposableStack();
  const trials = [0, 1, 2, 3].map((at) =>
    open.use(new Trial({ size: 50, seeds: { from: at * 1e9 + 1, to: at * 1e9 + 1e6 } }))
  );
  let simulating = 0;
  for (const trial of trials) simulating += await trial.job([NO_REPORT])();
  const merge = task(ROOT, "merge", ...trials.map(({ out }) => out), "--out", join(trials[0].home, "pooled"));
  const pooling = await seconds(() => execute(merge));
  costRow("Cost of pooling four folders of 1,000,000 runs of 50x50, over running them", [pooling], [simulating], 0.1);
}

export async function measureHunts(rounds: number): Promise<void> {
  await measurePunctuality();
  await measurePace(rounds, "8x8", TINY);
  await measurePace(rounds, "50x50", { size: 50 });
  await measurePace(rounds, "the plane, with objects", { boundary: "plane", size: 16, density: 0.5, objects: true });
  await measureNotable(rounds);
  await measureMostKinds();
  await measurePooling();
}
