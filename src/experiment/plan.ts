import type { Size } from "../life/board.ts";
import { type Pattern, populationOf } from "../life/pattern.ts";
import type { Condition, Run } from "../life/run.ts";
import { countSeeds, type Experiment } from "./experiment.ts";
import { sizeValue } from "./values.ts";

/** What can be swept, slowest first. `start` is the density or the pattern. */
export const AXES = ["rule", "boundary", "size", "start", "stop", "window"] as const;
export type Axis = typeof AXES[number];

/** Finds any run of an experiment from its number. There is never a list of all runs. */
export class Plan {
  readonly lengths: Record<Axis, number>;
  readonly conditions: number;
  /** Runs in each condition. */
  readonly seeds: number;
  readonly runs: number;
  readonly #sizes: Size[];
  readonly #starts: (number | Pattern)[];
  #latest?: { index: number; condition: Condition };

  constructor(readonly experiment: Experiment) {
    const { rule, boundary, size, density, pattern, stop, window, seeds } = experiment;
    this.#sizes = size.map((text) => sizeValue.parse(text, "size"));
    this.#starts = pattern ?? density ?? [];
    this.lengths = {
      rule: rule.length,
      boundary: boundary.length,
      size: size.length,
      start: this.#starts.length,
      stop: stop.length,
      window: window.length,
    };
    this.conditions = AXES.reduce((product, axis) => product * this.lengths[axis], 1);
    this.seeds = countSeeds(seeds);
    this.runs = this.conditions * this.seeds;
  }

  /** Where a condition, counted from 0, lies along each axis. */
  #coordinates(index: number): Record<Axis, number> {
    const at = { ...this.lengths };
    for (const axis of AXES.toReversed()) {
      at[axis] = index % this.lengths[axis];
      index = Math.floor(index / this.lengths[axis]);
    }
    return at;
  }

  condition(index: number): Condition {
    if (this.#latest?.index === index) return this.#latest.condition;
    const { rule, boundary, stop, window, maxGenerations } = this.experiment;
    const at = this.#coordinates(index);
    const size = this.#sizes[at.size];
    const condition = {
      rule: rule[at.rule],
      boundary: boundary[at.boundary],
      ...size,
      ...startFrom(this.#starts[at.start], size),
      stop: stop[at.stop],
      window: window[at.window],
      maxGenerations,
    };
    this.#latest = { index, condition };
    return condition;
  }

  conditionIndexOf(runId: number): number {
    return Math.floor((runId - 1) / this.seeds);
  }

  run(runId: number): Run {
    const { seeds = [0] } = this.experiment;
    const index = (runId - 1) % this.seeds;
    const seed = Array.isArray(seeds) ? seeds[index] : seeds.from + index * seeds.step;
    return { condition: this.condition(this.conditionIndexOf(runId)), seed };
  }
}

export function startFrom(start: number | Pattern, { width, height }: Size): Pick<Condition, "density" | "pattern"> {
  if (typeof start === "number") return { density: start };
  return { density: populationOf(start) / (width * height), pattern: start };
}

/** Up to `most` of the numbers from 0 to `count - 1`, evenly spread and including both ends. */
export function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => length === 1 ? 0 : Math.round(index * (count - 1) / (length - 1)));
}

/** The numbers from 1 to `count`, in an order whose every beginning is spread over them all. */
export function* sampleOrder(count: number): Generator<number> {
  const gcd = (a: number, b: number): number => b === 0 ? a : gcd(b, a % b);
  let stride = Math.ceil(count * 0.6180339887);
  while (gcd(stride, count) !== 1) stride++;
  for (let taken = 0, index = 0; taken < count; taken++, index = (index + stride) % count) yield index + 1;
}
