// What a tally keeps for each kind of object.
import type { ObjectCounts } from "../life/run.ts";

/** Stands for the objects of a run in which they could not be counted. */
export const UNKNOWN = "unknown";

export interface ObjectTally {
  count: bigint;
  /** The squares of the runs' counts, added up. */
  squares: bigint;
  runsWith: number;
  firstRunId: number;
}

/** The tally of each apgcode. */
export type ObjectTallies = Map<string, ObjectTally>;

const emptyObjectTally = (): ObjectTally => ({ count: 0n, squares: 0n, runsWith: 0, firstRunId: Infinity });

function add(tallies: ObjectTallies, apgcode: string, { count, squares, runsWith, firstRunId }: ObjectTally): void {
  const tally = tallies.getOrInsertComputed(apgcode, emptyObjectTally);
  tally.count += count;
  tally.squares += squares;
  tally.runsWith += runsWith;
  tally.firstRunId = Math.min(tally.firstRunId, firstRunId);
}

export function addObjects(tallies: ObjectTallies, runId: number, objects: ObjectCounts = { [UNKNOWN]: 0 }): void {
  for (const apgcode in objects) {
    const count = BigInt(objects[apgcode]);
    add(tallies, apgcode, { count, squares: count * count, runsWith: 1, firstRunId: runId });
  }
}

export function addObjectTallies(tallies: ObjectTallies, more: ObjectTallies): void {
  for (const [apgcode, tally] of more) add(tallies, apgcode, tally);
}

export type StoredObjectTally = [apgcode: string, count: string, squares: string, runsWith: number, firstRunId: number];

export function encodeObjectTallies(tallies: ObjectTallies): StoredObjectTally[] {
  return [...tallies.keys()].sort().map((apgcode) => {
    const { count, squares, runsWith, firstRunId } = tallies.get(apgcode)!;
    return [apgcode, String(count), String(squares), runsWith, firstRunId];
  });
}

export function decodeObjectTallies(stored: StoredObjectTally[] = []): ObjectTallies {
  return new Map(stored.map(([apgcode, count, squares, runsWith, firstRunId]) => [
    apgcode,
    { count: BigInt(count), squares: BigInt(squares), runsWith, firstRunId },
  ]));
}
