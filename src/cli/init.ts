import { statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { userPath } from "../config/user_files.ts";
import { asArgument } from "../messages/commands.ts";
import { InputError, withAdvice } from "../messages/problems.ts";
import { removeIfPresent } from "../store/files.ts";
import { refuseNonFolder } from "../store/folder.ts";
import { commandLine } from "./invocation.ts";
import { print } from "./terminal/output.ts";

const STARTER = `// A lifesweep experiment. Every key is optional, and every combination of the listed values is run.
{
  "description": "How does starting density affect lifespan?",

  // A side or "WIDTHxHEIGHT", a list of those, or a range.
  "size": [50, "40x20"],

  // The chance that a cell starts alive: a number, a list or a range.
  "density": { "from": 0.1, "to": 0.7, "step": 0.1 },

  // Seeds 1 to 100. A list such as [7, 8] or a range such as { "from": 101, "to": 200 } works too.
  "seeds": { "count": 100 },

  // To stop each condition as soon as its mean lifespan is known to 2%, allow it more seeds and write:
  // "precision": "2%",

  // To start from a pattern file, remove "density" and "seeds" and write:
  // "pattern": "glider.rle",

  // The rest, at their defaults:
  // "rule": "B3/S23",         // any Life-like rule without B0
  // "boundary": "dead",       // or "torus", or "plane" for no edge at all
  // "symmetry": "C1",         // none; or "C2", "C4", "D2_+", "D2_x", "D4_+", "D4_x" or "D8"
  // "stop": "unchanged",      // or "repeat", the plane's default, to run until the board repeats exactly,
  //                           // or "never", to run for just "maxGenerations"
  // "window": 10,             // the unchanged generations that end a run
  // "synchrony": 1,           // the chance that a cell follows the rule; below 1, the default stop rule is "repeat"
  // "noise": 0,               // the chance that a cell is then flipped; any noise needs "stop": "never"
  // "maxGenerations": 100000,
  // "keep": "all",            // or "notable", for rows of only the longest lives and the first finds
  // "census": "combined",     // or "per-run" or "none"
  // "censusEvery": 1,         // keep every Nth generation, and the last
  // "objects": false,         // true counts the blocks, blinkers and rarer things that each run leaves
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
    if (error instanceof Deno.errors.AlreadyExists) throw new InputError(`${path} already exists: name a new file`);
    // On a full disk the file is made, and stays empty.
    await removeIfPresent(path);
    throw withAdvice(error, `Nothing was written. If the disk is full, make room and try again.`);
  });
  print(`Wrote ${path}. Edit it, then: ${commandLine("run", asArgument(path))}\n`);
}
