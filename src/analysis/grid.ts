// A sweep seen as a grid, with a dimension for each swept key.
import { RANDOM_KEYS } from "../config/keys.ts";
import { KEY_WORDS } from "../plan/key_words.ts";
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

/** Best for a chart's axis first: numbers before names, and more values before fewer. Randomness wins a tie, then density. */
export function dimensionsOf(plan: Plan): Required<Dimension>[] {
  const merit = ({ axis, isNumeric, levels }: Required<Dimension>): number =>
    (isNumeric ? 1e6 : 0) + levels.length + (RANDOM_KEYS.includes(axis.name) ? 0.5 : 0) +
    (axis.name === "density" ? 0.25 : 0);
  return plan.swept.map(dimensionOf).sort((a, b) => merit(b) - merit(a));
}

function dimensionOf(axis: Axis): Required<Dimension> {
  const { title, numberOf } = KEY_WORDS[axis.name];
  const levels = axis.labels.map((label, at) => ({ offset: at * axis.stride, label, value: numberOf(label) }));
  const isNumeric = levels.every(({ value }) => value !== undefined);
  if (isNumeric) levels.sort((a, b) => a.value! - b.value!);
  return { axis, title, isNumeric, levels };
}

/** Every combination of some keys' values, as an offset. The first key is slowest, and numbers ascend. */
export function allOffsets(axes: Axis[]): number[] {
  return offsetsOf(axes.map(dimensionOf));
}

export function offsetsOf([first, ...rest]: Dimension[]): number[] {
  if (!first) return [0];
  const inner = offsetsOf(rest);
  return first.levels.flatMap((level) => inner.map((offset) => level.offset + offset));
}

/**
 * Some keys with so few values that they make at most so many combinations, and so every group keeps the same ones.
 * Numbers give way first, since their neighbours can stand for them. `anchors` are conditions to keep, best first.
 */
export function thinnedGrid(axes: Axis[], most: number, anchors: number[]): Dimension[] {
  const kept = axes.map(dimensionOf).map((dimension) => ({ dimension, count: dimension.levels.length }));
  const plenty = ({ dimension, count }: typeof kept[number]): number =>
    count + (dimension.isNumeric && count > 2 ? 1e6 : 0);
  while (kept.reduce((product, { count }) => product * count, 1) > most) {
    kept.reduce((a, b) => plenty(b) >= plenty(a) ? b : a).count--;
  }
  return kept.map(({ dimension, count }) => thinnedLevels(dimension, count, anchors));
}

export function thinnedLevels(dimension: Dimension, most: number, anchors: number[]): Dimension {
  const { axis, levels } = dimension;
  if (!axis) return dimension;
  const anchored = anchors.flatMap((anchor) => levels.filter(({ offset }) => offset === offsetOn(axis, anchor)));
  return { ...dimension, levels: thinned(levels, most, anchored) };
}

export function otherAxes(plan: Plan, ...axes: (Axis | undefined)[]): Axis[] {
  return plan.swept.filter((other) => !axes.includes(other));
}

export function offsetOn(axis: Axis, condition: number): number {
  return positionOn(axis, condition) * axis.stride;
}

/** Up to `most` of the numbers from 0 to `count - 1`, evenly spread and including both ends. */
export function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => length === 1 ? 0 : Math.round(index * (count - 1) / (length - 1)));
}

/** At most so many items, in their order. Each wanted one takes the place of the nearest that an even spread would keep. */
export function thinned<Item>(items: Item[], most: number, wantedItems: Item[]): Item[] {
  if (items.length <= most) return items;
  const wanted = new Set(
    [...new Set(wantedItems)].map((item) => items.indexOf(item)).filter((at) => at >= 0).slice(0, most),
  );
  const kept = new Set(spread(items.length, most));
  for (const at of wanted.difference(kept)) {
    kept.delete([...kept.difference(wanted)].reduce((a, b) => Math.abs(b - at) < Math.abs(a - at) ? b : a));
    kept.add(at);
  }
  return items.filter((_, at) => kept.has(at));
}
