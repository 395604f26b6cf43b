// How settings, conditions and runs are put into words for people.
import type { Experiment, KeyName } from "../config/keys.ts";
import { describeSeeds } from "../config/seed_words.ts";
import { formatSize } from "../life/board.ts";
import { BOUNDARIES, type Boundary, isBounded } from "../life/boundaries.ts";
import { extentOf, liveBounds, type Pattern } from "../life/pattern.ts";
import { abridged, capitalised, counted, fromTo, inProse, percent, withCommas } from "../messages/wording.ts";
import { KEY_WORDS } from "./key_words.ts";
import { type Axis, labelAt, Plan } from "./plan.ts";

/** A condition by its values on some axes, such as "torus, density 0.3". */
export function describeCondition(axes: Axis[], conditionIndex: number): string {
  return axes.map((axis) => KEY_WORDS[axis.name].phrase(labelAt(axis, conditionIndex))).join(", ");
}

/** The values of each key that decides a run. */
export function describeSettings({ shown: axes, experiment }: Plan): Map<KeyName, string> {
  const { seeds, precision, minSeeds, maxGenerations } = experiment;
  const settings = new Map<KeyName, string>(axes.map(({ name, labels }) => [name, abridged(labels)]));
  if (seeds) settings.set("seeds", describeSeeds(seeds));
  if (precision) settings.set("precision", percent(precision)).set("minSeeds", withCommas(minSeeds!));
  settings.set("maxGenerations", withCommas(maxGenerations));
  return experiment.keep === "notable" ? settings.set("keep", experiment.keep) : settings;
}

/** Some keys with an experiment's values, such as "size 20x20, 50x50; seeds 1 to 300". */
export function describeKeys(experiment: Experiment, names: KeyName[]): string {
  const settings = describeSettings(new Plan(experiment));
  return names.map((name) => `${name} ${settings.get(name) ?? experiment[name as "census"] ?? "left out"}`).join("; ");
}

export function describeRun(plan: Plan, runId: number): string {
  const start = describeStart(plan, runId);
  return plan.experiment.pattern ? `Run ${runId}, ${start}` : capitalised(start);
}

/** What was read and where it runs, such as "board.txt: 5 live cells in 5x5, centred on 50x50 with a dead border". */
export function describePatterns(patterns: Pattern[], sizes: string[], boundaries: Boundary[]): string {
  const name = patterns.length === 1 ? patterns[0].name : counted(patterns.length, "board");
  const populations = fromTo(patterns.map((pattern) => liveBounds(pattern).population), withCommas);
  const cells = `${populations} live ${populations === "1" ? "cell" : "cells"}`;
  const byArea = patterns.map(extentOf).sort((a, b) => a.width * a.height - b.width * b.height).map(formatSize);
  const boxes = [...new Set([byArea[0], byArea.at(-1)])].join(" to ");

  const bounded = boundaries.filter((boundary) => isBounded({ boundary }));
  const placed = patterns.filter(({ anchor }) => anchor).length;
  const how = placed === 0
    ? "centred"
    : placed === patterns.length && sizes.length === 1
    ? "placed"
    : "placed or centred";
  const edges = inProse(
    bounded.map((boundary) => BOUNDARIES[boundary].wraps ? "as a torus" : "with a dead border"),
    "or",
  );
  const places = [
    bounded.length > 0 && `${how} on ${abridged(sizes, 4)} ${edges}`,
    bounded.length < boundaries.length && "on the open plane",
  ];
  return `${name}: ${cells} in ${boxes}, ${places.filter(Boolean).join(", and ")}`;
}

export function headingOf(axis: Axis, conditionIndex: number): string {
  return KEY_WORDS[axis.name].heading(labelAt(axis, conditionIndex));
}

/** What sets a run apart from the others, such as "size 50x50, density 0.3, seed 12". */
export function describeStart(plan: Plan, runId: number): string {
  const axes = plan.axes.filter((axis) => axis.name === "pattern" || plan.swept.includes(axis));
  const setting = describeCondition(axes, plan.conditionIndexOf(runId));
  return [setting, plan.experiment.seeds && `seed ${plan.seedOf(runId)}`].filter(Boolean).join(", ");
}

/** The same to follow a figure, such as "at density 0.3, seed 12" or "from acorn.rle". */
export function atStart(plan: Plan, runId: number): string {
  return `${plan.swept.some(({ name }) => name !== "pattern") ? "at" : "from"} ${describeStart(plan, runId)}`;
}
