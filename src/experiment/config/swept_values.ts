// Reads what a swept key may hold: one value, a list or a range.
import type { Node } from "jsonc-parser";
import type { Warnings } from "../../messages/warnings.ts";
import { MAX_RUNS } from "../experiment.ts";
import { type KeyName, keyNamed } from "../keys.ts";
import { compactSeeds, evenSeeds, type Seeds } from "../seeds.ts";
import { seedValue, wholeNumber } from "../values.ts";
import { readRange, readSeedRange } from "./range.ts";
import type { Source } from "./source.ts";

export function readSweep(source: Source, name: KeyName, node: Node, warnings: Warnings): unknown[] {
  const { type } = keyNamed(name);
  if (node.type !== "object") return readList(source, name, node, type.parse);
  return readRange(source, name, node, warnings).map((value) => type.parse(String(value), name));
}

/** The values that could be read. Two are the same if `identity` says so, whatever their spelling. */
export function readList<T>(
  source: Source,
  name: KeyName,
  node: Node,
  parse: (text: string, name: string) => T,
  identity: (value: T) => unknown = (value) => value,
): T[] {
  const items = node.type === "array" ? node.children ?? [] : [node];
  if (items.length === 0) source.complain(node.offset, `${name} is an empty list: give a value or leave the key out`);

  const values = new Map<unknown, T>();
  for (const item of items) {
    if (source.hasProblemsEnough) break;
    const value = source.scalar(item, name, { parse });
    if (value === undefined) continue;
    if (values.has(identity(value))) source.complain(item.offset, `${name} lists ${identity(value)} twice: remove one`);
    else values.set(identity(value), value);
  }
  return [...values.values()];
}

export function readSeeds(source: Source, node: Node): Seeds {
  if (node.type === "array") return compactSeeds(readList(source, "seeds", node, seedValue.parse));
  if (node.type !== "object") return refuseBareSeeds(source, node);
  const isRange = node.children?.some(({ children = [] }) => /^(from|to|step)$/i.test(children[0].value));
  if (isRange) return readSeedRange(source, node);

  const { count: countNode } = source.fields(node, ["count"]);
  if (!countNode) source.complain(node.offset, 'seeds needs "count", or "from" and "to"');
  const count = countNode && source.scalar(countNode, "the count of seeds", wholeNumber(1, MAX_RUNS));
  return count ? evenSeeds(1, 1, count) : [];
}

function refuseBareSeeds(source: Source, node: Node): Seeds {
  const n = source.scalar(node, "seeds", { parse: (text) => /^\d+$/.test(text) ? text : "N" });
  const [many, one] = source.origin.flag ? [`1..${n}`, `${n}..${n}`] : [`{"count": ${n}}`, `[${n}]`];
  if (n) source.complain(node.offset, `seeds is ambiguous: write ${many} for seeds 1 to ${n}, or ${one} for one`);
  return [];
}
