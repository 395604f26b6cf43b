// Puts comparisons into sentences. Every figure in them is in a table, or is a count or a ratio of such.
import type { AxisName } from "../config/keys.ts";
import { isRandom } from "../life/run.ts";
import { capitalised, firstInProse, fromTo, inProse, roughly, rounded, withCommas } from "../messages/wording.ts";
import { type Axis, labelAt } from "../plan/plan.ts";
import type { Comparison, Counted, Ranked } from "./findings.ts";
import { offsetOn, otherAxes } from "./grid.ts";
import { LIFESPAN, type Measure, MEDIAN, whyUnknown } from "./measures.ts";
import type { Row } from "./row.ts";
import type { Study } from "./study.ts";

const MAX_QUOTED = 5;

/** How a sentence names one value of a key, and several. */
const NAMES: Record<Exclude<AxisName, "boundary">, [one: string, several: string]> = {
  rule: ["under", "under"],
  size: ["at size", "at sizes"],
  density: ["at density", "at densities"],
  pattern: ["from", "from"],
  symmetry: ["with symmetry", "with symmetries"],
  stop: ["under the stop rule", "under the stop rules"],
  window: ["with a window of", "with windows of"],
};
const ON_BOUNDARY: Record<string, string> = { dead: "with a dead border", torus: "on a torus", plane: "on the plane" };

/** Some conditions by their values of one key, such as "at densities 0.15 to 0.6". */
export function atValues(axis: Axis, rows: Row[], { dimensions }: Study): string {
  const { levels, isNumeric } = dimensions.find((each) => each.axis === axis)!;
  const offsets = new Set(rows.map(({ condition }) => offsetOn(axis, condition)));
  const stretches: string[][] = [];
  for (const [at, { offset, label }] of levels.entries()) {
    if (!offsets.has(offset)) continue;
    if (isNumeric && offsets.has(levels[at - 1]?.offset)) stretches.at(-1)!.push(label);
    else stretches.push([label]);
  }
  const items = stretches.flatMap((labels) => labels.length > 2 ? `${labels[0]} to ${labels.at(-1)}` : labels);
  if (axis.name === "boundary") return inProse(items.map((label) => ON_BOUNDARY[label]));
  return `${NAMES[axis.name][offsets.size > 1 ? 1 : 0]} ${firstInProse(items, MAX_QUOTED)}`;
}

/** What a row has of the other swept keys, such as "on a torus at size 20x20". */
export function atSetting(row: Row, study: Study, ...except: Axis[]): string {
  const name = (axis: Axis, label: string): string =>
    axis.name === "boundary" ? ON_BOUNDARY[label] : `${NAMES[axis.name][0]} ${label}`;
  return otherAxes(study.plan, ...except).map((axis) => name(axis, labelAt(axis, row.condition))).join(" ");
}

export function sentence(setting: string, rest: string): string {
  return `${capitalised(setting ? `${setting}, ${rest}` : rest)}.`;
}

function wordsFor({ noun }: Measure): { it: string; more: string; most: string; least: string; unit: string } {
  if (noun === LIFESPAN.noun) {
    return { it: "runs live", more: "longer", most: "longest", least: "shortest", unit: " generations" };
  }
  return { it: `the ${noun} is`, more: "higher", most: "highest", least: "lowest", unit: "" };
}

function figureOf(measure: Measure, row: Row, { plan }: Study): string {
  const { value } = measure.read(row, plan);
  return value === undefined ? "unknown" : rounded(value);
}

export function describeComparison(comparison: Comparison, study: Study): string {
  if (comparison.kind === "counted") return describeCounted(comparison, study);
  return sentence(atSetting(comparison.rows[0], study, comparison.axis), describeRanked(comparison, study));
}

