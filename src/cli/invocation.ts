// How the user started us, so that paths mean what they meant and commands can be pasted back.
import { resolve } from "node:path";
import { join as shellWords } from "shlex";

let underTask = false;

/** `deno task` moves to the project's folder and leaves the user's own in INIT_CWD. Go back there. */
export function enterTypedFolder(): void {
  const typedIn = Deno.env.get("INIT_CWD");
  const project = resolve(import.meta.dirname!, "../..");
  // Anywhere else, INIT_CWD is left over from some outer npm script.
  if (!typedIn || Deno.realPathSync(".") !== Deno.realPathSync(project)) return;
  underTask = true;
  Deno.chdir(typedIn);
}

export function commandLine(...words: string[]): string {
  return `${underTask ? "deno task" : "lifesweep"} ${shellWords(words)}`;
}
