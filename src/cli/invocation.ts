// How the user started us, so that paths mean what they meant and commands can be pasted back.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { WIDE_VECTORS } from "../engine/vector_width.ts";
import { shellLine } from "../messages/commands.ts";

const PROJECT = resolve(import.meta.dirname!, "../..");

let underTask = false;
let typedWords: string[] = [];

const TYPED_IN = "--typed-in=";

/** Goes to the folder in which the command was typed. Gives the arguments without those that launch.ts put first. */
export function enterInvocation(args: string[]): string[] {
  typedWords = args[0] === WIDE_VECTORS ? args.slice(1) : args;
  let typedIn = Deno.env.get("INIT_CWD");
  if (typedWords[0]?.startsWith(TYPED_IN)) {
    typedIn = decodeURIComponent(typedWords[0].slice(TYPED_IN.length));
    typedWords = typedWords.slice(1);
  }
  // Anywhere else, INIT_CWD is left over from some outer npm script.
  underTask = Boolean(typedIn) && Deno.realPathSync(".") === Deno.realPathSync(PROJECT);
  if (underTask) Deno.chdir(typedIn!);
  return typedWords;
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

export const SPACE_ENDS_A_VALUE =
  "A space ends a flag's value, so write a list as in 20,50 and put other text in quotes.";
