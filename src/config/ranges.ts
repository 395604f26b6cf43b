// Reads a range. Ranges use decimal arithmetic, where 0.4 to 0.6 by 0.05 lands on 0.6.
// @ts-types="@types/big.js"
import Big from "big.js";
import { shellLine } from "../messages/commands.ts";
import { withCommas } from "../messages/wording.ts";
import { type Input, located, type Problems, readValue, refuse } from "./input.ts";
import { flagOf, type KeyName, keyNamed } from "./keys.ts";
import { MAX_CONDITIONS, MAX_RUNS } from "./limits.ts";
import { type SeedRange, seedRange } from "./seeds.ts";
import { choiceOf, toEightDigits, type ValueType, wholeNumber } from "./values.ts";

export const COUNT = wholeNumber(1, MAX_CONDITIONS);

export const SCALE = choiceOf(["linear", "log"] as const);

type Range = Partial<Record<"from" | "to" | "step" | "count" | "scale", Input>> & { name: KeyName; input: Input };

function rangeOf(input: Input, name: KeyName, problems: Problems): Range {
  return { name, input, ...problems.fieldsOf(input, ["from", "to", "step", "count", "scale"]) };
}

/** Seeds stay a range, for there may be a billion. */
export function readSeedRange(input: Input, problems: Problems): SeedRange {
  const range = rangeOf(input, "seeds", problems);
  if (range.count || range.scale) {
    if (input.fields!.length > 1) refuse(input, 'seeds takes "count" alone, or "from" and "to"');
    return seedRange(1, readField(range, "count", wholeNumber(1, MAX_RUNS)));
  }
  const [from, to] = readEnds(range);
  const { step, count } = readSteps(range, from, to);
  return seedRange(from, count, step.toNumber());
}

export function readRange(input: Input, name: KeyName, problems: Problems): unknown[] {
  const { type, between, range: numbers } = keyNamed(name);
  if (!between && !numbers) refuse(input, `${name} takes one value or a list in [ ], not a range`);
  const range = rangeOf(input, name, problems);
  const isByCount = Boolean(range.count ?? range.scale);
  if (between) {
    if (range.step || isByCount) refuse(input, `a range of ${name}s has "from" and "to", and no step`);
    return between(readField(range, "from", type), readField(range, "to", type));
  }
  const [from, to] = readEnds(range);
  const values = isByCount ? valuesByCount(range, from, to, problems) : valuesByStep(range, from, to);
  return values.map((value) => type.parse(String(value), name));
}

function readEnds(range: Range): [from: number, to: number] {
  const { name, input } = range;
  const { type } = keyNamed(name).range!;
  const [from, to] = [readField(range, "from", type), readField(range, "to", type)];
  if (from > to) refuse(input, adviceOnOrder(range) ?? `${name} runs backwards, from ${from} to ${to}: swap them`);
  return [from, to];
}

function readField<T>(range: Range, field: "from" | "to" | "step" | "count" | "scale", type: ValueType<T>): T {
  if (range[field]) return readValue(range[field], `"${field}" of ${range.name}`, type);
  refuse(range.input, `the range of ${range.name} needs "${field}"`);
}

/** A range in equal ratios, as a config or a flag takes it. `before` are values that are listed beside it. */
function logRangeAsTyped(
  { name, input }: Range,
  ends: { from: number; to: number; count: number },
  before = "",
): string {
  const range = `{"from": ${ends.from}, "to": ${ends.to}, "count": ${ends.count}, "scale": "log"}`;
  const json = before ? `[${before}, ${range}]` : range;
  return input.origin.isFlag ? shellLine([flagOf(name), json]) : json;
}

function refuseMissingStep(range: Range, from: number, to: number): never {
  const { name, input } = range;
  const evenly = input.origin.isFlag ? "a step, as in 0.1..0.9..0.1" : '"step" or "count"';
  const decades = Math.round(Math.log10(to / from));
  const isWide = from > 0 && decades >= 2;
  const inRatios = isWide &&
    `. For a logarithmic range, write ${logRangeAsTyped(range, { from, to, count: decades + 1 })}`;
  refuse(input, `the range of ${name} needs ${evenly}${inRatios || ""}`);
}

