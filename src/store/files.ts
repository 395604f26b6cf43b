// File operations that survive a power cut, or that expect a file to be absent.
import { createHash, type Hash } from "node:crypto";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import { unfinishedName } from "./names.ts";

/** The system's own message does not say which file. */
export function failedToWrite(path: string): (error: unknown) => never {
  return (error) => {
    if (isBug(error) || error instanceof WorkError || error instanceof Deno.errors.NotCapable) throw error;
    throw new WorkError(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  };
}

export async function writeSynced(path: string, content: string | Uint8Array): Promise<void> {
  await writeFile(path, content, { flush: true }).catch(failedToWrite(path));
}

/** Makes the folder's list of names durable. Windows cannot, and some network file systems refuse: they need not. */
export async function syncFolder(path: string): Promise<void> {
  if (Deno.build.os === "windows") return;
  using folder = await Deno.open(path);
  await folder.sync().catch((error) => {
    if (error.code !== "EINVAL") throw error;
  });
}

/** Whatever happens, the file holds either all of the old text or all of the new. */
export async function replaceFile(path: string, text: string): Promise<void> {
  await writeSynced(unfinishedName(path), text);
  await rename(unfinishedName(path), path);
  await syncFolder(dirname(path));
}

/** On Windows a rename fails for as long as a virus scanner or an indexer holds the file, so it is tried again. */
export async function rename(from: string, to: string, retries = Deno.build.os === "windows" ? 9 : 0): Promise<void> {
  for (let attempt = 0;; attempt++) {
    try {
      return await Deno.rename(from, to);
    } catch (error) {
      if (attempt === retries || error instanceof Deno.errors.NotFound) throw error;
      await sleep(10 * 2 ** attempt);
    }
  }
}

/** A link counts, wherever it leads. */
export function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export async function removeIfPresent(path: string, options?: Deno.RemoveOptions): Promise<void> {
  if (exists(path)) await Deno.remove(path, options);
}

export async function removeIfEmpty(folder: string): Promise<void> {
  if (namesIn(folder).length === 0) await removeIfPresent(folder);
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

export function newHash(): Hash {
  return createHash("sha256");
}

/** The hash, still open to more, of a file or of its first `most` bytes. */
export async function hashFile(path: string, most = Infinity): Promise<Hash> {
  using file = await Deno.open(path);
  const hash = newHash();
  const buffer = new Uint8Array(2 ** 20);
  let left = most;
  while (left > 0) {
    const read = await file.read(buffer.subarray(0, Math.min(left, buffer.length)));
    if (!read) break;
    hash.update(buffer.subarray(0, read));
    left -= read;
  }
  return hash;
}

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

export function jsonOrNothing<Stored>(text: string): Stored | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
