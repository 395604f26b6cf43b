// What can be swept, slowest first. One entry gives the config key, the schema, the flags, the plan, the manifest,
// the columns and the report's words.
import { formatSize, type Size } from "../life/board.ts";
import { BOUNDARIES, type Boundary, BOUNDARY_NAMES } from "../life/boundaries.ts";
import { liveBounds, type Pattern } from "../life/pattern.ts";
import { LIFE, nameOfRule, parseRule, rulesBetween } from "../life/rule.ts";
import type { Condition, Stop } from "../life/run.ts";
import { needsSquare, SYMMETRIES, type Symmetry } from "../life/symmetry.ts";
import { counted, inProse } from "../messages/wording.ts";
import * as types from "./values.ts";

export interface Key<T> {
  about: string;
  type: types.ValueType<T>;
  default?: T;

  /** Whether it takes a list. */
  sweeps?: boolean;
  /** If it takes a range: the type of `from`, `to` and `step`, and the step if none is given. */
  range?: { type: types.ValueType<number>; step?: number };
  /** If it takes a range of values that are not numbers: those from one to another. */
  between?(from: T, to: T): T[];
}

/** A key whose values make conditions. What is typed is a `T`, and what the experiment holds is a `Value`. */
export interface Axis<T, Value = T> extends Key<T> {
  /** Only soups have it: `pattern` replaces it. */
  isForSoups?: boolean;
  /** What a value decides. `size` is known for every axis that comes after it. */
  decide(value: Value, size: Size): Partial<Condition>;
  /** Why a value cannot be used on boards of a size, if it cannot. */
  conflict?(value: Value, size: Size): string | undefined;
  /** A value where the key is already named, as in a table. The default is the value itself. */
  label?(value: Value): string;
  /** A value in words that stand alone, such as "dead border". */
  phrase(value: Value): string;
  /** A sentence on what these values mean, for someone who has not read the manual. */
  explain(values: Value[]): string;
  /** The title of a chart's axis or legend. */
  title: string;
  /** Where a value lies on a scale of numbers, if it does. */
  numberOf?(value: Value): number | undefined;
  /** Other words for an experiment that includes the plane, which has no board. */
  onPlane?: Partial<Pick<Axis<T, Value>, "title" | "phrase" | "explain">>;
}

const axis = <T, Value = T>(entry: Axis<T, Value>): Axis<T, Value> => ({ ...entry, sweeps: true });

const STOP_MEANINGS: Record<Stop, string> = {
  unchanged: "With “unchanged”, a run ends when it dies out, keeps one population for a whole window, or cycles.",
  repeat: "With “repeat”, a run ends only when it dies out or everything in it repeats exactly.",
};

function explainRule(rule: string): string {
  const { birth, survival } = parseRule(rule);
  const counts = (all: number[]): string => inProse(all.map(String), "or");
  const born = birth.length > 0
    ? `a dead cell is born with ${counts(birth)} live neighbours of eight`
    : "no cell is born";
  const survives = survival.length > 0 ? `a live one survives with ${counts(survival)}` : "no live one survives";
  return `Under ${rule}, ${born}, and ${survives}.`;
}

