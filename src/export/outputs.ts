// Writes an export's files all or nothing. They are first written in a hidden folder beside their places, and are moved
// out of it when every one is whole.
import { dirname, join } from "node:path";
import { exists, failedToWrite, namesIn, removeIfEmpty, rename, syncFile, tryToLock } from "../store/files.ts";
import { purposeOf, signedName } from "../store/signed_names.ts";
import { refuseClashes, refuseIfTaken } from "./allowed_paths.ts";
import type { OnProgress, Output } from "./export.ts";

const STAGING = ".export";
/** Held while the export lasts, so that a later one can tell whether this was killed. */
const STAGING_LOCK = "lock";

export interface Staged extends Output {
  temporaryPath: string;
}

/** Disposing removes whatever a failure or a signal has left half done. */
export class OutputWriter {
  /** The hidden folder in each folder that is written to, and its lock. */
  readonly #stagings = new Map<string, { path: string; lock: Deno.FsFile }>();
  /** Oldest first. */
  readonly #newFolders: string[] = [];
  #filesStaged = 0;

  constructor(readonly force: boolean, readonly onProgress: OnProgress) {}

  async stage(outputs: Output[]): Promise<Staged[]> {
    refuseClashes(outputs);
    for (const { path } of outputs) refuseIfTaken(path, this.force);
    return await Array.fromAsync(outputs, (output, index) => {
      this.onProgress("files", index, outputs.length);
      return this.stageUnchecked(output);
    });
  }

  /** For a file that is known to be lifesweep's own, if it is there. */
  async stageUnchecked(output: Output): Promise<Staged> {
    const temporaryPath = join(await this.#stagingIn(dirname(output.path)), String(this.#filesStaged++));
    await output.write(temporaryPath, this.onProgress).catch(failedToWrite(output.path));
    using file = await Deno.open(temporaryPath, { write: true });
    await syncFile(file).catch(failedToWrite(output.path));
    return { ...output, temporaryPath };
  }

  async moveIn(staged: Staged[]): Promise<void> {
    for (const { temporaryPath, path } of staged) await rename(temporaryPath, path);
  }

  async #stagingIn(folder: string): Promise<string> {
    if (!this.#stagings.has(folder)) {
      await this.#makeFolder(folder);
      await removeAbandoned(folder);
      const path = join(folder, signedName(STAGING));
      await Deno.mkdir(path).catch(failedToWrite(folder));
      this.#newFolders.push(path);
      const lock = await Deno.open(join(path, STAGING_LOCK), { write: true, create: true });
      this.#stagings.set(folder, { path, lock });
      await tryToLock(lock, "alone");
    }
    return this.#stagings.get(folder)!.path;
  }

  async #makeFolder(path: string): Promise<void> {
    if (exists(path)) return;
    await this.#makeFolder(dirname(path));
    await Deno.mkdir(path);
    this.#newFolders.push(path);
  }

  [Symbol.dispose](): void {
    for (const { path, lock } of this.#stagings.values()) {
      lock.close();
      emptyStaging(path);
    }
    for (const path of this.#newFolders.toReversed()) removeIfEmpty(path);
  }
}

/** Removes what killed exports have left in a folder. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of namesIn(folder).filter((name) => purposeOf(name) === STAGING)) {
    const path = join(folder, name);
    if (await isInUse(path)) continue;
    emptyStaging(path);
    removeIfEmpty(path);
  }
}

async function isInUse(staging: string): Promise<boolean> {
  using lock = await Deno.open(join(staging, STAGING_LOCK), { write: true, create: true });
  return !await tryToLock(lock, "alone");
}

function emptyStaging(path: string): void {
  for (const name of namesIn(path)) if (name === STAGING_LOCK || /^\d+$/.test(name)) Deno.removeSync(join(path, name));
}
