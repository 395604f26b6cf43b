// What the report needs from `runs.csv`, gathered in one pass.
import type { Plan } from "../experiment/plan.ts";
import { readRuns, type StoredRun } from "../results/read.ts";
import type { Statistics } from "../results/tables.ts";
import { lifespanRank } from "../results/tally.ts";

const LONGEST_SHOWN = 3;

export interface Survey {
  /** Longest first. */
  longest: StoredRun[];
  /** How many runs had each value. Only for an experiment of one condition. */
  lifespans: Map<number, number>;
  finalDensities: Map<number, number>;
}

export function surveyRuns(folder: string, plan: Plan, summary: Statistics[]): Survey {
  // The longest runs of all lie in the conditions with the longest runs.
  const conditions = [...summary.keys()]
    .sort((a, b) => lifespanRank(summary[b].lifespan_max) - lifespanRank(summary[a].lifespan_max)).slice(
      0,
      LONGEST_SHOWN,
    );

  const survey: Survey = { longest: [], lifespans: new Map(), finalDensities: new Map() };
  const { longest } = survey;
  const count = (counts: Map<number, number>, value: number | undefined): void => {
    if (plan.conditions === 1 && value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  };
  for (const run of readRuns(folder, plan, conditions)) {
    count(survey.lifespans, run.lifespan);
    count(survey.finalDensities, run.finalDensity);
    const place = longest.findLastIndex(({ lifespan }) => lifespanRank(lifespan) >= lifespanRank(run.lifespan)) + 1;
    if (place < LONGEST_SHOWN) {
      longest.splice(place, 0, run);
      longest.splice(LONGEST_SHOWN);
    }
  }
  return survey;
}
