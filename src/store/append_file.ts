import type { Hash } from "node:crypto";
import { join } from "node:path";
import { DamageError } from "../messages/problems.ts";
import { failedToWrite, hashFile, ifPresent, newHash } from "./files.ts";
import { unfinishedName } from "./names.ts";

const BUFFER_BYTES = 2 ** 18;
const encoder = new TextEncoder();

/** How much of a file is safely on disk. */
export interface Extent {
  bytes: number;
  sha256: string;
}

/** Stands for a file that a checkpoint does not list. No file matches it. */
const NO_EXTENT: Extent = { bytes: 0, sha256: "" };

/** A file that only grows, under its unfinished name, and is hashed on the way. */
export class AppendFile {
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #buffered = 0;

  private constructor(readonly path: string, private file: Deno.FsFile, private hash: Hash, private bytes: number) {}

  static async create(folder: string, name: string): Promise<AppendFile> {
    const path = join(folder, unfinishedName(name));
    return new AppendFile(path, await Deno.open(path, { write: true, create: true, truncate: true }), newHash(), 0);
  }

  /** Goes on from the end of `extent`, dropping whatever was written after it. */
  static async resume(folder: string, name: string, extent: Extent = NO_EXTENT): Promise<AppendFile> {
    const path = join(folder, unfinishedName(name));
    const hash = await checkExtent(path, extent);
    const file = await Deno.open(path, { write: true });
    await file.truncate(extent.bytes);
    await file.seek(extent.bytes, Deno.SeekMode.Start);
    return new AppendFile(path, file, hash, extent.bytes);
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

/** The files of one folder that are written side by side. */
export class AppendFiles {
  readonly #open = new Map<string, AppendFile>();

  constructor(readonly folder: string) {}

  async create(name: string, header?: string): Promise<void> {
    this.#open.set(name, await AppendFile.create(this.folder, name));
    if (header) await this.named(name).write(`${header}\n`);
  }

  async resume(name: string, extent?: Extent): Promise<void> {
    this.#open.set(name, await AppendFile.resume(this.folder, name, extent));
  }

  named(name: string): AppendFile {
    return this.#open.get(name)!;
  }

  async sync(): Promise<Record<string, Extent>> {
    const extents = await Promise.all(this.#open.values().map((file) => file.sync()));
    return Object.fromEntries(this.#open.keys().map((name, index) => [name, extents[index]]));
  }

  [Symbol.dispose](): void {
    for (const file of this.#open.values()) file[Symbol.dispose]();
  }
}

/** Throws unless the file still begins with what `extent` describes. */
export async function checkExtent(path: string, { bytes, sha256 }: Extent = NO_EXTENT): Promise<Hash> {
  const hash = await ifPresent(hashFile(path, bytes));
  if (hash?.copy().digest("hex") !== sha256) throw new DamageError(`${path} is ${hash ? "damaged" : "missing"}`);
  return hash;
}
