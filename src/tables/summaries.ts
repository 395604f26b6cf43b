// The tables that are derived from each condition's tally: its statistics, its lifespans and its mean census.
import { OUTCOME_NAMES, OUTCOMES } from "../life/outcomes.ts";
import { integer, real, type TallyTable } from "./columns.ts";
import { figure } from "./csv.ts";
import { generationInRow, rowAtOrBefore } from "./mean_census_rows.ts";
import { hasMeanPopulation, type Statistics, statisticsOf } from "./statistics.ts";
import { ascendingLifespans, runsIn, type Tally } from "./tally.ts";

export const SUMMARY: TallyTable = {
  file: "summary.csv",
  about: "A row of statistics for each condition",
  madeFrom: "tallies",
  hasRunId: false,
  hasCondition: true,
  columns: [
    integer("runs", "The condition's runs"),
    ...OUTCOME_NAMES.map((outcome) => integer(outcome, OUTCOMES[outcome].about)),
    real("lifespan_mean", "The mean lifespan, in generations"),
    real("lifespan_sd", "Its standard deviation, dividing by n - 1"),
    real("lifespan_se", "The standard error of the mean"),
    real("lifespan_low", "The low end of an interval that holds the true mean about 95% of the time"),
    real("lifespan_high", "Its high end, which allows for one long run that the sample has not met"),
    integer("lifespan_min", "The shortest lifespan"),
    real("lifespan_q1", "The lower quartile"),
    real("lifespan_median", "The median"),
    real("lifespan_q3", "The upper quartile"),
    integer("lifespan_max", "The longest lifespan"),
    integer("longest_run_id", "The number of the run that lived longest, or of the first to reach the cap"),
    real("final_density_mean", "The mean of the live cells when the runs ended, over the area of width by height"),
    real("final_density_sd", "Its standard deviation"),
    real("final_density_se", "The standard error of that mean"),
  ],
  countRows: () => 1,

  rows(tally, conditionFields, condition) {
    const statistics = statisticsOf(tally, condition);
    const fields = SUMMARY.columns.map(({ name, type }) => {
      const value = statistics[name as keyof Statistics];
      return type === "real" ? figure(value) : value;
    });
    return [conditionFields + fields.join(",")];
  },
};

export const LIFESPANS: TallyTable = {
  file: "lifespans.csv",
  about: "How many of each condition's runs had each known lifespan",
  madeFrom: "tallies",
  hasRunId: false,
  hasCondition: true,
  columns: [integer("lifespan", "A lifespan that occurs"), integer("runs", "The runs that had it")],
  isIn: ({ keep }) => keep === "notable",
  countRows: ({ lifespans }) => lifespans.size,
  rows: (tally, conditionFields) => ascendingLifespans(tally).map((counted) => conditionFields + counted.join(",")),
};

export const MEAN_CENSUS: TallyTable = {
  file: "mean_census.csv",
  about: "Each condition's mean population and survival over time",
  madeFrom: "tallies",
  hasRunId: false,
  hasCondition: true,
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    real("mean_population", "Growing runs aside. A run that has ended keeps its last population, or keeps cycling"),
    integer("surviving", "The runs whose lifespan is greater than this generation, or unknown"),
  ],
  countRows: countMeanCensusRows,
  *rows(tally, conditionFields, condition) {
    const counts = { runs: runsIn(tally), growing: tally.outcomes.growing };
    const yetToEnd = ascendingLifespans(tally).reverse();
    let surviving = counts.runs;
    for (const row of Array(countMeanCensusRows(tally)).keys()) {
      const generation = Math.min(generationInRow(row, tally.every), tally.generations);
      while (yetToEnd.length > 0 && yetToEnd.at(-1)![0] <= generation) surviving -= yetToEnd.pop()![1];
      let total = tally.excess[row] ?? 0n;
      for (const tail of tally.tails.values()) total += tail[generation % tail.length];
      const mean = hasMeanPopulation(counts, condition) ? Number(total) / (counts.runs - counts.growing) : undefined;
      yield `${conditionFields}${generation},${figure(mean)},${surviving}`;
    }
  },
};

/** The last generation has a row of its own, unless it is one of those that are kept anyway. */
function countMeanCensusRows(tally: Tally): number {
  const { generations, every, outcomes } = tally;
  if (outcomes.growing === runsIn(tally)) return 0;
  return generations === 0 ? 1 : rowAtOrBefore(generations - 1, every) + 2;
}
