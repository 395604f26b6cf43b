// The horizontal axis for a swept key that has numbers. Its scale keeps the values apart.
import type { Dimension } from "../../analysis/grid.ts";
import { amount, type Spec } from "./encodings.ts";

/** Up to so many values get a tick each. */
const MAX_TICKS = 12;

/** The points have their number in the field `at`. */
export function numberLine({ axis, title, levels }: Dimension, isLog?: boolean): { x: Spec; transform?: Spec[] } {
  const values = levels.map(({ value }) => value!);
  const isFew = values.length <= MAX_TICKS;
  const isSize = axis?.name === "size";
  const name = isSize ? `${title} (cells a side)` : title;

  // Synchrony is swept ever closer to 1, and noise over powers of ten beside none at all.
  const gaps = values.map((value) => 1 - value).filter((gap) => gap > 0).reverse();
  if (axis?.name === "synchrony" && areCrowded(gaps)) {
    const decades = [0.9, 0.99, 0.999, 0.9999, 0.99999, 0.999999, 1];
    const ticks = {
      values: (isFew ? values : decades).map((value) => value - 1),
      labelExpr: "format(1 + datum.value, '.12~g')",
    };
    const x = aroundZero(
      "belowOne",
      `${name}, on a log scale of its distance from 1`,
      values.map((value) => value - 1),
      ticks,
    );
    return { x, transform: [{ calculate: "datum.at - 1", as: "belowOne" }] };
  }
  if (values[0] === 0 && isFew && areCrowded(values.slice(1))) {
    return { x: aroundZero("at", `${name}, log scale above 0`, values, { values, format: "~g" }) };
  }

  const ticks = { values, tickCount: 1000, labelOverlap: "greedy", labelSeparation: 2 };
  if (isLog ?? areCrowded(values)) return { x: amount("at", name, values, true, isFew || isSize ? ticks : {}) };
  const scale = { domain: [values[0], values.at(-1)!], nice: !isSize, zero: false };
  return { x: { field: "at", type: "quantitative", title: name, scale, axis: isSize ? ticks : {} } };
}

/** A scale that is logarithmic away from 0, and has a place for 0 too. */
function aroundZero(field: string, title: string, values: number[], ticks: Spec): Spec {
  const nearest = Math.min(...values.map(Math.abs).filter((size) => size > 0));
  const scale = {
    type: "symlog",
    constant: nearest / 4,
    domain: [values[0], values.at(-1)!],
    nice: false,
    zero: false,
  };
  return { field, type: "quantitative", title, scale, axis: { ...ticks, tickCount: 1000, labelOverlap: "greedy" } };
}

/** Whether ascending values crowd at the low end. */
function areCrowded(values: number[]): boolean {
  const [least, most] = [values[0], values.at(-1)!];
  return least > 0 && most / least >= 16 && values[values.length - 1 >> 1] < (least + most) / 3;
}
