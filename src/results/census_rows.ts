// Census rows are most of the output and hold only whole numbers, so their digits go straight into bytes.
import { countCensusRows } from "./tables.ts";

const GROUP = 10_000;
const COMMA = 44;
const NEWLINE = 10;
/** A ten-digit run, an eight-digit generation and population, their separators, and room for a wide store. */
const LONGEST_ROW = 32;

/** Each number below 10,000 as four ASCII digits, the first in the lowest byte. */
const DIGITS = Uint32Array.from({ length: GROUP }, (_, n) => {
  const digit = (place: number): number => 48 + Math.floor(n / place) % 10;
  return digit(1000) | digit(100) << 8 | digit(10) << 16 | digit(1) << 24;
});

/** Writes a number at `at`, perhaps scribbling on three bytes more, and gives where it ends. */
function writeNumber(view: DataView, at: number, value: number): number {
  if (value < GROUP) {
    const length = value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4;
    view.setUint32(at, DIGITS[value] >>> 32 - 8 * length, true);
    return at + length;
  }
  at = writeNumber(view, at, Math.floor(value / GROUP));
  view.setUint32(at, DIGITS[value % GROUP], true);
  return at + 4;
}

export class CensusRows {
  byteLength = 0;
  #view = new DataView(new ArrayBuffer(0));

  add(runId: number, populations: Uint32Array, every: number): void {
    const last = populations.length - 1;
    const view = this.#withRoomFor(LONGEST_ROW * countCensusRows(last, every));
    let at = this.byteLength;
    const idLength = writeNumber(view, at, runId) + 1 - at;
    view.setUint8(at + idLength - 1, COMMA);
    const id0 = view.getInt32(at, true);
    const id1 = view.getInt32(at + 4, true);
    const id2 = view.getInt32(at + 8, true);

    for (let generation = 0;; generation = Math.min(generation + every, last)) {
      view.setInt32(at, id0, true);
      view.setInt32(at + 4, id1, true);
      view.setInt32(at + 8, id2, true);
      at = writeNumber(view, at + idLength, generation);
      view.setUint8(at, COMMA);
      at = writeNumber(view, at + 1, populations[generation]);
      view.setUint8(at++, NEWLINE);
      if (generation === last) break;
    }
    this.byteLength = at;
  }

  /** A copy of the rows added since the last call. */
  take(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.#view.buffer.slice(0, this.byteLength));
    this.byteLength = 0;
    return bytes;
  }

  #withRoomFor(bytes: number): DataView {
    const needed = this.byteLength + bytes;
    if (needed > this.#view.byteLength) this.#view = new DataView(this.#view.buffer.transfer(Math.ceil(1.5 * needed)));
    return this.#view;
  }
}
