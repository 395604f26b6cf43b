// The main measure of an experiment in which every condition has `"stop": "never"`: the live cells at the cap.
import { capitalised, withCommas } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { totalOf } from "../tables/statistics.ts";
import { finalMeasure, type MainMeasure } from "./measures.ts";
import type { Row } from "./row.ts";

export function fixedLengthMeasure(plan: Plan, rows: Row[], isSample: boolean): MainMeasure {
  const measure = finalMeasure(plan);
  const noun = plan.hasPlane ? "population" : "density";
  const generation = withCommas(plan.experiment.maxGenerations);
  return {
    ...measure,
    title: `${isSample ? `Mean ${noun}` : capitalised(noun)} at generation ${generation}`,
    heightOf: (row) => measure.read(row, plan).value ?? Infinity,
    whyUnknown: ({ runs, growing }) => runs === 1 ? "growing" : `${withCommas(growing)} of ${withCommas(runs)} growing`,
    columns: (own, { sample, single }) => [
      ...single.outcome,
      ...single.population,
      ...isSample || !plan.hasPlane ? [own] : [],
      ...sample.outcomes,
    ],
    notes: () => [],
    hasTellingLifespans: totalOf(rows, "limit") === 0,
    sections: ["census", "objects", "outcomes", "finals", "runs"],
    meaningOfCap: "The length of every run. If it has not settled by then, the tables say “limit”.",
    methods: ["An interval of about 95% is the mean ± 2 standard errors."],
  };
}
