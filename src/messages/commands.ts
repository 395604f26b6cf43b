// Commands that a message offers.
import { basename, resolve, sep } from "node:path";
import { quote } from "shlex";

/** The words of a command, after the program's name. */
export type CommandWords = string[];

/** A command with more flags. Each is a flag and perhaps its value, and replaces any that was there. */
export function withFlags(words: CommandWords, ...flags: string[][]): CommandWords {
  const isReplaced = (word: string, at: number): boolean =>
    flags.some(([flag, value]) => word.split("=")[0] === flag || value !== undefined && words[at - 1] === flag);
  const kept = words.filter((word, at) => !isReplaced(word, at));
  return kept.toSpliced(kept.includes("--") ? kept.indexOf("--") : kept.length, 0, ...flags.flat());
}

/** A path that starts with a dash would be taken for a flag, and one that starts with ~ for the home folder. */
export function asArgument(path: string): string {
  return /^[-~]/.test(path) ? `.${sep}${path}` : path;
}

/** A name for a new folder beside one, such as `results/pilot_hunt`. */
export function folderBeside(folder: string, word: string): string {
  return asArgument(`${/^\.\.?$/.test(basename(folder)) ? resolve(folder) : folder}_${word}`);
}

export function shellLine(words: string[], os: string = Deno.build.os): string {
  return words.map(os === "windows" ? quoteForWindows : quote).join(" ");
}

/**
 * cmd and PowerShell both take double quotes. Only PowerShell's single quotes keep $, % and ` from being expanded,
 * so a word with one of those is written for PowerShell.
 */
function quoteForWindows(word: string): string {
  if (/^[\w.:/\\+=-]+$/.test(word)) return word;
  return /[$`"]|%.*%/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word}"`;
}
