// Reads what a swept key may hold: one value, a list or a range.
// @ts-types="@types/big.js"
import Big from "big.js";
import type { Node } from "jsonc-parser";
import { withCommas } from "../../messages/wording.ts";
import { MAX_CONDITIONS, MAX_RUNS } from "../experiment.ts";
import { defaultOf, type KeyName, KEYS, parseValue, type ValueOf } from "../keys.ts";
import type { Source } from "./source.ts";

/** A range, with its last value landing on a step. */
export interface Range {
  from: Big;
  step: Big;
  count: number;
}

export function readSweep<Name extends KeyName>(source: Source, name: Name, node?: Node): ValueOf<Name>[] {
  if (!node) return [defaultOf(name)];
  if (node.type !== "object") return readList(source, name, node, (text) => parseValue(name, text));

  const range = readRange(source, name, node, MAX_CONDITIONS);
  if (!range) return [];
  const values = Array.from({ length: range.count }, (_, index) => range.from.plus(range.step.times(index)).toNumber());
  if (values.some((value, index) => value === values[index - 1])) {
    source.complain(node.offset, `the step of ${name} is too small to tell its values apart: use a larger one`);
  }
  return values.map((value) => parseValue(name, String(value)));
}

/** The values that could be read. Two are the same if `identity` says so, whatever their spelling. */
export function readList<T>(
  source: Source,
  name: KeyName,
  node: Node,
  parse: (text: string, name: string) => T,
  identity: (value: T) => unknown = (value) => typeof value === "object" ? Object.values(value!).join("x") : value,
): T[] {
  const items = node.type === "array" ? node.children ?? [] : [node];
  if (items.length === 0) source.complain(node.offset, `${name} is an empty list: give a value or leave the key out`);

  const values = new Map<unknown, T>();
  for (const item of items) {
    const value = source.scalar(item, name, parse);
    if (value !== undefined && values.has(identity(value))) {
      source.complain(item.offset, `${name} lists ${identity(value)} twice: remove one`);
    } else if (value !== undefined) values.set(identity(value), value);
    if (source.hasProblemsEnough) break;
  }
  return [...values.values()];
}

/** Counts in decimal arithmetic, where 0.4 to 0.6 by 0.05 lands on 0.6, and builds nothing. */
export function readRange(source: Source, name: KeyName, node: Node, most: number): Range | undefined {
  const { range } = KEYS[name];
  if (!range) return source.complain(node.offset, `${name} takes one value or a list in [ ], not a range`);

  const fields = source.fields(node, ["from", "to", "step"]);
  const read = (part: keyof typeof fields, byDefault?: number): number | undefined => {
    const field = fields[part];
    if (!field) return byDefault ?? source.complain(node.offset, `the range of ${name} needs "${part}"`);
    if (part === "step" && parseFloat(field.value) <= 0) {
      return source.complain(
        field.offset,
        `the step of ${name} must be greater than 0, got ${parseFloat(field.value)}`,
      );
    }
    return source.scalar(field, `"${part}" of ${name}`, range.type.parse);
  };
  const from = read("from");
  const to = read("to");
  const step = read("step", range.step);
  if (from === undefined || to === undefined) return undefined;
  if (from > to) return source.complain(node.offset, `${name} runs backwards, from ${from} to ${to}: swap them`);
  if (step === undefined) return undefined;

  const span = new Big(to).minus(from);
  if (span.gte(new Big(step).times(most))) {
    const limit = `${withCommas(most)} ${most === MAX_RUNS ? "runs" : "conditions"}`;
    return source.complain(node.offset, `${name} has more values than the limit of ${limit}: use fewer`);
  }
  return { from: new Big(from), step: new Big(step), count: span.minus(span.mod(step)).div(step).toNumber() + 1 };
}
