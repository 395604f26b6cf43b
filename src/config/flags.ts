// Keys typed as flags. Each becomes a config of one key, so it is read by the same code, with the same messages.
import { InputError } from "../messages/problems.ts";
import { quoted } from "../messages/wording.ts";
import { ConfigText } from "./config_text.ts";
import { FLAG_KEYS, flagOf, type KeyName, keyNamed } from "./keys.ts";
import { commaAdvice } from "./values.ts";

/** What was typed for each key: every value that its flag was given, or a switch's state. */
export type KeyFlags = Partial<Record<KeyName, string[] | boolean>>;

const DECIMAL_COMMA = /(?<=^|,|\.\.)\s*(\d+),(\d+)(?=%?\s*(,|\.\.|$))/g;

export function textsOfFlags(flags: KeyFlags): ConfigText[] {
  return FLAG_KEYS.flatMap((name) => {
    const typed = flags[name];
    if (typed === undefined) return [];
    const config = new ConfigText(`{"${name}": ${asJson(name, typed)}}`, { flag: flagOf(name) });
    if (config.root.children!.length > 1) config.refuse(0, "there is more after its value: give each key its own flag");
    const hints = keyNamed(name).range ? String(typed).split(",").map(hintAboutOrder) : [];
    for (const hint of hints) if (hint) config.warn(0, name, hint);
    return config;
  });
}

function asJson(name: KeyName, typed: string[] | boolean): string {
  if (typeof typed === "boolean" || name === "pattern") return JSON.stringify(typed);
  const { sweeps } = keyNamed(name);
  if (typed.length > 1) {
    const advice = sweeps ? "list its values in one, with commas" : "keep one";
    throw new InputError(`${flagOf(name)} is given twice: ${advice}`);
  }
  const [text] = typed;
  if (name !== "description" && /^\s*[{[]/.test(text)) return text;
  return JSON.stringify(sweeps ? sweptValue(name, text) : text);
}

function sweptValue(name: KeyName, text: string): unknown {
  const refuse = (advice: string): never => {
    throw new InputError(`${flagOf(name)}: ${advice}`);
  };
  const items = text.split(",").map((item) => item.trim());
  if (items.length > 1 && keyNamed(name).range) {
    if (name === "density" && text.match(DECIMAL_COMMA)) refuse(adviceOnDecimalCommas(text));
    const thousands = /\d+(,\d{3})*,0\d+(,\d{3})*/.exec(text)?.[0];
    if (thousands) refuse(commaAdvice(thousands));
    const padded = items.find((item) => /^0\d/.test(item));
    if (padded) refuse(`${quoted(padded)} looks like part of a number: write it without the zero in front`);
    const [cut, range, thousand] = /([^,]*\.\.\d{1,3}), *(\d{3})(?= *(,|$))/.exec(text) ?? [];
    if (cut) refuse(`${cut} could mean two things: write ${range}${thousand}, or ${range},${thousand}..${thousand}`);
  }

  const values = items.map((item) => {
    if (!item.includes("..")) return item;
    const [from, to, step, ...more] = item.split("..");
    if (more.length > 0 || item.includes("...")) {
      refuse("write a range as FROM..TO or FROM..TO..STEP, as in 0.1..0.9..0.1");
    }
    const hint = hintAboutOrder(item);
    if (hint && parseFloat(to) < parseFloat(from)) refuse(hint);
    return { from, to, step };
  });
  return values.length > 1 ? values : values[0];
}

/** MATLAB and NetLogo put a range's step in the middle. Read in our order, such a range has one value or none. */
function hintAboutOrder(text: string): string | undefined {
  const typed = text.split("..");
  const [from, to, step] = typed.map(parseFloat);
  if (typed.length !== 3 || !(step > from && step > to - from && to > 0)) return undefined;
  return `a range is FROM..TO..STEP, so ${text} goes no further than ${typed[0]}: ` +
    `for steps of ${typed[1]} up to ${typed[2]}, write ${[typed[0], typed[2], typed[1]].join("..")}`;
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
