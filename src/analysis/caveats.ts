// What the runs leave unknown, and the extension that would fill it in.
import { mostRunsFor } from "../config/experiment_size.ts";
import { MAX_GENERATIONS } from "../config/limits.ts";
import { seedsAsFlag } from "../config/seed_words.ts";
import { withMoreSeeds } from "../config/seeds.ts";
import { endingUnderRepeat } from "../engine/engine.ts";
import { sum } from "../life/arithmetic.ts";
import { MAX_CYCLE_CELLS } from "../life/objects/count.ts";
import { counted, firstInProse, percent, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import { checkFrom, rareLifespan, runsForError } from "../plan/precision.ts";
import { totalOf } from "../tables/statistics.ts";
import { whyNotPrecise } from "./measures.ts";
import { type Row, totalCutShort } from "./row.ts";
import type { Study } from "./study.ts";

const MAX_NAMED = 8;
/** A list of seeds longer than this is better edited in a config. */
const LONGEST_FLAG = 200;

export interface Caveat {
  text: string;
  /** What an extension would do, as in "To add seeds", and its flags. */
  remedy?: { purpose: string; flags: string[] };
}

export function caveatsOf(study: Study): Caveat[] {
  const caveats = [ofCap(study), study.plan.stopping && ofPrecision(study), study.objects && ofObjects(study)];
  return caveats.filter((caveat) => caveat !== undefined);
}

function higherCap({ experiment: { maxGenerations } }: Plan): Caveat["remedy"] {
  const cap = Math.min(Math.max(10 * maxGenerations, 10_000), MAX_GENERATIONS);
  return cap === maxGenerations
    ? undefined
    : { purpose: 'To raise "maxGenerations"', flags: ["--max-generations", String(cap)] };
}

function ofCap({ plan, rows, runs }: Study): Caveat | undefined {
  const capped = totalCutShort(rows);
  if (capped === 0) return undefined;
  const remedy = higherCap(plan);
  const cap = counted(plan.experiment.maxGenerations, "generation");
  const text = `${counted(capped, "run")} of ${withCommas(runs)} reached the cap of ${cap} without ending. ` +
    "A mean lifespan is unknown if any of its runs did, and a final density counts them as they stood then.";
  return { text: remedy ? text : `${text} No higher cap is allowed.`, remedy };
}

function ofPrecision({ plan, rows }: Study): Caveat | undefined {
  const { precision } = plan.stopping!;
  const short = rows.filter((row) => whyNotPrecise(plan, row));
  if (short.length === 0) return undefined;
  const named = short.map((row) =>
    `${describeCondition(plan.swept, row.condition) || "the mean"} (${whyNotPrecise(plan, row)})`
  );
  const text = `Not precise to ${percent(precision)}: ${firstInProse(named, MAX_NAMED)}.`;
  const wantingRuns = short.filter((row) => row.lifespan_mean !== undefined);
  if (wantingRuns.length === 0) return { text };
  if (wantingRuns.some(({ runs }) => runs < plan.seeds)) {
    return {
      text: `${text} They stopped with seeds to spare.`,
      remedy: { purpose: "To add the runs that they lack", flags: [] },
    };
  }
  const needed = wantingRuns.reduce((most, row) => Math.max(most, runsNeeded(plan, row)), plan.seeds);
  // Seeds cost nothing until they are used, so there is room to spare.
  const wanted = Math.min(checkFrom(2 * needed), Math.floor(mostRunsFor(plan.experiment) / plan.conditions));
  const flag = wanted > plan.seeds && seedsAsFlag(withMoreSeeds(plan.seedList.ranges, wanted));
  if (!flag || flag.length > LONGEST_FLAG) return { text: `${text} More seeds, after the present ones, would help.` };
  return { text, remedy: { purpose: "To add seeds", flags: ["--seeds", flag] } };
}

function runsNeeded(plan: Plan, row: Row): number {
  const { precision } = plan.stopping!;
  const { lifespan_mean: mean = 0, lifespan_sd: sd = 0, lifespan_max: longest = 0 } = row;
  const rare = rareLifespan({ longest }, plan.condition(row.condition));
  const forCautiousError = runsForError(sd ** 2, rare, precision * Math.max(mean, 1));
  const forStandardError = mean > 0 ? (sd / precision / mean) ** 2 : 0;
  return Math.max(forCautiousError, forStandardError);
}

function ofObjects({ plan, rows, objects }: Study): Caveat | undefined {
  // Growing runs are counted as such.
  const unknown = objects!.unknown.filter(({ condition, runs_with }) => runs_with > rows[condition].growing);
  if (unknown.length === 0) return undefined;
  const runs = sum(unknown.map(({ condition, runs_with }) => runs_with - rows[condition].growing));
  const text = `The objects of ${counted(runs, "run")} are unknown and left out, which may bias the shares.`;
  if (totalOf(rows, "limit") > 0) return { text };
  const [{ condition, first_run_id: runId }] = unknown;
  // Only a run that ended as unchanged has to be simulated on to tell.
  const isCycle = plan.condition(condition).stop !== "unchanged" && rows[condition].growing === 0;
  const outcome = isCycle ? "cycle" : endingUnderRepeat(plan.run(runId)).outcome;
  if (outcome === "limit") {
    return { text: `${text} Run ${runId} does not repeat within the cap.`, remedy: higherCap(plan) };
  }
  const tooLarge = `has over ${withCommas(MAX_CYCLE_CELLS)} cells in its cycle`;
  return {
    text: `${text} Run ${runId} ${outcome === "growing" ? "goes on to grow" : tooLarge}, which no cap would change.`,
  };
}
