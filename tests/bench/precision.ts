// What it costs to stop each condition by its precision, over making the same runs without.
import assert from "node:assert/strict";
import { parseCsv } from "../../src/tables/csv.ts";
import { inTurn, peakMegabytes, Trial } from "./measure.ts";
import { costRow, row } from "./table.ts";

const workers = (count: number) => ["--workers", `${count}`, "--no-report"];

/**
 * No plain sweep gives its conditions different seeds, so the same runs are made as one sweep for each count, and all
 * but one of those start-ups are taken off again.
 */
async function compare(what: string, config, key: string, rounds: number, flags: string[]): Promise<void> {
  using open = new DisposableStack();
  const precise = open.use(new Trial(config));
  await precise.job(flags)();
  const byRuns = Map.groupBy(parseCsv<string>(precise.read("summary.csv")), ({ runs }) => Number(runs));
  const plain = Array.from(byRuns, ([count, rows]) => {
    const values = rows.map((row) => Number(key === "size" ? row.width : row[key]));
    return open.use(new Trial({ ...config, [key]: values, seeds: { count }, precision: undefined }));
  });
  const empty = open.use(new Trial({ size: 1, seeds: [1, 2] }));
  const jobs = [precise, empty, ...plain].map((trial) => trial.job(flags));
  const [times, starts, ...parts] = await inTurn(rounds, ...jobs);
  const without = starts.map((start, round) => parts.reduce((sum, part) => sum + part[round] - start, start));
  costRow(`Cost of precision: ${what}`, times, without, 1.25);
}

export async function measurePrecision(rounds: number): Promise<void> {
  const size = [16, 32, 64, 128, 256, 512];
  const study = { boundary: "torus", stop: "repeat", size, density: 0.375, seeds: { count: 10_000 }, precision: "2%" };
  const density = { from: 0.2, to: 0.5, count: 1000 };
  const cheap = { size: 16, density, seeds: { count: 10_000 }, precision: "2.5%" };
  for (const count of [1, 2]) {
    const on = count === 1 ? "one worker" : "two workers";
    await compare(`six sizes of torus to 2%, on ${on}`, study, "size", rounds, workers(count));
    await compare(`1,000 cheap conditions, on ${on}`, cheap, "density", rounds, workers(count));
  }

  using few = new Trial({ ...cheap, density: 0.3 });
  using many = new Trial({ ...cheap, density: 0.3, seeds: { count: 10_000_000 } });
  const peaks = [await peakMegabytes(many.prepare()), await peakMegabytes(few.prepare())];
  assert.equal(many.read("summary.csv"), few.read("summary.csv"));
  const detail = peaks.map((peak) => `${peak.toFixed(0)} MB`).join(" against ");
  row("Peak memory with 10,000,000 seeds allowed, over 10,000", detail, peaks[0] / peaks[1], { most: 1.1 });
}
