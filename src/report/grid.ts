// Lays a sweep out for charts: one axis runs along them, and every combination of the others is a series.
import { axisName, axisValue, sweptAxes } from "../experiment/describe.ts";
import { AXES, type Axis, type Plan, spread } from "../experiment/plan.ts";
import { withCommas } from "../messages/wording.ts";
import type { Condition } from "../life/run.ts";

/** A place along one side of the grid. A condition's index is the sum of its two places' offsets. */
export interface Place {
  offset: number;
  label: string;
  /** Only on a side that is a scale of numbers. */
  value?: number;
}

export interface Side {
  /** For a sentence, and for an axis. */
  name: string;
  title: string;
  isNumeric: boolean;
  places: Place[];
}

export interface Grid {
  along: Side;
  series: Side;
}

const NUMERIC_TITLES: Partial<Record<Axis, string>> = {
  start: "Starting density",
  size: "Board size (cells a side)",
  window: "Window (generations)",
};

export function layOut(plan: Plan): Grid {
  const sideOfAxis = new Map(sweptAxes(plan).map((axis) => [axis, sideOf(plan, [axis])]));
  // Numbers make a better axis than names, more values a better one than fewer, and density wins a tie.
  const merit = (axis: Axis): number =>
    (sideOfAxis.get(axis)!.isNumeric ? 1e6 : 0) + plan.lengths[axis] + (axis === "start" ? 0.5 : 0);
  const [along] = [...sideOfAxis.keys()].sort((a, b) => merit(b) - merit(a));
  return {
    along: sideOfAxis.get(along) ?? sideOf(plan, []),
    series: sideOf(plan, sweptAxes(plan).filter((axis) => axis !== along)),
  };
}

function sideOf(plan: Plan, axes: Axis[]): Side {
  let offsets = [0];
  for (const axis of axes) {
    const stride = AXES.slice(AXES.indexOf(axis) + 1).reduce((product, faster) => product * plan.lengths[faster], 1);
    offsets = offsets.flatMap((offset) => Array.from({ length: plan.lengths[axis] }, (_, at) => offset + at * stride));
  }
  const places = offsets.map((offset): Place => {
    const condition = plan.condition(offset);
    const label = axes.length === 1 ? axisValue(condition, axes[0]) : labelOf(plan, condition, axes);
    return { offset, label, value: axes.length === 1 ? numberOf(condition, axes[0]) : undefined };
  });
  const isNumeric = places.every(({ value }) => value !== undefined);
  if (isNumeric) places.sort((a, b) => a.value! - b.value!);
  const name = axes.map((axis) => axisName(plan, axis)).join(", ");
  const title = isNumeric ? NUMERIC_TITLES[axes[0]]! : name.replace(/^./, (first) => first.toUpperCase());
  return { name, title, isNumeric, places };
}

function numberOf({ pattern, density, width, height, window }: Condition, axis: Axis): number | undefined {
  if (axis === "start" && !pattern) return density;
  if (axis === "size" && width === height) return width;
  if (axis === "window") return window;
}

/** A condition by its values on some axes. Bare numbers are named. */
export function labelOf(plan: Plan, condition: Condition, axes: Axis[]): string {
  return axes.map((axis) => {
    const value = axisValue(condition, axis);
    return Number.isNaN(Number(value)) ? value : `${axisName(plan, axis)} ${value}`;
  }).join(", ");
}

/** A grid with at most so many places on each side. `shown` says which, if that is not all. */
export function thinned(grid: Grid, mostAlong: number, mostSeries: number): Grid & { shown?: string } {
  const parts: string[] = [];
  const thin = (side: Side, most: number): Side => {
    const { length } = side.places;
    if (length > most) parts.push(`${most} of the ${withCommas(length)} values of ${side.name}`);
    return { ...side, places: spread(length, most).map((index) => side.places[index]) };
  };
  const along = thin(grid.along, mostAlong);
  const series = thin(grid.series, mostSeries);
  return { along, series, shown: parts.length > 0 ? `${parts.join(" and ")}, evenly spread` : undefined };
}

/** What to call the panel of one series. */
export function seriesTitle({ name, isNumeric }: Side, { label }: Place): string | undefined {
  return isNumeric && !label.includes("x") ? `${name} ${label}` : label || undefined;
}
