import { Buffer } from "node:buffer";
import type { Hash } from "node:crypto";
import { join } from "node:path";
import type { Experiment } from "../../config/keys.ts";
import { DamageError } from "../../messages/problems.ts";
import type { Table } from "../../tables/columns.ts";
import { columnNames } from "../../tables/layout.ts";
import { exists, failedToWrite, hashFile, newHash, syncFile, writeAll } from "../files.ts";
import { unfinishedName } from "../names.ts";

const BUFFER_BYTES = 2 ** 18;

/** How much of a file is safely on disk. */
export interface Extent {
  bytes: number;
  sha256: string;
}

/** A file that only grows, under its unfinished name, and is hashed on the way. */
class AppendFile {
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #buffered = 0;

  private constructor(readonly path: string, private file: Deno.FsFile, private hash: Hash, private bytes: number) {}

  /** With an extent it goes on from there, and drops whatever was written after it. */
  static async open(path: string, extent?: Extent): Promise<AppendFile> {
    const hash = extent ? await checkExtent(path, extent) : newHash();
    const bytes = extent?.bytes ?? 0;
    const file = await Deno.open(path, { write: true, create: true });
    await file.truncate(bytes);
    await file.seek(bytes, Deno.SeekMode.Start);
    return new AppendFile(path, file, hash, bytes);
  }

  async write(content: string | Uint8Array): Promise<void> {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (this.#buffered + bytes.length > BUFFER_BYTES) await this.#flush();
    if (bytes.length > BUFFER_BYTES) return await this.#writeThrough(bytes);
    this.#buffer.set(bytes, this.#buffered);
    this.#buffered += bytes.length;
  }

  async sync(): Promise<Extent> {
    await this.#flush();
    await syncFile(this.file).catch(failedToWrite(this.path));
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
    await writeAll(this.file, bytes).catch(failedToWrite(this.path));
    this.hash.update(bytes);
    this.bytes += bytes.length;
  }
}

/** Some tables and a file of tallies, written side by side. Each is found by its final name. */
export class AppendFiles extends Map<string, AppendFile> {
  static async open(
    folder: string,
    experiment: Experiment,
    tables: Table[],
    tallies: string,
    extents?: Record<string, Extent>,
  ): Promise<AppendFiles> {
    using unlessOpened = new DisposableStack();
    const files = unlessOpened.use(new AppendFiles());
    for (const name of [...tables.map(({ file }) => file), tallies]) {
      files.set(name, await AppendFile.open(join(folder, unfinishedName(name)), extents?.[name]));
    }
    for (const table of extents ? [] : tables) {
      await files.get(table.file)!.write(`${columnNames(table, experiment).join(",")}\n`);
    }
    unlessOpened.move();
    return files;
  }

  async sync(): Promise<Record<string, Extent>> {
    return Object.fromEntries(await Promise.all(this.entries().map(async ([name, file]) => [name, await file.sync()])));
  }

  [Symbol.dispose](): void {
    for (const file of this.values()) file[Symbol.dispose]();
  }
}

/** Throws unless the file still begins with what `extent` describes. */
export async function checkExtent(path: string, { bytes, sha256 }: Extent): Promise<Hash> {
  if (!exists(path)) throw new DamageError(`${path} is missing`);
  const hash = await hashFile(path, bytes);
  if (hash.copy().digest("hex") !== sha256) throw new DamageError(`${path} is damaged`);
  return hash;
}
