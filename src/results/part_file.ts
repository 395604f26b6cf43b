import type { Hash } from "node:crypto";
import { join } from "node:path";
import { DamageError } from "../messages/errors.ts";
import { failedToWrite, hashFile, ifPresent, newHash } from "./disk.ts";
import { partOf } from "./files.ts";

const BUFFER_BYTES = 2 ** 18;
const encoder = new TextEncoder();

/** How much of a file is safely on disk. */
export interface Extent {
  bytes: number;
  sha256: string;
}

/** A file that only grows, under its unfinished name, and is hashed on the way. */
export class PartFile {
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #buffered = 0;

  private constructor(readonly path: string, private file: Deno.FsFile, private hash: Hash, private bytes: number) {}

  static async create(folder: string, name: string, header = ""): Promise<PartFile> {
    const path = join(folder, partOf(name));
    const part = new PartFile(path, await Deno.open(path, { write: true, create: true, truncate: true }), newHash(), 0);
    await part.write(header);
    return part;
  }

  /** Goes on from the end of `extent`, dropping whatever was written after it. */
  static async resume(folder: string, name: string, extent: Extent): Promise<PartFile> {
    const path = join(folder, partOf(name));
    const hash = await checkExtent(path, extent);
    const file = await Deno.open(path, { write: true });
    await file.truncate(extent.bytes);
    await file.seek(extent.bytes, Deno.SeekMode.Start);
    return new PartFile(path, file, hash, extent.bytes);
  }

  async write(content: string | Uint8Array): Promise<void> {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    if (this.#buffered + bytes.length > BUFFER_BYTES) await this.#flush();
    if (bytes.length > BUFFER_BYTES) return await this.#writeThrough(bytes);
    this.#buffer.set(bytes, this.#buffered);
    this.#buffered += bytes.length;
  }

  async sync(): Promise<Extent> {
    await this.#flush();
    await this.file.syncData().catch(failedToWrite(this.path));
    return { bytes: this.bytes, sha256: this.hash.copy().digest("hex") };
  }

  [Symbol.dispose](): void {
    this.file.close();
  }

  async #flush(): Promise<void> {
    await this.#writeThrough(this.#buffer.subarray(0, this.#buffered));
    this.#buffered = 0;
  }

  async #writeThrough(bytes: Uint8Array): Promise<void> {
    for (let written = 0; written < bytes.length;) {
      written += await this.file.write(bytes.subarray(written)).catch(failedToWrite(this.path));
    }
    this.hash.update(bytes);
    this.bytes += bytes.length;
  }
}

/** Throws unless the file still begins with what `extent` describes. */
export async function checkExtent(path: string, { bytes, sha256 }: Extent): Promise<Hash> {
  const hash = await ifPresent(hashFile(path, bytes));
  if (hash?.copy().digest("hex") !== sha256) throw new DamageError(`${path} is ${hash ? "damaged" : "missing"}`);
  return hash;
}
