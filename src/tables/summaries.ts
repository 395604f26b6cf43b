// The tables that are derived from each condition's tally: its statistics, and its mean census.
import { countRanked, OUTCOME_NAMES, OUTCOMES, outcomesOn } from "../life/outcomes.ts";
import type { Experiment } from "../plan/experiment.ts";
import { figure } from "./csv.ts";
import { ascendingLifespans, type Statistics, statisticsOf } from "./statistics.ts";
import { type ConditionTable, integer, ownColumnsOf, real } from "./table.ts";
import { countKeptGenerations, totalPopulation } from "./tally.ts";

export const SUMMARY: ConditionTable = {
  file: "summary.csv",
  about: "A row of statistics for each condition",
  rowsFor: "condition",
  columns: [
    integer("runs", "The condition's runs"),
    ...OUTCOME_NAMES.map((outcome) => ({
      ...integer(outcome, OUTCOMES[outcome].about),
      isIn: ({ boundary }: Experiment) => outcomesOn(boundary!).includes(outcome),
    })),
    real("lifespan_mean", "The mean lifespan, in generations"),
    real("lifespan_sd", "Its standard deviation, dividing by n - 1"),
    real("lifespan_se", "The standard error of the mean"),
    integer("lifespan_min", "The shortest lifespan"),
    real("lifespan_q1", "The lower quartile"),
    real("lifespan_median", "The median"),
    real("lifespan_q3", "The upper quartile"),
    integer("lifespan_max", "The longest lifespan"),
    integer("longest_run_id", "The number of the run that lived longest, or of the first to reach the cap"),
    real("final_density_mean", "The mean of the live cells when the runs ended, over the area of width by height"),
    real("final_density_sd", "Its standard deviation"),
  ],
  countRows: () => 1,
  remedy: "sweep fewer values",

  rows(tally, { width, height }, experiment) {
    const statistics = statisticsOf(tally, width * height);
    const fields = ownColumnsOf(SUMMARY, experiment).map(({ name, type }) => {
      const value = statistics[name as keyof Statistics];
      return type === "real" ? figure(value) : value;
    });
    return [fields.join(",")];
  },
};

export const MEAN_CENSUS: ConditionTable = {
  file: "mean_census.csv",
  about: "Each condition's mean population and survival over time",
  rowsFor: "condition",
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    real("mean_population", "Over all runs: one that has ended keeps its last population, or keeps cycling"),
    integer("surviving", "The runs whose lifespan is greater than this generation, or unknown"),
  ],
  countRows: ({ outcomes, generations, every }) => countRanked(outcomes) && countKeptGenerations(generations, every),
  remedy: 'raise "censusEvery"',

  *rows(tally) {
    const runs = countRanked(tally.outcomes);
    const yetToEnd = ascendingLifespans(tally).reverse();
    let surviving = runs;
    for (let generation = 0; runs > 0; generation = Math.min(generation + tally.every, tally.generations)) {
      while (yetToEnd.length > 0 && yetToEnd.at(-1)!.lifespan <= generation) surviving -= yetToEnd.pop()!.runs;
      yield `${generation},${figure(Number(totalPopulation(tally, generation)) / runs)},${surviving}`;
      if (generation === tally.generations) return;
    }
  },
};
