// The one description of a config. Its files, the flags, the manifest's check, the library's options and the editor's
// schema all come from these entries.
import { type Boundary, BOUNDARY_NAMES } from "../life/boundaries.ts";
import type { Pattern } from "../life/pattern.ts";
import { LIFE, rulesBetween } from "../life/rule.ts";
import type { Stop } from "../life/run.ts";
import { SYMMETRIES, type Symmetry } from "../life/symmetry.ts";
import type { Input } from "./input.ts";
import { MAX_RUNS, MIN_LIFESPANS } from "./limits.ts";
import type { Seeds } from "./seeds.ts";
import * as types from "./values.ts";

export interface Key<T> {
  about: string;
  /** What else it takes in an experiment, where a single run would not. */
  aboutSweeps?: string;
  type: types.ValueType<T>;
  default?: T;
  /** Whether it takes a list. */
  sweeps?: boolean;
  /** If it takes a range: the type of `from`, `to` and `step`, and the step if none is given. */
  range?: { type: types.ValueType<number>; step?: number };
  /** Whether its values are from 0 to 1, and not whole numbers. */
  isChance?: boolean;
  /** If it takes a range of values that are not numbers: those from one to another. */
  between?(from: T, to: T): T[];
}

const key = <T>(entry: Key<T>): Key<T> => entry;
const swept = <T>(entry: Key<T>): Key<T> => ({ ...entry, sweeps: true });

/** The keys whose values make conditions, slowest first. */
const AXES = {
  rule: swept({
    about: "The rule, in birth/survival notation or by name, such as B36/S23 or HighLife. B0 is not allowed.",
    aboutSweeps: "A range has every rule from the first's digits to the second's.",
    type: types.ruleValue,
    default: LIFE,
    between: rulesBetween,
  }),
  boundary: swept<Boundary>({
    about: "What lies past the edge: dead cells, the opposite edge (torus), or no edge at all (plane).",
    type: types.choiceOf(BOUNDARY_NAMES),
    default: "dead",
  }),
  size: swept({
    about: "The board's side, or WIDTHxHEIGHT. On the plane, it is the size of the starting area.",
    type: types.sizeValue,
    default: "50x50",
    range: { type: types.sideValue, step: 1 },
  }),
  density: swept({
    about: "The chance that a cell starts alive, 0 to 1.",
    type: types.densityValue,
    default: 0.25,
    range: { type: types.densityValue },
    isChance: true,
  }),
  pattern: swept({
    about: "A pattern file to start from, in place of a random board.",
    aboutSweeps: "A folder runs every board in it.",
    type: types.textValue,
  }),
  symmetry: swept<Symmetry>({
    about: `The symmetry of each random starting board: ${SYMMETRIES.join(", ")}.`,
    type: types.symmetryValue,
    default: "C1",
  }),
  stop: swept<Stop>({
    about: "When a run ends: at a steady population (unchanged), at an exact repeat (repeat), or only after " +
      "maxGenerations (never). " +
      "With the plane, or a synchrony below 1, the default is repeat.",
    type: types.choiceOf(["unchanged", "repeat", "never"]),
    default: "unchanged",
  }),
  window: swept({
    about: "How many generations the population must stay the same, under the stop rule unchanged.",
    type: types.generationsValue,
    default: 10,
    range: { type: types.generationsValue, step: 1 },
  }),
  synchrony: swept({
    about: "The chance that a cell follows the rule in a generation, above 0 and up to 1. Otherwise it stays as it is.",
    type: types.synchronyValue,
    default: 1,
    range: { type: types.synchronyValue },
    isChance: true,
  }),
  noise: swept({
    about: "The chance that a cell is flipped after each generation, 0 to 1. Any noise needs the stop rule never.",
    type: types.densityValue,
    default: 0,
    range: { type: types.densityValue },
    isChance: true,
  }),
};

