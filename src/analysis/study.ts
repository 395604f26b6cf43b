// A complete experiment, as the terminal and the report see it.
import type { Plan } from "../plan/plan.ts";
import { spread } from "../plan/sampling.ts";
import { Ranking, type Results, type StoredRun } from "../store/results.ts";
import { RUNS } from "../tables/runs.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";
import { type Average, averageOf } from "./averages.ts";
import { type Caveat, caveatsOf } from "./caveats.ts";
import { type AllObjects, readObjects } from "./objects.ts";
import { axesByMerit, type Side, sideOf } from "./sides.ts";

/** Batches are single seeds up to this many in all conditions together, which keeps memory flat past it. */
const MAX_BATCHES = 2_000_000;
const RUNS_SHOWN = 3;
/** Rules and patterns have no order to thin them by, so up to this many are all shown. */
export const MAX_NAMES_SHOWN = 300;

export interface Study {
  tables: Results;
  plan: Plan;
  summary: Statistics[];
  runs: number;
  /** Whether conditions have several runs, and so means and errors. */
  isSample: boolean;
  /** The runs that reached the cap. */
  capped: number;
  /** The swept axes, best for a chart first. */
  sides: Side[];
  /** The objects, if the experiment counts them. */
  objects?: AllObjects;
  caveats: Caveat[];
  /** Reads `runs.csv` the first time that it is called. */
  survey(): Survey;
}

export interface Survey {
  /** The longest-lived runs, longest first, and the first that kept growing. */
  longest: StoredRun[];
  growing: StoredRun[];
  /** Each condition's mean lifespan, where that is known. */
  means: (Average | undefined)[];
  /** How much longer each seed lives in one condition than in another. Empty where batches hold several seeds. */
  gains(condition: number, over: number): number[];
  /** How many runs had each value. Only for an experiment of one condition. */
  lifespans: Map<number, number>;
  finalPopulations: Map<number, number>;
}

export function readStudy(tables: Results): Study {
  const { plan } = tables;
  const { summary } = tables;
  const runs = totalOf(summary, "runs");
  const objects = plan.experiment.objects ? readObjects(tables) : undefined;
  const capped = totalOf(summary, "limit");
  const sides = axesByMerit(plan).map(sideOf);
  const caveats = caveatsOf(plan, summary, objects);
  let surveyed: Survey | undefined;
  const survey = (): Survey => surveyed ??= surveyRuns(tables, summary);
  return { tables, plan, summary, runs, isSample: runs > summary.length, capped, sides, objects, caveats, survey };
}

function surveyRuns(tables: Results, summary: Statistics[]): Survey {
  const { plan } = tables;
  const seeds = summary.reduce((most, { runs }) => Math.max(most, runs), 0);
  const batches = Math.min(seeds, Math.floor(MAX_BATCHES / plan.conditions));
  const sums = summary.map(() => new Float64Array(batches));
  const counts = summary.map(() => new Float64Array(batches));
  const longest = new Ranking(RUNS_SHOWN);
  const growing = new Ranking(RUNS_SHOWN);
  const lifespans = new Map<number, number>();
  const finalPopulations = new Map<number, number>();
  const count = (histogram: Map<number, number>, value: number): void => {
    if (plan.conditions === 1) histogram.set(value, (histogram.get(value) ?? 0) + 1);
  };

  for (const run of tables.rows<StoredRun>(RUNS)) {
    (run.outcome === "growing" ? growing : longest).add(run);
    if (run.outcome !== "growing") count(finalPopulations, run.final_population);
    if (run.lifespan === undefined) continue;
    count(lifespans, run.lifespan);
    const batch = plan.seedIndexOf(run.run_id) % batches;
    sums[run.condition][batch] += run.lifespan;
    counts[run.condition][batch]++;
  }

  const gains = (condition: number, over: number): number[] =>
    [...Array(batches === seeds ? seeds : 0).keys()]
      .filter((seed) => counts[condition][seed] && counts[over][seed])
      .map((seed) => sums[condition][seed] - sums[over][seed]);
  const means = summary.map((row, at) => row.limit > 0 ? undefined : averageOf(sums[at], counts[at]));
  return { longest: longest.leaders(), growing: growing.leaders(), means, gains, lifespans, finalPopulations };
}

/** Rules and patterns differ most in how their runs end, which a lifespan does not show. */
export function comparesNames({ sides }: Study): boolean {
  return sides.some(({ axis }) => axis!.name === "rule" || axis!.name === "pattern");
}

/** The conditions that a table has room for. */
export function conditionsShown(study: Study, most: number): number[] {
  return spread(study.plan.conditions, comparesNames(study) ? MAX_NAMES_SHOWN : most);
}
