// The part of a tally that is about objects.
import type { ObjectCounts } from "../../life/run.ts";

/** Stands for the objects of a run in which they could not be counted. */
export const UNKNOWN = "unknown";

export interface ObjectSum {
  count: bigint;
  /** The squares of the runs' counts, added up. */
  squares: bigint;
  runsWith: number;
  firstRunId: number;
}

/** By apgcode. */
export type ObjectSums = Map<string, ObjectSum>;

const emptySum = (): ObjectSum => ({ count: 0n, squares: 0n, runsWith: 0, firstRunId: Infinity });

function add(sums: ObjectSums, apgcode: string, { count, squares, runsWith, firstRunId }: ObjectSum): void {
  const sum = sums.getOrInsertComputed(apgcode, emptySum);
  sum.count += count;
  sum.squares += squares;
  sum.runsWith += runsWith;
  sum.firstRunId = Math.min(sum.firstRunId, firstRunId);
}

export function addObjects(sums: ObjectSums, runId: number, objects: ObjectCounts = { [UNKNOWN]: 0 }): void {
  for (const apgcode in objects) {
    const count = BigInt(objects[apgcode]);
    add(sums, apgcode, { count, squares: count * count, runsWith: 1, firstRunId: runId });
  }
}

export function addObjectSums(sums: ObjectSums, more: ObjectSums): void {
  for (const [apgcode, sum] of more) add(sums, apgcode, sum);
}

export type StoredObjectSum = [apgcode: string, count: string, squares: string, runsWith: number, firstRunId: number];

export function encodeObjectSums(sums: ObjectSums): StoredObjectSum[] {
  return [...sums.keys()].sort().map((apgcode) => {
    const { count, squares, runsWith, firstRunId } = sums.get(apgcode)!;
    return [apgcode, String(count), String(squares), runsWith, firstRunId];
  });
}

export function decodeObjectSums(stored: StoredObjectSum[] = []): ObjectSums {
  return new Map(stored.map(([apgcode, count, squares, runsWith, firstRunId]) => [
    apgcode,
    { count: BigInt(count), squares: BigInt(squares), runsWith, firstRunId },
  ]));
}
