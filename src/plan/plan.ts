import { AXIS_NAMES, type AxisName, type Experiment, hasRandomness, RANDOM_KEYS } from "../config/keys.ts";
import { seedRange, sliceOfSeeds } from "../config/seeds.ts";
import { sidesOf } from "../config/values.ts";
import { liveBounds } from "../life/pattern.ts";
import type { Condition, Run } from "../life/run.ts";
import { type Moments, StoppingRule } from "./precision.ts";
import { SeedList } from "./seed_list.ts";

/** An axis with the values that one experiment gives it. */
export interface Axis {
  name: AxisName;
  /** Each value as a table shows it. */
  labels: string[];
  /** How many conditions lie between one value and the next. */
  stride: number;
}

/** Finds any run of an experiment from its number. There is never a list of all runs. */
export class Plan {
  /** The axes, slowest first. */
  readonly axes: Axis[] = [];
  readonly conditions: number = 1;
  /** Without randomness a pattern runs once, under a seed that nothing uses. */
  readonly seedList: SeedList;
  /** The runs in each condition, and in all, unless the stopping rule ends some early. */
  readonly seeds: number;
  readonly runs: number;
  /** The stopping rule of an experiment that has `precision`. */
  readonly stopping?: StoppingRule;
  readonly hasPlane: boolean;
  #latest?: { index: number; condition: Condition };

  constructor(readonly experiment: Experiment) {
    this.hasPlane = experiment.boundary.includes("plane");
    for (const name of AXIS_NAMES.filter((name) => experiment[name]).reverse()) {
      this.axes.unshift({ name, labels: labelsOnAxis(name, experiment), stride: this.conditions });
      this.conditions *= experiment[name]!.length;
    }
    this.seedList = new SeedList(experiment.seeds ?? [seedRange(0, 1)]);
    this.seeds = this.seedList.count;
    this.runs = this.conditions * this.seeds;
    if (experiment.precision) this.stopping = new StoppingRule(experiment.precision, experiment.minSeeds!, this.seeds);
  }

  /** The axes that have several values. */
  get swept(): Axis[] {
    return this.axes.filter(({ labels }) => labels.length > 1);
  }

  /** The axes that people are told of. */
  get shown(): Axis[] {
    return hasRandomness(this.experiment) ? this.axes : this.axes.filter(({ name }) => !RANDOM_KEYS.includes(name));
  }

  /** Conditions count from 0. */
  condition(index: number): Condition {
    if (this.#latest?.index === index) return this.#latest.condition;
    const { experiment } = this;
    const values = Object.fromEntries(
      this.axes.map((axis) => [axis.name, experiment[axis.name]![positionOn(axis, index)]]),
    );
    const { size, ...rest } = values;
    const condition = {
      symmetry: "C1",
      ...rest,
      ...sidesOf(size as string),
      maxGenerations: experiment.maxGenerations,
    } as Condition;
    if (condition.pattern) {
      condition.density = liveBounds(condition.pattern).population / (condition.width * condition.height);
    }
    this.#latest = { index, condition };
    return condition;
  }

  /** How many of a condition's runs the cap cut short. Under `"stop": "never"` they were meant to reach it. */
  cutShort(index: number, { limit }: { limit: number }): number {
    return limit > 0 && this.condition(index).stop !== "never" ? limit : 0;
  }

  /** Whether a condition has had all its runs. */
  isDone(index: number, moments: Moments): boolean {
    return this.stopping?.stops(moments, this.condition(index)) ?? moments.runs === this.seeds;
  }

  conditionIndexOf(runId: number): number {
    return Math.floor((runId - 1) / this.seeds);
  }

  runIdOf(conditionIndex: number, seedIndex: number): number {
    return conditionIndex * this.seeds + seedIndex + 1;
  }

  run(runId: number): Run {
    const condition = this.condition(this.conditionIndexOf(runId));
    const { objects: countsObjects, activity: countsActivity } = this.experiment;
    return { condition, seed: this.seedOf(runId), countsObjects, countsActivity };
  }

  seedOf(runId: number): number {
    return this.seedList.at(runId - 1 - this.conditionIndexOf(runId) * this.seeds);
  }
}

export function labelsOnAxis(name: AxisName, experiment: Experiment): string[] {
  return (experiment[name] ?? []).map((value) => typeof value === "object" ? value.name : String(value));
}

/** Which of an axis's values a condition has. */
export function positionOn({ labels, stride }: Axis, conditionIndex: number): number {
  return Math.floor(conditionIndex / stride) % labels.length;
}

export function labelAt(axis: Axis, conditionIndex: number): string {
  return axis.labels[positionOn(axis, conditionIndex)];
}

export function withFirstSeeds({ experiment, seedList }: Plan, count: number): Plan {
  return new Plan({ ...experiment, seeds: sliceOfSeeds(seedList.ranges, 0, count) });
}
