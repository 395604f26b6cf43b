// The open plane, against apgluxe and Golly.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { ROOT } from "../support/program.ts";
import { execute, inTurn, median, peakMegabytes, seconds, task, Trial } from "./measure.ts";
import { costRow, LEVEL, row, sizeRow, speedRow } from "./table.ts";

const PLANE = { boundary: "plane", stop: "repeat" };
const SOUPS = { ...PLANE, size: 16, density: 0.5 };
const PATTERNS = "/usr/share/golly/Patterns/Life";
const LIDKA = `${PATTERNS}/Methuselahs/lidka-predecessor.rle`;
const LIDKA_GENERATIONS = 29_055;

/** The times of an experiment, less those of an empty board. A cap of 1 would take off the time of its warning too. */
async function lessStartUp(rounds: number, config, ...rivals): Promise<number[][]> {
  using trial = new Trial(config);
  using empty = new Trial({ ...SOUPS, density: 0, rule: config.rule, census: config.census ?? "none" });
  const [times, starts, ...others] = await inTurn(rounds, trial.job(), empty.job(), ...rivals);
  return [times.map((time, round) => time - starts[round]), ...others];
}

export async function measurePlane(rounds: number, release, apgluxe?: string): Promise<void> {
  const count = 30_000;
  using soups = new Trial({ ...SOUPS, seeds: { count }, objects: true });
  using released = new Trial({ ...SOUPS, seeds: { count }, objects: true }, release.project);
  const times = await inTurn(rounds, soups.job(), released.job());
  soups.assertSameRuns(released);
  speedRow(`Speed over \`${release.name}\`: 30,000 soups of 16x16, with objects`, ...times, LEVEL);
  if (apgluxe) {
    // It writes a log where it runs.
    const theirs = () => seconds(() => execute([resolve(apgluxe), "-n", `${count}`, "-t", "1"], {}, soups.home));
    speedRow(
      "Speed over apgluxe: 30,000 soups of 16x16, with objects",
      ...await inTurn(rounds, soups.job(), theirs),
      1.5,
    );
  } else row("Speed over apgluxe: not measured without --apgluxe", "", NaN);

  const bgolly = () => seconds(() => execute(["bgolly", "-i", "1", "-m", `${LIDKA_GENERATIONS}`, LIDKA]));
  const [ours, golly] = await lessStartUp(3 * rounds, { ...PLANE, pattern: LIDKA, census: "combined" }, bgolly);
  speedRow("Speed over `bgolly -i 1`: Lidka with its census, our start-up aside", ours, golly, 1);

  for (const rule of ["Seeds", "Maze"]) {
    const [times] = await lessStartUp(3 * rounds, { ...SOUPS, rule });
    row(`Seconds for a 16x16 soup under ${rule} to be growing, start-up aside`, "", median(times), { most: 0.1 });
  }

  for (const [size, count] of [[16, 8000], [32, 2000], [64, 500], [128, 150], [256, 40], [512, 12], [1024, 4]]) {
    const [times] = await lessStartUp(Math.ceil(rounds / 2), { ...SOUPS, size, seeds: { count } });
    row(`Milliseconds for a soup of side ${size}`, `${count} seeds`, 1000 * median(times) / count);
  }

  using million = new Trial({ ...SOUPS, seeds: { count: 1_000_000 }, objects: true });
  const twoWorkers = ["--workers", "2"];
  sizeRow(
    "Peak memory, a million soups on two workers, with the report",
    await peakMegabytes(million.prepare(twoWorkers)),
    600,
  );
  using large = new Trial({ ...SOUPS, size: 4096 });
  sizeRow("Peak memory, one 4096x4096 soup", await peakMegabytes(large.prepare()), 1500);
  assert.doesNotMatch(large.read("runs.csv"), /limit/);
}

/** Jobs whose cost could grow with a period times a population, or with the square of their length. */
export async function measureLongPeriods(rounds: number): Promise<void> {
  const bar = { rule: "2x2", stop: "repeat", size: "480x2", density: 1 };
  using onPlane = new Trial({ ...bar, boundary: "plane" });
  using onTorus = new Trial({ rule: "2x2", stop: "repeat", boundary: "torus", size: 600, pattern: "bar.rle" });
  Deno.writeTextFileSync(resolve(onTorus.home, "bar.rle"), "480o$480o!");
  costRow(
    "Cost of an oscillator of period 8,190 on the plane, over a torus",
    ...await inTurn(rounds, onPlane.job(), onTorus.job()),
    5,
  );
  sizeRow("Its peak memory", await peakMegabytes(onPlane.prepare()), 400);

  const corder = `${PATTERNS}/Miscellaneous/loggrow-corder.rle`;
  using slowShips = new Trial({ ...PLANE, pattern: corder });
  const bgolly = () => seconds(() => execute(["bgolly", "-i", "1", "-m", "100000", corder]));
  costRow("Cost of `loggrow-corder.rle`, over `bgolly -i 1`", ...await inTurn(rounds, slowShips.job(), bgolly), 4);

  const racetrack = { ...PLANE, pattern: `${PATTERNS}/Signal-Circuitry/p46racetrack.rle` };
  const strip = {
    rule: "HighLife",
    boundary: "torus",
    stop: "repeat",
    size: "70x3",
    density: 0.5,
    maxGenerations: 20_000,
  };
  for (
    const [what, config, most] of [["`p46racetrack.rle`", racetrack, 2], ["HighLife on a 70x3 torus", {
      ...strip,
      seeds: { count: 100 },
    }, 5]]
  ) {
    using plain = new Trial(config);
    using counted = new Trial({ ...config, objects: true });
    costRow(`Cost of objects: ${what}`, ...await inTurn(rounds, counted.job(), plain.job()), most);
    sizeRow("Their peak memory", await peakMegabytes(counted.prepare()), 500);
  }

  const gun = task(
    ROOT,
    "replay",
    "--pattern",
    `${PATTERNS}/Guns/period-52-glider-gun.rle`,
    "--boundary",
    "plane",
    "--rle",
  );
  const boardAt = (generation: number) => () => seconds(() => execute([...gun, "--at", `${generation}`]));
  costRow(
    "Cost of a gun's board at generation 1,000,000, over 100,000",
    ...await inTurn(rounds, boardAt(1e6), boardAt(1e5)),
    20,
  );
}
