// Single values as people type them, in a config or on the command line.
// @ts-types="@types/big.js"
import Big from "big.js";
import { formatSize, MAX_SEED, MAX_SIDE, type Size } from "../life/board.ts";
import { boardOfGrid, gridInFile } from "../life/formats/pattern_file.ts";
import { canonicalRule } from "../life/rule.ts";
import { SYMMETRIES, type Symmetry } from "../life/symmetry.ts";
import { InputError } from "../messages/problems.ts";
import { inProse, quoted, withCommas } from "../messages/wording.ts";
import { MAX_GENERATIONS } from "./limits.ts";

export type JsonSchema = Record<string, unknown>;

export interface ValueType<T> {
  /** `text` is a string's content or a number as written; `name` is what to call it in a complaint. */
  parse(text: string, name: string): T;
  /** The spellings that an editor should accept. */
  schema: JsonSchema;
  /** It is true or false, and its flag takes no value. */
  isSwitch?: boolean;
}

const NUMBER = String.raw`[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?`;
const WHOLE_TEXT_IS_NUMBER = new RegExp(`^${NUMBER}$`);

/** `unit` is what followed the number, such as a percent sign. */
export function commaAdvice(text: string, unit = "", isWhole = false): string {
  if (/^[1-9]\d{0,2}(,\d{3})+$/.test(text)) return `write ${text.replaceAll(",", "")}, without thousands separators`;
  if (!isWhole && /^\d+,\d+$/.test(text)) {
    return `write ${text.replace(",", ".")}${unit}, with a point for the decimal comma`;
  }
  return "write one number";
}

/** Exact, so that 1e+05 and 100000.0 are whole and 1.00000000000000001 is not. */
function parseDecimal(text: string, name: string, unit = "", isWhole = false): Big {
  const trimmed = text.trim();
  if (WHOLE_TEXT_IS_NUMBER.test(trimmed)) return new Big(trimmed.replace(/^\+/, ""));
  const advice = /^\d+(,\d+)+$/.test(trimmed) ? ` (${commaAdvice(trimmed, unit, isWhole)})` : "";
  throw new InputError(`${name} must be a number, got ${quoted(text + unit)}${advice}`);
}

/** A number needs no quotes around it, but may be too long to show whole. */
const asTyped = (text: string): string => quoted(text.trim()).slice(1, -1);

export function wholeNumber(minimum: number, maximum: number): ValueType<number> {
  return {
    parse(text: string, name: string): number {
      // 1.000 is one in English, and a thousand in German.
      if (/^\s*\d+(\.\d{3})+\s*$/.test(text)) {
        const orFewer = /^\s*\d+\.000\s*$/.test(text) ? `, or ${parseInt(text)}` : "";
        throw new InputError(
          `${name} must be a whole number without points: write ${text.replaceAll(".", "")}${orFewer}`,
        );
      }
      const value = parseDecimal(text, name, "", true);
      if (value.lt(minimum) || value.gt(maximum) || !value.round().eq(value)) {
        const bounds = `${minimum} to ${withCommas(maximum)}${maximum === MAX_SEED ? " (15 digits at most)" : ""}`;
        throw new InputError(`${name} must be a whole number from ${bounds}, got ${asTyped(text)}`);
      }
      return Math.abs(value.toNumber());
    },
    schema: { anyOf: [{ type: "integer", minimum, maximum }, { type: "string", pattern: `^ *${NUMBER} *$` }] },
  };
}

export const seedValue = wholeNumber(0, MAX_SEED);
export const generationsValue = wholeNumber(1, MAX_GENERATIONS);
export const sideValue = wholeNumber(1, MAX_SIDE);

/** A fraction, or a percentage with its sign. */
function fraction(minimum: number, maximum: number, bounds: string): ValueType<number> {
  const isWithin = (value: Big): boolean => value.gte(minimum) && value.lte(maximum);
  return {
    parse(text: string, name: string): number {
      const percent = text.trim().endsWith("%");
      const written = parseDecimal(text.replace(/%\s*$/, ""), name, percent ? "%" : "");
      const value = percent ? written.times("0.01") : written;
      if (isWithin(value)) return Math.abs(value.toNumber());
      const advice = !percent && isWithin(value.times("0.01")) ? ` (for ${value}% write ${value.div(100)})` : "";
      throw new InputError(`${name} must be between ${bounds}, got ${asTyped(text)}${advice}`);
    },
    schema: { anyOf: [{ type: "number", minimum, maximum }, { type: "string", pattern: `^ *${NUMBER} *%? *$` }] },
  };
}

