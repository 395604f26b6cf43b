// Batches this large make messages cheap, and stay well under the point where a worker cuts one short.
import { sum } from "../life/arithmetic.ts";
import type { FinishedBatch } from "../store/writing/part_writer.ts";
import { arrayBytesIn, runsIn, type Tally } from "../tables/tally.ts";
import type { Answer } from "./batch.ts";

const TARGET_MILLISECONDS = 40;
const TARGET_BYTES = 2 ** 21;
const BYTES_AROUND_A_TALLY = 1024;
const BYTES_OF_A_NOTABLE_RUN = 128;

/** How many runs a batch should hold, going by the latest answer. */
export class BatchSize {
  constructor(public runs = 1, public areRunsQuick = false) {}

  learnFrom({ finished, milliseconds }: Answer): void {
    const runs = sum(finished.tallies.map(runsIn));
    this.areRunsQuick = milliseconds / runs < TARGET_MILLISECONDS / 4;
    const fitting = runs * Math.min(TARGET_MILLISECONDS / milliseconds, TARGET_BYTES / bytesIn(finished));
    this.runs = Math.max(1, Math.min(Math.floor(fitting), 2 * this.runs));
  }
}

export function bytesIn({ rows, tallies }: FinishedBatch): number {
  const ofTally = (tally: Tally): number =>
    arrayBytesIn(tally) + BYTES_OF_A_NOTABLE_RUN * tally.notable.length + BYTES_AROUND_A_TALLY;
  return sum(rows.map(({ length }) => length)) + sum(tallies.map(ofTally));
}
