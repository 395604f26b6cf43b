// A sweep seen as a grid, with a side for each swept key.
import { labelOf } from "../config/axes.ts";
import { type Plan, type PlanAxis, positionOn } from "../plan/plan.ts";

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
  axis?: PlanAxis;
  title: string;
  isNumeric: boolean;
  places: Place[];
}

/** The swept axes, best first. Numbers make a better axis than names, more values than fewer, and density wins a tie. */
export function axesByMerit(plan: Plan): PlanAxis[] {
  const merit = (axis: PlanAxis): number =>
    (sideOf(axis).isNumeric ? 1e6 : 0) + axis.values.length + (axis.name === "density" ? 0.5 : 0);
  return plan.swept.toSorted((a, b) => merit(b) - merit(a));
}

export function sideOf(axis: PlanAxis | undefined): Side {
  if (!axis) return { title: "", isNumeric: false, places: [{ offset: 0, label: "", phrase: "" }] };
  const { title, phrase, numberOf } = axis.entry;
  const places = axis.values.map((value, position): Place => ({
    offset: position * axis.stride,
    label: labelOf(axis.name, value),
    phrase: phrase(value),
    value: numberOf?.(value),
  }));
  const isNumeric = places.every(({ value }) => value !== undefined);
  if (isNumeric) places.sort((a, b) => a.value! - b.value!);
  return { axis, title, isNumeric, places };
}

export function allOffsets([first, ...rest]: PlanAxis[]): number[] {
  if (!first) return [0];
  const inner = allOffsets(rest);
  return first.values.flatMap((_, at) => inner.map((offset) => at * first.stride + offset));
}

/** The offset of each line of the grid that runs along a side. A window means nothing under `repeat`, so it has none there. */
export function linesAlong(plan: Plan, { axis }: Side): number[] {
  const lines = allOffsets(plan.swept.filter((other) => other !== axis));
  return axis?.name === "window" ? lines.filter((line) => plan.condition(line).stop === "unchanged") : lines;
}

export function offsetOn(axis: PlanAxis, condition: number): number {
  return positionOn(axis, condition) * axis.stride;
}
