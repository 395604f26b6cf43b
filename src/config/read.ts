// From a config and the flags that change it to an experiment, or to a list of all that is wrong.
import { requireRoomFor } from "../life/symmetry.ts";
import { locating } from "../messages/problems.ts";
import { limitPassed } from "./experiment_size.ts";
import { type Input, Problems, readValue } from "./input.ts";
import { inputOfFile } from "./json.ts";
import {
  type Experiment,
  FLAG_KEYS,
  type Given,
  hasRandomness,
  KEY_NAMES,
  type KeyName,
  keyNamed,
  RANDOM_KEYS,
  SOUP_KEYS,
} from "./keys.ts";
import { readPatterns } from "./patterns.ts";
import { seedRange } from "./seeds.ts";
import { checkFixedLength, checkRandomness, settleStopRule } from "./stop_rules.ts";
import { readSeeds, readSweep } from "./sweep.ts";
import { readInputFile } from "./user_files.ts";
import { sidesOf } from "./values.ts";

export const NO_ACTIVITY_ON_THE_PLANE = 'activity cannot be counted on the plane: use the boundary "dead" or "torus"';

export interface Config {
  experiment: Experiment;
  warnings: string[];
  /** Whether its patterns were read from files just now. */
  hasReadPatterns: boolean;
}

/** A later input's keys replace an earlier one's. */
export function readConfig(inputs: Input[], problems = new Problems()): Config {
  const given = givenKeys(inputs, problems);
  const values: Partial<Record<KeyName, unknown>> = {};
  const experiment = values as Experiment;
  for (const name of RANDOM_KEYS) values[name] = readKey(name, given[name], problems);
  // A random run needs a seed, whatever it starts from.
  const replaced = given.pattern ? SOUP_KEYS.filter((name) => name !== "seeds" || !hasRandomness(experiment)) : [];
  for (const name of KEY_NAMES.filter((name) => !RANDOM_KEYS.includes(name))) {
    if (replaced.includes(name)) dropForPattern(name, given, problems);
    else values[name] = readKey(name, given[name], problems);
  }
  if (given.pattern) problems.attempt(given.pattern, () => readPatterns(given, experiment, problems));
  settleStopRule(given, experiment);
  checkRandomness(given, experiment, problems);
  checkFixedLength(given, experiment, problems);
  if (experiment.activity && experiment.boundary.includes("plane")) {
    problems.add(
      given.activity,
      NO_ACTIVITY_ON_THE_PLANE,
    );
  }
  settleCensus(given, experiment, problems);
  settlePrecision(given, experiment, problems);
  for (const symmetry of experiment.symmetry ?? []) {
    problems.attempt(given.symmetry, () => experiment.size.forEach((size) => requireRoomFor(symmetry, sidesOf(size))));
  }
  const limit = limitPassed(experiment);
  if (limit) problems.add(inputs.find(({ origin }) => origin.folder !== undefined), limit);
  problems.throwIfAny();

  const hasReadPatterns = given.pattern !== undefined && !given.pattern.items?.[0].pattern;
  const present = FLAG_KEYS.filter((name) => values[name] !== undefined).map((name) => [name, values[name]]);
  return { experiment: Object.fromEntries(present), warnings: problems.warnings.lines(), hasReadPatterns };
}

export function readConfigFile(path: string): Config {
  const problems = new Problems();
  return readConfig([inputOfFile(path, locating(path, () => readInputFile(path)), problems)], problems);
}

export function givenKeys(inputs: Input[], problems: Problems): Given {
  const given: Given = {};
  for (const input of inputs) {
    if (!input.fields) problems.add(input, 'a config is an object, such as { "size": 50 }');
    Object.assign(given, problems.fieldsOf(input, KEY_NAMES));
  }
  return given;
}

/** As a flag, a pattern takes the place of the config's soups. */
function dropForPattern(name: KeyName, given: Given, problems: Problems): void {
  if (!given[name]) return;
  if (given.pattern!.origin.isFlag && !given[name].origin.isFlag) delete given[name];
  else problems.add(given[name], `"pattern" replaces "${name}": remove one of them`);
}

/** A key that is left out or cannot be read has its default, so that the other keys can still be checked. */
export function readKey(name: KeyName, input: Input | undefined, problems: Problems): unknown {
  const key = keyNamed(name);
  if (name === "pattern") return undefined;
  if (name === "seeds") {
    return (input && problems.attempt(input, () => readSeeds(input, problems))) ?? [seedRange(1, 1)];
  }
  if (key.sweeps) return (input && problems.attempt(input, () => readSweep(input, name, problems))) ?? [key.default];
  return (input && problems.attempt(input, () => readValue(input, name, key.type))) ?? key.default;
}

function settleCensus({ census }: Given, experiment: Experiment, problems: Problems): void {
  if (experiment.keep !== "notable") return;
  if (census && experiment.census !== "none") {
    problems.add(census, 'a census has rows for every run, and only the notable ones are kept: set "census" to "none"');
  }
  experiment.census = "none";
}

function settlePrecision(given: Given, experiment: Experiment, problems: Problems): void {
  if (!given.precision) {
    experiment.minSeeds = undefined;
    if (given.minSeeds) {
      problems.add(given.minSeeds, 'minSeeds does nothing without "precision": add that, or remove it');
    }
  } else if (!given.seeds && !given.pattern) {
    problems.add(given.precision, 'precision needs "seeds", the most that a condition may use, such as 1 to 10000');
  } else if (experiment.census === "per-run") {
    problems.add(given.precision, 'precision cannot be used with a "per-run" census: use "combined" or "none"');
  }
}
