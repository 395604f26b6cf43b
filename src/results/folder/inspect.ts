// What a folder holds.
import { join } from "node:path";
import type { Shard } from "../../experiment/shard.ts";
import { refuseDanglingLink } from "../../experiment/user_files.ts";
import { DamageError, InputError } from "../../messages/problems.ts";
import { exists, ifPresent, namesIn } from "../disk/files.ts";
import { MANIFEST, parseShardFolder, shardFolder, unfinishedName } from "../disk/names.ts";
import { type Manifest, readManifest } from "./manifest.ts";

/** What systems and tools leave about. A folder with only these counts as empty. */
const LITTER =
  /^(\..*|lost\+found|Thumbs\.db|desktop\.ini|System Volume Information|\$RECYCLE\.BIN|nohup\.out|slurm-.*\.out)$/i;

export interface Contents {
  names: string[];
  /** The folder's own manifest. A sharded folder has none until a merge begins. */
  manifest?: Manifest;
  /** The folders that are named as shards, in order. Some may hold nothing of ours. */
  shards: Shard[];
  /** The first of those that has a manifest. */
  firstShard?: Shard;
  /** The folder's own manifest, or else that of its first shard that has a sound one. */
  anyManifest?: Manifest;
  /** Why this is not a results folder, if it holds something else. */
  foreign?: string;
}

export type Results = Contents & { anyManifest: Manifest };

export async function inspect(folder: string): Promise<Contents> {
  await refuseNonFolder(folder);
  const names = (await namesIn(folder)).sort();
  const shards = names.flatMap((name) => parseShardFolder(name) ?? []).sort((a, b) => a.index - b.index);
  const manifest = await orDamage(readManifest(folder));
  if (manifest instanceof DamageError) return { names, shards, foreign: manifest.message };

  const firstShard = await firstBegun(folder, shards);
  const anyManifest = manifest ?? await firstSoundManifest(folder, shards);
  const isStranger = (name: string): boolean =>
    !LITTER.test(name) && name !== unfinishedName(MANIFEST) && !parseShardFolder(name);
  const stranger = anyManifest ? undefined : names.find(isStranger);
  return {
    names,
    manifest,
    shards,
    firstShard,
    anyManifest,
    foreign: stranger && `it holds ${stranger} and no ${MANIFEST}`,
  };
}

async function refuseNonFolder(folder: string): Promise<void> {
  const info = await ifPresent(Deno.stat(folder)).catch((error) => {
    if (error instanceof Deno.errors.NotADirectory) return { isDirectory: false };
    throw error;
  });
  if (!info) refuseDanglingLink(folder);
  else if (!info.isDirectory) throw new InputError(`${folder} cannot be a results folder: a file is in the way`);
}

export async function firstBegun(folder: string, shards: Shard[]): Promise<Shard | undefined> {
  for (const shard of shards) if (await exists(join(folder, shardFolder(shard), MANIFEST))) return shard;
}

async function firstSoundManifest(folder: string, shards: Shard[]): Promise<Manifest | undefined> {
  for (const shard of shards) {
    const found = await orDamage(readManifest(join(folder, shardFolder(shard))));
    if (found && !(found instanceof DamageError)) return found;
  }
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

export function whyUnfinished(folder: string, { manifest, firstShard }: Contents): string | undefined {
  if (manifest?.complete) return undefined;
  if (manifest?.shard) return `${folder} is one shard: merge the folder above it, and use that`;
  return `${folder} is unfinished: ${firstShard ? "finish its shards and merge them" : "run its config again"}`;
}

/** The manifest of a folder that must be complete. */
export function requireComplete(folder: string, contents: Contents): Manifest {
  const { anyManifest } = requireResults(folder, contents);
  const unfinished = whyUnfinished(folder, contents);
  if (unfinished) throw new InputError(unfinished);
  return anyManifest;
}
