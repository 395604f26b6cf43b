// Lays a sweep out for charts, so that like is compared with like: one axis runs along a chart, one more may tell its
// series apart, and each combination of the rest is a panel of its own.
import { describeCondition } from "../experiment/describe.ts";
import { type Plan, type PlanAxis, positionOn } from "../experiment/plan.ts";
import { spread } from "../experiment/sampling.ts";
import { allOffsets, type Side } from "../findings/sides.ts";
import { inProse, withCommas } from "../messages/wording.ts";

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

export interface Limits {
  along: number;
  series: number;
  panels: number;
}

/** Where there is too much, it keeps an even spread and the condition `best`. */
export function viewOf(plan: Plan, best: number, along: Side, series: Side, most: Limits): View {
  const rest = plan.swept.filter((axis) => axis !== along.axis && axis !== series.axis);
  const combinations = rest.reduce((product, { values }) => product * values.length, 1);
  const offsets = combinations <= most.panels ? allOffsets(rest) : offsetsNear(best, rest, most.panels);

  const omissions = [omissionFrom(along, most.along), omissionFrom(series, most.series)];
  if (offsets.length < combinations) {
    const names = inProse(rest.map(({ name }) => name));
    omissions.push(
      `${offsets.length} of ${withCommas(combinations)} ${rest.length > 1 ? "combinations" : "values"} of ${names}`,
    );
  }
  const named = omissions.filter((omission) => omission !== undefined);
  return {
    along: thinned(along, most.along, best),
    series: thinned(series, most.series, best),
    panels: offsets.map((offset) => ({ offset, caption: describeCondition(rest, offset) })),
    leftOut: named.length > 0 ? `These charts show ${inProse(named)}.` : undefined,
  };
}

export function conditionsIn({ along, series, panels }: View): number[] {
  return panels.flatMap((panel) =>
    series.places.flatMap((line) => along.places.map((place) => panel.offset + line.offset + place.offset))
  );
}

function offsetOn(axis: PlanAxis, condition: number): number {
  return positionOn(axis, condition) * axis.stride;
}

/** The panel of `best`, and those that differ from it on one axis only, taking the axes in turn. */
function offsetsNear(best: number, axes: PlanAxis[], most: number): number[] {
  const centre = axes.reduce((sum, axis) => sum + offsetOn(axis, best), 0);
  const neighbours = axes.flatMap((axis) => {
    const others = spread(axis.values.length, most).map((at) => at * axis.stride - offsetOn(axis, best));
    return others.filter((shift) => shift !== 0).map((shift, turn) => ({ offset: centre + shift, turn }));
  });
  const nearest = neighbours.sort((a, b) => a.turn - b.turn).slice(0, most - 1);
  return [centre, ...nearest.map(({ offset }) => offset)].sort((a, b) => a - b);
}

function omissionFrom({ axis, places }: Side, most: number): string | undefined {
  return places.length > most ? `${most} of ${withCommas(places.length)} values of ${axis!.name}` : undefined;
}

function thinned(side: Side, most: number, best: number): Side {
  if (side.places.length <= most) return side;
  const kept = spread(side.places.length, most);
  const wanted = side.places.findIndex(({ offset }) => offset === offsetOn(side.axis!, best));
  const nearest = kept.reduce((a, b) => Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a);
  return { ...side, places: kept.map((index) => side.places[index === nearest ? wanted : index]) };
}
