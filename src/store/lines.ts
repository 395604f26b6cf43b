// Reads a file of lines a piece at a time. No file stays open, so merging thousands of shards needs no more file
// descriptors than merging one.
import { linesIn } from "../tables/csv.ts";
import { NEWLINE } from "../tables/row_buffer.ts";
import { readAt } from "./files.ts";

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
