// Reads a table a piece at a time. No file stays open, so merging thousands of shards needs no more file descriptors
// than merging one.
import type { Column } from "../../tables/columns.ts";
import { linesIn } from "../../tables/csv.ts";
import { withColumns } from "../../tables/layout.ts";
import { NEWLINE, runIdAt } from "../../tables/row_buffer.ts";
import { readAt } from "../files.ts";

/** Larger pieces would outlive the quick collections, and memory would grow with the file. */
export const PIECE_BYTES = 2 ** 16;

/** The start of a file. In a part, whatever lies past `bytes` may be torn. */
export interface LineFile {
  path: string;
  bytes: number;
}

export function wholeFile(path: string): LineFile {
  return { path, bytes: Deno.statSync(path).size };
}

/** About `length` bytes from `offset`, ending with a whole line. Empty at the end of the file. */
export function readWholeLines({ path, bytes }: LineFile, offset: number, length: number): Uint8Array {
  using file = Deno.openSync(path);
  for (let wanted = length;; wanted *= 2) {
    const piece = readAt(file, offset, Math.min(wanted, bytes - offset));
    const end = piece.lastIndexOf(NEWLINE) + 1;
    if (end > 0 || piece.length < wanted) return piece.subarray(0, end);
  }
}

/** The file from `offset` on, in pieces that end with whole lines. */
export function* piecesOf(file: LineFile, offset = 0, pieceBytes = PIECE_BYTES): Generator<Uint8Array> {
  for (;;) {
    const piece = readWholeLines(file, offset, pieceBytes);
    if (piece.length === 0) return;
    offset += piece.length;
    yield piece;
  }
}

export function lineAt(file: LineFile, offset: number): string {
  return linesIn(readWholeLines(file, offset, 1024))[0] ?? "";
}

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

  /** The names in the file's header. */
  readonly stored: string[];
  readonly #columns: Column[];

  constructor(readonly file: LineFile, columns: Column[], readonly mostBytes = PIECE_BYTES) {
    this.stored = lineAt(file, 0).split(",");
    this.#columns = columns;
  }

  /** The rows of so many runs from `first` on, under today's columns, in chunks of whole lines which stay valid. */
  *of(first: number, count = 1): Generator<Uint8Array> {
    this.#moveTo(first);
    this.#latestRun = first + count - 1;
    do {
      const start = this.#at;
      this.#at = firstRowFrom(this.#piece, start, first + count);
      if (this.#at > start) yield withColumns(this.#piece.subarray(start, this.#at), this.stored, this.#columns);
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
    using file = Deno.openSync(this.file.path);
    let low = start;
    let high = this.file.bytes;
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
    this.#piece = readWholeLines(this.file, this.#offset, this.#pieceBytes);
    this.#at = 0;
    return this.#piece.length > 0;
  }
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
