// Every key of a config: the axes, and the keys that make no conditions.
import { MIN_LIFESPANS } from "../plan/precision.ts";
import { AXES, AXIS_NAMES, type AxisName, type Key } from "./axes.ts";
import * as types from "./values.ts";

const key = <T>(entry: Key<T>): Key<T> => entry;

/** The keys that have one value for a whole experiment. */
export const SETTINGS = {
  maxGenerations: key({
    about: "The cap on a run's length.",
    type: types.generationsValue,
    default: 100_000,
  }),
  census: key({
    about: "One census file (combined), one for each run (per-run), or none.",
    type: types.choiceOf(["combined", "per-run", "none"] as const),
    default: "combined",
  }),
  censusEvery: key({
    about: "Keep the generations that are multiples of this, and the last.",
    type: types.generationsValue,
    default: 1,
  }),
  objects: key({
    about: "Count the objects that each run leaves behind.",
    type: types.switchValue,
    default: false,
  }),
  precision: key({
    about:
      "Stop each condition once the standard error of its mean lifespan is this small a fraction of it, such as 2%.",
    type: types.precisionValue,
  }),
  minSeeds: key({
    about: "With precision, the fewest seeds that a condition uses.",
    type: types.wholeNumber(MIN_LIFESPANS, types.MAX_RUNS),
    default: 100,
  }),
  description: key({ about: "The report's title.", type: types.textValue, default: "" }),
};

export const KEYS = {
  ...AXES,
  seeds: key({
    about: 'A list, a range, or {"count": N} for 1 to N. Every condition runs every seed, unless precision stops it.',
    type: types.seedValue,
    sweeps: true,
    range: { type: types.seedValue, step: 1 },
  }),
  ...SETTINGS,
  $schema: key({ about: "Where editors find this schema.", type: types.textValue }),
};

export type KeyName = keyof typeof KEYS;
export type SettingName = keyof typeof SETTINGS;
export type SettingValue<Name extends SettingName> = NonNullable<typeof SETTINGS[Name]["default"]>;

export const KEY_NAMES = Object.keys(KEYS) as KeyName[];
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** The keys that are flags of `run`. */
export const FLAG_KEYS: KeyName[] = KEY_NAMES.filter((name) => name !== "$schema");

export type RunKey = Exclude<AxisName, "pattern"> | "maxGenerations";

/** The keys that decide a run and take one plain value. They are flags of `replay`, and options of the library. */
export const RUN_KEYS: RunKey[] = [...AXIS_NAMES.filter((name) => name !== "pattern"), "maxGenerations"];

/** An entry, for code that treats every key alike. */
export function keyNamed(name: KeyName): Key<unknown> {
  return KEYS[name];
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