export const KEYS = {
  description: key({ about: "The report's title.", type: types.textValue, default: "" }),
  ...AXES,
  seeds: swept({
    about:
      'Each seed gives one random starting board, so 100 seeds give 100 runs of each setting. {"count": N} means 1 to N.',
    type: types.seedValue,
    range: { type: types.seedValue, step: 1 },
  }),
  maxGenerations: key({
    about: "The cap: a run that has not ended after this many generations is stopped.",
    type: types.generationsValue,
    default: 100_000,
  }),
  keep: key({
    about: "Keep a row for every run (all), or only for the longest runs and the first to leave each object (notable).",
    type: types.choiceOf(["all", "notable"] as const),
    default: "all",
  }),
  census: key({
    about:
      "Write each run's population over time to one file (combined), to a file of its own (per-run), or nowhere (none).",
    type: types.choiceOf(["combined", "per-run", "none"] as const),
    default: "combined",
  }),
  censusEvery: key({
    about: "The census keeps every Nth generation, and the last.",
    type: types.generationsValue,
    default: 1,
  }),
  objects: key({ about: "Count the objects that each run leaves behind.", type: types.switchValue, default: false }),
  activity: key({
    about: "Count the births and deaths in each generation.",
    type: types.switchValue,
    default: false,
  }),
  precision: key({
    about:
      "Add seeds only until the standard error of each mean lifespan is at most this share of the mean, such as 2%.",
    type: types.precisionValue,
  }),
  minSeeds: key({
    about: "With precision, the fewest seeds to run for each mean.",
    type: types.wholeNumber(MIN_LIFESPANS, MAX_RUNS),
    default: 100,
  }),
  $schema: key({ about: "Where editors find this schema.", type: types.textValue }),
};

export type KeyName = keyof typeof KEYS;
export type AxisName = keyof typeof AXES;
type ValueOf<Name extends KeyName> = ReturnType<typeof KEYS[Name]["type"]["parse"]>;

/**
 * A config resolved: every default filled in and every value in its one spelling. The manifest stores this.
 * It has either `pattern`, or the keys of soups. Beside a pattern it has `seeds` if any condition is random.
 */
export type Experiment =
  & { [Name in "description" | "maxGenerations" | "keep" | "census" | "censusEvery"]: ValueOf<Name> }
  & { objects: boolean; activity: boolean }
  & { [Name in "rule" | "boundary" | "size" | "stop" | "window" | "synchrony" | "noise"]: ValueOf<Name>[] }
  & { density?: number[]; symmetry?: Symmetry[]; seeds?: Seeds; precision?: number; minSeeds?: number }
  & { pattern?: Pattern[] };

export const KEY_NAMES = Object.keys(KEYS) as KeyName[];
export const AXIS_NAMES = Object.keys(AXES) as AxisName[];
/** The keys that are flags of `run`. */
export const FLAG_KEYS = KEY_NAMES.filter((name) => name !== "$schema");
/** The keys that decide one run. They are flags of `replay`, and options of the library. */
export const RUN_KEYS: (AxisName | "maxGenerations")[] = [...AXIS_NAMES, "maxGenerations"];
/** The keys that `pattern` replaces. */
export const SOUP_KEYS: KeyName[] = ["density", "symmetry", "seeds", "precision", "minSeeds"];

/** Only an experiment with a random condition shows these: in its manifest, its tables and its settings. */
export const RANDOM_KEYS: KeyName[] = ["synchrony", "noise"];

export function hasRandomness(experiment: Experiment): boolean {
  return hasAsynchrony(experiment) || hasNoise(experiment);
}

export function hasAsynchrony({ synchrony }: Experiment): boolean {
  return synchrony.some((chance) => chance < 1);
}

export function hasNoise({ noise }: Experiment): boolean {
  return noise.some((chance) => chance > 0);
}

/** An entry, for code that treats every key alike. */
export function keyNamed(name: KeyName): Key<unknown> {
  return KEYS[name];
}

export function aboutInExperiment({ about, aboutSweeps }: Key<unknown>): string {
  return aboutSweeps ? `${about} ${aboutSweeps}` : about;
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Where each key that was given is written. */
export type Given = Partial<Record<KeyName, Input>>;
