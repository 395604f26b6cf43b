// The main measure of an experiment in which every condition has `"stop": "never"`: the live cells at the cap.
import { hasNoise } from "../config/keys.ts";
import { capitalised, withCommas } from "../messages/wording.ts";
import type { Plan } from "../plan/plan.ts";
import { totalOf } from "../tables/statistics.ts";
import { finalMeasure, type MainMeasure } from "./measures.ts";
import { firstGrowthIn, type Row } from "./row.ts";

export function fixedLengthMeasure(plan: Plan, rows: Row[], isSample: boolean): MainMeasure {
  const measure = finalMeasure(plan);
  const noun = plan.hasPlane ? "population" : "density";
  const generation = withCommas(plan.experiment.maxGenerations);
  const hasOutcomes = !hasNoise(plan.experiment);
  return {
    ...measure,
    title: `${isSample ? `Mean ${noun}` : capitalised(noun)} at generation ${generation}`,
    heightOf: (row) => measure.read(row, plan).value ?? Infinity,
    rangeInTitle: "(± standard error)",
    cellOf(row): string {
      const estimate = measure.read(row, plan);
      if (estimate.value !== undefined) return measure.describe(estimate);
      return row.runs === 1 ? "growing" : `${withCommas(row.growing)} of ${withCommas(row.runs)} growing`;
    },
    columns: (own, { sample, single }) => [
      ...hasOutcomes ? single.outcome : [],
      ...plan.hasPlane ? [] : single.population,
      own,
      ...hasOutcomes ? sample.outcomes : [],
    ],
    notes(shown): string[] {
      const first = firstGrowthIn(shown);
      if (first === undefined) return [];
      return [
        `A run that was stopped for growing has no population at generation ${generation}, so its condition has no ` +
        `figure. The first was stopped at generation ${withCommas(first)}.`,
      ];
    },
    showsLifespans: totalOf(rows, "limit") === 0,
    hasOutcomes,
    sections: hasOutcomes
      ? ["finals", "overTime", "objects", "outcomes", "runs", "catalogue"]
      : ["finals", "overTime", "example"],
    meaningOfCap: "The length of every run.",
    meaningOfGrowing: "A run is stopped as growing when its population becomes very large.",
    nameOfLimit: "not settled",
    methods: [
      "We give each mean ± its standard error.",
      ...totalOf(rows, "growing") > 0 ? ["We give none for a condition in which any run was stopped for growing."] : [],
    ],
  };
}
