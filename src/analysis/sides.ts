// A sweep seen as a grid, with a side for each swept key.
import type { AxisName } from "../config/keys.ts";
import { phraseOf } from "../plan/describe.ts";
import { type Axis, type Plan, positionOn } from "../plan/plan.ts";

/** One value of an axis. A condition's index is the sum of the offsets of its places and its panel. */
export interface Place {
  offset: number;
  label: string;
  /** In words that stand alone, such as "dead border". */
  phrase: string;
  /** Only on a side that is a scale of numbers. */
  value?: number;
}

/** Without an axis, a side has one place and no name. */
export interface Side {
  axis?: Axis;
  title: string;
  isNumeric: boolean;
  places: Place[];
}

/** The swept axes, best first. Numbers make a better axis than names, more values than fewer, and density wins a tie. */
export function axesByMerit(plan: Plan): Axis[] {
  const merit = (axis: Axis): number =>
    (sideOf(axis).isNumeric ? 1e6 : 0) + axis.labels.length + (axis.name === "density" ? 0.5 : 0);
  return plan.swept.toSorted((a, b) => merit(b) - merit(a));
}

export const TITLES: Record<AxisName, string> = {
  rule: "Rule",
  boundary: "Boundary",
  size: "Size",
  density: "Starting density",
  pattern: "Pattern",
  symmetry: "Symmetry",
  stop: "Stop rule",
  window: "Window (generations)",
};

/** Where a value lies on a scale of numbers, if it does. */
function numberOf({ name }: Axis, label: string): number | undefined {
  if (name === "density" || name === "window") return Number(label);
  return name === "size" && /^(\d+)x\1$/.test(label) ? parseInt(label) : undefined;
}

export function sideOf(axis: Axis | undefined): Side {
  if (!axis) return { title: "", isNumeric: false, places: [{ offset: 0, label: "", phrase: "" }] };
  const title = TITLES[axis.name];
  const places = axis.labels.map((label, position): Place => ({
    offset: position * axis.stride,
    label,
    phrase: phraseOf(axis, label),
    value: numberOf(axis, label),
  }));
  const isNumeric = places.every(({ value }) => value !== undefined);
  if (isNumeric) places.sort((a, b) => a.value! - b.value!);
  return { axis, title, isNumeric, places };
}

export function allOffsets([first, ...rest]: Axis[]): number[] {
  if (!first) return [0];
  const inner = allOffsets(rest);
  return first.labels.flatMap((_, at) => inner.map((offset) => at * first.stride + offset));
}

/** The offset of each line of the grid that runs along a side. A window means nothing under `repeat`, so it has none there. */
export function linesAlong(plan: Plan, { axis }: Side): number[] {
  const lines = allOffsets(plan.swept.filter((other) => other !== axis));
  return axis?.name === "window" ? lines.filter((line) => plan.condition(line).stop === "unchanged") : lines;
}

export function offsetOn(axis: Axis, condition: number): number {
  return positionOn(axis, condition) * axis.stride;
}
