// The files that users name. A path means what it means to `ls`.
import { existsSync, lstatSync, statSync } from "node:fs";
import { isAbsolute, join, parse, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../messages/problems.ts";

const MAX_BYTES = 16 * 2 ** 20;

const SEPARATOR = sep === "/" ? "/" : /[\\/]/;

/** A leading `~/` is the home folder, and a relative path starts from `folder`. `what` names the path in a refusal. */
export function userPath(typed: string, what: string, folder = ""): string {
  if (typed === "") throw new InputError(`${what} is empty: give a path`);
  const [first] = typed.split(SEPARATOR);
  if (first !== "~") return throughLinks(folder && !isAbsolute(typed) ? folder + sep + typed : typed);
  const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE");
  if (!home) throw new InputError("~ stands for the home folder, but HOME is not set: write the path in full");
  return throughLinks(home + sep + typed.slice(1));
}

/** Deno drops `link/..` as text. The system goes up from where the link leads, so follow the link first. */
function throughLinks(path: string): string {
  const { root } = parse(path);
  const names = path.slice(root.length).split(SEPARATOR).filter(Boolean);
  let reached = root || ".";
  for (const name of names) {
    const leavesLink = name === ".." && lstatSync(reached, { throwIfNoEntry: false })?.isSymbolicLink();
    reached = join(leavesLink ? Deno.realPathSync(reached) : reached, name);
  }
  return reached;
}

/** A config's or a pattern's text, in the encoding that its byte-order mark names, or else UTF-8. */
export function readInputFile(path: string): string {
  const info = existsSync(path) && statSync(path);
  if (!info) throw new InputError("no such file: check its name and folder");
  if (info.isDirectory()) throw new InputError("this is a folder: name a file");
  if (info.size > MAX_BYTES) throw new InputError("the file is larger than the limit of 16 MiB");
  try {
    return legacyHookDecode(Deno.readFileSync(path), "utf-8");
  } catch (error) {
    throw error instanceof Deno.errors.PermissionDenied ? new InputError("you have no permission to read it") : error;
  }
}

export const PATTERN_ENDING: RegExp = /\.(rle|cells|lif|life|txt|csv)$/i;
export const NAME_THE_FOLDER =
  "For many patterns, name the folder that holds them: each is then known by its path below that.";

/** It looks only once, since another shard may make or remove the path between two looks. */
export function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return false;
  }
}
