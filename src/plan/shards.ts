// Which runs a shard owns. Stored shards depend on this, so it is part of the results format.
//
// Runs are dealt like cards, one to each shard in every lap, so all shards get the same mix of cheap and costly
// conditions. Each lap starts at a scrambled shard, or a sweep whose cost alternates could favour one of them.

export const MAX_SHARDS = 10_000;

/** Shard `index` of `count`, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

function firstInLap(lap: number, count: number): number {
  let mixed = Math.imul(lap ^ lap >>> 16, 0x85ebca6b);
  mixed = Math.imul(mixed ^ mixed >>> 13, 0xc2b2ae35);
  return ((mixed ^ mixed >>> 16) >>> 0) % count;
}

/** Which run of the workload, counted from 1, is at a position in a shard, counted from 0. */
export function numberAt({ index, count }: Shard, position: number): number {
  if (count === 1) return position + 1;
  return position * count + (index - 1 - firstInLap(position, count) + count) % count + 1;
}

/** The shard that owns a run, counted from 1. */
export function ownerOf(number: number, count: number): number {
  if (count === 1) return 1;
  return (number - 1 + firstInLap(Math.floor((number - 1) / count), count)) % count + 1;
}

/** How many of a workload's runs a shard owns. */
export function countDealt(shard: Shard, runs: number): number {
  const fullLaps = Math.floor(runs / shard.count);
  return fullLaps + (numberAt(shard, fullLaps) <= runs ? 1 : 0);
}
