// The names of what lifesweep writes in a results folder. The tables' are in their own entries.
import type { Shard } from "../plan/shards.ts";
import { TABLES } from "../tables/layout.ts";
import { signedName } from "./signed_names.ts";

/** The number that a manifest gives to this release's layout. */
export const FORMAT = 5;

export const MANIFEST = "manifest.json";
export const REPORT = "report.html";
/** Each condition's tally, which a complete folder keeps so that it can be extended. */
export const SUMS = "sums.jsonl";
export const LOCK = ".lifesweep.lock";
/** A CRC-32 for each file of a per-run census. The manifest's one checksum cannot say which of them changed. */
export const CENSUS_INDEX = ".census.crc32";
/** Holds the part, or the shards, of an extension in progress. */
export const EXTENSION = "extension.part";

export const CHECKPOINT = "checkpoint.json";
/** The tallies of a part's own runs. */
export const PART_TALLIES = "tallies.jsonl";
/** The manifest of tables that are whole, and only have to be moved into the results folder. */
export const STAGED_MANIFEST = "staged.json";
/** What the results folder's manifest says while they move. */
export const MOVING_MANIFEST = "moving.json";

/** The files of a complete folder that are written under an unfinished name first. */
export const STAGED_FILES = [...TABLES.map(({ file }) => file), SUMS, CENSUS_INDEX];

/** What a file is called in a work folder, until it is whole. */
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

/** A process writes `rows` as it simulates, and `tables` when it joins several sources. */
export type WorkKind = "rows" | "tables";

export function newWorkFolderName(kind: WorkKind): string {
  return signedName(kind);
}

/** What a name looks like. That does not show who made the folder. */
export function kindOfWorkFolder(name: string): WorkKind | undefined {
  return /^(rows|tables)-[\da-f]{12,}\.part$/.exec(name)?.[1] as WorkKind | undefined;
}

/** Whether lifesweep may keep something of this name in a results folder. Some systems ignore letter case. */
export function isReservedName(name: string): boolean {
  const whole = name.toLowerCase().replace(/\.part$/, "");
  const isOwnFolder = Boolean(parseShardFolder(name) ?? kindOfWorkFolder(name));
  const others = [MANIFEST, REPORT, CHECKPOINT, PART_TALLIES, LOCK, "census", "extension"];
  return isOwnFolder || [...STAGED_FILES, ...others].includes(whole);
}