function readSteps(range: Range, from: number, to: number): { step: Big; count: number } {
  const { name, input } = range;
  const { type, step: usualStep } = keyNamed(name).range!;
  if (range.step?.text && parseFloat(range.step.text) <= 0) {
    refuse(range.step, `the step of ${name} must be greater than 0`);
  }
  const step = new Big(range.step ? readField(range, "step", type) : usualStep ?? refuseMissingStep(range, from, to));
  const width = new Big(to).minus(from);
  if (name !== "seeds" && width.gte(step.times(MAX_CONDITIONS))) refuse(input, tooManyValues(name));

  const count = width.minus(width.mod(step)).div(step).toNumber() + 1;
  if (range.step && count === 1) {
    const alone = name !== "seeds" ? from : input.origin.isFlag ? `${from}..${from}` : `[${from}]`;
    refuse(
      input,
      adviceOnOrder(range) ?? `a step of ${step} leaves only ${from}: use a smaller one, or write ${alone}`,
    );
  }
  if (keyNamed(name).isChance && step.times(count).minus(width).lt(step.times(0.01))) {
    refuse(
      input,
      `a step of ${step} just misses ${to}: to include it, write {"from": ${from}, "to": ${to}, "count": ${count + 1}}`,
    );
  }
  return { step, count };
}

function valuesByStep(range: Range, from: number, to: number): number[] {
  const { name, input } = range;
  const { step, count } = readSteps(range, from, to);
  const values = Array.from({ length: count }, (_, index) => step.times(index).plus(from).toNumber());
  if (new Set(values).size < count) {
    refuse(input, `the step of ${name} is too small to tell its values apart: use a larger one`);
  }
  return values;
}

/** MATLAB and NetLogo put a range's step in the middle. Read in our order, such a range has one value or none. */
function adviceOnOrder({ input, from, to, step }: Range): string | undefined {
  const [first, middle, last] = [from?.text, to?.text, step?.text];
  if (!input.origin.isFlag || !first || !middle || !last) return undefined;
  const [start, gap, end] = [first, middle, last].map(parseFloat);
  const fitsTheirOrder = gap > 0 && start + gap <= end;
  if (!fitsTheirOrder) return undefined;
  return `a range is FROM..TO..STEP: for steps of ${middle} up to ${last}, write ${first}..${last}..${middle}`;
}

function valuesByCount(range: Range, from: number, to: number, problems: Problems): number[] {
  const { name, input } = range;
  const count = readField(range, "count", COUNT);
  const isLog = range.scale && readField(range, "scale", SCALE) === "log";
  if (range.step) refuse(input, `the range of ${name} has "step" and "count": keep one`);
  if (count === 1 && from < to) refuse(input, `a "count" of 1 cannot hold both ends of ${name}`);
  if (isLog && from === 0) {
    const above = Math.max(2, count - 1);
    const ends = { from: toEightDigits(to / 10 ** Math.min(above - 1, 6)), to, count: above };
    const beside = logRangeAsTyped(range, ends, "0");
    refuse(input, `a log scale cannot start at 0. To keep 0 as the control, list it beside the range: ${beside}`);
  }

  const last = Math.max(1, count - 1);
  const valueAt = (index: number): number => {
    if (isLog) return from ** (1 - index / last) * to ** (index / last);
    // Big divides to 20 decimal places, which would blur a tiny density, so divide only the mantissa.
    const total = new Big(from).times(last - index).plus(new Big(to).times(index));
    return total.times(`1e${-total.e}`).div(last).times(`1e${total.e}`).toNumber();
  };
  const values = new Set(Array(count).keys().map(valueAt).map(keyNamed(name).isChance ? toEightDigits : Math.round));
  const warning = `once rounded, the ${withCommas(count)} values of ${name} are only ${withCommas(values.size)}`;
  if (values.size < count) problems.warnings.add(name, located(input, warning));
  return [...values];
}

export function tooManyValues(name: KeyName): string {
  return `${name} has more values than the limit of ${withCommas(MAX_CONDITIONS)} conditions: use fewer`;
}
