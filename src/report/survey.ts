// What the report needs from `runs.csv`, gathered in one pass.
import { longestRuns, type StoredRun } from "../results/read/longest_runs.ts";
import type { Subject } from "./subject.ts";

const LONGEST_SHOWN = 3;

export interface Survey {
  /** The longest-lived runs, longest first. */
  longest: StoredRun[];
  /** How many runs had each value. Only for an experiment of one condition. */
  lifespans: Map<number, number>;
  finalDensities: Map<number, number>;
}

export function surveyRuns({ tables, plan, summary }: Subject): Survey {
  const lifespans = new Map<number, number>();
  const finalDensities = new Map<number, number>();
  const count = (counts: Map<number, number>, value: number | undefined): void => {
    if (plan.conditions === 1 && value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  };
  const longest = longestRuns(tables, summary, LONGEST_SHOWN, (run) => {
    count(lifespans, run.lifespan);
    count(finalDensities, run.final_density);
  });
  return { longest, lifespans, finalDensities };
}
