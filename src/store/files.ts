// File operations that survive a power cut, or that expect a file to be absent.
import { createHash, type Hash } from "node:crypto";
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

export async function exists(path: string): Promise<boolean> {
  return await ifPresent(Deno.lstat(path)) !== undefined;
}

export async function removeIfPresent(path: string): Promise<void> {
  if (await exists(path)) await ifPresent(Deno.remove(path));
}

export async function removeIfEmpty(folder: string): Promise<void> {
  if ((await namesIn(folder)).length === 0) await removeIfPresent(folder);
}

/** Gives nothing if the action fails for want of the file. */
export async function ifPresent<T>(action: Promise<T>): Promise<T | undefined> {
  try {
    return await action;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

export async function namesIn(folder: string): Promise<string[]> {
  return await ifPresent(Array.fromAsync(Deno.readDir(folder), ({ name }) => name)) ?? [];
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