export const densityValue = fraction(0, 1, "0 and 1");
export const synchronyValue = fraction(Number.MIN_VALUE, 1, "0 and 1, and above 0");
export const precisionValue = fraction(0.0001, 0.5, "0.01% and 50%");

/** How computed fractions are rounded. */
export function toEightDigits(value: number): number {
  return Number(value.toPrecision(8));
}

/** The sides of a size in its one spelling. */
export function sidesOf(size: string): Size {
  const [width, height] = size.split("x").map(Number);
  return { width, height };
}

/** Gives WIDTHxHEIGHT. */
export const sizeValue: ValueType<string> = {
  parse(text: string, name: string): string {
    const sides = text.split(/[x×]/i);
    if (sides.length > 2 || !sides.every((side) => /^\s*[+-]?\.?\d/.test(side))) {
      throw new InputError(`${name} must be a side such as 50, or "WIDTHxHEIGHT" such as "80x40", got ${quoted(text)}`);
    }
    const [width, height = width] = sides.map((side) => sideValue.parse(side, `each side of ${name}`));
    return formatSize({ width, height });
  },
  schema: {
    anyOf: [
      { type: "integer", minimum: 1, maximum: MAX_SIDE },
      { type: "string", pattern: String.raw`^ *\d+ *([xX×] *\d+ *)?$` },
    ],
  },
};

export const ruleValue: ValueType<string> = {
  parse(text: string): string {
    const [rule, grid] = text.split(":");
    const board = boardOfGrid(gridInFile(grid) ?? "");
    if (!board) return canonicalRule(text);
    const flags = `--rule ${canonicalRule(rule)} --boundary ${board.boundary} --size ${formatSize(board)}`;
    throw new InputError(`a rule cannot name its grid here, as it does in Golly: give the three keys, as in ${flags}`);
  },
  schema: { type: "string" },
};

export const textValue: ValueType<string> = { parse: (text) => text, schema: { type: "string" } };

export const switchValue: ValueType<boolean> = {
  parse: (text, name) => choiceOf(["true", "false"]).parse(text, name) === "true",
  schema: { type: "boolean" },
  isSwitch: true,
};

export const symmetryValue: ValueType<Symmetry> = {
  parse(text: string, name: string): Symmetry {
    const compact = (spelling: string): string => spelling.toLowerCase().replace(/[\s_]/g, "").replace("×", "x");
    const typed = compact(text);
    const symmetry = SYMMETRIES.find((symmetry) => compact(symmetry) === typed);
    if (symmetry) return symmetry;

    const suffixed = SYMMETRIES.find((symmetry) => compact(symmetry) === typed.replace(/[124]$/, ""));
    const begun = SYMMETRIES.filter((symmetry) => typed.length === 2 && compact(symmetry).startsWith(typed));
    const advice = suffixed
      ? `write ${suffixed}, without apgsearch's suffix: here, odd or even sides decide where the centre lies`
      : `write ${inProse(begun.length > 0 ? begun : SYMMETRIES, "or")}`;
    throw new InputError(`${name} cannot be ${quoted(text)}: ${advice}`);
  },
  schema: { anyOf: [{ enum: SYMMETRIES }, { type: "string", pattern: "^([cC][124]|[dD]8|[dD][24]_?[+xX])$" }] },
};

export function choiceOf<T extends string>(choices: readonly T[]): ValueType<T> {
  const anyCase = (choice: string): string => choice.replace(/[a-z]/g, (small) => `[${small}${small.toUpperCase()}]`);
  return {
    parse(text: string, name: string): T {
      const choice = choices.find((choice) => choice === text.trim().toLowerCase());
      if (choice) return choice;
      throw new InputError(`${name} must be ${choices.map(quoted).join(" or ")}, got ${quoted(text)}`);
    },
    // The enum is there for editors to complete from.
    schema: { anyOf: [{ enum: choices }, { type: "string", pattern: `^(${choices.map(anyCase).join("|")})$` }] },
  };
}
