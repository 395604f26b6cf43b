// From a config's text to an experiment, or to a list of everything that is wrong with it.
import { dirname, isAbsolute, join } from "node:path";
import type { Node } from "jsonc-parser";
import { formatSize } from "../../life/board.ts";
import { locating } from "../../messages/errors.ts";
import type { Pattern } from "../../life/pattern.ts";
import { compactSeeds, countSeeds, type Experiment, limitPassed, MAX_RUNS, type Seeds } from "../experiment.ts";
import { readInputFile } from "../input_file.ts";
import { defaultOf, type KeyName, KEYS, parseValue, type ValueOf } from "../keys.ts";
import { loadPattern, type Setting } from "../pattern_file.ts";
import { Source } from "./source.ts";
import { readList, readRange, readSweep } from "./swept_values.ts";
import { seedValue, wholeNumber } from "../values.ts";

export interface Config {
  experiment: Experiment;
  warnings: string[];
}

export function readConfigFile(path: string): Config {
  return readConfig(Source.decode(locating(path, () => readInputFile(path)), path), dirname(path));
}

/** Paths in the config start from `folder`. */
export function readConfig(source: Source, folder: string): Config {
  const nodes = source.fields(source.root, Object.keys(KEYS) as KeyName[]);
  const single = <Name extends KeyName>(name: Name): ValueOf<Name> => {
    const node = nodes[name];
    return (node && source.scalar(node, name, (text) => parseValue(name, text))) ?? defaultOf(name);
  };
  const swept = <Name extends KeyName>(name: Name): ValueOf<Name>[] => readSweep(source, name, nodes[name]);

  const setting: Setting = { rules: swept("rule"), boundaries: swept("boundary"), sizes: swept("size") };
  const warnings: string[] = [];
  const pattern = nodes.pattern && readPatterns(source, nodes.pattern, folder, setting, warnings);
  for (const name of pattern ? ["density", "seeds"] as const : []) {
    const node = nodes[name];
    if (node) source.complain(node.offset, `"pattern" replaces "${name}": remove one of them`);
  }

  const experiment: Experiment = {
    description: single("description"),
    rule: setting.rules,
    boundary: setting.boundaries,
    size: setting.sizes.map(formatSize),
    ...(pattern ? { pattern } : { density: swept("density") }),
    stop: swept("stop"),
    window: swept("window"),
    ...(!pattern && { seeds: [1] }),
    maxGenerations: single("maxGenerations"),
    census: single("census"),
    censusEvery: single("censusEvery"),
  };

  const { rule, boundary, size, density = pattern!, stop, window, census } = experiment;
  const conditions = [rule, boundary, size, density, stop, window].reduce(
    (all, { length }) => all * BigInt(length),
    1n,
  );
  // Millions of listed seeds are slow to read, so see first whether there are too many.
  let limit = nodes.seeds?.type === "array" && limitPassed(conditions, BigInt(nodes.seeds.children!.length), census);
  if (!limit && !pattern && nodes.seeds) experiment.seeds = readSeeds(source, nodes.seeds);
  limit ||= limitPassed(conditions, BigInt(countSeeds(experiment.seeds)), census);
  if (limit) source.complain(source.root.offset, limit);
  source.throwIfAnyProblem();
  return { experiment, warnings };
}

function readPatterns(source: Source, node: Node, folder: string, setting: Setting, warnings: string[]): Pattern[] {
  const load = (path: string): Pattern => {
    const loaded = loadPattern(isAbsolute(path) ? path : join(folder, path), setting);
    warnings.push(...loaded.warnings);
    return loaded.pattern;
  };
  return readList(source, "pattern", node, load, ({ name }) => `the file name ${name}`);
}

function readSeeds(source: Source, node: Node): Seeds {
  const evenly = (from: number, step: number, count: number): Seeds =>
    count === 1 ? [from] : { from, to: from + (count - 1) * step, step };

  if (node.type === "array") return compactSeeds(readList(source, "seeds", node, seedValue.parse));
  if (node.type !== "object") {
    const n = source.scalar(node, "seeds", (text) => /^\d+$/.test(text) ? text : "N");
    if (n) {
      source.complain(node.offset, `seeds is ambiguous: write {"count": ${n}} for seeds 1 to ${n}, or [${n}] for one`);
    }
    return [];
  }
  if (node.children?.some(({ children = [] }) => /^(from|to|step)$/i.test(children[0].value))) {
    const range = readRange(source, "seeds", node, MAX_RUNS);
    return range ? evenly(range.from.toNumber(), range.step.toNumber(), range.count) : [];
  }
  const { count: countNode } = source.fields(node, ["count"]);
  if (!countNode) source.complain(node.offset, 'seeds needs "count", or "from" and "to"');
  const count = countNode && source.scalar(countNode, "the count of seeds", wholeNumber(1, MAX_RUNS).parse);
  return count ? evenly(1, 1, count) : [];
}
