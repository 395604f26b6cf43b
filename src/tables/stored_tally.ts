// A tally as a line of JSON, in a part and in `sums.jsonl`.
import type { Outcome } from "../life/outcomes.ts";
import { ascendingLifespans, type Tally } from "./tally.ts";

interface StoredTally
  extends Pick<Tally, "condition" | "outcomes" | "longest" | "censusRows" | "generations" | "every"> {
  lifespans: [lifespan: number, runs: number][];
  finalSum: string;
  finalSquares: string;
  /** Little-endian 64-bit integers in base 64. */
  tails: string[];
  excess: string;
  objects: [apgcode: string, count: string, squares: string, runsWith: number, firstRunId: number][];
  /** Left out if there are none. */
  notable?: [runId: number, outcome: Outcome, lifespan: number | null, fields: string][];
}

/** The same tally gives the same line, in whatever order it was added up. */
export function encodeTally(tally: Tally): string {
  const encode = (sums: BigInt64Array): string => new Uint8Array(sums.buffer).toBase64();
  const stored: StoredTally = {
    ...tally,
    lifespans: ascendingLifespans(tally),
    finalSum: String(tally.finalSum),
    finalSquares: String(tally.finalSquares),
    tails: [...tally.tails.values()].sort((a, b) => a.length - b.length).map(encode),
    excess: encode(tally.excess),
    objects: [...tally.objects.keys()].sort().map((apgcode) => {
      const { count, squares, runsWith, firstRunId } = tally.objects.get(apgcode)!;
      return [apgcode, String(count), String(squares), runsWith, firstRunId];
    }),
    notable: tally.notable.length === 0
      ? undefined
      : tally.notable.map(({ runId, outcome, lifespan = null, fields }) => [runId, outcome, lifespan, fields]),
  };
  return JSON.stringify(stored);
}

export function decodeTally(stored: StoredTally): Tally {
  const decode = (text: string): BigInt64Array => new BigInt64Array(Uint8Array.fromBase64(text).buffer);
  return {
    ...stored,
    lifespans: new Map(stored.lifespans),
    finalSum: BigInt(stored.finalSum),
    finalSquares: BigInt(stored.finalSquares),
    tails: new Map(stored.tails.map(decode).map((tail) => [tail.length, tail])),
    excess: decode(stored.excess),
    objects: new Map(stored.objects.map(([apgcode, count, squares, runsWith, firstRunId]) => [
      apgcode,
      { count: BigInt(count), squares: BigInt(squares), runsWith, firstRunId },
    ])),
    notable: (stored.notable ?? []).map(([runId, outcome, lifespan, fields]) => (
      { runId, outcome, lifespan: lifespan ?? undefined, fields }
    )),
  };
}
