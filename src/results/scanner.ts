import { Buffer } from "node:buffer";

const NEWLINE = 10;

/**
 * Reads one of our own tables forwards, cutting it at lines found by how they start. The file is opened for each
 * refill, so that merging thousands of shards needs no more file descriptors than merging one.
 */
export class Scanner {
  #buffer = Buffer.alloc(0);
  /** Where the buffer starts in the file, and where the unread part starts in the buffer. */
  #offset = 0;
  #at = 0;

  constructor(readonly path: string, readonly bufferBytes = 2 ** 20) {}

  /** Scanners for reading side by side, which share a fixed amount of memory. */
  static each(paths: string[]): Scanner[] {
    return paths.map((path) => new Scanner(path, Math.min(2 ** 20, Math.ceil(2 ** 25 / paths.length))));
  }

  /** The next `length` bytes, without moving on. */
  peek(length: number): string {
    if (this.#buffer.length - this.#at < length) this.#refill();
    return this.#buffer.toString("utf8", this.#at, this.#at + length);
  }

  startsWith(prefix: string): boolean {
    return this.peek(Buffer.byteLength(prefix)) === prefix;
  }

  /** The present line and those after it, up to the next that starts with `prefix`. Chunks stay valid. */
  *before(prefix: string): Generator<Uint8Array> {
    const marker = prefix ? Buffer.from(`\n${prefix}`) : NEWLINE;
    const markerLength = Buffer.byteLength(prefix) + 1;
    for (;;) {
      const found = this.#buffer.indexOf(marker, this.#at);
      if (found >= 0) return yield this.#takeTo(found + 1);
      // The marker may straddle the end of the buffer.
      yield this.#takeTo(Math.max(this.#at, this.#buffer.length - markerLength + 1));
      if (!this.#refill()) return yield this.#takeTo(this.#buffer.length);
    }
  }

  /** Moves on to the first line, the present one included, that starts with `prefix`. */
  skipTo(prefix: string): void {
    if (!this.startsWith(prefix)) this.before(prefix).forEach(() => {});
  }

  /** Without its newline. Empty at the end of the file. */
  line(): string {
    const end = this.#buffer.indexOf(NEWLINE, this.#at);
    if (end < 0) return Buffer.concat([...this.before("")]).toString().replace(/\n$/, "");
    const line = this.#buffer.toString("utf8", this.#at, end);
    this.#at = end + 1;
    return line;
  }

  #takeTo(end: number): Uint8Array {
    const chunk = new Uint8Array(this.#buffer.buffer, this.#at, end - this.#at);
    this.#at = end;
    return chunk;
  }

  /** Reads on from the first unread byte. False if the file has nothing more. */
  #refill(): boolean {
    const unread = this.#buffer.length - this.#at;
    const bytes = new Uint8Array(unread + this.bufferBytes);
    using file = Deno.openSync(this.path);
    file.seekSync(this.#offset += this.#at, Deno.SeekMode.Start);
    this.#buffer = Buffer.from(bytes.buffer, 0, file.readSync(bytes) ?? 0);
    this.#at = 0;
    return this.#buffer.length > unread;
  }
}
