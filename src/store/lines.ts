// Reads a file of lines a piece at a time. No file stays open, so merging thousands of shards needs no more file
// descriptors than merging one.

export const NEWLINE = 10;
const PIECE_BYTES = 2 ** 20;

export function readAt(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < length) {
    const read = file.readSync(bytes.subarray(filled));
    if (!read) break;
    filled += read;
  }
  return bytes.subarray(0, filled);
}

/** About `length` bytes from `offset`, ending with a whole line. Empty at the end of the file. */
export function readWholeLines(path: string, offset: number, length: number): Uint8Array {
  using file = Deno.openSync(path);
  for (let wanted = length;; wanted *= 2) {
    const bytes = readAt(file, offset, wanted);
    const end = bytes.length < wanted ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1;
    if (end > 0 || bytes.length === 0) return bytes.subarray(0, end);
  }
}

/** A whole file, in pieces that end with whole lines. */
export function* piecesOf(path: string): Generator<Uint8Array> {
  for (let offset = 0;;) {
    const piece = readWholeLines(path, offset, PIECE_BYTES);
    if (piece.length === 0) return;
    offset += piece.length;
    yield piece;
  }
}

/** The lines of a piece, without a byte-order mark, line ends or blank lines. */
export function linesIn(piece: Uint8Array): string[] {
  return new TextDecoder().decode(piece).split(/\r\n?|\n/).filter(Boolean);
}

export function firstLineOf(path: string): string {
  return linesIn(readWholeLines(path, 0, 1024))[0] ?? "";
}

/** How much each of so many readers may hold, if they share a fixed amount of memory. */
export function pieceBytesAmong(readers: number): number {
  return Math.min(PIECE_BYTES, Math.ceil(32 * PIECE_BYTES / readers));
}
