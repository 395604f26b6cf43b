// Tallies as lines of JSON, in a journal and in a complete folder.
import { NO_RUNS, type OutcomeCounts } from "../life/outcomes.ts";
import { NEWLINE, readAt, readWholeLines } from "../store/lines.ts";
import { decodeObjectTallies, encodeObjectTallies, type StoredObjectTally } from "./object_tally.ts";
import type { Tally } from "./tally.ts";

interface StoredTally extends Pick<Tally, "condition" | "longest" | "censusRows" | "generations"> {
  /** An outcome of the plane alone is there only if it occurred, so that other tallies keep their bytes. */
  outcomes: Partial<OutcomeCounts>;
  lifespans: [lifespan: number, runs: number][];
  finalSum: string;
  finalSquares: string;
  /** Format 1 has none, and keeps the excess of every generation. */
  every?: number;
  /** Little-endian 64-bit integers in base 64. */
  tails: string[];
  excess: string;
  objects?: StoredObjectTally[];
}

const LINE_START = '{"condition":';
const decoder = new TextDecoder();

/** The same tally gives the same line, in whatever order it was added up. */
export function encodeTally(tally: Tally): string {
  const encode = (sums: BigInt64Array): string => new Uint8Array(sums.buffer).toBase64();
  const stored: StoredTally = {
    condition: tally.condition,
    outcomes: { ...tally.outcomes, growing: tally.outcomes.growing || undefined },
    lifespans: [...tally.lifespans].sort(([a], [b]) => a - b),
    longest: tally.longest,
    finalSum: String(tally.finalSum),
    finalSquares: String(tally.finalSquares),
    censusRows: tally.censusRows,
    generations: tally.generations,
    every: tally.every,
    tails: [...tally.tails.values()].sort((a, b) => a.length - b.length).map(encode),
    excess: encode(tally.excess),
    objects: tally.objects.size > 0 ? encodeObjectTallies(tally.objects) : undefined,
  };
  return JSON.stringify(stored);
}

export function decodeTally(line: string, every: number): Tally {
  const decode = (text: string): BigInt64Array => new BigInt64Array(Uint8Array.fromBase64(text).buffer);
  const stored: StoredTally = JSON.parse(line);
  const excess = decode(stored.excess);
  return {
    ...stored,
    outcomes: { ...NO_RUNS, ...stored.outcomes },
    lifespans: new Map(stored.lifespans),
    finalSum: BigInt(stored.finalSum),
    finalSquares: BigInt(stored.finalSquares),
    every,
    tails: new Map(stored.tails.map(decode).map((tail) => [tail.length, tail])),
    excess: stored.every ? excess : excess.filter((_, generation) => generation % every === 0),
    objects: decodeObjectTallies(stored.objects),
  };
}

/** Reads tallies in turn. A line may be huge, so one that does not fit in a piece is read only when it is asked for. */
export class TallyFile {
  #unread: Uint8Array = new Uint8Array(0);

  /** `offset` is where the next line starts. */
  constructor(readonly path: string, readonly every: number, readonly pieceBytes: number, public offset = 0) {}

  /** The condition of the next line, if there is one. */
  peek(): number | undefined {
    const start = this.#unread.length > 0 ? this.#unread : this.#startOfNextLine();
    if (start.length === 0) return undefined;
    return parseInt(decoder.decode(start.subarray(LINE_START.length, LINE_START.length + 10)));
  }

  read(): Tally {
    if (this.#unread.length === 0) this.#unread = readWholeLines(this.path, this.offset, this.pieceBytes);
    const end = this.#unread.indexOf(NEWLINE) + 1;
    const line = decoder.decode(this.#unread.subarray(0, end));
    // After a huge line, a view of the rest would keep all its bytes alive.
    this.#unread = end > this.pieceBytes ? new Uint8Array(0) : this.#unread.subarray(end);
    this.offset += end;
    return decodeTally(line, this.every);
  }

  #startOfNextLine(): Uint8Array {
    using file = Deno.openSync(this.path);
    return readAt(file, this.offset, 32);
  }
}
