// What a folder holds.
import { join } from "node:path";
import type { Shard } from "../experiment/shard.ts";
import { DamageError, InputError } from "../messages/errors.ts";
import { ifPresent, namesIn } from "./disk.ts";
import { LOCK, MANIFEST, parseShardFolder, partOf, shardFolder } from "./files.ts";
import { type Manifest, readManifest } from "./manifest.ts";

/** A folder with only these counts as empty: a start that got no further, and file managers' droppings. */
const NEGLIGIBLE = [LOCK, partOf(MANIFEST), ".DS_Store", "Thumbs.db", "desktop.ini"];

export interface Contents {
  names: string[];
  /** The folder's own manifest. A sharded folder has none until a merge begins. */
  manifest?: Manifest;
  /** In order. */
  shards: Shard[];
  /** The folder's own manifest, or else that of its first shard that has one. */
  anyManifest?: Manifest;
  /** Why this is not a results folder, if it holds something else. */
  foreign?: string;
}

export type Results = Contents & { anyManifest: Manifest };

export async function inspect(folder: string): Promise<Contents> {
  const info = await ifPresent(Deno.stat(folder)).catch((error) => {
    if (error instanceof Deno.errors.NotADirectory) return { isDirectory: false };
    throw error;
  });
  if (info && !info.isDirectory) throw new InputError(`${folder} cannot be a results folder: a file is in the way`);

  const names = await namesIn(folder);
  const shards = names.flatMap((name) => parseShardFolder(name) ?? []).sort((a, b) => a.index - b.index);
  const manifest = await orDamage(readManifest(folder));
  if (manifest instanceof DamageError) return { names, shards, foreign: manifest.message };

  let anyManifest = manifest;
  for (const shard of shards) {
    if (anyManifest) break;
    const found = await orDamage(readManifest(join(folder, shardFolder(shard))));
    if (!(found instanceof DamageError)) anyManifest = found;
  }
  const stranger = !anyManifest && names.sort().find((name) => !NEGLIGIBLE.includes(name) && !parseShardFolder(name));
  return {
    names,
    manifest,
    shards,
    anyManifest,
    foreign: stranger ? `it holds ${stranger} and no ${MANIFEST}` : undefined,
  };
}

/** Gives damage as a value, for callers that go on to look at other files. */
export async function orDamage<T>(reading: Promise<T>): Promise<T | DamageError> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof DamageError) return error;
    throw error;
  }
}

/** The contents of a folder that must hold results, finished or not. */
export function requireResults(folder: string, contents: Contents): Results {
  const { anyManifest, foreign, names } = contents;
  if (anyManifest) return { ...contents, anyManifest };
  const reason = foreign ?? (names.length > 0 ? "nothing has been written there yet" : "it is missing or empty");
  throw new InputError(`${folder} is not a results folder: ${reason}`);
}

export function whyUnfinished(folder: string, { manifest, shards }: Contents): string | undefined {
  if (manifest?.complete) return undefined;
  if (manifest?.shard) return `${folder} is one shard: merge the folder above it, and use that`;
  return `${folder} is unfinished: ${shards.length > 0 ? "finish its shards and merge them" : "run its config again"}`;
}
