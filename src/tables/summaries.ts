// The tables that are derived from each condition's tally: its statistics and its lifespans.
import { OUTCOME_NAMES, OUTCOMES } from "../life/outcomes.ts";
import { integer, real, type TallyTable } from "./columns.ts";
import { figure } from "./csv.ts";
import { type Statistics, statisticsOf } from "./statistics.ts";
import { ascendingLifespans } from "./tally.ts";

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
    real("lifespan_sd", "The standard deviation of the lifespans, dividing by n - 1"),
    real("lifespan_se", "The standard error of lifespan_mean"),
    real("lifespan_low", "The low end of an interval that holds the true mean about 95% of the time"),
    real("lifespan_high", "The high end of that interval. It allows for one long run that the sample may have missed."),
    integer("lifespan_min", "The shortest lifespan"),
    real("lifespan_q1", "The lower quartile"),
    real("lifespan_median", "The median"),
    real("lifespan_q3", "The upper quartile"),
    integer("lifespan_max", "The longest lifespan"),
    integer("longest_run_id", "The number of the run that lived longest, or of the first to reach the cap"),
    real("final_density_mean", "The mean share of the cells that were alive when the runs ended"),
    real("final_density_sd", "The standard deviation of the final densities"),
    real("final_density_se", "The standard error of final_density_mean"),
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
