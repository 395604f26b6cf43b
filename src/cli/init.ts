import { statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { userPath } from "../config/user_files.ts";
import { asArgument } from "../messages/commands.ts";
import { InputError, withAdvice } from "../messages/problems.ts";
import { removeIfPresent } from "../store/files.ts";
import { refuseNonFolder } from "../store/folder.ts";
import { commandLine } from "./invocation.ts";
import { print } from "./terminal/output.ts";

const STARTER = `// A lifesweep experiment. It runs every combination of these values.
// docs/config.md in the manual lists all the other keys, and so does "run --help".
{
  "description": "How does starting density affect lifespan?",

  // The boards: a side, or "WIDTHxHEIGHT".
  "size": [50, "40x20"],

  // The chance that a cell starts alive: a number, a list or a range.
  "density": { "from": 0.1, "to": 0.7, "step": 0.1 },

  // Each seed gives one random starting board. These are seeds 1 to 100.
  "seeds": { "count": 100 },

  // What lies past the edge: "dead" cells, the opposite edge ("torus"), or no edge ("plane").
  // "boundary": "dead",

  // When a run ends: once its population is "unchanged" for 10 generations, or at an exact "repeat" of the board.
  // "stop": "unchanged",
}
`;

export async function init(typed: string): Promise<void> {
  const path = userPath(typed, "the file's name");
  if (typed.endsWith("/") || typed.endsWith(sep) || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${typed} is a folder: name a file, such as ${join(path, "experiment.json")}`);
  }
  refuseNonFolder(dirname(path));
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, STARTER, { createNew: true }).catch(async (error) => {
    if (error instanceof Deno.errors.AlreadyExists) {
      throw new InputError(`${path} already exists: name a new file`);
    }
    // On a full disk the file is made, and stays empty.
    await removeIfPresent(path);
    throw withAdvice(error, `Nothing was written. If the disk is full, make room and try again.`);
  });
  print(`Wrote ${path}. Edit it, and then run it: ${commandLine("run", asArgument(path))}\n`);
}
