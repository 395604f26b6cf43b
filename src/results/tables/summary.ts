import { type Statistics, statisticsOf } from "../sums/statistics.ts";
import { figure } from "./csv.ts";
import { type ConditionTable, integer, real } from "./table.ts";

export const SUMMARY: ConditionTable = {
  file: "summary.csv",
  about: "A row of statistics for each condition",
  rowsFor: "condition",
  columns: [
    integer("runs", "The condition's runs"),
    integer("extinct", "Those that died out"),
    integer("unchanged", "Those whose population stayed the same for a whole window"),
    integer("cycle", "Those whose board came back exactly"),
    integer("limit", "Those that reached the cap. A lifespan statistic that depends on one is empty."),
    real("lifespan_mean", "The mean lifespan, in generations"),
    real("lifespan_sd", "Its standard deviation, dividing by n - 1"),
    real("lifespan_se", "The standard error of the mean"),
    integer("lifespan_min", "The shortest lifespan"),
    real("lifespan_q1", "The lower quartile"),
    real("lifespan_median", "The median"),
    real("lifespan_q3", "The upper quartile"),
    integer("lifespan_max", "The longest lifespan"),
    integer("longest_run_id", "The number of the run that lived longest, or of the first to reach the cap"),
    real("final_density_mean", "The mean share of cells alive when the runs ended"),
    real("final_density_sd", "Its standard deviation"),
  ],
  countRows: () => 1,
  remedy: "sweep fewer values",

  rows(tally, { width, height }) {
    const statistics = statisticsOf(tally, width * height);
    const fields = SUMMARY.columns.map(({ name, type }) => {
      const value = statistics[name as keyof Statistics];
      return type === "real" ? figure(value) : value;
    });
    return [fields.join(",")];
  },
};
