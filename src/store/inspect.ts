// What a folder holds. Its state is derived here, and nowhere else.
//
//           run                        every table is on disk            renamed
//   empty ───────▶ running ───────────────────────────────────▶ sealed ───────────▶ complete
//     │                                                         ▲    ▲                 │
//     │ run --shard                merge                        │    │    --extend     │
//     └────────────▶ sharded ────────────────▶ merging ─────────┘    └─────────────────┘
//
// Each shard's own folder is a `shard`. An extension works in a subfolder, which is `running` or `sharded`, while the
// folder itself stays `complete`.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { refuseDanglingLink } from "../config/user_files.ts";
import { DamageError, InputError, WorkError } from "../messages/problems.ts";
import type { Shard } from "../plan/shard.ts";
import { exists, ifPresent, namesIn } from "./files.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { MANIFEST, parseShardFolder, shardFolder, unfinishedName } from "./names.ts";

/** What systems and tools leave about. A folder with only these counts as empty. */
const LITTER =
  /^(\..*|lost\+found|Thumbs\.db|desktop\.ini|System Volume Information|\$RECYCLE\.BIN|nohup\.out|slurm-.*\.out)$/i;

interface Listing {
  names: string[];
  /** The folders that are named as shards, in order. Some may hold nothing of ours. */
  shards: Shard[];
  /** The first of those that has a manifest. */
  firstShard?: Shard;
}

export interface Results extends Listing {
  state: "running" | "shard" | "sharded" | "merging" | "sealed" | "complete";
  /** A `sharded` folder has no manifest of its own, and this is that of its first sound shard. */
  manifest: Manifest;
}

export type Contents =
  | Results
  | Listing & { state: "empty"; manifest?: undefined }
  | Listing & { state: "foreign"; manifest?: undefined; reason: string };

export async function inspect(folder: string): Promise<Contents> {
  await refuseNonFolder(folder);
  const names = (await namesIn(folder)).sort();
  const shards = names.flatMap((name) => parseShardFolder(name) ?? []).sort((a, b) => a.index - b.index);
  const listing = { names, shards, firstShard: await firstBegun(folder, shards) };

  const own = await orDamage(readManifest(folder));
  if (own instanceof DamageError) return { ...listing, state: "foreign", reason: own.message };
  if (own) return { ...listing, state: stateOf(own, listing), manifest: own };
  const ofShard = await firstSoundManifest(folder, shards);
  if (ofShard) return { ...listing, state: "sharded", manifest: ofShard };

  const stranger = names.find((name) =>
    !LITTER.test(name) && name !== unfinishedName(MANIFEST) && !parseShardFolder(name)
  );
  if (stranger) return { ...listing, state: "foreign", reason: `it holds ${stranger} and no ${MANIFEST}` };
  return { ...listing, state: "empty" };
}

function stateOf({ complete, sha256, shard }: Manifest, { firstShard }: Listing): Results["state"] {
  if (complete) return "complete";
  if (Object.keys(sha256).length > 0) return "sealed";
  if (shard) return "shard";
  return firstShard ? "merging" : "running";
}

/** The manifest of a folder whose tables are all on disk, under one name or the other. */
export function sealedManifest({ state, manifest }: Contents): Manifest | undefined {
  return state === "sealed" || state === "complete" ? manifest : undefined;
}

export function ownManifest({ state, manifest }: Contents): Manifest | undefined {
  return state === "sharded" ? undefined : manifest;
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
  if (contents.manifest) return contents;
  const emptiness = contents.names.length > 0 ? "nothing has been written there yet" : "it is missing or empty";
  const reason = contents.state === "foreign" ? contents.reason : emptiness;
  throw new InputError(`${folder} is not a results folder: ${reason}`);
}

export function whyUnfinished(folder: string, { state, firstShard }: Results): string | undefined {
  if (state === "complete") return undefined;
  if (state === "shard") return `${folder} is one shard: merge the folder above it, and use that`;
  return `${folder} is unfinished: ${firstShard ? "finish its shards and merge them" : "run its config again"}`;
}

/** The manifest of a folder that must be complete. */
export function requireComplete(folder: string, contents: Contents): Manifest {
  const results = requireResults(folder, contents);
  const unfinished = whyUnfinished(folder, results);
  if (unfinished) throw new InputError(unfinished);
  return results.manifest;
}

/**
 * Reads a complete folder that is not locked. A writer changes the manifest before any table, so if the manifest is the
 * same afterwards, all that was read is of one experiment. `read` must call `confirm` before it acts on what it saw.
 */
export async function readingWhole<T>(
  folder: string,
  { sha256 }: Manifest,
  read: (confirm: () => Promise<void>) => Promise<T>,
): Promise<T> {
  const confirm = async (): Promise<void> => {
    const now = await readManifest(folder);
    if (now?.complete && isDeepStrictEqual(now.sha256, sha256)) return;
    throw new WorkError(`${folder} changed while it was being read: try again once the other lifesweep has finished`);
  };
  return await read(confirm).catch(async (error) => {
    await confirm();
    throw error;
  });
}