export const AXES = {
  rule: axis<string>({
    about: "Any Life-like rule without B0, or its name. A range has every rule between two.",
    type: types.ruleValue,
    default: LIFE,
    between: rulesBetween,
    decide: (rule) => ({ rule }),
    title: "Rule",
    phrase: (rule) => nameOfRule(rule) ? `${nameOfRule(rule)} (${rule})` : `rule ${rule}`,
    explain: (rules) => rules.slice(0, 2).map(explainRule).join(" "),
  }),

  boundary: axis<Boundary>({
    about: "What lies past the edge: dead cells, the opposite edge (torus), or no edge at all (plane).",
    type: types.choiceOf(BOUNDARY_NAMES),
    default: "dead",
    decide: (boundary) => ({ boundary }),
    title: "Boundary",
    phrase: (boundary) => BOUNDARIES[boundary].phrase,
    explain: (boundaries) => boundaries.map((boundary) => BOUNDARIES[boundary].meaning).join(" "),
  }),

  size: axis<string>({
    about: "A side, or WIDTHxHEIGHT: of the board, or on the plane of the soup.",
    type: types.sizeValue,
    default: "50x50",
    range: { type: types.sideValue, step: 1 },
    decide: types.sidesOf,
    title: "Board size",
    numberOf: (size) => {
      const { width, height } = types.sidesOf(size);
      return width === height ? width : undefined;
    },
    phrase: (size) => `${size} board`,
    explain: () => "The board's width and height, in cells.",
    onPlane: {
      title: "Size",
      phrase: (size) => `size ${size}`,
      explain: () => "The width and height, in cells, of the box in which a run starts.",
    },
  }),

  density: axis<number>({
    about: "The chance that a cell starts alive, 0 to 1.",
    type: types.densityValue,
    default: 0.25,
    range: { type: types.densityValue },
    isForSoups: true,
    decide: (density) => ({ density }),
    title: "Starting density",
    numberOf: (density) => density,
    phrase: (density) => `density ${density}`,
    explain: () => "The chance that each cell of the random start, the soup, is alive.",
  }),

  pattern: axis<string, Pattern>({
    about: "A pattern file (RLE, plaintext, Life 1.05 or 1.06) to start from, in place of soups.",
    type: types.textValue,
    decide: (pattern, { width, height }) => ({ pattern, density: liveBounds(pattern).population / (width * height) }),
    title: "Pattern",
    label: ({ name }) => name,
    phrase: ({ name }) => name,
    explain: () => "The file whose cells a run starts from, in the middle unless it names a place.",
  }),

  symmetry: axis<Symmetry>({
    about: `The symmetry of each soup: ${SYMMETRIES.join(", ")}.`,
    type: types.symmetryValue,
    default: "C1",
    isForSoups: true,
    decide: (symmetry) => ({ symmetry }),
    conflict: (symmetry, size) => {
      if (size.width === size.height || !needsSquare(symmetry)) return undefined;
      const others = SYMMETRIES.filter((other) => !needsSquare(other));
      return `symmetry ${symmetry} needs a square board, not ${formatSize(size)}: use one, or ${inProse(others, "or")}`;
    },
    title: "Symmetry",
    phrase: (symmetry) => `symmetry ${symmetry}`,
    explain: () =>
      "Part of the soup is copied so that it is symmetric. C1 is no symmetry, C2 and C4 are turns, and D2, D4 and D8 " +
      "have one, two and four mirrors, along the sides (+) or the diagonals (x).",
  }),

  stop: axis<Stop>({
    about: "End when the population is unchanged, or only on an exact repeat.",
    type: types.choiceOf(["unchanged", "repeat"]),
    default: "unchanged",
    decide: (stop) => ({ stop }),
    title: "Stop rule",
    phrase: (stop) => stop === "repeat" ? "run until the board repeats" : "run until the population is unchanged",
    explain: (stops) => stops.map((stop) => STOP_MEANINGS[stop]).join(" "),
    onPlane: { phrase: (stop) => `stop rule “${stop}”` },
  }),

  window: axis<number>({
    about: "How many unchanged generations end a run.",
    type: types.generationsValue,
    default: 10,
    range: { type: types.generationsValue, step: 1 },
    decide: (window) => ({ window }),
    title: "Window (generations)",
    numberOf: (window) => window,
    phrase: (window) => `window of ${counted(window, "generation")}`,
    explain: () => "For how many generations the population must stay the same, under the stop rule “unchanged”.",
  }),
};

export type AxisName = keyof typeof AXES;
export type AxisValue<Name extends AxisName> = Parameters<typeof AXES[Name]["phrase"]>[0];

export const AXIS_NAMES = Object.keys(AXES) as AxisName[];
export const SOUP_AXES = AXIS_NAMES.filter((name) => axisNamed(name).isForSoups);

/** An entry, for code that treats every axis alike. */
export function axisNamed(name: AxisName): Axis<unknown> {
  return AXES[name] as Axis<unknown>;
}

export function labelOf(name: AxisName, value: unknown): string {
  return axisNamed(name).label?.(value) ?? String(value);
}
