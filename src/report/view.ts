// Lays a sweep out for charts, so that like is compared with like: one key runs along a chart, one more may tell its
// series apart, and each combination of the rest is a panel of its own.
import { type Dimension, NO_DIMENSION, offsetsOf, otherAxes, thinnedGrid, thinnedLevels } from "../analysis/grid.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { inProse, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Subject } from "./subject.ts";

export interface View {
  along: Dimension;
  series: Dimension;
  /** Each panel's offset, and what is held fixed in it, in words. */
  panels: { offset: number; caption: string }[];
  /** What is left out, if anything. */
  leftOut?: string;
}

/** How many numbers fit along a chart, how many series in it, and how many panels there may be. */
export interface Limits {
  along?: number;
  series?: number;
  panels: number;
}

/** Where there is too much, it keeps an even spread and the subject's anchors. */
export function viewOf(subject: Subject, along = NO_DIMENSION, series = NO_DIMENSION, most: Limits): View {
  const rest = otherAxes(subject.plan, along.axis, series.axis);
  const { anchors } = subject;
  const combinations = rest.reduce((product, { labels }) => product * labels.length, 1);
  // Four panels of a whole grid stand two by two, so neighbours differ in one key.
  const offsets = offsetsOf(thinnedGrid(rest, most.panels, anchors));
  const shown = [
    thinnedLevels(along, along.isNumeric ? most.along ?? 1 : MAX_NAMES_SHOWN, anchors),
    thinnedLevels(series, most.series ?? 1, anchors),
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
