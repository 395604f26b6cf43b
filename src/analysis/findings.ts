// The answer to an experiment, in a sentence for each swept key.
import { sum } from "simple-statistics";
import type { AxisName } from "../config/keys.ts";
import { isBounded } from "../life/boundaries.ts";
import { countRanked, type Outcome } from "../life/outcomes.ts";
import { counted, inProse, percent, roughly, rounded, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import { totalOf } from "../tables/statistics.ts";
import { Effect } from "./effects.ts";
import { describeReading, MEAN_LIFESPAN } from "./measures.ts";
import { describeObjectEffect } from "./object_effects.ts";
import { allOffsets, linesAlong, type Place, type Side } from "./sides.ts";
import type { Study } from "./study.ts";

const MAX_NAMED = 3;

export interface Finding {
  topic: string;
  sentence: string;
}

/** Keys that people ask more of than a mean lifespan. A sentence here stands in for that of the mean. */
const OWN_QUESTIONS: Partial<Record<AxisName, typeof describeFates>> = { rule: describeFates, stop: describeStopRule };

export function findingsOf(study: Study): Finding[] {
  const { plan, sides, objects, isSample } = study;
  const isChance = !isSample && !plan.experiment.pattern;
  const room = describeRoom(study);
  const compared = isChance || room ? [] : sides;
  // Objects are counted on the cycle, wherever the stop rule ends a run.
  const forObjects = objects?.total && isSample ? sides.filter(({ axis }) => !/^(stop|window)$/.test(axis!.name)) : [];
  return [
    finding("Objects", describeCommonest(study)),
    ...forObjects.map((side) => finding(`Objects, by ${side.axis!.name}`, describeObjectEffect(study, side))),
    finding("Lifespan", plan.conditions === 1 ? describeOnly(study) : isChance && describeChance(study)),
    finding("Room", room),
    ...compared.map((side) => finding(side.title.replace(/ \(.*/, ""), describeKey(study, side))),
    finding("Growing", describeGrowing(study)),
  ].flat();
}

function finding(topic: string, text: string | false | undefined): Finding[] {
  return text ? [{ topic, sentence: `${text}.` }] : [];
}

function describeKey(study: Study, side: Side): string {
  if (linesAlong(study.plan, side).length === 0) return "it means nothing under the stop rule “repeat”";
  return OWN_QUESTIONS[side.axis!.name]?.(study, side) ?? new Effect(study, side, ({ phrase }) => phrase).describe();
}

function describeOnly({ summary: [row], isSample }: Study): string | undefined {
  if (countRanked(row) === 0) return undefined;
  const mean = describeReading(MEAN_LIFESPAN, MEAN_LIFESPAN.read(row, 0), " generations");
  if (!isSample) return mean;
  const median = row.lifespan_median === undefined ? [] : [`the median ${rounded(row.lifespan_median)}`];
  const longest = row.lifespan_max === undefined ? [] : [`the longest ${rounded(row.lifespan_max)}`];
  return inProse([`the mean is ${mean}`, ...median, ...longest]);
}

function describeChance({ plan, survey }: Study): string {
  const doubt = "each condition is a single run, so any difference may be chance: add seeds to see what a key does";
  const [{ lifespan, condition }] = [...survey().longest, ...survey().growing];
  if (lifespan === undefined) return doubt;
  const setting = describeCondition(plan.swept, condition);
  return `${doubt}; the longest, ${counted(lifespan, "generation")}, is for ${setting}`;
}

function describeCommonest({ objects }: Study): string | undefined {
  if (!objects?.total) return undefined;
  const commonest = objects.finds.slice(0, MAX_NAMED).map(({ name, apgcode, count }) =>
    `${name ?? apgcode} (${percent(count / objects.total)})`
  );
  return `the runs leave ${counted(objects.finds.length, "kind")}, most often ${inProse(commonest)}`;
}

function describeGrowing({ summary, runs }: Study): string | undefined {
  const growing = totalOf(summary, "growing");
  if (growing === 0) return undefined;
  const share = runs > 1 ? `${counted(growing, "run")} of ${withCommas(runs)}` : "the run";
  return `${share} kept growing; such a run has no lifespan, and the statistics leave it out`;
}

const FATES: Record<string, Outcome[]> = {
  "die out": ["extinct"],
  "settle": ["unchanged", "cycle"],
  "keep growing": ["growing"],
  "reach the cap": ["limit"],
};

/** What becomes of most runs under each rule. Nothing if that is the same for all. */
function describeFates({ plan, summary }: Study, side: Side): string | undefined {
  const lines = linesAlong(plan, side);
  const fateOf = ({ offset }: Place): string => {
    const rows = lines.map((line) => summary[line + offset]);
    const runsThat = (fate: string): number => sum(FATES[fate].map((outcome) => totalOf(rows, outcome)));
    return Object.keys(FATES).reduce((a, b) => runsThat(b) > runsThat(a) ? b : a);
  };
  const groups = Map.groupBy(side.places, fateOf);
  if (groups.size < 2) return undefined;
  const clauses = Object.keys(FATES).filter((fate) => groups.has(fate)).map((fate) => {
    const labels = groups.get(fate)!.map(({ label }) => label);
    const many = `${counted(labels.length, "rule")} (such as ${inProse(labels.slice(0, MAX_NAMED))})`;
    return `${fate} under ${labels.length > 2 * MAX_NAMED ? many : inProse(labels)}`;
  });
  return `${lines.length > 1 ? "over all the other settings, " : ""}runs most often ${clauses.join("; ")}`;
}

/** How large a board must be for each pattern to live as it does on the plane. That covers every swept key. */
function describeRoom({ plan, summary, sides }: Study): string | undefined {
  const [sizes, boundaries] = ["size", "boundary"].map((name) => sides.find(({ axis }) => axis!.name === name));
  const plane = boundaries?.places.find(({ offset }) => !isBounded(plan.condition(offset)));
  if (!plan.experiment.pattern || !sizes?.isNumeric || !plane) return undefined;
  const others = plan.swept.filter((axis) => axis !== boundaries!.axis && axis !== sizes.axis);
  const lines = allOffsets(others);
  if (lines.length > 2 * MAX_NAMED) return undefined;

  const roomFor = (line: number, wall: Place): string => {
    const lifespan = summary[line + plane.offset].lifespan_mean;
    const agrees = sizes.places.map(({ offset }) => summary[line + wall.offset + offset].lifespan_mean === lifespan);
    const first = lifespan === undefined ? -1 : agrees.indexOf(true);
    const who = describeCondition(others, line) || "the pattern";
    if (first < 0) return `at no size for ${who}`;
    const beyond = agrees.includes(false, first) ? ", though not at every larger size" : "";
    return `at ${sizes.places[first].label} for ${who} (${counted(lifespan!, "generation")}${beyond})`;
  };
  return boundaries!.places.filter((place) => place !== plane)
    .map((wall) =>
      `a ${wall.phrase} first gives the plane's lifespan ${inProse(lines.map((line) => roomFor(line, wall)))}`
    )
    .join("; ");
}

/** How often the rule of an unchanged population never fires, or fires before the run has settled. */
function describeStopRule(study: Study, side: Side): string {
  const { plan, summary, survey, isSample } = study;
  const effect = new Effect(study, side, ({ label }) => `“${label}”`).describe();
  const [unchanged, repeat] = ["unchanged", "repeat"].map((stop) => side.places.find(({ label }) => label === stop)!);
  const lines = linesAlong(plan, side).map((line) => {
    const row = summary[line + unchanged.offset];
    const gains = survey().gains(line + repeat.offset, line + unchanged.offset);
    const early = gains.filter((gain) => gain > plan.condition(line).window);
    return { line, never: row.cycle / row.runs, early: early.length / gains.length };
  });
  if (!isSample || study.capped > 0 || lines.some(({ early }) => Number.isNaN(early))) return effect;

  const others = plan.swept.filter((axis) => axis !== side.axis);
  const across = (share: "never" | "early"): string => {
    const ranked = lines.toSorted((a, b) => a[share] - b[share]);
    const ends = [...new Set([ranked[0], ranked.at(-1)!])];
    const where = (line: number): string => others.length > 0 ? ` (${describeCondition(others, line)})` : "";
    return ends.map((end) => `${roughly(100 * end[share])}%${where(end.line)}`).join(" to ");
  };
  const fires = `before a run has settled in ${across("early")} of runs, and never in ${across("never")}`;
  return `“unchanged” fires ${fires}; ${effect}`;
}
