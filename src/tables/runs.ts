// The tables that have rows for each run: its ending, and its census.
import { lifespanRank, type Outcome, OUTCOME_NAMES } from "../life/outcomes.ts";
import { peakGeneration } from "../life/run.ts";
import { inProse } from "../messages/wording.ts";
import { figure } from "./csv.ts";
import { integer, real, type RunTable, text } from "./table.ts";
import { considerLongest, runsIn } from "./tally.ts";

export const RUNS: RunTable = {
  file: "runs.csv",
  about: "A row for each run",
  rowsFor: "run",
  hasCondition: true,
  columns: [
    integer("seed", "The seed of the random start; empty for a pattern"),
    text("outcome", `How the run ended: ${inProse(OUTCOME_NAMES, "or")}. limit means that it reached the cap.`),
    integer("lifespan", "When it died out, or its final steady stretch or cycle began; empty for limit and growing"),
    integer("generations", "The generation at which it ended"),
    integer("period", "The length of its cycle, or of the steps of its steady growth"),
    integer("initial_population", "The live cells at generation 0"),
    integer("peak_population", "The most live cells in any generation"),
    integer("peak_generation", "The first generation with that many"),
    integer("final_population", "The live cells when it ended"),
    real("final_density", "Those over the area of width by height"),
  ],
  countRows: runsIn,
  remedy: "use fewer seeds",

  writerFor({ width, height, pattern }) {
    // Rounding is slow, and final populations recur.
    const densities = new Map<number, string>();
    const densityOf = (population: number): string => figure(population / (width * height));
    return (rows, { outcome, lifespan, generations, period, populations }, seed) => {
      const peak = peakGeneration(populations);
      const final = populations[generations];
      rows.startRow();
      rows.number(pattern ? undefined : seed);
      rows.word(outcome);
      rows.number(lifespan);
      rows.number(generations);
      rows.number(period);
      rows.number(populations[0]);
      rows.number(populations[peak]);
      rows.number(peak);
      rows.number(final);
      rows.word(densities.getOrInsertComputed(final, densityOf));
      rows.endRow();
    };
  },

  renumber(tally, runId, [_seed, outcome, lifespan]) {
    considerLongest(tally, runId, lifespanRank({ outcome: outcome as Outcome, lifespan: Number(lifespan) }));
  },
};

export const CENSUS: RunTable = {
  file: "census.csv",
  about: "Each run's population over time",
  rowsFor: "run",
  hasCondition: false,
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    integer("population", "The live cells"),
  ],
  isIn: ({ census }) => census !== "none",
  countRows: ({ censusRows }) => censusRows,
  remedy: 'raise "censusEvery", or set "census" to "per-run" or "none"',
  writerFor: (_condition, { censusEvery }) => (rows, { populations }) => rows.series(populations, censusEvery),
};
