// A sweep seen as a grid, with a dimension for each swept key. A line of the grid is the conditions that differ in
// that one key, and is known by the offset of its first value.
import type { AxisName } from "../config/keys.ts";
import { capitalised } from "../messages/wording.ts";
import { type Axis, type Plan, positionOn } from "../plan/plan.ts";

/** One value of a key. A condition's index is the sum of the offsets of its levels. */
export interface Level {
  offset: number;
  label: string;
  /** Only in a dimension that is a scale of numbers. */
  value?: number;
}

/** Without an axis, a dimension has one level and no name. */
export interface Dimension {
  axis?: Axis;
  title: string;
  isNumeric: boolean;
  levels: Level[];
}

export const NO_DIMENSION: Dimension = { title: "", isNumeric: false, levels: [{ offset: 0, label: "" }] };

function titleOf(name: AxisName): string {
  return { density: "Starting density", stop: "Stop rule" }[name as string] ?? capitalised(name);
}

/** Best for a chart first. Numbers make a better axis than names, more values than fewer, and density wins a tie. */
export function dimensionsOf(plan: Plan): Required<Dimension>[] {
  const merit = ({ axis, isNumeric, levels }: Required<Dimension>): number =>
    (isNumeric ? 1e6 : 0) + levels.length + (axis.name === "density" ? 0.5 : 0);
  return plan.swept.map((axis) => {
    const levels = axis.labels.map((label, at) => ({ offset: at * axis.stride, label, value: numberOf(axis, label) }));
    const isNumeric = levels.every(({ value }) => value !== undefined);
    if (isNumeric) levels.sort((a, b) => a.value! - b.value!);
    return { axis, title: titleOf(axis.name), isNumeric, levels };
  }).sort((a, b) => merit(b) - merit(a));
}

function numberOf({ name }: Axis, label: string): number | undefined {
  if (name === "density" || name === "window") return Number(label);
  return name === "size" && /^(\d+)x\1$/.test(label) ? parseInt(label) : undefined;
}

export function allOffsets([first, ...rest]: Axis[]): number[] {
  if (!first) return [0];
  const inner = allOffsets(rest);
  return first.labels.flatMap((_, at) => inner.map((offset) => at * first.stride + offset));
}

export function otherAxes(plan: Plan, ...axes: (Axis | undefined)[]): Axis[] {
  return plan.swept.filter((other) => !axes.includes(other));
}

/** A window means nothing under `repeat`, so it has no lines there. */
export function linesAlong(plan: Plan, axis: Axis): number[] {
  const lines = allOffsets(otherAxes(plan, axis));
  return axis.name === "window" ? lines.filter((line) => plan.condition(line).stop === "unchanged") : lines;
}

export function offsetOn(axis: Axis, condition: number): number {
  return positionOn(axis, condition) * axis.stride;
}

/** Up to `most` of the numbers from 0 to `count - 1`, evenly spread and including both ends. */
export function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => length === 1 ? 0 : Math.round(index * (count - 1) / (length - 1)));
}
