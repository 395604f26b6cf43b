// Which of the files below a folder are tried as boards.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isFolder, PATTERN_ENDING } from "./user_files.ts";

const OTHER_ENDING = /\.(json|tsv|dat)$/i;
/** These come with any project, whatever they end in. */
const PROJECT_FILE = /^(readme|licen[cs]e)\b|^requirements\.txt$/i;

export interface FileBelow {
  /** Its path below the folder, with / between the names. */
  name: string;
  /** What its name says: that it is a board, that it may be one, or that it is something else. */
  isBoard: "yes" | "perhaps" | "no";
}

/** Every file below a folder, in the order of their paths. Hidden ones and results folders are passed over. */
export function filesBelow(folder: string): FileBelow[] {
  const names = namesBelow(folder, []).sort((a, b) => a.normalize() < b.normalize() ? -1 : 1);
  return names.map((name) => ({ name, isBoard: isBoard(join(folder, name)) }));
}

/** `above` holds the real paths of the folders on the way here, for a link may lead back to one. */
function namesBelow(folder: string, above: string[]): string[] {
  const real = Deno.realPathSync(folder);
  if (above.includes(real)) return [];
  return readdirSync(folder).filter((name) => !name.startsWith(".")).flatMap((name) => {
    const path = join(folder, name);
    if (!isFolder(path)) return name;
    return isResultsFolder(path) ? [] : namesBelow(path, [...above, real]).map((below) => `${name}/${below}`);
  });
}

function isBoard(path: string): FileBelow["isBoard"] {
  const name = basename(path);
  // Reading a pipe or a device might never end.
  if (existsSync(path) && !statSync(path).isFile()) return "no";
  if (PATTERN_ENDING.test(name)) return PROJECT_FILE.test(name) ? "perhaps" : "yes";
  return OTHER_ENDING.test(name) || !name.includes(".") ? "perhaps" : "no";
}

/** Every manifest has started so. A shard's folder has one too. */
const MANIFEST_START = /^\s*\{\s*"format": *\d+,\s*"version":/;

function isResultsFolder(folder: string): boolean {
  const manifest = join(folder, "manifest.json");
  if (!statSync(manifest, { throwIfNoEntry: false })?.isFile()) return false;
  return MANIFEST_START.test(Deno.readTextFileSync(manifest).replace(/^\uFEFF/, ""));
}
