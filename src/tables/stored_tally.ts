// A tally as a line of JSON, in a part and in `sums.jsonl`.
import type { Outcome } from "../life/outcomes.ts";
import { addLarge, decodeSums, encodeSums, pairAt, type StoredSums, zeros } from "./exact_sums.ts";
import { ascendingLifespans, type Tally } from "./tally.ts";

interface StoredTally
  extends Pick<Tally, "condition" | "outcomes" | "longest" | "censusRows" | "generations" | "every" | "lacksSquares"> {
  lifespans: [lifespan: number, runs: number][];
  finalSum: string;
  finalSquares: string;
  series: { tails: StoredSums[]; excess: StoredSums; lastExcess: StoredSums }[];
  objects: [apgcode: string, count: string, squares: string, runsWith: number, firstRunId: number][];
  /** Left out if there are none. */
  notable?: [runId: number, outcome: Outcome, lifespan: number | null, fields: string][];
}

/** The same tally gives the same line, in whatever order it was added up. */
export function encodeTally(tally: Tally): string {
  const [finalSum, finalSquares] = pairAt(tally.finals, 0).map(String);
  const stored: StoredTally = {
    condition: tally.condition,
    outcomes: tally.outcomes,
    lifespans: ascendingLifespans(tally),
    longest: tally.longest,
    finalSum,
    finalSquares,
    censusRows: tally.censusRows,
    generations: tally.generations,
    every: tally.every,
    series: tally.series.map(({ tails, excess, lastExcess }) => ({
      tails: [...tails].sort(([a], [b]) => a - b).map(([, tail]) => encodeSums(tail)),
      excess: encodeSums(excess),
      lastExcess: encodeSums(lastExcess),
    })),
    objects: [...tally.objects.keys()].sort().map((apgcode) => {
      const { count, squares, runsWith, firstRunId } = tally.objects.get(apgcode)!;
      return [apgcode, String(count), String(squares), runsWith, firstRunId];
    }),
    notable: tally.notable.length === 0
      ? undefined
      : tally.notable.map(({ runId, outcome, lifespan = null, fields }) => [runId, outcome, lifespan, fields]),
    lacksSquares: tally.lacksSquares,
  };
  return JSON.stringify(stored);
}

export function decodeTally({ finalSum, finalSquares, ...stored }: StoredTally): Tally {
  const finals = zeros(2);
  addLarge(finals, 0, BigInt(finalSum));
  addLarge(finals, 1, BigInt(finalSquares));
  return {
    ...stored,
    lifespans: new Map(stored.lifespans),
    finals,
    series: stored.series.map(({ tails, excess, lastExcess }) => ({
      tails: new Map(tails.map(decodeSums).map((tail) => [tail.small.length / 2, tail])),
      excess: decodeSums(excess),
      lastExcess: decodeSums(lastExcess),
    })),
    objects: new Map(stored.objects.map(([apgcode, count, squares, runsWith, firstRunId]) => [
      apgcode,
      { count: BigInt(count), squares: BigInt(squares), runsWith, firstRunId },
    ])),
    notable: (stored.notable ?? []).map(([runId, outcome, lifespan, fields]) => (
      { runId, outcome, lifespan: lifespan ?? undefined, fields }
    )),
  };
}
