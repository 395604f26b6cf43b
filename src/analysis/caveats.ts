// What the runs leave unknown, and what would mend it.
import { sum } from "simple-statistics";
import { MAX_GENERATIONS, MAX_RUNS } from "../config/values.ts";
import { endingUnderRepeat } from "../engine/engine.ts";
import { MAX_CYCLE_CELLS } from "../life/objects/count.ts";
import { countRanked } from "../life/outcomes.ts";
import { counted, percent, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import { checkFrom, MIN_LIFESPANS } from "../plan/precision.ts";
import { longerSeedsAsFlag } from "../plan/seeds.ts";
import { type Statistics, totalOf } from "../tables/statistics.ts";
import type { AllObjects } from "./objects.ts";

const MAX_NAMED = 8;
/** A list of seeds longer than this is better edited in a config. */
const LONGEST_FLAG = 200;

export interface Caveat {
  text: string;
  /** What an extension would do, as in "To add seeds", and its flags. */
  remedy?: { purpose: string; flags: string[] };
}

export function caveatsOf(plan: Plan, summary: Statistics[], objects: AllObjects | undefined): Caveat[] {
  const caveats = [ofCap(plan, summary), ofPrecision(plan, summary), objects && ofObjects(plan, summary, objects)];
  return caveats.filter((caveat) => caveat !== undefined);
}

function higherCap({ experiment: { maxGenerations } }: Plan): Caveat["remedy"] {
  const cap = Math.min(Math.max(10 * maxGenerations, 10_000), MAX_GENERATIONS);
  if (cap === maxGenerations) return undefined;
  return { purpose: 'To raise "maxGenerations"', flags: ["--max-generations", String(cap)] };
}

function ofCap(plan: Plan, summary: Statistics[]): Caveat | undefined {
  const capped = totalOf(summary, "limit");
  if (capped === 0) return undefined;
  const remedy = higherCap(plan);
  const runs = `${counted(capped, "run")} of ${withCommas(totalOf(summary, "runs"))}`;
  const text = `${runs} reached the cap of ${counted(plan.experiment.maxGenerations, "generation")} without ending. ` +
    "A mean lifespan is unknown if any of its runs did, and a median if half of them did.";
  return { text: remedy ? text : `${text} No higher cap is allowed.`, remedy };
}

/** The standard error of a condition's mean lifespan, as a share of it. */
export function relativeError({ lifespan_mean: mean, lifespan_se: error }: Statistics): number | undefined {
  return error && error / mean!;
}

function ofPrecision(plan: Plan, summary: Statistics[]): Caveat | undefined {
  const precision = plan.stopping?.precision;
  if (!precision) return undefined;
  /** At least 1 for a condition that ran out of seeds: how many times as many it would need. */
  const shortfall = (row: Statistics): number =>
    row.limit > 0 || countRanked(row) === 0 || row.runs < plan.seeds
      ? 0
      : Math.max(((relativeError(row) ?? 0) / precision) ** 2, MIN_LIFESPANS / countRanked(row));
  const trouble = (row: Statistics): string | undefined => {
    if (row.limit > 0) return "a run reached the cap";
    if (countRanked(row) === 0) return "every run grew";
    if (countRanked(row) < MIN_LIFESPANS) return `only ${counted(countRanked(row), "lifespan")}`;
    return shortfall(row) > 1 ? percent(relativeError(row)!) : undefined;
  };

  const named = [...summary.keys()].filter((at) => trouble(summary[at]));
  if (named.length === 0) return undefined;
  const words = (at: number): string => `${describeCondition(plan.swept, at) || "the mean"} (${trouble(summary[at])})`;
  const more = named.length > MAX_NAMED ? `; and ${withCommas(named.length - MAX_NAMED)} more` : "";
  const text = `Not precise to ${percent(plan.experiment.precision!)}: ` +
    `${named.slice(0, MAX_NAMED).map(words).join("; ")}${more}.`;
  const times = summary.reduce((most, row) => Math.max(most, shortfall(row)), 0);
  if (times <= 1) return { text };

  // Seeds cost nothing until they are used, so there is room to spare.
  const wanted = Math.min(checkFrom(2 * times * plan.seeds), Math.floor(MAX_RUNS / plan.conditions));
  const flag = wanted > plan.seeds && longerSeedsAsFlag(plan.seedList, wanted);
  if (!flag || flag.length > LONGEST_FLAG) return { text: `${text} More seeds, after the present ones, would help.` };
  return { text, remedy: { purpose: "To add seeds", flags: ["--seeds", flag] } };
}

function ofObjects(plan: Plan, summary: Statistics[], { unknown }: AllObjects): Caveat | undefined {
  // Growing runs are finds, and are counted as such.
  const rows = [...unknown].filter(([condition, { runs_with }]) => runs_with > summary[condition].growing);
  if (rows.length === 0) return undefined;
  const runs = sum(rows.map(([condition, { runs_with }]) => runs_with - summary[condition].growing));
  const text = `The objects of ${counted(runs, "run")} are unknown and left out, which may bias the shares.`;
  if (totalOf(summary, "limit") > 0) return { text };

  const runId = rows[0][1].first_run_id;
  const run = plan.run(runId);
  // Under `repeat` the summary tells, with no replay.
  const isCycle = run.condition.stop === "repeat" && summary[rows[0][0]].growing === 0;
  const outcome = isCycle ? "cycle" : endingUnderRepeat(run).outcome;
  const first = `${text} Run ${runId}`;
  if (outcome === "limit") return { text: `${first} does not repeat within the cap.`, remedy: higherCap(plan) };
  const tooLarge = `has over ${withCommas(MAX_CYCLE_CELLS)} cells in its cycle`;
  return { text: `${first} ${outcome === "growing" ? "goes on to grow" : tooLarge}, which no cap would change.` };
}
