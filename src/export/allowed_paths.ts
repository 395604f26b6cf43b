// Where an export may write.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isFolder } from "../config/user_files.ts";
import { InputError } from "../messages/problems.ts";
import { exists, isPlainFile } from "../store/files.ts";
import { refuseNonFolder } from "../store/folder.ts";
import { isReservedName, MANIFEST } from "../store/names.ts";
import type { Output } from "./export.ts";

/** Two exports may not share a file, nor may one's file be a folder of another. */
export function refuseClashes(outputs: Output[]): void {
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
export function realPathOf(path: string): string {
  return existsSync(path) ? Deno.realPathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

export function refuseIfTaken(path: string, force: boolean): void {
  refuseNonFolder(dirname(path));
  if (isResultsFile(path)) throw new InputError(`${path} belongs to a results folder: choose another name`);
  if (!exists(path)) return;
  if (isFolder(path)) throw new InputError(`${path} is a folder: name a file`);
  if (!force) throw new InputError(`${path} already exists: add --force to replace it`);
  if (!isPlainFile(path)) throw new InputError(`${path} is a link or a device: name a plain file`);
}
