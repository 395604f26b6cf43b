// Ranges, by step or by count. They use decimal arithmetic, where 0.4 to 0.6 by 0.05 lands on 0.6.
// @ts-types="@types/big.js"
import Big from "big.js";
import type { Node } from "jsonc-parser";
import { withCommas } from "../messages/wording.ts";
import { MAX_CONDITIONS } from "../plan/experiment.ts";
import { evenSeeds, type Seeds } from "../plan/seeds.ts";
import type { ConfigText } from "./config_text.ts";
import { type KeyName, keyNamed } from "./keys.ts";
import { choiceOf, MAX_RUNS, toEightDigits, type ValueType, wholeNumber } from "./values.ts";

export const COUNT = wholeNumber(1, MAX_CONDITIONS);
export const SCALE = choiceOf(["linear", "log"] as const);

/** A step that misses `to` by less than this much of itself was meant to land on it. */
const NEAR_MISS = 1e-6;

type Field = "from" | "to" | "step" | "count" | "scale";

interface Ends {
  from: number;
  to: number;
}

export function readRange(config: ConfigText, name: KeyName, node: Node): unknown[] {
  const key = keyNamed(name);
  if (key.between) return readBetween(config, name, node) ?? [];
  if (!key.range) return config.complain(node.offset, `${name} takes one value or a list in [ ], not a range`) ?? [];

  const range = new RangeReader(config, name, node, ["from", "to", "step", "count", "scale"]);
  const warn = (message: string): void => config.warn(node.offset, name, message);
  const numbers = (range.isByCount ? range.valuesByCount(warn) : range.valuesByStep(warn)) ?? [];
  return numbers.map((value) => key.type.parse(String(value), name));
}

/** A range of values that are not numbers, and so has only its ends. */
function readBetween(config: ConfigText, name: KeyName, node: Node): unknown[] | undefined {
  const { type, between } = keyNamed(name);
  const { from, to, step } = config.fields(node, ["from", "to", "step"]);
  if (!from || !to || step) return config.complain(node.offset, `a range of ${name}s has "from" and "to", and no step`);
  const first = config.scalar(from, `"from" of ${name}`, type);
  return first ? config.scalar(to, name, { parse: (text) => between!(first, type.parse(text, name)) }) : undefined;
}

/** Builds nothing, for there may be a billion. */
export function readSeedRange(config: ConfigText, node: Node): Seeds {
  const steps = new RangeReader(config, "seeds", node, ["from", "to", "step"]).steps(MAX_RUNS, "runs");
  return steps ? evenSeeds(steps.from, steps.step, steps.count) : [];
}

/** Each method gives nothing if what it needs cannot be read, and notes why. */
class RangeReader {
  readonly #fields: Partial<Record<Field, Node>>;
  readonly #type: ValueType<number>;
  /** Only ranges of whole numbers have one. */
  readonly #defaultStep?: number;

  constructor(readonly config: ConfigText, readonly name: KeyName, readonly node: Node, names: Field[]) {
    this.#fields = config.fields(node, names);
    this.#type = keyNamed(name).range!.type;
    this.#defaultStep = keyNamed(name).range!.step;
  }

  get isByCount(): boolean {
    return Boolean(this.#fields.count ?? this.#fields.scale);
  }

  steps(most: number, unit: string): Ends & { step: number; count: number } | undefined {
    const ends = this.#ends();
    const step = this.#step();
    if (!ends || step === undefined) return undefined;
    const span = new Big(ends.to).minus(ends.from);
    if (span.gte(new Big(step).times(most))) {
      return this.#complain(`${this.name} has more values than the limit of ${withCommas(most)} ${unit}: use fewer`);
    }
    const wholeSteps = span.minus(span.mod(step)).div(step).toNumber();
    return { ...ends, step, count: wholeSteps + 1 };
  }

  valuesByStep(warn: (message: string) => void): number[] | undefined {
    const steps = this.steps(MAX_CONDITIONS, "conditions");
    if (!steps) return undefined;
    const { from, to, step, count } = steps;
    const values = Array.from({ length: count }, (_, index) => new Big(step).times(index).plus(from).toNumber());
    if (new Set(values).size < count) {
      return this.#complain(`the step of ${this.name} is too small to tell its values apart: use a larger one`);
    }

    const exactSteps = new Big(to).minus(from).div(step);
    const miss = exactSteps.minus(exactSteps.round()).abs();
    if (miss.gt(0) && miss.lt(NEAR_MISS) && exactSteps.round().gt(0)) {
      const byCount = `{"from": ${from}, "to": ${to}, "count": ${exactSteps.round().plus(1)}}`;
      warn(`the step of ${this.name} just misses ${to}, and ends at ${values.at(-1)}: to include it, write ${byCount}`);
    }
    return values;
  }

  valuesByCount(warn: (message: string) => void): number[] | undefined {
    const { name } = this;
    const ends = this.#ends();
    const count = this.#read("count", COUNT);
    const scale = this.#fields.scale ? this.#read("scale", SCALE) : "linear";
    if (this.#fields.step && count) return this.#complain(`the range of ${name} has "step" and "count": keep one`);
    if (!ends || !count || !scale) return undefined;
    if (count === 1 && ends.from < ends.to) return this.#complain(`a "count" of 1 cannot hold both ends of ${name}`);
    if (scale === "log" && ends.from === 0) return this.#complain(`a log scale cannot start at 0: raise "from"`);

    const round = this.#defaultStep ? Math.round : toEightDigits;
    const place = scale === "log" ? inEqualRatios : evenlySpaced;
    const all = Array.from({ length: count }, (_, index) => round(place(ends, index, Math.max(1, count - 1))));
    const distinct = [...new Set(all)];
    if (distinct.length < count) {
      warn(`once rounded, the ${withCommas(count)} values of ${name} are only ${withCommas(distinct.length)}`);
    }
    return distinct;
  }

  #ends(): Ends | undefined {
    const from = this.#read("from", this.#type);
    const to = this.#read("to", this.#type);
    if (from === undefined || to === undefined) return undefined;
    if (from > to) return this.#complain(`${this.name} runs backwards, from ${from} to ${to}: swap them`);
    return { from, to };
  }

  #step(): number | undefined {
    const field = this.#fields.step;
    if (!field) return this.#defaultStep ?? this.#read("step", this.#type);
    const written = parseFloat(field.value);
    if (written > 0 || Number.isNaN(written)) return this.#read("step", this.#type);
    return this.config.complain(field.offset, `the step of ${this.name} must be greater than 0, got ${written}`);
  }

  #read<T>(field: Field, type: ValueType<T>): T | undefined {
    const node = this.#fields[field];
    if (node) return this.config.scalar(node, `"${field}" of ${this.name}`, type);
    const stepAdvice = this.config.origin.flag ? ", as in 0.1..0.9..0.1" : ' or "count"';
    return this.#complain(`the range of ${this.name} needs "${field}"${field === "step" ? stepAdvice : ""}`);
  }

  #complain(message: string): undefined {
    return this.config.complain(this.node.offset, message);
  }
}

function evenlySpaced({ from, to }: Ends, index: number, last: number): number {
  // Big divides to 20 decimal places, which would blur a tiny density, so divide only the mantissa.
  const total = new Big(from).times(last - index).plus(new Big(to).times(index));
  return total.times(`1e${-total.e}`).div(last).times(`1e${total.e}`).toNumber();
}

function inEqualRatios({ from, to }: Ends, index: number, last: number): number {
  return from ** (1 - index / last) * to ** (index / last);
}
