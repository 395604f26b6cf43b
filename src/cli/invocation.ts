// How the user started us, so that paths mean what they meant and commands can be pasted back.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { quote } from "shlex";

const PROJECT = resolve(import.meta.dirname!, "../..");

let underTask = false;
let typedWords: string[] = [];

/**
 * `deno task` moves to the project's folder and leaves the user's own in INIT_CWD, unless an outer task has set that
 * already. On Linux our tasks therefore look up the folder of the `deno task` process itself, and pass that line in
 * TYPED_IN. It is in base64, because the task shell collapses the white space in all that it expands, even in quotes.
 */
export function enterInvocation(args: string[]): void {
  const lookedUp = Buffer.from(Deno.env.get("TYPED_IN") ?? "", "base64").toString().replace(/\n$/, "");
  const typedIn = lookedUp || Deno.env.get("INIT_CWD");
  typedWords = args;
  // Anywhere else, INIT_CWD is left over from some outer npm script.
  underTask = Boolean(typedIn) && Deno.realPathSync(".") === Deno.realPathSync(PROJECT);
  if (underTask) Deno.chdir(typedIn!);
}

/** `deno task` takes the tasks of the nearest folder upwards that has a config of Deno's or of npm's. */
function findsOurTasks(folder: string): boolean {
  if (folder === Deno.realPathSync(PROJECT)) return true;
  const hasOwnConfig = ["deno.json", "deno.jsonc", "package.json"].some((name) => existsSync(join(folder, name)));
  return !hasOwnConfig && folder !== dirname(folder) && findsOurTasks(dirname(folder));
}

/** How to start lifesweep in a results folder. A relative path says less about the machine, and may move with it. */
export function programIn(folder: string): string {
  const real = Deno.realPathSync(folder);
  return shellLine(programWords(real, relative(real, join(Deno.realPathSync(PROJECT), "deno.json"))));
}

/** How to start lifesweep, with no path of this machine in it. */
export function programAnywhere(): string {
  return underTask ? "deno task" : "lifesweep";
}

function programWords(folder: string, config: string): string[] {
  if (!underTask) return ["lifesweep"];
  return findsOurTasks(folder) ? ["deno", "task"] : ["deno", "task", "--config", config];
}

/** A command to type where the present one was typed. */
export function commandLine(...words: string[]): string {
  return shellLine([...programWords(Deno.realPathSync("."), join(PROJECT, "deno.json")), ...words]);
}

export function typedCommand(): string[] {
  return typedWords;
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

export const SPACE_ENDS_A_VALUE =
  "A space ends a flag's value, so write a list as in 20,50 and put other text in quotes.";
