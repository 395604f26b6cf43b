// What the report's sections share.
import { allOffsets, type Dimension, NO_DIMENSION, offsetOn, otherAxes, spread } from "../analysis/grid.ts";
import { MAX_NAMES_SHOWN, type Row, type Study } from "../analysis/study.ts";
import { KEYS } from "../config/keys.ts";
import { MAX_GENERATIONS } from "../config/values.ts";
import { busyArea, type Condition } from "../life/run.ts";
import { capitalised, inProse, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Axis } from "../plan/plan.ts";
import { sum } from "../plan/sampling.ts";
import { type Chart, Figures } from "./charts/figure.ts";
import { type Content, type Html, markup } from "./page.ts";

/** The budget for pictures, in cells stepped: a few seconds even if no part of the board ever settles. */
const BUDGET = 4e10;
/** What a generation costs beyond its cells, and what making the pictures costs in generations. */
const OVERHEAD_CELLS = 1000;
const PICTURE_GENERATIONS = 200;

export interface Subject extends Study {
  /** How the user starts lifesweep in the results folder. */
  program: string;
  /** The conditions that no chart leaves out: the one nearest the defaults, and the longest-lived. */
  anchors: [usual: number, longest: number];
  figures: Figures;
}

export interface Section {
  heading: string;
  /** How to read what follows. */
  sentences: Content[];
  /** What comes before the charts, and after them. */
  lead?: Content;
  charts?: Chart[];
  rest?: Content;
}

export function subjectOf(study: Study, program: string): Subject {
  const { rows, plan } = study;
  const longest = rows.reduce((a, b) => byLifespan(b, a) > 0 ? b : a).condition;
  const usualOffset = (axis: Axis): number => {
    const position = axis.labels.indexOf(String(KEYS[axis.name].default));
    return position < 0 ? offsetOn(axis, longest) : position * axis.stride;
  };
  const isTelling = ({ name, labels: [label, ...more] }: Axis): boolean =>
    more.length === 0 && label !== "C1" && (name !== "window" || plan.experiment.stop.includes("unchanged"));
  const figures = new Figures(capitalised(describeCondition(plan.axes.filter(isTelling), 0)));
  return { ...study, program, anchors: [sum(plan.swept.map(usualOffset)), longest], figures };
}

/** Orders conditions from the shortest-lived to the longest. An unknown mean ranks highest. */
function byLifespan(a: Row, b: Row): number {
  const height = (row: Row): number => row.lifespan_mean ?? MAX_GENERATIONS + (row.limit + row.growing) / row.runs;
  return height(a) - height(b);
}

/** A command to be typed in the results folder. No word may need quoting. A line breaks before a flag if it can. */
export function commandFor({ program }: Subject, ...words: string[]): Html {
  const groups = [program, ...words].join(" ").split(/ (?=--)/);
  return markup`<pre><code>${groups.map((group, at) => [at > 0 && " ", markup`<span>${group}</span>`])}</code></pre>`;
}

export function whereToType({ program }: Subject): Html {
  const elsewhere = markup` If that has been copied out of the clone, install lifesweep and write
    <code>lifesweep</code> for <code>deno task</code>.`;
  return markup`Type commands in the folder that holds this report.${program !== "lifesweep" && elsewhere}`;
}

/** Decides which runs a section has time to simulate again. */
export class Budget {
  #left: number;

  constructor(multiple = 1) {
    this.#left = multiple * BUDGET;
  }

  affords(condition: Condition, generations: number): boolean {
    const cost = (busyArea(condition) + OVERHEAD_CELLS) * (generations + PICTURE_GENERATIONS);
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}

// Lays a sweep out for charts, so that like is compared with like: one key runs along a chart, one more may tell its
// series apart, and each combination of the rest is a panel of its own.

const MAX_PANELS = 6;

export interface View {
  along: Dimension;
  series: Dimension;
  /** Each panel's offset, and what is held fixed in it, in words. */
  panels: { offset: number; caption: string }[];
  /** What is left out, if anything. */
  leftOut?: string;
}

/** How many numbers fit along a chart, how many series in it, and how many panels are usual. */
export interface Limits {
  along?: number;
  series?: number;
  panels: number;
}

/** Where there is too much, it keeps an even spread and the subject's anchors. */
export function viewOf(subject: Subject, along = NO_DIMENSION, series = NO_DIMENSION, most: Limits): View {
  const rest = otherAxes(subject.plan, along.axis, series.axis);
  const combinations = rest.reduce((product, { labels }) => product * labels.length, 1);
  const offsets = combinations <= most.panels ? allOffsets(rest) : chainFrom(subject.anchors[0], rest, most.panels);
  const shown = [
    thinned(subject, along, along.isNumeric ? most.along : MAX_NAMES_SHOWN),
    thinned(subject, series, most.series),
  ];
  const omissions = [along, series].flatMap(({ axis, levels }, at) =>
    shown[at].levels.length < levels.length
      ? `${shown[at].levels.length} of ${withCommas(levels.length)} values of ${axis!.name}`
      : []
  );
  if (offsets.length < combinations) {
    const names = `${rest.length > 1 ? "combinations" : "values"} of ${inProse(rest.map(({ name }) => name))}`;
    omissions.push(`${offsets.length} of ${withCommas(combinations)} ${names}`);
  }
  return {
    along: shown[0],
    series: shown[1],
    panels: offsets.map((offset) => ({ offset, caption: describeCondition(rest, offset) })),
    leftOut: omissions.length > 0 ? `These charts show ${inProse(omissions)}.` : undefined,
  };
}

/** Panels that start at `first`'s, each differing from the one before in one thing. Every value gets one, if they fit. */
function chainFrom(first: number, axes: Axis[], usual: number): number[] {
  const needed = 1 + sum(axes.map(({ labels }) => labels.length - 1));
  const most = needed <= MAX_PANELS ? needed : usual;
  const steps = axes.flatMap((axis, order) => {
    const others = spread(axis.labels.length, most).map((at) => at * axis.stride);
    return others.filter((offset) => offset !== offsetOn(axis, first)).map((offset, turn) => ({ order, offset, turn }));
  });
  const taken = steps.sort((a, b) => a.turn - b.turn).slice(0, most - 1).sort((a, b) => a.order - b.order);
  const chain = [sum(axes.map((axis) => offsetOn(axis, first)))];
  for (const { order, offset } of taken) chain.push(chain.at(-1)! - offsetOn(axes[order], chain.at(-1)!) + offset);
  return chain;
}

/** Each anchor takes the place of the nearest level that an even spread would keep. */
function thinned({ anchors }: Subject, dimension: Dimension, most = 1): Dimension {
  const { axis, levels } = dimension;
  if (levels.length <= most) return dimension;
  const wanted = new Set(anchors.map((anchor) => levels.findIndex(({ offset }) => offset === offsetOn(axis!, anchor))));
  const kept = new Set(spread(levels.length, most));
  for (const at of wanted.difference(kept)) {
    kept.delete([...kept.difference(wanted)].reduce((a, b) => Math.abs(b - at) < Math.abs(a - at) ? b : a));
    kept.add(at);
  }
  return { ...dimension, levels: levels.filter((_, at) => kept.has(at)) };
}
