// Loads the files that `pattern` names, or that lie below a folder that it names.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { PatternFile } from "../life/formats/pattern_file.ts";
import { parsePattern } from "../life/formats/read_pattern.ts";
import { randomnessIn } from "../life/formats/rle.ts";
import type { Pattern } from "../life/pattern.ts";
import { InputError, locating } from "../messages/problems.ts";
import { firstInProse, inProse, quoted } from "../messages/wording.ts";
import { type Input, Problems, readValue } from "./input.ts";
import { filesBelow } from "./pattern_folder.ts";
import { isFolder, NAME_THE_FOLDER, readInputFile, userPath } from "./user_files.ts";
import { textValue } from "./values.ts";

const MAX_LEFT_OUT_NAMED = 8;

export interface LoadedPattern extends Omit<PatternFile, "shape"> {
  input: Input;
  /** What messages call it. */
  path: string;
  pattern: Pattern;
  /** The chances of the random run that the file says it came from, in words. */
  randomness?: string;
}

export function loadPatterns(input: Input, problems: Problems): LoadedPattern[] {
  if (input.pattern) return [{ input, path: input.pattern.name, pattern: input.pattern }];
  const path = userPath(readValue(input, "pattern", textValue), "pattern", input.origin.folder);
  if (/[*?]/.test(path) && !existsSync(path)) throw new InputError(`${path}: no such file. ${NAME_THE_FOLDER}`);
  return isFolder(path) ? loadFolder(input, path, problems) : [load(input, path, basename(path))];
}

function loadFolder(input: Input, folder: string, problems: Problems): LoadedPattern[] {
  const boards: LoadedPattern[] = [];
  const leftOut: string[] = [];
  let hasFault = false;
  for (const { name, isBoard } of filesBelow(folder)) {
    // Only a file that is named as a board stops the run by not being one.
    const faults = isBoard === "yes" ? problems : new Problems();
    const board = isBoard !== "no" && faults.attempt(input, () => load(input, join(folder, name), name));
    if (board && (isBoard === "yes" || !board.isBare)) boards.push(board);
    else if (isBoard === "yes") hasFault = true;
    else leftOut.push(name);
  }
  const names = firstInProse(leftOut.map(quoted), MAX_LEFT_OUT_NAMED);
  if (hasFault) {
    problems.add(input, `To leave out a file that is no board, move it out of ${folder}, or end its name in .md`);
  } else if (boards.length === 0) throw new InputError(`${folder} has no board below it${names && `, only ${names}`}`);
  if (names) {
    problems.warnings.add("left out", `these files in ${folder} are not read as boards, and are left out: ${names}`);
  }
  const empty = foldersWithoutBoard(leftOut, boards.map(({ pattern }) => pattern.name));
  if (empty.length > 0) {
    problems.warnings.add(
      `no board in ${folder}`,
      `these folders in ${folder} have files, but gave no board: ${inProse(empty.map(quoted))}`,
    );
  }
  return boards;
}

/** The outermost ones. In a class, each is someone whose work would be missed. */
function foldersWithoutBoard(leftOut: string[], boards: string[]): string[] {
  const foldersOf = (name: string): string[] =>
    Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index).normalize());
  const withBoard = new Set(boards.flatMap(foldersOf));
  return [...new Set(leftOut.flatMap((name) => foldersOf(name).find((folder) => !withBoard.has(folder)) ?? []))];
}

function load(input: Input, path: string, name: string): LoadedPattern {
  return locating(path, () => {
    if (/\p{Cc}/u.test(name)) throw new InputError("the file's name has a control character: rename it");
    const text = readInputFile(path);
    const { shape, ...said } = parsePattern(text);
    // macOS may hand back an accent as two code points, which would make the same file another `start`.
    return { ...said, input, path, randomness: randomnessIn(text), pattern: { name: name.normalize(), ...shape } };
  });
}
