// From a config and the flags that change it to an experiment, or to a list of all that is wrong.
import { requireRoomFor } from "../life/symmetry.ts";
import { locating } from "../messages/problems.ts";
import { limitPassed } from "./experiment_size.ts";
import { type Input, type Origin, Problems, readValue } from "./input.ts";
import { inputOfFile } from "./json.ts";
import { type Experiment, FLAG_KEYS, type Given, KEY_NAMES, type KeyName, keyNamed, KEYS, SOUP_KEYS } from "./keys.ts";
import { readPatterns } from "./patterns.ts";
import { seedRange } from "./seeds.ts";
import { readSeeds, readSweep } from "./sweep.ts";
import { readInputFile } from "./user_files.ts";
import { sidesOf } from "./values.ts";

export const FROM_PROGRAM: Origin = { kind: "program", locate: () => "" };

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
  for (const name of KEY_NAMES) {
    if (given.pattern && SOUP_KEYS.includes(name)) {
      if (given[name]) problems.add(given[name], `"pattern" replaces "${name}": remove one of them`);
    } else values[name] = readKey(name, given[name], problems);
  }
  const experiment = values as Experiment;
  if (given.pattern) problems.attempt(given.pattern, () => readPatterns(given, experiment, problems));
  settleStopRule(given, experiment, inputs, problems);
  checkFixedLength(given, experiment, inputs, problems);
  settleCensus(given, experiment, problems);
  settlePrecision(given, experiment, problems);
  for (const symmetry of experiment.symmetry ?? []) {
    problems.attempt(given.symmetry, () => experiment.size.forEach((size) => requireRoomFor(symmetry, sidesOf(size))));
  }
  const limit = limitPassed(experiment);
  if (limit) problems.add(inputs.find(({ origin }) => origin.kind === "file"), limit);
  problems.throwIfAny();

  const hasReadPatterns = given.pattern !== undefined && given.pattern.origin.kind !== "manifest";
  const present = FLAG_KEYS.filter((name) => values[name] !== undefined).map((name) => [name, values[name]]);
  return { experiment: Object.fromEntries(present), warnings: problems.warnings.lines(), hasReadPatterns };
}

export function readConfigFile(path: string): Config {
  const problems = new Problems();
  return readConfig([inputOfFile(path, locating(path, () => readInputFile(path)), problems)], problems);
}

function givenKeys(inputs: Input[], problems: Problems): Given {
  const given: Given = {};
  for (const input of inputs) {
    if (!input.fields) problems.add(input, 'a config is an object, such as { "size": 50 }');
    Object.assign(given, problems.fieldsOf(input, KEY_NAMES));
  }
  // As a flag, a pattern takes the place of the config's soups.
  for (const name of given.pattern?.origin.kind === "flag" ? SOUP_KEYS : []) {
    if (given[name]?.origin.kind !== "flag") delete given[name];
  }
  return given;
}

/** A key that is left out or cannot be read has its default, so that the other keys can still be checked. */
function readKey(name: KeyName, input: Input | undefined, problems: Problems): unknown {
  const key = keyNamed(name);
  if (name === "pattern") return undefined;
  if (name === "seeds") {
    return (input && problems.attempt(input, () => readSeeds(input, problems))) ?? [seedRange(1, 1)];
  }
  if (key.sweeps) return (input && problems.attempt(input, () => readSweep(input, name, problems))) ?? [key.default];
  return (input && problems.attempt(input, () => readValue(input, name, key.type))) ?? key.default;
}

/** On the plane, gliders in flight keep the population unchanged, so that rule would cut one soup in five short. */
function settleStopRule(given: Given, experiment: Experiment, [first]: Input[], problems: Problems): void {
  if (!experiment.boundary.includes("plane")) return;
  if (!given.stop && !given.window) experiment.stop = ["repeat"];
  if (given.stop?.origin.kind !== "manifest" || !experiment.stop.includes("unchanged")) return;
  if (listsValue(first, "boundary", "plane")) return;
  problems.add(
    given.boundary,
    'these results have the stop rule "unchanged", which ends runs on the plane too early: add --stop unchanged,repeat ' +
      "to run both rules, or --stop unchanged if you mean that one",
  );
}

/** Under `"stop": "never"` the cap is the length of every run, so it must have been chosen. */
function checkFixedLength(given: Given, experiment: Experiment, [first]: Input[], problems: Problems): void {
  if (!experiment.stop.includes("never")) return;
  if (given.precision) {
    problems.add(given.precision, 'precision is that of the mean lifespan, so it cannot be used with "stop": "never"');
  }
  const isDefaultOfFolder = given.maxGenerations?.origin.kind === "manifest" &&
    experiment.maxGenerations === KEYS.maxGenerations.default &&
    !listsValue(first, "stop", "never");
  if (given.maxGenerations && !isDefaultOfFolder) return;
  const example = given.stop!.origin.kind === "flag" ? "--max-generations 50" : '"maxGenerations": 50';
  problems.add(given.stop, `with "never", every run lasts as long as the cap, so give that too, as in ${example}`);
}

/** Of a manifest's config, which has every swept key as a list. */
function listsValue(stored: Input, name: KeyName, value: string): boolean {
  const [, values] = stored.fields!.find(([key]) => key.text === name)!;
  return values.items!.some(({ text }) => text === value);
}

/** A folder's own census was filled in by default, so it gives way. */
function settleCensus({ census }: Given, experiment: Experiment, problems: Problems): void {
  if (experiment.keep !== "notable") return;
  if (census && census.origin.kind !== "manifest" && experiment.census !== "none") {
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
