// Lays a sweep out for charts, so that like is compared with like: one axis runs along a chart, one more may tell its
// series apart, and each combination of the rest is a panel of its own.
import { sum } from "simple-statistics";
import { allOffsets, offsetOn, type Place, type Side, sideOf } from "../analysis/sides.ts";
import { MAX_NAMES_SHOWN } from "../analysis/study.ts";
import { inProse, withCommas } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Axis } from "../plan/plan.ts";
import { spread } from "../plan/sampling.ts";
import type { Statistics } from "../tables/statistics.ts";
import { byLifespan, type Subject } from "./subject.ts";

const MAX_PANELS = 6;

export interface Panel {
  offset: number;
  /** What is held fixed in it, in words. */
  caption: string;
}

export interface View {
  along: Side;
  series: Side;
  panels: Panel[];
  /** What is left out, if anything. */
  leftOut?: string;
}

/** How many numbers fit along a chart, how many series in it, and how many panels are usual. */
export interface Limits {
  along?: number;
  series?: number;
  panels: number;
}

/** Where there is too much, it keeps an even spread and the longest-lived condition. */
export function viewOf(subject: Subject, along = sideOf(undefined), series = sideOf(undefined), most: Limits): View {
  const rest = subject.plan.swept.filter((axis) => axis !== along.axis && axis !== series.axis);
  const combinations = rest.reduce((product, { labels }) => product * labels.length, 1);
  const offsets = combinations <= most.panels ? allOffsets(rest) : chainFrom(subject.best, rest, most.panels);
  const shown = {
    along: thinned(subject, along, along.isNumeric ? most.along : MAX_NAMES_SHOWN),
    series: thinned(subject, series, most.series),
  };

  const omissions = [omissionFrom(along, shown.along), omissionFrom(series, shown.series)].flat();
  if (offsets.length < combinations) {
    const names = `${rest.length > 1 ? "combinations" : "values"} of ${inProse(rest.map(({ name }) => name))}`;
    omissions.push(`${offsets.length} of ${withCommas(combinations)} ${names}`);
  }
  return {
    ...shown,
    panels: offsets.map((offset) => ({ offset, caption: describeCondition(rest, offset) })),
    leftOut: omissions.length > 0 ? `These charts show ${inProse(omissions)}.` : undefined,
  };
}

export function conditionsIn({ along, series, panels }: View): number[] {
  return panels.flatMap((panel) =>
    series.places.flatMap((line) => along.places.map((place) => panel.offset + line.offset + place.offset))
  );
}

/** Panels that start at `best`'s, each differing from the one before in one thing. Every value gets one, if they fit. */
function chainFrom(best: number, axes: Axis[], usual: number): number[] {
  const needed = 1 + sum(axes.map(({ labels }) => labels.length - 1));
  const most = needed <= MAX_PANELS ? needed : usual;
  const steps = axes.flatMap((axis, order) => {
    const others = spread(axis.labels.length, most).map((at) => at * axis.stride);
    return others.filter((offset) => offset !== offsetOn(axis, best)).map((offset, turn) => ({ order, offset, turn }));
  });
  const taken = steps.sort((a, b) => a.turn - b.turn).slice(0, most - 1).sort((a, b) => a.order - b.order);

  const chain = [sum(axes.map((axis) => offsetOn(axis, best)))];
  for (const { order, offset } of taken) chain.push(chain.at(-1)! - offsetOn(axes[order], chain.at(-1)!) + offset);
  return chain;
}

function omissionFrom({ axis, places, isNumeric }: Side, shown: Side): string[] {
  if (shown.places.length === places.length) return [];
  const chosen = isNumeric ? "" : ", from the shortest-lived to the longest";
  return [`${shown.places.length} of ${withCommas(places.length)} values of ${axis!.name}${chosen}`];
}

/** Names have no order of their own, so they are put in that of their lifespans first. */
function thinned({ best, summary }: Subject, side: Side, most = 1): Side {
  if (side.places.length <= most) return side;
  const own = offsetOn(side.axis!, best);
  const rowOf = ({ offset }: Place): Statistics => summary[best - own + offset];
  const places = side.isNumeric ? side.places : side.places.toSorted((a, b) => byLifespan(rowOf(a), rowOf(b)));
  const kept = spread(places.length, most);
  const wanted = places.findIndex(({ offset }) => offset === own);
  const nearest = kept.reduce((a, b) => Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a);
  return { ...side, places: kept.map((index) => places[index === nearest ? wanted : index]) };
}
