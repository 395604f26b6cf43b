// Lays a sweep out for charts, so that like is compared with like: one key runs along a chart, one more may tell its
// series apart, and each combination of the rest is a panel of its own.
import { allOffsets, type Dimension, NO_DIMENSION, offsetOn, otherAxes, spread } from "../analysis/grid.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { sum } from "../life/arithmetic.ts";
import { inProse, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Axis } from "../plan/plan.ts";
import type { Subject } from "./subject.ts";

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
