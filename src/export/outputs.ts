// Writes files all or nothing, and only where they may go.
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { refuseDanglingLink } from "../config/user_files.ts";
import { InputError } from "../messages/problems.ts";
import { exists, failedToWrite, ifPresent, rename } from "../store/files.ts";
import { MANIFEST } from "../store/names.ts";
import { isReservedName } from "../store/ownership.ts";
import type { OnProgress } from "./checked_results.ts";

/** A file to be written. */
export interface Output {
  path: string;
  /** Writes it under another name, from which it is renamed when every output is whole. */
  write(temporaryPath: string): Promise<void>;
}

export interface Export {
  outputs: Output[];
  /** For the terminal: what was written, and what was left out. */
  summary: string;
  warnings?: string[];
  /** For an export into a folder: whether a file there looks like one that such an export writes. */
  isOfThisKind?(name: string): boolean;
}

export interface ExportOptions {
  /** How many boards. */
  top: number;
  /** Which runs they may come from, each as NAME=VALUE. */
  where: string[];
}

/** Disposing removes whatever a failure or a signal has left half done. */
export class OutputWriter {
  /** Temporary files and new folders, oldest first. */
  #unfinished: string[] = [];

  constructor(readonly force: boolean, readonly onProgress: OnProgress) {}

  /** `confirm` may throw, once every file is written and before any has its name. */
  async writeAll(outputs: Output[], confirm?: () => Promise<void>): Promise<void> {
    refuseClashes(outputs);
    for (const { path } of outputs) await this.refuseIfTaken(path);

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
    await confirm?.();
    for (const [index, { path }] of outputs.entries()) await rename(temporaries[index], path);
    this.#unfinished = [];
  }

  async refuseIfTaken(path: string): Promise<void> {
    if (await isResultsFile(path)) throw new InputError(`${path} belongs to a results folder: choose another name`);
    if (!await exists(path)) return;
    if ((await ifPresent(Deno.stat(path)))?.isDirectory) throw new InputError(`${path} is a folder: name a file`);
    if (!this.force) throw new InputError(`${path} already exists: add --force to replace it`);
    if (!(await Deno.lstat(path)).isFile) throw new InputError(`${path} is a link or a device: name a plain file`);
  }

  async #makeFolder(path: string): Promise<void> {
    if (await exists(path)) return;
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
async function isResultsFile(path: string): Promise<boolean> {
  const real = await realPathOf(resolve(path));
  for (let folder = dirname(real); folder !== dirname(folder); folder = dirname(folder)) {
    const [name] = relative(folder, real).split(sep);
    if (isReservedName(name) && await exists(join(folder, MANIFEST))) return true;
  }
  return false;
}

/** Follows the links in as much of a path as exists. */
async function realPathOf(path: string): Promise<string> {
  const real = await ifPresent(Deno.realPath(path)).catch((error) => {
    if (error instanceof Deno.errors.NotADirectory) {
      throw new InputError(`${dirname(path)} is not a folder: a file is in the way`);
    }
    throw error;
  });
  if (real) return real;
  refuseDanglingLink(path);
  return join(await realPathOf(dirname(path)), basename(path));
}
