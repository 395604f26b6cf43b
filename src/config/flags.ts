// Keys typed as flags. Each becomes an input of one key, and is read by the same code as a config.
import { InputError, locating } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { type Input, inputOf, type Origin, type Problems } from "./input.ts";
import { parseJson } from "./json.ts";
import { FLAG_KEYS, flagOf, type KeyName, keyNamed } from "./keys.ts";
import { commaAdvice } from "./values.ts";

/** What was typed for each key: its text, a switch's state, or every path of `--pattern`. */
export type KeyFlags = Partial<Record<KeyName, string | string[] | boolean>>;

const DECIMAL_COMMA = /(?<=^|,|\.\.)\s*(\d+),(\d+)(?=%?\s*(,|\.\.|$))/g;

export function flagOrigin(name: string): Origin {
  return { isFlag: true, locate: () => `${flagOf(name)}: ` };
}

export function inputsOfFlags(flags: KeyFlags, problems: Problems): Input[] {
  return FLAG_KEYS.filter((name) => flags[name] !== undefined).map((name) => {
    const typed = flags[name];
    const origin = flagOrigin(name);
    const isSweep = typeof typed === "string" && keyNamed(name).sweeps;
    const value = isSweep && /^\s*[{[]/.test(typed)
      ? parseJson(typed, origin, problems)
      : inputOf(isSweep ? locating(flagOf(name), () => splitSweep(name, typed)) : typed, origin);
    return { origin, offset: 0, fields: [[inputOf(name, origin), value]] };
  });
}

function splitSweep(name: KeyName, text: string): unknown {
  const { range, isChance } = keyNamed(name);
  // The comma of a grid such as :T50,50 separates no values. The rule's own refusal says what to write.
  if (name === "rule" && text.includes(":")) return text;
  if (range) refuseDoubtfulNumbers(text, isChance);
  const values = splitList(text, "0.1..0.9..0.1");
  return values.length > 1 ? values : values[0];
}

export interface TypedRange {
  from: string;
  to: string;
  step?: string;
}

/** The values and the ranges of a list, as they were typed. `example` is of a range. */
export function splitList(text: string, example: string): (string | TypedRange)[] {
  return text.split(",").map((item) => {
    if (!item.includes("..")) return item.trim();
    const [from, to, step, ...more] = item.trim().split("..");
    if (more.length === 0 && !item.includes("...")) return { from, to, step };
    throw new InputError(`write a range as FROM..TO or FROM..TO..STEP, as in ${example}`);
  });
}

export function refuseDoubtfulNumbers(text: string, isChance = false): void {
  const withPoints = text.replace(/(?<=[\d%])\s*[-–]\s*(?=\.?\d)/g, "..");
  if (withPoints !== text) throw new InputError(`a range has two points, and no dash: write ${withPoints}`);
  const doubt = text.includes(",") && doubtAboutCommas(text, isChance);
  if (doubt) throw new InputError(doubt);
}

/** A comma may have been meant as a decimal point, or to separate thousands. */
function doubtAboutCommas(text: string, isChance: boolean): string | undefined {
  const items = text.split(",").map((item) => item.trim());
  if (isChance && text.match(DECIMAL_COMMA)) return adviceOnDecimalCommas(text);
  const thousands = /\d+(,\d{3})*,0\d+(,\d{3})*/.exec(text)?.[0];
  if (thousands) return commaAdvice(thousands);
  const padded = items.find((item) => /^0\d/.test(item));
  if (padded) return `${quoted(padded)} looks like part of a number: write it without the zero in front`;
  const [cut, range, thousand] = /([^,]*\.\.\d{1,3}), *(\d{3})(?= *(,|$))/.exec(text) ?? [];
  return cut && `${cut} could mean two things: write ${range}${thousand}, or ${range},${thousand}..${thousand}`;
}

/** Offers each reading that gives densities: the commas as decimal points, or as separators between percentages. */
function adviceOnDecimalCommas(text: string): string {
  const areDensities = (typed: string): boolean =>
    typed.split(/,|\.\./).every((item) => parseFloat(item) <= (item.endsWith("%") ? 100 : 1));
  const withPoints = text.replace(DECIMAL_COMMA, "$1.$2");
  const asPercentages = text.replace(/%/g, "").replace(/\d+(\.\d+)?/g, "$&%");
  const asList = text.replace(/(?<![\d.])[01](?![\d.%])/g, "$&.0");
  const readings = [
    areDensities(withPoints) && `${withPoints}, with a point for the decimal comma`,
    areDensities(text) && !text.includes("%") && `${asList} for a list`,
    (text.includes("%") || !areDensities(withPoints)) && `${asPercentages} for a list of percentages`,
  ];
  return `write ${readings.filter(Boolean).join(", or ")}`;
}
