import { type Axis, AXIS_NAMES, type AxisName, axisNamed, labelOf } from "../config/axes.ts";
import { includesPlane } from "../life/boundaries.ts";
import type { Condition, Run } from "../life/run.ts";
import type { Experiment } from "./experiment.ts";
import { type Moments, StoppingRule } from "./precision.ts";
import { countSeeds, seedAt, type Seeds } from "./seeds.ts";

/** An axis with the values that one experiment gives it. */
export interface PlanAxis {
  name: AxisName;
  values: unknown[];
  /** How many conditions lie between one value and the next. */
  stride: number;
  /** Its entry, in the words that suit this experiment. */
  entry: Axis<unknown>;
}

/** Finds any run of an experiment from its number. There is never a list of all runs. */
export class Plan {
  /** The axes, slowest first. */
  readonly axes: PlanAxis[] = [];
  readonly conditions: number = 1;
  /** A pattern runs once, under a seed that nothing uses. */
  readonly seedList: Seeds;
  /** The runs in each condition, and in all, unless the stopping rule ends some early. */
  readonly seeds: number;
  readonly runs: number;
  /** The stopping rule of an experiment that has `precision`. */
  readonly stopping?: StoppingRule;
  readonly hasPlane: boolean;
  #latest?: { index: number; condition: Condition };

  constructor(readonly experiment: Experiment) {
    this.hasPlane = includesPlane(experiment.boundary!);
    for (const name of AXIS_NAMES.toReversed()) {
      const values = experiment[name];
      if (!values) continue;
      const entry = { ...axisNamed(name), ...this.hasPlane && axisNamed(name).onPlane };
      this.axes.unshift({ name, values, stride: this.conditions, entry });
      this.conditions *= values.length;
    }
    this.seedList = experiment.seeds ?? [0];
    this.seeds = countSeeds(this.seedList);
    this.runs = this.conditions * this.seeds;
    if (experiment.precision) this.stopping = new StoppingRule(experiment.precision, experiment.minSeeds!, this.seeds);
  }

  /** The axes that have several values. */
  get swept(): PlanAxis[] {
    return this.axes.filter(({ values }) => values.length > 1);
  }

  /** Conditions count from 0. */
  condition(index: number): Condition {
    if (this.#latest?.index === index) return this.#latest.condition;
    const condition = { symmetry: "C1" } as Condition;
    for (const axis of this.axes) {
      Object.assign(condition, axis.entry.decide(valueAt(axis, index), condition));
    }
    condition.maxGenerations = this.experiment.maxGenerations;
    this.#latest = { index, condition };
    return condition;
  }

  /** Whether a condition has had all its runs. */
  isDone(index: number, moments: Moments): boolean {
    return this.stopping?.stops(moments, this.condition(index)) ?? moments.runs === this.seeds;
  }

  conditionIndexOf(runId: number): number {
    return Math.floor((runId - 1) / this.seeds);
  }

  seedIndexOf(runId: number): number {
    return (runId - 1) % this.seeds;
  }

  runIdOf(conditionIndex: number, seedIndex: number): number {
    return conditionIndex * this.seeds + seedIndex + 1;
  }

  run(runId: number): Run {
    const condition = this.condition(this.conditionIndexOf(runId));
    const seed = seedAt(this.seedList, this.seedIndexOf(runId));
    return { condition, seed, countsObjects: this.experiment.objects };
  }
}

/** Which of an axis's values a condition has. */
export function positionOn({ values, stride }: PlanAxis, conditionIndex: number): number {
  return Math.floor(conditionIndex / stride) % values.length;
}

export function valueAt(axis: PlanAxis, conditionIndex: number): unknown {
  return axis.values[positionOn(axis, conditionIndex)];
}

export function labelAt(axis: PlanAxis, conditionIndex: number): string {
  return labelOf(axis.name, valueAt(axis, conditionIndex));
}
