// From a config's text and the flags that change it to an experiment, or to a list of all that is wrong.
import { dirname } from "node:path";
import type { Node } from "jsonc-parser";
import type { Pattern } from "../life/pattern.ts";
import { InputError, locating } from "../messages/problems.ts";
import { type Experiment, limitPassed, type Values } from "../plan/experiment.ts";
import { countSeeds } from "../plan/seeds.ts";
import { AXIS_NAMES, type AxisName, axisNamed, SOUP_AXES } from "./axes.ts";
import { ConfigText } from "./config_text.ts";
import { KEY_NAMES, type KeyName, keyNamed, SETTING_NAMES, type SettingName, SETTINGS } from "./keys.ts";
import { fitPattern, loadPattern } from "./pattern_file.ts";
import { readList, readSeeds, readSweep } from "./swept_values.ts";
import { readInputFile, userPath } from "./user_files.ts";
import { sidesOf } from "./values.ts";

export interface Config {
  experiment: Experiment;
  warnings: string[];
}

/** Where a key's value is written. */
interface Entry {
  config: ConfigText;
  node: Node;
}

const SOUP_KEYS: KeyName[] = [...SOUP_AXES, "seeds", "precision", "minSeeds"];

export function readConfigText(path: string): string {
  return locating(path, () => readInputFile(path));
}

export function textOfFile(path: string, text = readConfigText(path)): ConfigText {
  return new ConfigText(text, { file: path, folder: dirname(path) });
}

/** A later config's keys replace an earlier one's. Keys that none gives come from `base`, or are the defaults. */
export function readConfig(configs: ConfigText[], base: Values = {}): Config {
  return new ConfigReader(configs, base).read();
}

class ConfigReader {
  readonly #entries: Partial<Record<KeyName, Entry>> = {};
  readonly #base: Values;
  /** Problems that belong to no place in any config. */
  readonly #problems: string[] = [];

  constructor(readonly configs: ConfigText[], base: Values) {
    this.#base = { ...base };
    for (const config of configs) {
      const nodes = config.fields(config.root, KEY_NAMES);
      for (const name of KEY_NAMES) if (nodes[name]) this.#entries[name] = { config, node: nodes[name] };
    }
    if (this.#entries.pattern?.config.origin.flag) this.#dropSoupsOfConfig();
  }

  read(): Config {
    const values: Values = { description: "" };
    const experiment = values as Experiment;
    const hasPattern = Boolean(this.#entries.pattern ?? this.#base.pattern);
    for (const name of AXIS_NAMES) {
      if (name === "pattern") values.pattern = this.#readPatterns(experiment);
      else if (!hasPattern || !SOUP_KEYS.includes(name)) values[name] = this.#readAxis(name, experiment);
    }
    values.seeds = hasPattern ? undefined : this.#base.seeds ?? [1];
    for (const name of SETTING_NAMES) values[name] = this.#readSetting(name);
    if (hasPattern) this.#refuseSoupKeys();
    else this.#settlePrecision(experiment);
    this.#readSeedsWithinLimits(experiment);

    const problems = [...this.configs.flatMap((config) => config.problems()), ...this.#problems];
    if (problems.length > 0) throw new InputError(problems.join("\n"));
    for (const name of KEY_NAMES) if (values[name] === undefined) delete values[name];
    return { experiment, warnings: this.configs.flatMap(({ warnings }) => warnings.lines()) };
  }

  #dropSoupsOfConfig(): void {
    for (const name of SOUP_KEYS) {
      delete this.#base[name];
      if (!this.#entries[name]?.config.origin.flag) delete this.#entries[name];
    }
  }

  #refuseSoupKeys(): void {
    for (const name of SOUP_KEYS) {
      if (this.#entries[name]) this.#complain(name, `"pattern" replaces "${name}": remove one of them`);
    }
  }

  #settlePrecision(experiment: Experiment): void {
    const isGiven = (name: KeyName): boolean => Boolean(this.#entries[name] ?? this.#base[name]);
    if (!isGiven("precision")) {
      if (isGiven("minSeeds")) {
        this.#complain("minSeeds", 'minSeeds does nothing without "precision": add that, or remove it');
      }
      return;
    }
    experiment.minSeeds ??= SETTINGS.minSeeds.default;
    if (!isGiven("seeds")) {
      this.#complain("precision", 'precision needs "seeds", the most that a condition may use, such as 1 to 10000');
    }
    if (experiment.census === "per-run") {
      this.#complain("precision", 'precision cannot be used with a "per-run" census: use "combined" or "none"');
    }
  }

  #readAxis(name: AxisName, { size: sizes = [] }: Experiment): unknown[] | undefined {
    const axis = axisNamed(name);
    const entry = this.#entries[name];
    const unwritten = this.#base[name] as unknown[] | undefined ?? [axis.default];
    const values = entry ? readSweep(entry.config, name, entry.node) : unwritten;
    for (const value of axis.conflict ? values ?? [] : []) {
      const conflict = sizes.map((size) => axis.conflict!(value, sidesOf(size))).find(Boolean);
      if (conflict) this.#complain(name, conflict);
    }
    return values;
  }

  #readPatterns(boards: Experiment): Pattern[] | undefined {
    const entry = this.#entries.pattern;
    if (!entry) return (this.#base as Experiment).pattern?.map((pattern) => fitPattern(pattern, boards));
    const { config, node } = entry;
    const load = (path: string): Pattern =>
      loadPattern(userPath(path, "pattern", config.origin.folder), boards, config.warnings);
    // A CSV puts an apostrophe before these signs, so a name that already has one could not be told apart.
    const identity = ({ name }: Pattern): string => `the file name ${name.replace(/^'(?=[-=+@－＝＋＠])/, "")}`;
    return readList(config, "pattern", node, { parse: load }, identity);
  }

  #readSetting(name: SettingName): unknown {
    const key = keyNamed(name);
    const entry = this.#entries[name];
    const written = entry?.config.scalar(entry.node, name, key.type);
    return written ?? this.#base[name] ?? (name === "minSeeds" ? undefined : key.default);
  }

  #readSeedsWithinLimits(experiment: Experiment): void {
    const entry = experiment.pattern ? undefined : this.#entries.seeds;
    // Millions of listed seeds are slow to read, so see first whether there are too many.
    const listed = entry?.node.type === "array" ? entry.node.children!.length : 1;
    let limit = limitPassed(experiment, listed);
    if (entry && (listed === 1 || !limit)) experiment.seeds = readSeeds(entry.config, entry.node);
    limit = limitPassed(experiment, Math.max(listed, countSeeds(experiment.seeds ?? [0])));
    if (!limit) return;
    const [first] = this.configs;
    if (first?.origin.file) first.complain(first.root.offset, limit);
    else this.#problems.push(limit);
  }

  #complain(name: KeyName, message: string): void {
    const entry = this.#entries[name];
    if (entry) entry.config.complain(entry.node.offset, message);
    else this.#problems.push(message);
  }
}
