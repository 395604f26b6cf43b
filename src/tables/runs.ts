// The tables that have rows of single runs: their endings, and their censuses.
import type { Experiment } from "../config/keys.ts";
import { OUTCOME_NAMES } from "../life/outcomes.ts";
import { type Condition, type EngineResult, peakGeneration, type Run } from "../life/run.ts";
import { birthsAndDeaths, birthsAt, valueAt } from "../life/series.ts";
import { type Column, integer, ofActivity, real, type RunTable, type TallyTable, text } from "./columns.ts";
import { figure } from "./csv.ts";
import { runsIn } from "./tally.ts";

/** What the columns of `runs.csv` are worked out from. */
interface Finished {
  experiment: Experiment;
  run: Run;
  result: EngineResult;
  populations: Uint32Array;
  peak: number;
  final: number;
}

/** A column for each run is one entry here. */
export const RUN_COLUMNS: (Column & { of(finished: Finished): number | string | undefined })[] = [
  {
    ...integer("seed", "The seed of the soup, and of a random run's draws; empty for a pattern that needs none"),
    of: ({ run, experiment }) => experiment.seeds && run.seed,
  },
  {
    ...text("outcome", `How the run ended: ${OUTCOME_NAMES.join(", ")}. limit means that it reached the cap.`),
    of: ({ result }) => result.outcome,
  },
  {
    ...integer(
      "lifespan",
      "The generation at which it died out, or its final steady population or cycle began; empty for limit and growing",
    ),
    of: ({ result }) => result.lifespan,
  },
  { ...integer("generations", "The generation at which it ended"), of: ({ result }) => result.generations },
  {
    ...integer(
      "period",
      "The length of its cycle. For a growing run, the generations in which it gains the same again.",
    ),
    of: ({ result }) => result.period,
  },
  { ...integer("initial_population", "The live cells at generation 0"), of: ({ populations }) => populations[0] },
  {
    ...integer("peak_population", "The most live cells at any time"),
    of: ({ populations, peak }) => populations[peak],
  },
  { ...integer("peak_generation", "The first generation with peak_population live cells"), of: ({ peak }) => peak },
  { ...integer("final_population", "The live cells when it ended"), of: ({ final }) => final },
  { ...real("final_density", "final_population divided by width × height"), of: finalDensity },
];

/** Rounding is slow, and a condition's final populations recur. */
const densities = new WeakMap<Condition, string[]>();

function finalDensity({ run: { condition }, final }: Finished): string {
  const known = densities.getOrInsertComputed(condition, () => []);
  return known[final] ??= figure(final / (condition.width * condition.height));
}

function finishedRun(run: Run, result: EngineResult, experiment: Experiment): Finished {
  const { populations, generations } = result;
  return {
    experiment,
    run,
    result,
    populations,
    peak: peakGeneration(result),
    final: valueAt(populations, result, generations),
  };
}

/** What follows the condition columns in a run's row. */
export function fieldsOfRun(run: Run, result: EngineResult, experiment: Experiment): string {
  const finished = finishedRun(run, result, experiment);
  return RUN_COLUMNS.map((column) => column.of(finished)).join(",");
}

export const RUNS: RunTable = {
  file: "runs.csv",
  about: "A row for each run",
  madeFrom: "runs",
  hasRunId: true,
  hasCondition: true,
  columns: RUN_COLUMNS,
  isIn: ({ keep }) => keep === "all",
  countRows: runsIn,
  write(rows, result, run, experiment) {
    const finished = finishedRun(run, result, experiment);
    rows.startRow();
    for (const column of RUN_COLUMNS) rows.field(column.of(finished));
    rows.endRow();
  },
};

export const NOTABLE_RUNS: TallyTable = {
  file: "notable_runs.csv",
  about:
    "The longest-lived runs, the first that did not end, and the first to leave each object. This is not a random sample.",
  madeFrom: "tallies",
  hasRunId: true,
  hasCondition: true,
  columns: RUN_COLUMNS,
  isIn: ({ keep }) => keep === "notable",
  countRows: ({ notable }) => notable.length,
  rows: ({ notable }, conditionFields) => notable.map(({ runId, fields }) => `${runId},${conditionFields}${fields}`),
};

export const CENSUS: RunTable = {
  file: "census.csv",
  about: "Each run's population over time",
  madeFrom: "runs",
  hasRunId: true,
  hasCondition: false,
  columns: [
    integer("generation", "Counted from 0, the starting board"),
    integer("population", "The live cells"),
    ofActivity(integer("births", "The cells that came alive since the generation before; empty at generation 0")),
    ofActivity(integer("deaths", "The cells that died since the generation before; empty at generation 0")),
  ],
  isIn: ({ census }) => census !== "none",
  countRows: ({ censusRows }) => censusRows,
  write(rows, result, _run, { censusEvery }) {
    const { populations, activities, generations } = result;
    const isAllListed = populations.length > generations;
    if (isAllListed) return rows.census(populations, censusEvery, activities && birthsAndDeaths(result));
    for (let multiple = 0; multiple < generations + censusEvery; multiple += censusEvery) {
      const generation = Math.min(multiple, generations);
      rows.startRow();
      rows.field(generation);
      rows.field(valueAt(populations, result, generation));
      if (activities) {
        const births = birthsAt(result, generation);
        rows.field(generation > 0 ? births : "");
        rows.field(generation > 0 ? valueAt(activities, result, generation) - births : "");
      }
      rows.endRow();
    }
  },
};