function describeRanked({ measure, axis, rows, by, leaders }: Ranked, study: Study): string {
  const { it, most, least, unit } = wordsFor(measure);
  const valueOf = (row: Row): number | undefined => by.read(row, study.plan).value;
  const at = (some: Row[]): string => atValues(axis, some, study);
  const tiedWith = (row: Row): Row[] => rows.filter((other) => valueOf(other) === valueOf(row));
  const lowest = tiedWith(rows.at(-1)!);
  const quote = (some: Row[]): string => `${figureOf(by, some[0], study)} ${at(some)}`;
  const quotes = [...Map.groupBy(rows, valueOf).values()];
  const upToHighest = quotes.slice(0, valueOf(rows[0]) === undefined ? 2 : 1);
  const figures = quotes.length <= MAX_QUOTED
    ? inProse(quotes.map(quote))
    : `${upToHighest.map(quote).join(", then ")}, and down to ${quote(lowest)}`;

  const unknown = rows.filter((row) => measure.read(row, study.plan).value === undefined);
  if (unknown.length > 0) {
    const why = `the mean ${measure.noun} is unknown ${at(unknown)}, because ${whyUnknown(unknown)}`;
    const ranking = valueOf(rows[0]) === undefined ? ", and ranking what is unknown highest" : "";
    return `${why}. With no test${ranking}, the ${by === MEDIAN ? "medians" : "means"} are ${figures}`;
  }
  const noun = study.isSample ? `mean ${measure.noun}` : measure.noun;
  if (!leaders) return `there are too few runs to claim anything. The ${noun} is ${figures}`;
  if (leaders.length === rows.length) {
    const isExact = rows.every(({ condition }) => !isRandom(study.plan.condition(condition)));
    return isExact
      ? `the ${measure.noun} is the same: ${figures}`
      : `the mean ${measure.noun} is too close to call: ${figures}`;
  }
  const top = `${at(leaders)} (${fromTo(leaders.map((row) => valueOf(row)!), rounded)}${unit})`;
  const doubt = leaders.includes(rows.at(-1)!) ? ", though that is too uncertain to be clearly below the highest" : "";
  return `${it} ${most} ${top}, and ${least} ${at(lowest)} (${figureOf(by, lowest[0], study)})${doubt}`;
}

function describeCounted({ measure, axis, pairs, extremes }: Counted, study: Study): string {
  const { it, more } = wordsFor(measure);
  const all = Object.values(pairs).flat();
  const [atA, atB] = all[0].map((row) => atValues(axis, [row], study));
  const others = otherAxes(study.plan, axis).map(({ name }) => name);
  const unit = others.length > 1 ? `combinations of ${inProse(others)}` : plural(others[0]);
  const some = (part: unknown[]): string => `${withCommas(part.length)} of ${withCommas(all.length)} ${unit}`;
  const values = (pair: Row[], by = measure): number[] => pair.map((row) => by.read(row, study.plan).value ?? Infinity);
  const widest = (part: Row[][], by = measure): string => {
    const gap = (pair: Row[]): number => Math.abs(values(pair, by).reduce((a, b) => a - b)) || 0;
    const pair = part.reduce((a, b) => gap(b) > gap(a) ? b : a);
    return `${atSetting(pair[0], study, axis)}: ${pair.map((row) => figureOf(by, row, study)).join(" against ")}`;
  };
  const lead = (part: Row[][], high: string, low: string): string | false => {
    const ratios = part.map((pair) => values(pair).reduce((a, b) => a / b));
    const times = part.length > 0 && ratios.every(Number.isFinite) ? `, by ${fromTo(ratios, roughly)} times` : "";
    return part.length > 0 &&
      `${it} ${more} ${high} than ${low} for ${some(part)}${times} (most of all ${widest(part)})`;
  };
  const leads = [lead(pairs.above, atA, atB), lead(pairs.below.map((pair) => pair.toReversed()), atB, atA)];
  if (pairs.below.length > pairs.above.length) leads.reverse();
  const between = leads.some(Boolean) ? "" : `between runs ${atA} and ${atB}, `;
  const rest = (part: Row[][], what: string): string | false =>
    part.length > 0 &&
    (between ? `${between}${what} for ${some(part)}` : `for ${withCommas(part.length)} more, ${what}`);
  const by = measure === LIFESPAN ? MEDIAN : measure;
  const higher = (side: number): number =>
    pairs.unknown.filter((pair) => values(pair, by)[side] > values(pair, by)[1 - side]).length;
  return [
    extremes &&
    `the ${measure.noun} ranks highest ${atA} for ${some(Array(extremes[0]))}, and lowest ${atB} for ${extremes[1]}`,
    ...leads,
    pairs.close.length > 0 &&
    rest(pairs.close, "it is too close to call") + (between && ` (even ${widest(pairs.close)})`),
    rest(pairs.equal, `the ${measure.noun} is equal`),
    pairs.few.length > 0 &&
    `${rest(pairs.few, "there are too few runs to claim anything")} (the widest gap is ${widest(pairs.few)})`,
    pairs.unknown.length > 0 &&
    `${rest(pairs.unknown, "a mean is unknown")}, because ${whyUnknown(pairs.unknown.flat())}. ` +
      `With no test, and ranking what is unknown highest, the ${by === MEDIAN ? "median" : "mean"} is higher ` +
      `${atA} for ${higher(0)} of those and ${atB} for ${higher(1)} (${widest(pairs.unknown, by)})`,
  ].flatMap((clause) => clause ? sentence("", clause) : []).join(" ");
}

function plural(name: AxisName): string {
  return name === "stop" ? "stop rules" : `${name.replace(/y$/, "ie")}s`;
}
