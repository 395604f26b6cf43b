// Slips on the command line that the argument parser would pass over in silence, or blame on something else.
import { existsSync } from "node:fs";
import type { Command, Option } from "commander";
import { flagOf, KEY_NAMES, keyNamed } from "../config/keys.ts";
import { doubtAboutPoints } from "../config/values.ts";
import { InputError, offering, withFlags } from "../messages/problems.ts";
import { commandLine, typedCommand } from "./invocation.ts";
import { warn } from "./terminal/output.ts";

/** Where a script might mean what it typed, the meaning stays and gets a warning. */
export function checkForSlips(command: Command): void {
  const words = typedCommand();
  for (const option of command.options.filter(({ required }) => required)) {
    const values = valuesOf(option, words);
    const key = KEY_NAMES.find((name) => name === option.attributeName());
    const isWhole = key ? keyNamed(key).type.isWhole : /<(n|generation)>/.test(option.flags);
    for (const doubt of isWhole ? values.map(doubtAboutPoints) : []) if (doubt) warn(`${option.long}: ${doubt}`);
    if (key && command.name() === "run") refuseSplitValue(option.long!, words);

    const keepsEvery = Array.isArray(command.getOptionValue(option.attributeName()));
    if (values.length > 1 && !keepsEvery) warnOfRepeat(option.long!, values, command.name());
  }
}

function valuesOf({ long }: Option, words: string[]): string[] {
  return words.flatMap((word, at) => {
    if (word === long) return words[at + 1] ?? [];
    return word.startsWith(`${long}=`) ? word.slice(long!.length + 1) : [];
  });
}

function warnOfRepeat(flag: string, values: string[], command: string): void {
  const swept = flag === "--seed" ? "seeds" : KEY_NAMES.find((name) => flagOf(name) === flag && keyNamed(name).sweeps);
  const advice = swept && swept !== "pattern"
    ? `to compare them, sweep: ${commandLine("run", flagOf(swept), values.join(","))}`
    : `type ${command} once for each`;
  warn(`${flag} is given ${values.length} times, and only the last, ${values.at(-1)}, counts: ${advice}`);
}

/** The shell ends a value at a space, and the rest of it would be taken for a config or a folder. */
function refuseSplitValue(flag: string, words: string[]): void {
  const start = words.indexOf(flag) + 1;
  if (start === 0) return;
  let end = start + 1;
  while (end < words.length && !/^-|\.jsonc?$|^results\b/.test(words[end]) && !existsSync(words[end])) end++;
  const pieces = words.slice(start, end);
  const isUnfinished = /[,:]$|\.\.$|^[[{][^\]}]*$/.test(pieces[0] ?? "") || /^[\d,.&]/.test(pieces[1] ?? "");
  if (pieces.length < 2 || !isUnfinished && pieces.length < 3) return;

  const areValues = flag !== "--description" && pieces.every((piece) => /^\d(\S*[\d%])?$/.test(piece));
  const mended = words.toSpliced(start, pieces.length, pieces.join(areValues ? "," : " "));
  throw offering(new InputError(`${flag}: a space ends a flag's value, so keep it in one piece:`), mended);
}

/** The parser would suggest `--seeds`, which refuses a bare number in its turn. */
export function refuseSeedOfRun(typed: string): never {
  const words = withFlags(typedCommand(), ["--seed", typed]);
  const seeds = /^\d+$/.test(typed) ? `${typed}..${typed}` : typed;
  const mended = words.toSpliced(words.indexOf("--seed"), 2, "--seeds", seeds);
  throw offering(new InputError("run takes --seeds, and replay takes --seed. To run that seed:"), mended);
}
