// mean_census.csv: each series of a condition over time, as a mean with its standard error.
import type { Condition } from "../life/run.ts";
import { integer, ofActivity, real, type TallyTable } from "./columns.ts";
import { figure } from "./csv.ts";
import { generationInRow, rowAtOrBefore } from "./mean_census_rows.ts";
import { type SeriesTally, sumsInRow } from "./series_tally.ts";
import { hasMeanPopulation, standardDeviation } from "./statistics.ts";
import { ascendingLifespans, runsIn, type Tally } from "./tally.ts";

export const MEAN_CENSUS: TallyTable = {
  file: "mean_census.csv",
  about: "Each condition's mean population and survival over time",
  madeFrom: "tallies",
  hasRunId: false,
  hasCondition: true,
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    real(
      "mean_population",
      "The mean number of live cells. A run that has ended keeps its last population, or keeps cycling. " +
        "Growing runs are left out.",
    ),
    integer("surviving", "The runs whose lifespan is greater than this generation, or unknown"),
    real("se_population", "The standard error of mean_population"),
    ofActivity(real("mean_activity", "The mean number of births plus deaths; empty at generation 0")),
    ofActivity(real("se_activity", "The standard error of mean_activity")),
  ],
  countRows,
  *rows(tally, conditionFields, condition) {
    const [population, activity] = tally.series;
    const yetToEnd = ascendingLifespans(tally).reverse();
    const rows = countRows(tally);
    const meanOf = meanFinder(tally, condition);
    let surviving = runsIn(tally);
    for (let row = 0; row < rows; row++) {
      const generation = Math.min(generationInRow(row, tally.every), tally.generations);
      while (yetToEnd.length > 0 && yetToEnd.at(-1)![0] <= generation) surviving -= yetToEnd.pop()![1];
      const { value, error } = meanOf(population, row);
      const fields = `${conditionFields}${generation},${figure(value)},${surviving},${figure(error)}`;
      const ofActivity = activity && (generation > 0 ? meanOf(activity, row) : {});
      yield ofActivity ? `${fields},${figure(ofActivity.value)},${figure(ofActivity.error)}` : fields;
    }
  },
};

/** What is unknown is absent. */
interface Mean {
  value?: number;
  error?: number;
}

/** Gives a function from a series and a row to the mean there. */
function meanFinder(tally: Tally, condition: Condition): (series: SeriesTally, row: number) => Mean {
  const { growing } = tally.outcomes;
  const runs = runsIn(tally) - growing;
  if (!hasMeanPopulation({ runs: runsIn(tally), growing }, condition)) return () => ({});
  return (series, row) => {
    const generation = generationInRow(row, tally.every);
    const [sum, squares] = generation < tally.generations
      ? sumsInRow(series, generation, row)
      : sumsInRow(series, tally.generations);
    const deviation = tally.lacksSquares ? undefined : standardDeviation(runs, sum, squares);
    return { value: Number(sum) / runs, error: deviation && deviation / Math.sqrt(runs) };
  };
}

/** The activity in a condition's last row. */
export function finalActivity(tally: Tally, condition: Condition): Mean {
  return meanFinder(tally, condition)(tally.series[1], countRows(tally) - 1);
}

/** The last generation has a row of its own, unless it is one of those that are kept anyway. */
function countRows(tally: Tally): number {
  const { generations, every, outcomes } = tally;
  if (outcomes.growing === runsIn(tally)) return 0;
  return generations === 0 ? 1 : rowAtOrBefore(generations - 1, every) + 2;
}
