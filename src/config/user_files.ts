// The files that users name. A path means what it means to `ls`.
import { Buffer } from "node:buffer";
import { lstatSync, statSync } from "node:fs";
import { isAbsolute, join, parse, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, messageOf } from "../messages/problems.ts";

const MAX_BYTES = 16 * 2 ** 20;
const CHUNK_BYTES = 2 ** 16;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;

/** A leading `~/` is the home folder, and a relative path starts from `folder`. `what` names the path in a refusal. */
export function userPath(typed: string, what: string, folder = ""): string {
  if (typed === "") throw new InputError(`${what} is empty: give a path`);
  const [first] = typed.split(SEPARATOR);
  if (first === "~") return throughLinks(homeFolder() + sep + typed.slice(1));
  return throughLinks(folder && !isAbsolute(typed) ? folder + sep + typed : typed);
}

function homeFolder(): string {
  const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE");
  if (!home) throw new InputError("~ stands for the home folder, but HOME is not set: write the path in full");
  return home;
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

/** Throws if a path is missing only because a link on the way to it leads nowhere. */
export function refuseDanglingLink(path: string): void {
  for (let at = path; at !== "" && at !== parse(at).dir; at = parse(at).dir) {
    if (!lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    if (statSync(at, { throwIfNoEntry: false })) return;
    throw new InputError(`${at} is a link to ${Deno.readLinkSync(at)}, which does not exist: mend or remove the link`);
  }
}

/** A config's or a pattern's text, in the encoding that its byte-order mark names, or else UTF-8. */
export function readInputFile(path: string): string {
  try {
    return legacyHookDecode(readWithinLimit(path), "utf-8");
  } catch (error) {
    if (error instanceof InputError || error instanceof Deno.errors.NotCapable) throw error;
    if (error instanceof Deno.errors.IsADirectory) throw new InputError("this is a folder: name a file");
    if (!(error instanceof Deno.errors.NotFound)) throw new InputError(`cannot read it: ${messageOf(error)}`);
    refuseDanglingLink(path);
    throw new InputError("no such file: check its name and folder");
  }
}

/** Never takes in much more than the limit, even from a pipe. */
function readWithinLimit(path: string): Uint8Array {
  using file = Deno.openSync(path);
  const chunks: Uint8Array[] = [];
  for (let length = 0; length <= MAX_BYTES;) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const read = file.readSync(chunk);
    if (!read) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, read));
    length += read;
  }
  throw new InputError("the file is larger than the limit of 16 MiB");
}

/** A path that starts with a dash would be taken for a flag, and one that starts with ~ for the home folder. */
export function asArgument(path: string): string {
  return /^[-~]/.test(path) ? `.${sep}${path}` : path;
}
