// The rule, and the bounded grid, that a file names: in an RLE header, or on a line that starts with #r, #R or #RULE.
import { InputError, locating } from "../../messages/problems.ts";
import { LIFE, ruleInFile } from "../rule.ts";
import type { Line } from "./lines.ts";
import { gridInFile, type PatternFile } from "./pattern_file.ts";

/** `#R-pentomino` is a comment. Golly also reads a rule that follows `#r` with no space. */
const RULE_LINE = /^#(?:rule|r)(?:\s*[:=]\s*|\s+|(?=[bs]\d|\d*\/))(.+)$/i;
/** In RLE, #R may give a corner, which decides nothing here. */
const CORNER = /^[+-]?\d+\s+[+-]?\d+$/;

export interface NamedRule extends Pick<PatternFile, "rule" | "grid"> {
  /** LifeHistory is Life with more states, which only mark the cells. */
  isHistory?: boolean;
}

/** Each line holds a rule, and perhaps a colon and a grid. */
export function ruleLinesIn(lines: Line[]): Line[] {
  return lines.flatMap(({ number, text }) => {
    const rule = RULE_LINE.exec(text.trim())?.[1];
    return rule && !CORNER.test(rule) ? { number, text: rule } : [];
  });
}

/** What the lines agree on. One that cannot be obeyed is refused. */
export function namedRule(ruleLines: Line[]): NamedRule {
  const named: NamedRule = {};
  for (const { number, text } of ruleLines) {
    const [name, ...afterColon] = text.split(":").map((part) => part.trim());
    const isHistory = name.toLowerCase() === "lifehistory";
    const rule = isHistory ? LIFE : name && locating(`line ${number}`, () => ruleInFile(name));
    for (const [key, value] of [["rule", rule], ["grid", gridInFile(afterColon.join(":"))]] as const) {
      if (!value) continue;
      named[key] ??= value;
      if (named[key] === value) continue;
      throw new InputError(`line ${number} names the ${key} ${value}, and another line ${named[key]}: keep one`);
    }
    if (isHistory) named.isHistory = true;
  }
  return named;
}
