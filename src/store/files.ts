// File operations that survive a power cut, or that expect a file to be absent.
import { createHash, type Hash } from "node:crypto";
import { lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isFolder } from "../config/user_files.ts";
import { isBug, messageOf, WorkError } from "../messages/problems.ts";
import { warnOnce } from "../messages/warnings.ts";
import { purposeOf, signedName } from "./signed_names.ts";

/** The system's own message does not say which file. */
export function failedToWrite(path: string): (error: unknown) => never {
  return (error) => {
    if (isBug(error) || error instanceof WorkError || error instanceof Deno.errors.NotCapable) throw error;
    throw new WorkError(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  };
}

export async function writeSynced(path: string, content: string | Uint8Array): Promise<void> {
  await writeAndSync(path, content).catch(failedToWrite(path));
}

/** Before 2.9.5, Deno ignores the `flush` option of `writeFile`. */
async function writeAndSync(path: string, content: string | Uint8Array): Promise<void> {
  using file = await Deno.open(path, { write: true, create: true, truncate: true });
  await writeAll(file, typeof content === "string" ? Buffer.from(content) : content);
  await syncFile(file);
}

export async function writeAll(file: Deno.FsFile, bytes: Uint8Array): Promise<void> {
  // Deno copies what it is given to write, so a very long run goes in slices.
  for (let written = 0; written < bytes.length;) {
    written += await file.write(bytes.subarray(written, written + 2 ** 22));
  }
}

export async function syncFile(file: Deno.FsFile): Promise<void> {
  await file.syncData().catch((error) => {
    if (!meansNoSyncing(error)) throw error;
    warnOnce("this file system cannot sync files to its disk, so a power cut may lose work");
  });
}

/** Makes the folder's list of names durable. Windows cannot, and some network file systems refuse: they need not. */
export async function syncFolder(path: string): Promise<void> {
  if (Deno.build.os === "windows") return;
  using folder = await Deno.open(path);
  await folder.sync().catch((error) => {
    if (!meansNoSyncing(error)) throw error;
  });
}

/** Deno has no code for some of the system's errors, so their words count too. */
function meansNoSyncing(error: Error & { code?: string }): boolean {
  return /^E(INVAL|NOTSUP|OPNOTSUPP|NOSYS)$/.test(error.code ?? "") ||
    /not (supported|implemented)/i.test(error.message);
}

const REPLACING = ".replacing";

/** Whatever happens, the file holds either all of the old text or all of the new. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const temporary = join(dirname(path), signedName(REPLACING));
  try {
    await writeAndSync(temporary, text).catch(failedToWrite(path));
    await rename(temporary, path);
  } finally {
    await removeIfPresent(temporary);
  }
  await syncFolder(dirname(path));
}

/** Removes what a kill in the middle of `replaceFile` has left in a folder. */
export async function removeTemporaries(folder: string): Promise<void> {
  for (const name of namesIn(folder)) if (purposeOf(name) === REPLACING) await Deno.remove(join(folder, name));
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
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** A link is no plain file, wherever it leads. */
export function isPlainFile(path: string): boolean {
  return exists(path) && lstatSync(path).isFile();
}

export async function removeIfPresent(path: string): Promise<void> {
  if (exists(path)) await Deno.remove(path);
}

/** It does not wait, so that it can serve while disposing. */
export function removeIfEmpty(folder: string): void {
  if (exists(folder) && lstatSync(folder).isDirectory() && namesIn(folder).length === 0) Deno.removeSync(folder);
}

export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).sort() : [];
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

export async function checksumOfFile(path: string): Promise<string> {
  return (await hashFile(path)).digest("hex");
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

/** Gives whether the lock was had. Some cluster file systems have no locks, and there it always is. */
export function tryToLock(file: Deno.FsFile, how: "alone" | "shared"): Promise<boolean> {
  return file.tryLock(how === "alone").catch(() => true);
}
