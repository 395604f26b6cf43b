// What people are told of each swept key. The compiler asks for an entry for a new one.
import type { AxisName, Experiment } from "../config/keys.ts";
import { BOUNDARIES, type Boundary } from "../life/boundaries.ts";
import { nameOfRule } from "../life/rule.ts";
import type { Stop } from "../life/run.ts";

interface KeyWords {
  /** Of a chart's axis or legend. */
  title: string;
  /** A value in words that stand alone, such as "dead border". */
  phrase(label: string): string;
  /** The same above a column, where it must be short. */
  heading(label: string): string;
  /** Where a value lies on a scale of numbers, if it does. */
  numberOf(label: string): number | undefined;
  meaning(experiment: Experiment): string;
}

const STOP_RULES: Record<Stop, string> = {
  unchanged:
    "Under “unchanged”, a run ends when it dies out, keeps one population for a whole window, or repeats exactly.",
  repeat: "Under “repeat”, a run ends when it dies out or repeats exactly.",
  never: "Under “never”, a run goes on to the cap.",
};

/** A bare number would not say which key it is of. */
function ofNumber(name: AxisName, title: string, meaning: string): KeyWords {
  const phrase = (label: string): string => `${name} ${label}`;
  return { title, phrase, heading: phrase, numberOf: Number, meaning: () => meaning };
}

function ofName(
  title: string,
  phrase: KeyWords["phrase"],
  meaning: KeyWords["meaning"],
  heading: KeyWords["heading"] = String,
): KeyWords {
  return { title, phrase, heading, numberOf: () => undefined, meaning };
}

const phraseOfBoundary = (boundary: string): string => BOUNDARIES[boundary as Boundary].phrase;

export const KEY_WORDS: Record<AxisName, KeyWords> = {
  rule: ofName(
    "Rule",
    (rule) => nameOfRule(rule) ? `${nameOfRule(rule)} (${rule})` : `rule ${rule}`,
    () =>
      "The digits after B are the numbers of live neighbours at which a dead cell is born. " +
      "Those after S are the numbers at which a live cell survives.",
  ),
  boundary: ofName(
    "Boundary",
    phraseOfBoundary,
    ({ boundary }) => boundary.map((name) => BOUNDARIES[name].meaning).join(" "),
    phraseOfBoundary,
  ),
  size: {
    ...ofName(
      "Size",
      (size) => `size ${size}`,
      () => "The board's width and height in cells. On the plane, it is the size of the area in which a run starts.",
    ),
    numberOf: (size) => /^(\d+)x\1$/.test(size) ? parseInt(size) : undefined,
  },
  density: ofNumber(
    "density",
    "Starting density",
    "The chance that each cell of the random start, the soup, is alive.",
  ),
  pattern: ofName(
    "Pattern",
    String,
    () => "The file that holds a run's starting cells. They are centred, unless the file gives a position.",
  ),
  symmetry: ofName(
    "Symmetry",
    (symmetry) => `symmetry ${symmetry}`,
    () => "C1 is none. C2 and C4 are turns, and D2, D4 and D8 have mirrors along the sides (+) or the diagonals (x).",
  ),
  stop: ofName(
    "Stop rule",
    (stop) => `stop rule “${stop}”`,
    ({ stop }) => stop.map((name) => STOP_RULES[name]).join(" "),
    (stop) => `stop ${stop}`,
  ),
  window: ofNumber(
    "window",
    "Window",
    "For how many generations the population must stay the same, under the stop rule “unchanged”.",
  ),
  synchrony: ofNumber(
    "synchrony",
    "Synchrony",
    "The chance that a cell follows the rule in a generation. Otherwise it stays as it is.",
  ),
  noise: ofNumber(
    "noise",
    "Noise",
    "The chance that a cell is flipped after each generation, from dead to alive or back.",
  ),
};
