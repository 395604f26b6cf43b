// Makes a path that the user wrote mean what it means to `ls`.
import { lstatSync, statSync } from "node:fs";
import { isAbsolute, join, parse, sep } from "node:path";
import { InputError } from "../messages/errors.ts";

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
