// The names of what lifesweep writes in a results folder. The tables' are in their own entries.
import type { Shard } from "../plan/shard.ts";

export const MANIFEST = "manifest.json";
export const REPORT = "report.html";
/** Each condition's tally, which a complete folder keeps so that it can be extended. */
export const FINAL_TALLIES = "sums.jsonl";

export const LOCK = ".lifesweep.lock";
export const CHECKPOINT = "checkpoint.json";
/** The tallies of a journal's own runs. */
export const JOURNAL_TALLIES = "tallies.jsonl";
/** Holds the journal, or the shards, of an extension in progress. */
export const EXTENSION = "extension.part";

export const CENSUS_FOLDER = "census/";
/** A CRC-32 for each file of a per-run census. The manifest's one checksum cannot say which of them changed. */
export const CENSUS_INDEX = ".census.crc32";

/** The files that are written whole, as the tables are. */
export const BESIDE_TABLES = [JOURNAL_TALLIES, FINAL_TALLIES, CENSUS_INDEX, CHECKPOINT, MANIFEST, REPORT];

/** What a file is called until it is whole. */
export function unfinishedName(name: string): string {
  return `${name.replace(/\/$/, "")}.part`;
}

export function shardFolder({ index, count }: Shard): string {
  return `shard-${index}-of-${count}`;
}

export function parseShardFolder(name: string): Shard | undefined {
  const match = /^shard-([1-9]\d*)-of-([1-9]\d*)$/.exec(name);
  return match ? { index: Number(match[1]), count: Number(match[2]) } : undefined;
}
