// Writes files all or nothing, and only where they may go.
import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { InputError } from "../messages/problems.ts";
import { listed } from "../messages/wording.ts";
import { exists, failedToWrite, rename } from "../store/files.ts";
import { refuseNonFolder } from "../store/folder.ts";
import { isReservedName, MANIFEST } from "../store/names.ts";
import type { OnProgress, Output } from "./export.ts";

/** Disposing removes whatever a failure or a signal has left half done. */
export class OutputWriter {
  /** Temporary files and new folders, oldest first. */
  #unfinished: string[] = [];

  constructor(readonly force: boolean, readonly onProgress: OnProgress) {}

  /**
   * `stale` are the files of an earlier export that this one does not replace. `confirm` may throw, once every file is
   * written and before any has its name.
   */
  async writeAll(outputs: Output[], stale: string[] = [], confirm?: () => void): Promise<void> {
    refuseClashes(outputs);
    if (stale.length > 0 && !this.force) {
      const refusal = listed("these files are from an earlier export, and would be mixed with the new ones", stale);
      throw new InputError(`${refusal}\nAdd --force to remove them, or use another folder.`);
    }
    for (const { path } of outputs) this.refuseIfTaken(path);

    const temporaryOf = (path: string): string =>
      join(dirname(path), `.${basename(path).slice(0, 50)}.${crypto.randomUUID()}.part`);
    const temporaries = outputs.map(({ path }) => temporaryOf(path));
    for (const [index, { path, write }] of outputs.entries()) {
      if (outputs.length > 20) this.onProgress("files", index, outputs.length);
      await this.#makeFolder(dirname(path));
      this.#unfinished.push(temporaries[index]);
      await write(temporaries[index]).catch(failedToWrite(path));
      using file = await Deno.open(temporaries[index], { write: true });
      await file.syncData().catch(failedToWrite(path));
    }
    confirm?.();
    for (const path of stale) await Deno.remove(path);
    for (const [index, { path }] of outputs.entries()) await rename(temporaries[index], path);
    this.#unfinished = [];
  }

  refuseIfTaken(path: string): void {
    refuseNonFolder(dirname(path));
    if (isResultsFile(path)) throw new InputError(`${path} belongs to a results folder: choose another name`);
    if (!exists(path)) return;
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InputError(`${path} is a folder: name a file`);
    }
    if (!this.force) throw new InputError(`${path} already exists: add --force to replace it`);
    if (!lstatSync(path).isFile()) throw new InputError(`${path} is a link or a device: name a plain file`);
  }

  async #makeFolder(path: string): Promise<void> {
    if (exists(path)) return;
    await this.#makeFolder(dirname(path));
    await Deno.mkdir(path);
    this.#unfinished.push(path);
  }

  [Symbol.dispose](): void {
    for (const path of this.#unfinished.toReversed()) {
      try {
        Deno.removeSync(path);
      } catch {
        // It was never made, or is a folder that someone else has put a file in.
      }
    }
  }
}

/** Two exports may not share a file, nor may one's file be a folder of another. */
function refuseClashes(outputs: Output[]): void {
  const paths = outputs.map(({ path }) => resolve(path));
  const folders = new Set<string>();
  for (const path of paths) for (let at = dirname(path); !folders.has(at); at = dirname(at)) folders.add(at);
  const taken = new Set<string>();
  for (const [index, path] of paths.entries()) {
    if (taken.has(path) || folders.has(path)) {
      throw new InputError(`${outputs[index].path} is named for two exports: give each its own name`);
    }
    taken.add(path);
  }
}

/** Whether a path is, or lies in, something that lifesweep keeps in a folder with a manifest. It need not exist yet. */
function isResultsFile(path: string): boolean {
  const real = realPathOf(resolve(path));
  for (let folder = dirname(real); folder !== dirname(folder); folder = dirname(folder)) {
    const [name] = relative(folder, real).split(sep);
    if (isReservedName(name) && exists(join(folder, MANIFEST))) return true;
  }
  return false;
}

/** Follows the links in as much of a path as exists. */
function realPathOf(path: string): string {
  return existsSync(path) ? Deno.realPathSync(path) : join(realPathOf(dirname(path)), basename(path));
}
