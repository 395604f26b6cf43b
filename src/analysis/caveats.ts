// What the runs leave unknown, and the command that would fill it in.
import { mostRunsFor } from "../config/experiment_size.ts";
import { hasAsynchrony } from "../config/keys.ts";
import { MAX_GENERATIONS } from "../config/limits.ts";
import { seedsAsFlag } from "../config/seed_words.ts";
import { isAscending, withMoreSeeds } from "../config/seeds.ts";
import { endingUnderRepeat } from "../engine/engine.ts";
import { sum } from "../life/arithmetic.ts";
import { MAX_CYCLE_CELLS } from "../life/objects/count.ts";
import { FIRST_LOOK_AT_GROWTH } from "../life/plane/census.ts";
import { needsExactRepeat } from "../life/run.ts";
import type { CommandWords } from "../messages/commands.ts";
import { counted, percent, withCommas } from "../messages/wording.ts";
import { atStart, describeCondition } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import { addMoments, checkFrom, rareLifespan, runsForError } from "../plan/precision.ts";
import { momentsOf, totalOf } from "../tables/statistics.ts";
import { SUMMARY } from "../tables/summaries.ts";
import { firstGrowthIn, type Row, totalCutShort } from "./row.ts";
import type { Study } from "./study.ts";

const MAX_NAMED = 8;
/** A list of seeds longer than this is better edited in a config. */
const LONGEST_FLAG = 200;

export interface Caveat {
  text: string;
  /** Cases, to be shown one to a line below it. */
  items?: string[];
  remedy?: Remedy;
}

/** A `run` of the folder with other flags. */
export interface Remedy {
  /** What it would do, as in "To add seeds". */
  purpose: string;
  flags: string[];
  /** Where it cannot be an extension, a word for the name of its own folder. */
  newFolder?: string;
}

export function commandOf(
  { flags, newFolder }: Remedy,
  folder: string,
  pathOf: (word: string) => string,
): CommandWords {
  return ["run", folder, ...flags, ...newFolder ? ["--out", pathOf(newFolder)] : ["--extend"]];
}

/** `huntTime` is what a new hunt is offered for. */
export function caveatsOf(study: Study, huntTime = "1m"): Caveat[] {
  const caveats = [
    ofCap(study, huntTime),
    ofGrowth(study),
    ofEarlyStops(study),
    study.plan.stopping && ofPrecision(study),
    study.objects && ofObjects(study),
  ];
  return caveats.filter((caveat) => caveat !== undefined);
}

function higherCap({ experiment: { maxGenerations } }: Plan): Remedy | undefined {
  const cap = Math.min(Math.max(10 * maxGenerations, 10_000), MAX_GENERATIONS);
  return cap === maxGenerations
    ? undefined
    : { purpose: 'To give them longer, raise "maxGenerations"', flags: ["--max-generations", String(cap)] };
}

function ofCap(study: Study, huntTime: string): Caveat | undefined {
  const { plan, rows, runs } = study;
  const capped = totalCutShort(rows);
  if (capped === 0) return undefined;
  const remedy = fixedLengthInstead(study) ?? huntWithLowerCap(study, huntTime) ?? higherCap(plan);
  const cap = counted(plan.experiment.maxGenerations, "generation");
  const text = `${counted(capped, "run")} of ${withCommas(runs)} stopped at the cap of ${cap}, without ending. ` +
    "The means shown include these runs, with their values at the last generation. " +
    `${SUMMARY.file} leaves their conditions' mean lifespans empty.`;
  return { text: remedy ? text : `${text} No higher cap is allowed.`, remedy };
}

/** Below a synchrony of about 0.9 a large board never freezes, so no cap would be high enough. */
function neverFreezes({ plan }: Study, row: Row): boolean {
  return plan.condition(row.condition).synchrony < 1 && 2 * row.limit > row.runs;
}

function fixedLengthInstead(study: Study): Remedy | undefined {
  const { plan, rows } = study;
  if (2 * totalCutShort(rows.filter((row) => neverFreezes(study, row))) <= totalCutShort(rows)) return undefined;
  return {
    purpose: "Such boards may never freeze. For their density after a fixed number of generations",
    flags: ["--stop", "never", "--max-generations", String(plan.experiment.maxGenerations)],
    newFolder: "fixed-length",
  };
}

/** Where the cap takes most of a hunt's time, a higher one would leave it hardly any runs. */
function huntWithLowerCap({ plan, rows, results }: Study, time: string): Remedy | undefined {
  const { keep, precision, pattern, seeds, stop, maxGenerations: cap } = plan.experiment;
  const isHunt = keep === "notable" && !precision && !pattern && isAscending(seeds!) && seeds!.at(-1)!.step === 1;
  if (!isHunt || stop.includes("never") || cap < 2) return undefined;
  const moments = rows.map(({ condition }) => momentsOf(results.tally(condition))).reduce(addMoments);
  // The tallies do not have the length of a growing run, and this is the usual one.
  const others = Number(moments.sum) + moments.growing * Math.min(cap, FIRST_LOOK_AT_GROWTH);
  if (moments.capped * cap <= others) return undefined;
  const usualLife = rows.reduce((most, { lifespan_q3 = 0 }) => Math.max(most, lifespan_q3), 0);
  const lower = Math.ceil(Math.min(cap / 2, Math.max(cap / 20, Number((4 * usualLife).toPrecision(1)))));
  return {
    purpose:
      "These runs took most of the hunt's time. A new hunt with a lower cap makes more runs, but misses the longer lives",
    flags: ["--max-generations", String(lower), "--for", time],
    newFolder: `cap-${lower}`,
  };
}

