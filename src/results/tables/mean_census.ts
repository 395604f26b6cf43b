import { ascendingLifespans } from "../sums/statistics.ts";
import { countKeptGenerations, runsIn, totalPopulation } from "../sums/tally.ts";
import { figure } from "./csv.ts";
import { type ConditionTable, integer, real } from "./table.ts";

export const MEAN_CENSUS: ConditionTable = {
  file: "mean_census.csv",
  about: "Each condition's mean population and survival over time",
  rowsFor: "condition",
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    real("mean_population", "Over all runs: one that has ended keeps its last population, or keeps cycling"),
    integer("surviving", "The runs whose lifespan is greater than this generation, or unknown"),
  ],
  countRows: ({ generations, every }) => countKeptGenerations(generations, every),
  remedy: 'raise "censusEvery"',

  *rows(tally) {
    const runs = runsIn(tally);
    const yetToEnd = ascendingLifespans(tally).reverse();
    let surviving = runs;
    for (let generation = 0;; generation = Math.min(generation + tally.every, tally.generations)) {
      while (yetToEnd.length > 0 && yetToEnd.at(-1)!.lifespan <= generation) surviving -= yetToEnd.pop()!.runs;
      yield `${generation},${figure(Number(totalPopulation(tally, generation)) / runs)},${surviving}`;
      if (generation === tally.generations) return;
    }
  },
};
