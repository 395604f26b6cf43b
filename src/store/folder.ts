// What a folder holds, and who may write in it. Its state is worked out here, and nowhere else.
//
//           run, or run --shard              the parts are assembled
//   empty ───────────────────────▶ working ───────────────────────────▶ complete ◀─┐
//                                                                          └───────┘ --extend
//
// Each shard works in a subfolder, and so does an extension, while the folder itself stays complete.
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isFolder } from "../config/user_files.ts";
import { DamageError, InputError, WorkError } from "../messages/problems.ts";
import { warnOnce } from "../messages/warnings.ts";
import type { Shard } from "../plan/shards.ts";
import { exists, namesIn, tryToLock } from "./files.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import {
  kindOfWorkFolder,
  LOCK,
  MANIFEST,
  parseShardFolder,
  shardFolder,
  unfinishedName,
  type WorkKind,
} from "./names.ts";
import { purposeOf } from "./signed_names.ts";

/** What systems and tools leave about. A folder with only these counts as empty. */
const LITTER =
  /^(\..*|lost\+found|Thumbs\.db|desktop\.ini|System Volume Information|\$RECYCLE\.BIN|nohup\.out|slurm-.*\.out)$/i;

/** When Slurm requeues a job, its earlier process may hold the lock for a while yet. */
const REQUEUED_WAIT_MINUTES = 5;
const RETRY_MILLISECONDS = 250;

export interface Contents {
  state: "empty" | "working" | "complete";
  /** Its own manifest, or while it is in shards that of the first sound one. */
  manifest?: Manifest;
  /** The shards that have begun, in order. */
  shards: Shard[];
  /** Why it is no results folder, if it holds someone else's files. It then counts as empty, but may not be used. */
  whyForeign?: string;
}

export function inspect(folder: string): Contents {
  refuseNonFolder(folder);
  const names = namesIn(folder);
  const shards = names.flatMap((name) => parseShardFolder(name) ?? [])
    .filter((shard) => exists(join(folder, shardFolder(shard), MANIFEST)))
    .sort((a, b) => a.index - b.index);
  const own = manifestOrDamage(folder);
  if (own instanceof DamageError) return { state: "empty", shards, whyForeign: own.message };
  if (own) return { state: own.complete ? "complete" : "working", manifest: own, shards };
  for (const shard of shards) {
    const manifest = manifestOrDamage(join(folder, shardFolder(shard)));
    if (isManifest(manifest)) return { state: "working", manifest, shards };
  }
  const isOurs = (name: string): boolean =>
    name === unfinishedName(MANIFEST) || Boolean(parseShardFolder(name) ?? purposeOf(name));
  const stranger = names.find((name) => !LITTER.test(name) && !isOurs(name));
  return { state: "empty", shards, whyForeign: stranger && `it holds ${stranger} and no ${MANIFEST}` };
}

export function isManifest(found: Manifest | DamageError | undefined): found is Manifest {
  return found !== undefined && !(found instanceof DamageError);
}

export function manifestOrDamage(folder: string, name = MANIFEST): Manifest | DamageError | undefined {
  try {
    return readManifest(folder, name);
  } catch (error) {
    if (error instanceof DamageError) return error;
    throw error;
  }
}

/** Throws unless the path is a folder, or could be made one. */
export function refuseNonFolder(path: string): void {
  // In this order, a folder that another shard makes meanwhile is never taken for a file.
  if (!exists(path)) return path === dirname(path) ? undefined : refuseNonFolder(dirname(path));
  if (!isFolder(path)) throw new InputError(`${path} is not a folder: a file or a broken link is in the way`);
}

export function workFoldersIn(folder: string, kind?: WorkKind): string[] {
  return namesIn(folder)
    .filter((name) => purposeOf(name) && kindOfWorkFolder(name) && (!kind || kindOfWorkFolder(name) === kind))
    .map((name) => join(folder, name));
}

/** The manifest of a folder that must hold results, finished or not. */
export function requireResults(folder: string, { manifest, whyForeign } = inspect(folder)): Manifest {
  if (manifest) return manifest;
  throw new InputError(`${folder} is not a results folder: ${whyForeign ?? "it is missing, or has no results yet"}`);
}

export function whyUnfinished(folder: string, { state, manifest, shards }: Contents): string | undefined {
  if (state !== "working") return undefined;
  if (shards.length > 0) return `${folder} is unfinished: finish its shards and merge them`;
  if (manifest!.shard) return `${folder} is one shard: merge the folder above it, and use that`;
  return `${folder} is unfinished: run its config again`;
}

/** The manifest of a folder that must be complete. */
export function requireComplete(folder: string, contents = inspect(folder)): Manifest {
  const unfinished = whyUnfinished(folder, contents);
  if (unfinished) throw new InputError(unfinished);
  return requireResults(folder, contents);
}

/**
 * Locks a folder, making it if need be, so that a second process is turned away at once. The system frees a lock when
 * its process ends. The lock file stays, because deleting it would let two processes lock two different files.
 */
export async function lockFolder(folder: string, how: "alone" | "shared" = "alone"): Promise<Disposable> {
  const { whyForeign } = inspect(folder);
  // A foreign folder is left without even a lock file.
  if (whyForeign) {
    throw new InputError(`${folder} is not a results folder (${whyForeign}): use --out for another folder`);
  }
  await Deno.mkdir(folder, { recursive: true });
  const file = await Deno.open(join(folder, LOCK), { read: true, write: true, create: true });
  // Where there are no locks, the results stay right all the same: see writing/part_writer.ts.
  const deadline = Date.now() + (Number(Deno.env.get("SLURM_RESTART_COUNT")) > 0 ? REQUEUED_WAIT_MINUTES * 60_000 : 0);
  while (!await tryToLock(file, how)) {
    if (Date.now() >= deadline) {
      file.close();
      throw new WorkError(`another lifesweep is at work in ${folder}: wait for it, or use another folder`);
    }
    warnOnce(
      `${folder} is still locked. Waiting up to ${REQUEUED_WAIT_MINUTES} minutes for this job's earlier process to end.`,
    );
    await sleep(RETRY_MILLISECONDS);
  }
  return file;
}