function ofGrowth({ rows, results }: Study): Caveat | undefined {
  const first = firstGrowthIn(rows);
  if (first === undefined) return undefined;
  const grown = rows.filter(({ firstGrowth }) => firstGrowth !== undefined);
  const loss = `The final populations of ${counted(grown.length, "condition")} are unknown`;
  const whyStale = grown.values().map((row) => results.view.whyStale(row.condition, row)).find(Boolean);
  if (whyStale) {
    return { text: `${loss}, because ${whyStale}.`, remedy: { purpose: "To simulate them again", flags: [] } };
  }
  const text = `${loss}, because ${counted(totalOf(grown, "growing"), "run")} grew past the limit on the population.`;
  const flags = ["--max-generations", String(first - 1)];
  return {
    text,
    remedy: first > 1 ? { purpose: "To end every run before that happens", flags, newFolder: "shorter" } : undefined,
  };
}

/** On the plane gliders keep the population level, and where few cells update it stays level by chance. */
function ofEarlyStops({ plan, rows }: Study): Caveat | undefined {
  if (!plan.hasPlane && !hasAsynchrony(plan.experiment)) return undefined;
  const runs = totalOf(rows.filter(({ condition }) => needsExactRepeat(plan.condition(condition))), "unchanged");
  if (runs === 0) return undefined;
  const how = plan.hasPlane
    ? "On the plane that can happen while gliders are in flight"
    : "Below synchrony 1 that can happen by chance";
  const text = `The stop rule "unchanged" ended ${counted(runs, "run")} whose population stayed level. ${how}, ` +
    "so those boards may not have settled.";
  if (plan.experiment.stop.includes("repeat")) return { text: `${text} Use the results of the stop rule "repeat".` };
  return { text, remedy: { purpose: "To run until they do", flags: ["--stop", "repeat"], newFolder: "repeat" } };
}

function ofPrecision({ plan, rows }: Study): Caveat | undefined {
  const { precision } = plan.stopping!;
  const short = rows.filter((row) => row.whyNotPrecise);
  if (short.length === 0) return undefined;
  const named = short.slice(0, MAX_NAMED).map((row) =>
    `${describeCondition(plan.swept, row.condition) || "the mean"}: ${row.whyNotPrecise}`
  );
  return {
    text: `These means did not reach the precision of ${percent(precision)}:`,
    items: [...named, ...short.length > MAX_NAMED ? [`and ${withCommas(short.length - MAX_NAMED)} more`] : []],
    remedy: moreRuns(plan, short),
  };
}

function moreRuns(plan: Plan, short: Row[]): Remedy | undefined {
  const wantingRuns = short.filter((row) => row.lifespan_mean !== undefined);
  if (wantingRuns.length === 0) return undefined;
  if (wantingRuns.some(({ runs }) => runs < plan.seeds)) {
    return { purpose: "They have not used all their seeds. To add the runs that they need", flags: [] };
  }
  const needed = wantingRuns.reduce((most, row) => Math.max(most, runsNeeded(plan, row)), plan.seeds);
  // Seeds cost nothing until they are used, so there is room to spare.
  const wanted = Math.min(checkFrom(2 * needed), Math.floor(mostRunsFor(plan.experiment) / plan.conditions));
  const flag = wanted > plan.seeds && seedsAsFlag(withMoreSeeds(plan.seedList.ranges, wanted));
  return flag && flag.length <= LONGEST_FLAG ? { purpose: "To add seeds", flags: ["--seeds", flag] } : undefined;
}

function runsNeeded(plan: Plan, row: Row): number {
  const { precision } = plan.stopping!;
  const { lifespan_mean: mean = 0, lifespan_sd: sd = 0, lifespan_max: longest = 0 } = row;
  const rare = rareLifespan({ longest }, plan.condition(row.condition));
  const forCautiousError = runsForError(sd ** 2, rare, precision * Math.max(mean, 1));
  const forStandardError = mean > 0 ? (sd / precision / mean) ** 2 : 0;
  return Math.max(forCautiousError, forStandardError);
}

function ofObjects(study: Study): Caveat | undefined {
  const { plan, rows, objects } = study;
  const { unknown, hasShares, total } = objects!;
  // A few growing runs are counted as such.
  const notGrowing = unknown.filter(({ condition, runs_with }) => runs_with > rows[condition].growing);
  if (notGrowing.length === 0 && (hasShares || total === 0)) return undefined;
  const effect = hasShares
    ? "which may bias the shares"
    : "so a condition with over 1% of such runs has no shares or means";
  const runs = counted(sum(unknown.map(({ runs_with }) => runs_with)), "run");
  const text = `The objects of ${runs} are unknown and left out, ${effect}.`;
  // Where the cap cut runs short, its own warning has the command.
  if (notGrowing.length === 0 || totalCutShort(rows) > 0) return { text };
  const [{ condition, first_run_id: runId }] = notGrowing;
  if (neverFreezes(study, rows[condition])) return { text: `${text} Such boards may never freeze.` };
  // Only a run that ended as unchanged, or had not settled, has to be simulated again to tell.
  const isCycle = plan.condition(condition).stop !== "unchanged" &&
    rows[condition].growing + rows[condition].limit === 0;
  const outcome = isCycle ? "cycle" : endingUnderRepeat(plan.run(runId)).outcome;
  const first = `The first such run, ${atStart(plan, runId)},`;
  if (outcome === "limit") return { text: `${text} ${first} does not repeat within the cap.`, remedy: higherCap(plan) };
  const tooLarge = `has over ${withCommas(MAX_CYCLE_CELLS)} cells in its cycle`;
  const why = `${first} ${outcome === "growing" ? "goes on to grow" : tooLarge}, so a higher cap would not help.`;
  const mayOthersSettle = totalOf(rows, "limit") > 1;
  return { text: `${text} ${why}`, remedy: mayOthersSettle ? higherCap(plan) : undefined };
}
