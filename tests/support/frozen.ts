// The frozen folders of earlier releases.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { ROOT } from "./program.ts";
import { Scratch } from "./scratch.ts";

/** A copy of some folders of a set, with its configs. */
export function stored(set: string, ...folders: string[]) {
  const scratch = new Scratch();
  for (const name of readdirSync(`${ROOT}/tests/data/${set}`)) {
    if (name.includes(".") || folders.includes(name)) scratch.copy(`${ROOT}/tests/data/${set}/${name}`, name);
  }
  return scratch;
}

/** Each is a set, a folder, the config of the runs that it will hold, what is said on the way, and the commands. */
export const UNFINISHED = [
  ["format-1", "interrupted", "soups.json", /Resuming after 7 of 20/, "run"],
  ["format-1", "sharded", "soups.json", /Resuming after 4 of/, "run --shard 2/3", "merge"],
  ["format-1", "thinned-shards", "thinned.json", /Merged 3/, "run --shard 2/3", "merge"],
  ["format-2", "interrupted", "soups.json", /Resuming after 7 of 12/, "run"],
  ["format-2", "sharded", "soups.json", /Resuming after 1 of/, "run --shard 2/3", "merge"],
  ["format-2", "finished", "more.json", /keeping 12 runs/, "run --extend"],
  ["format-2", "extending", "more.json", /keeping 12 runs/, "run --extend --shard 2/2", "merge"],
  ["format-2-plane", "interrupted", "interrupted/manifest.json", /lacks runs.*\nResuming after 38 runs/, "run"],
  ["format-2-plane", "finished", "finished/manifest.json", /keeping 42 runs/, "run --extend"],
  ["format-2-last", "precise", "precise.json", /keeping 48 runs/, "run --extend"],
  ["format-2-last", "precise-stopped", "precise.json", /lacks runs.*\nResuming after 164 runs/, "run"],
  ["format-2-last", "precise-shards", "precise.json", /Merged 2/, "merge"],
  [
    "format-2-last",
    "precise-half-shards",
    "precise.json",
    /lacks runs.*\nResuming after 27 runs/,
    "run --shard 1/2",
    "merge",
  ],
  ["format-2-last", "precise-extending", "tighter.json", /keeping 48 runs.*\nResuming/, "run --extend"],
  ["format-2-last", "precise-extending-shards", "tighter.json", /Merged the extension/, "merge"],
  ["format-2-last", "growing", "growing.json", /keeping 20 runs/, "run --extend"],
  ["format-2-last", "per-run-stopped", "per-run.json", /Resuming after 2 of 4/, "run"],
  ["format-2-last", "per-run-renaming", "per-run.json", /already complete[^]*keeping 4 runs/, "run", "run --extend"],
  ["format-2-last", "per-run-replacing", "per-run-more.json", /keeping 6 runs/, "run --extend"],
  ["format-3", "finished", "more.json", /keeping 12 runs/, "run --extend"],
  ["format-3", "per-run", "per-run.json", /already complete[^]*keeping 2 runs/, "run", "run --extend"],
  ["format-3", "interrupted", "soups.json", /Resuming after 7 of 12/, "run"],
  ["format-3", "precise-stopped", "precise.json", /Resuming after 13 runs/, "run"],
  ["format-3", "sharded", "soups.json", /Resuming after 1 of/, "run --shard 2/3", "merge"],
  ["format-3", "extending", "more.json", /keeping 12 runs/, "run --extend --shard 2/2", "merge"],
  ["format-3", "moving", "more.json", /already complete[^]*keeping 18 runs/, "run", "run --extend"],
  ["format-3-release-0.5", "notable", "notable-more.json", /keeping 300 runs/, "run --extend"],
  ["format-3-release-0.5", "notable-stopped", "notable.json", /Resuming after 170 of 300/, "run"],
  ["format-3-release-0.5", "never", "never-more.json", /keeping 12 runs/, "run --extend"],
  ["format-3-release-0.5", "never-stopped", "never.json", /Resuming after 7 of 12/, "run"],
  [
    "format-3-growing",
    "gun",
    "gun.json",
    /1 condition are simulated again, because an earlier.*\n.*keeping 3 runs/,
    "run --extend",
  ],
  ["format-3-growing", "gun-stopped", "gun.json", /1 condition are simulated again.\nResuming after 3 of 4/, "run"],
  ["format-3-growing", "gun-shards", "gun.json", /^warning: [^\n]*1 condition are simulated again.\nMerged 2/, "merge"],
  [
    "format-3-growing",
    "exploding",
    "exploding.json",
    /simulated again, because an earlier.*\n.*keeping 6 runs/,
    "run --extend",
  ],
  ["format-3-growing", "unsettled", "unsettled.json", /keeping 12 runs, and simulating 0/, "run --extend"],
  ["format-4", "finished", "more.json", /keeping 12 runs/, "run --extend"],
  ["format-4", "interrupted", "soups.json", /Resuming after 7 of 12/, "run"],
  ["format-4", "extending", "more.json", /keeping 12 runs/, "run --extend --shard 2/2", "merge"],
  ["format-4", "asynchronous-stopped", "asynchronous.json", /Resuming after 7 of 12/, "run"],
  ["format-4-precise", "precise", "precise.json", /keeping 50 runs/, "run --extend"],
  ["format-4-precise", "precise-stopped", "precise.json", /Resuming after 36 runs/, "run"],
  ["format-4-precise", "precise-shards", "precise.json", /lacks runs[^]*Merged 2/, "merge"],
  ["format-4", "noisy-shards", "noisy.json", /Resuming after 2 of 4/, "run --shard 2/3", "merge"],
  ["format-5", "finished", "more.json", /keeping 12 runs/, "run --extend"],
  ["format-5", "interrupted", "soups.json", /Resuming after 7 of 12/, "run"],
  ["format-5", "without-errors", "older-more.json", /keeping 16 runs/, "run --extend"],
  ["format-5", "active", "active-more.json", /keeping 12 runs/, "run --extend"],
  ["format-5", "active-stopped", "active.json", /Resuming after 7 of 12/, "run"],
  ["format-5", "active-shards", "active.json", /Merged 2/, "run --shard 2/2", "merge"],
];

/**
 * Runs of an earlier format have no squares, so all that such a folder may lack is `se_population`. The command that
 * it offers must then give the bytes of a fresh run.
 */
export async function assertFreshOnceFilled(scratch: Scratch, folder: string, fresh: string) {
  const { conditionsWithoutErrors } = JSON.parse(scratch.read(`${folder}/manifest.json`));
  if (conditionsWithoutErrors) {
    const otherTables = (name) => ({ ...scratch.tables(name), "mean_census.csv": undefined });
    assert.deepEqual(otherTables(folder), otherTables(fresh));
    const [rows, expected] = [folder, fresh].map((name) => scratch.rows(`${name}/mean_census.csv`));
    const emptied = expected.map((row, at) => rows[at]?.se_population === "" ? { ...row, se_population: "" } : row);
    assert.deepEqual(rows, emptied);
    const { stderr } = await scratch.ok("run", folder, "--extend", "--no-report");
    assert.match(stderr, new RegExp(`runs of ${conditionsWithoutErrors} conditions? are simulated again`));
  }
  scratch.assertSameTables(folder, fresh);
}

export function wordsOf(command: string, folder: string, config: string) {
  const [name, ...flags] = command.split(" ");
  return name === "merge" ? [name, folder] : [name, config, "--out", folder, "--no-report", "--workers", "1", ...flags];
}
