import { NEWLINE, readAt, readWholeLines } from "./lines.ts";

const ZERO = 48;
const COMMA = 44;
/** The smallest piece is longer than any row. */
const SMALLEST_PIECE = 4096;

/**
 * Finds the rows of any run in a table that is sorted by `run_id`, where a run may have many rows or none. Asked in
 * order it reads the file once; asked out of order it searches the file. Either way it holds one piece of it.
 */
export class RunRows {
  #piece: Uint8Array = new Uint8Array(0);
  /** Where the piece starts in the file, and where the rows not yet given start in the piece. */
  #offset = 0;
  #at = 0;
  #latestRun = 0;
  /** Pieces grow while reading goes straight on. */
  #pieceBytes = SMALLEST_PIECE;

  constructor(readonly path: string, readonly mostBytes = 2 ** 20) {}

  /** Where in the file the rows of this run, or of the next that has any, start. */
  offsetOf(runId: number): number {
    this.#moveTo(runId);
    this.#latestRun = runId;
    return this.#offset + this.#at;
  }

  /** A run's rows, in chunks of whole lines, which stay valid. */
  *of(runId: number): Generator<Uint8Array> {
    this.offsetOf(runId);
    do {
      const start = this.#at;
      this.#at = firstRowFrom(this.#piece, start, runId + 1);
      if (this.#at > start) yield this.#piece.subarray(start, this.#at);
    } while (this.#at === this.#piece.length && this.#readOn());
  }

  #moveTo(runId: number): void {
    if (runId <= this.#latestRun) {
      this.#at = 0;
      const isInPiece = this.#piece.length > 0 && runIdAt(this.#piece, 0) < runId;
      if (!isInPiece) this.#search(runId, 0);
    }
    for (let piecesRead = 0;; piecesRead++) {
      this.#at = firstRowFrom(this.#piece, this.#at, runId);
      if (this.#at < this.#piece.length) return;
      if (piecesRead === 1) this.#search(runId, this.#offset + this.#piece.length);
      if (!this.#readOn()) return;
    }
  }

  /** Goes to a line, no earlier than `start`, that is shortly before the run's rows. */
  #search(runId: number, start: number): void {
    using file = Deno.openSync(this.path);
    let low = start;
    let high = file.statSync().size;
    while (high - low > 2 * SMALLEST_PIECE) {
      const middle = Math.floor((low + high) / 2);
      const probe = readAt(file, middle, SMALLEST_PIECE);
      const row = probe.indexOf(NEWLINE) + 1;
      if (runIdAt(probe, row) < runId) low = middle + row;
      else high = middle;
    }
    this.#piece = new Uint8Array(0);
    this.#offset = low;
    this.#at = 0;
    this.#pieceBytes = SMALLEST_PIECE;
  }

  #readOn(): boolean {
    this.#offset += this.#piece.length;
    this.#pieceBytes = Math.min(2 * this.#pieceBytes, this.mostBytes);
    this.#piece = readWholeLines(this.path, this.#offset, this.#pieceBytes);
    this.#at = 0;
    return this.#piece.length > 0;
  }
}

/** For runs that are asked for in any order, a stretch at a time. An index spares each of them a search of the file. */
export class IndexedRows {
  readonly #file: Deno.FsFile;
  #firstRun = 0;
  #offsets = new Float64Array(0);

  constructor(readonly rows: RunRows) {
    this.#file = Deno.openSync(rows.path);
  }

  index(firstRun: number, count: number): void {
    this.#firstRun = firstRun;
    this.#offsets = new Float64Array(count + 1).map((_, at) => this.rows.offsetOf(firstRun + at));
  }

  of(runId: number): Iterable<Uint8Array> {
    const [start, end] = this.#offsets.subarray(runId - this.#firstRun);
    return end - start > this.rows.mostBytes ? this.rows.of(runId) : [readAt(this.#file, start, end - start)];
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}

/** The number that starts a row. The header counts as 0. */
function runIdAt(bytes: Uint8Array, row: number): number {
  let runId = 0;
  for (let at = row; at < bytes.length && bytes[at] !== COMMA; at++) {
    const digit = bytes[at] - ZERO;
    if (digit > 9) return 0;
    runId = 10 * runId + digit;
  }
  return runId;
}

/** Where the first row of this run or a later one starts, from `start` on. Most are near, so the search widens. */
function firstRowFrom(bytes: Uint8Array, start: number, runId: number): number {
  let low = start;
  let high = bytes.length;
  for (let reach = 1; low < high; reach *= 4) {
    let row = Math.min(low + reach - 1, (low + high) >>> 1);
    while (row > low && bytes[row - 1] !== NEWLINE) row--;
    if (runIdAt(bytes, row) >= runId) high = row;
    else low = bytes.indexOf(NEWLINE, row) + 1 || bytes.length;
  }
  return low;
}
