// The rows of runs are most of the output and hold mostly whole numbers, so their digits go straight into bytes.

const GROUP = 10_000;
const COMMA = 44;
export const NEWLINE = 10;
const ZERO = 48;
const MAX_BYTES_COPIED = 2 ** 23;
/** A number of 16 digits, its separator, and room for a wide store. */
const LONGEST_NUMBER = 20;
/** A ten-digit run, an eight-digit generation, a ten-digit population, their separators, and room for a wide store. */
const LONGEST_CENSUS_ROW = 36;
/** What births and deaths add to that. */
const LONGEST_CHANGES = 18;

const encoder = new TextEncoder();

/** Each number below 10,000 as four ASCII digits, the first in the lowest byte. */
const DIGITS = new Uint32Array(GROUP);
for (let n = 0; n < GROUP; n++) {
  DIGITS[n] = 0x30303030 | n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
}

/** Writes a number at `at`, perhaps scribbling on three bytes more, and gives where it ends. */
function writeNumber(view: DataView, at: number, value: number): number {
  if (value < GROUP) {
    const length = 1 + Number(value > 9) + Number(value > 99) + Number(value > 999);
    view.setUint32(at, DIGITS[value] >>> 32 - 8 * length, true);
    return at + length;
  }
  const high = Math.floor(value / GROUP);
  const end = writeNumber(view, at, high);
  view.setUint32(end, DIGITS[value - high * GROUP], true);
  return end + 4;
}

// V8 discards the compiled writers when they first meet a long number, as at run 10,000. So it is shown some now.
const practice = new DataView(new ArrayBuffer(LONGEST_NUMBER));
for (let n = 0; n < 100; n++) writeNumber(practice, 0, n * GROUP);

/** The number that starts a row. The header counts as 0. */
export function runIdAt(bytes: Uint8Array, row: number): number {
  let runId = 0;
  for (let at = row; at < bytes.length && bytes[at] !== COMMA; at++) {
    const digit = bytes[at] - ZERO;
    if (digit > 9) return 0;
    runId = 10 * runId + digit;
  }
  return runId;
}

/** One table's rows, as they are added run by run. Every field is written with a comma, which `endRow` takes back. */
export class RowBuffer {
  byteLength = 0;
  /** The run whose rows are being added. */
  runId = 0;
  #leadIn: Uint8Array = Uint8Array.of(COMMA);
  #bytes = new Uint8Array(0);
  #view = new DataView(this.#bytes.buffer);

  /** The fields that follow `run_id` in every row from now on. */
  set start(fields: string) {
    this.#leadIn = encoder.encode(`,${fields}`);
  }

  startRow(): void {
    this.#reserve(LONGEST_NUMBER + this.#leadIn.length);
    const end = writeNumber(this.#view, this.byteLength, this.runId);
    this.#bytes.set(this.#leadIn, end);
    this.byteLength = end + this.#leadIn.length;
  }

  /** A whole number from 0, ASCII that needs no quotes, or nothing. */
  field(value: number | string = ""): void {
    this.#reserve(typeof value === "string" ? value.length + 1 : LONGEST_NUMBER);
    const view = this.#view;
    let end = this.byteLength;
    if (typeof value === "number") end = writeNumber(view, end, value);
    else for (let at = 0; at < value.length; at++) view.setUint8(end++, value.charCodeAt(at));
    view.setUint8(end, COMMA);
    this.byteLength = end + 1;
  }

  endRow(): void {
    this.#bytes[this.byteLength - 1] = NEWLINE;
  }

  /** Whole rows of a run's census, for the multiples of `every` and the last generation. */
  census(populations: Uint32Array, every: number, changes?: { births: Uint32Array; deaths: Uint32Array }): void {
    const last = populations.length - 1;
    this.#reserve((LONGEST_CENSUS_ROW + (changes ? LONGEST_CHANGES : 0)) * (Math.ceil(last / every) + 1));
    const view = this.#view;
    let at = this.byteLength;
    // The run's number is written once, and then copied as three words.
    const idLength = writeNumber(view, at, this.runId) + 1 - at;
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
      if (changes) {
        view.setUint8(at++, COMMA);
        if (generation > 0) at = writeNumber(view, at, changes.births[generation]);
        view.setUint8(at++, COMMA);
        if (generation > 0) at = writeNumber(view, at, changes.deaths[generation]);
      }
      view.setUint8(at++, NEWLINE);
      if (generation === last) break;
    }
    this.byteLength = at;
  }

  /** Copies whole rows, with `shift` added to each `run_id` and the `oldStartBytes` that followed it replaced. */
  copy(rows: Uint8Array, shift: number, oldStartBytes: number): void {
    for (let at = 0; at < rows.length;) {
      this.runId = runIdAt(rows, at) + shift;
      this.startRow();
      while (rows[at++] !== COMMA);
      at += oldStartBytes;
      this.#reserve(rows.length - at);
      const bytes = this.#bytes;
      let end = this.byteLength;
      do bytes[end++] = rows[at]; while (rows[at++] !== NEWLINE);
      this.byteLength = end;
    }
  }

  /** The rows added since the last call. Those of a very long run are handed over, for a copy would double them. */
  take(): Uint8Array<ArrayBuffer> {
    const rows = this.#bytes.subarray(0, this.byteLength);
    this.byteLength = 0;
    if (rows.length < MAX_BYTES_COPIED) return rows.slice();
    this.#bytes = new Uint8Array(0);
    return rows;
  }

  #reserve(more: number): void {
    const needed = this.byteLength + more;
    if (needed <= this.#bytes.length) return;
    const larger = new Uint8Array(Math.ceil(1.5 * needed) + 2 ** 12);
    larger.set(this.#bytes.subarray(0, this.byteLength));
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}
