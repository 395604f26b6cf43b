// The open plane, against apgluxe and Golly.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { execute, inTurn, median, peakMegabytes, seconds, Work } from "./measure.ts";
import { row, sizeRow, speedRow } from "./table.ts";

const PLANE = { boundary: "plane", stop: "repeat" };
const SOUPS = { ...PLANE, size: 16, density: 0.5 };
const LIDKA = "/usr/share/golly/Patterns/Life/Methuselahs/lidka-predecessor.rle";
const LIDKA_GENERATIONS = 29_055;

/** The times of an experiment, less those of one that ends at once. */
async function lessStartUp(rounds: number, config, ...rivals): Promise<number[][]> {
  using work = new Work(config);
  using empty = new Work({ ...config, maxGenerations: 1, seeds: config.seeds && [1] });
  const [times, starts, ...others] = await inTurn(rounds, work.job(), empty.job(), ...rivals);
  return [times.map((time, round) => time - starts[round]), ...others];
}

export async function measurePlane(rounds: number, apgluxe?: string): Promise<void> {
  const count = 30_000;
  using soups = new Work({ ...SOUPS, seeds: { count }, objects: true });
  if (apgluxe) {
    // It writes a log where it runs.
    const theirs = () => seconds(() => execute([resolve(apgluxe), "-n", `${count}`, "-t", "1"], {}, soups.home));
    speedRow(
      "Speed over apgluxe: 30,000 soups of 16x16, with objects",
      ...await inTurn(rounds, soups.job(), theirs),
      0.8,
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

  using million = new Work({ ...SOUPS, seeds: { count: 1_000_000 }, objects: true });
  const twoWorkers = ["--workers", "2"];
  sizeRow(
    "Peak memory, a million soups on two workers, with the report",
    await peakMegabytes(million.prepare(twoWorkers)),
    600,
  );
  using large = new Work({ ...SOUPS, size: 4096 });
  sizeRow("Peak memory, one 4096x4096 soup", await peakMegabytes(large.prepare()), 1500);
  assert.doesNotMatch(large.read("runs.csv"), /limit/);
}
