// Reads what a swept key may hold: one value, a list or a range.
import type { Node } from "jsonc-parser";
import { withCommas } from "../messages/wording.ts";
import { compactSeeds, countSeeds, evenSeeds, MAX_IN_A_LIST_WITH_RANGES, seedAt, type Seeds } from "../plan/seeds.ts";
import type { ConfigText } from "./config_text.ts";
import { type KeyName, keyNamed } from "./keys.ts";
import { readRange, readSeedRange } from "./range.ts";
import { MAX_RUNS, seedValue, type ValueType, wholeNumber } from "./values.ts";

export function readSweep(config: ConfigText, name: KeyName, node: Node): unknown[] {
  return node.type === "object" ? readRange(config, name, node) : readList(config, name, node, keyNamed(name).type);
}

/** The values that could be read. Two are the same if `identity` says so, whatever their spelling. */
export function readList<T>(
  config: ConfigText,
  name: KeyName,
  node: Node,
  type: Omit<ValueType<T>, "schema">,
  identity: (value: T) => unknown = (value) => value,
): T[] {
  const items = node.type === "array" ? node.children ?? [] : [node];
  if (items.length === 0) config.complain(node.offset, `${name} is an empty list: give a value or leave the key out`);

  const values = new Map<unknown, T>();
  for (const item of items) {
    const read = item.type === "object"
      ? valuesOfRange(config, name, item, values.size) as T[]
      : [config.scalar(item, name, type)];
    for (const value of read) {
      if (config.hasProblemsEnough) return [];
      if (value === undefined) continue;
      if (!values.has(identity(value))) values.set(identity(value), value);
      else {
        config.complain(item.offset, `${name} lists ${identity(value)} twice: remove one`);
        break;
      }
    }
  }
  return [...values.values()];
}

/** A range within a list, after so many earlier values. */
function valuesOfRange(config: ConfigText, name: KeyName, node: Node, earlier: number): unknown[] {
  const values = name === "seeds" ? readSeeds(config, node) : readRange(config, name, node);
  const count = Array.isArray(values) ? values.length : countSeeds(values);
  const most = MAX_IN_A_LIST_WITH_RANGES;
  if (earlier + count > most) {
    config.refuse(node.offset, `a list with ranges may come to at most ${withCommas(most)} values`);
  }
  return Array.isArray(values) ? values : Array.from({ length: count }, (_, index) => seedAt(values, index));
}

export function readSeeds(config: ConfigText, node: Node): Seeds {
  if (node.type === "array") return compactSeeds(readList(config, "seeds", node, seedValue));
  if (node.type !== "object") return refuseBareSeeds(config, node);
  const isRange = node.children?.some(({ children = [] }) => /^(from|to|step)$/i.test(children[0].value));
  if (isRange) return readSeedRange(config, node);

  const { count: countNode } = config.fields(node, ["count"]);
  if (!countNode) config.complain(node.offset, 'seeds needs "count", or "from" and "to"');
  const count = countNode && config.scalar(countNode, "the count of seeds", wholeNumber(1, MAX_RUNS));
  return count ? evenSeeds(1, 1, count) : [];
}

function refuseBareSeeds(config: ConfigText, node: Node): Seeds {
  const n = config.scalar(node, "seeds", { parse: (text) => /^\d+$/.test(text) ? text : "N" });
  const [many, one] = config.origin.flag ? [`1..${n}`, `${n}..${n}`] : [`{"count": ${n}}`, `[${n}]`];
  if (n) config.complain(node.offset, `seeds is ambiguous: write ${many} for seeds 1 to ${n}, or ${one} for one`);
  return [];
}
