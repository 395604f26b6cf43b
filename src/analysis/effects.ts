// What one swept key does to the mean lifespan. Conditions are compared only with others that are alike in the rest,
// seed by seed, and a sentence claims no more than the errors support.
import { sum } from "simple-statistics";
import { counted, fromTo, inProse, roughly, withCommas, withError } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import { type Average, difference, errorOf, exceeds, weightedSum } from "./averages.ts";
import { linesAlong, type Place, type Side } from "./sides.ts";
import type { Study } from "./study.ts";

/** Below this ratio, a gain is easier to read in generations. */
const TELLING_RATIO = 1.2;
const MAX_RIVALS_NAMED = 4;
const MIN_FOR_THIRDS = 9;

/** The mean lifespans along one side, on each line of the grid that runs that way. */
export class Effect {
  /** The values that can be compared, and the offsets of the lines on which all their means are known. */
  readonly #places: Place[];
  readonly #lines: number[];
  /** Each value's mean over the lines. A line counts by its own scale, so that large boards do not drown small ones. */
  readonly #profile: Average[];
  readonly #comparisons: number;
  readonly #isPartial: boolean;

  constructor(readonly study: Study, readonly side: Side, readonly name: (place: Place) => string) {
    const lines = linesAlong(study.plan, side);
    const isKnown = (line: number, place: Place): boolean =>
      (study.survey().means[line + place.offset]?.batches ?? 0) >= (study.isSample ? 2 : 1);
    const knownOn = (line: number): Place[] => side.places.filter((place) => isKnown(line, place));
    this.#places = lines.map(knownOn).reduce((most, known) => known.length > most.length ? known : most, []);
    this.#lines = lines.filter((line) => this.#places.every((place) => isKnown(line, place)));
    this.#isPartial = this.#places.length < side.places.length || this.#lines.length < lines.length;
    this.#comparisons = this.#places.length * (this.#places.length - 1) / 2;

    const weights = this.#lines.map((line) => 1 / (sum(this.#meansOn(line).map(({ value }) => value)) || 1));
    this.#profile = this.#places.map((_, at) => weightedSum(this.#lines.map((line) => this.#mean(line, at)), weights));
  }

  describe(): string {
    if (this.#places.length < 2) return "too few mean lifespans are known to say what it does";
    return `${this.#isPartial ? "where the means are known, " : ""}${this.#describeKnown()}`;
  }

  #describeKnown(): string {
    const top = highest(this.#profile);
    const bottom = lowest(this.#profile);
    const places = [...this.#places.keys()];
    const level = places.filter((at) => !this.#isAbove(top, at));
    if (level.includes(bottom)) return this.#describeNone();
    const shape = places.length === 2
      ? this.#describePair(top, bottom)
      : this.side.isNumeric
      ? this.#describeTrend(level, top, bottom)
      : this.#describeOrder(level, top, bottom);
    const exception = this.#firstLead((means) => level[highest(level.map((at) => means[at]))]);
    return exception ? `${shape}; but ${exception}` : shape;
  }

  #describeNone(): string {
    const exception = this.#firstLead(lowest);
    if (exception) return `these runs show no clear effect overall, but ${exception}`;
    const thirds = this.side.isNumeric && this.#places.length >= MIN_FOR_THIRDS && this.#describeThirds();
    if (thirds) return thirds;
    const isFlat = this.#lines.every((line) => new Set(this.#meansOn(line).map(({ value }) => value)).size === 1);
    if (isFlat) return "it makes no difference to the lifespan";
    return "these runs show no effect beyond chance, though more seeds might";
  }

  /** A fine sweep with few seeds may show together what no two of its values do. */
  #describeThirds(): string | undefined {
    const size = Math.floor(this.#places.length / 3);
    const starts = [0, size, this.#places.length - size];
    const means = starts.map((at) => weightedSum(this.#profile.slice(at, at + size), Array(size).fill(1)));
    if (!exceeds(means[highest(means)], means[lowest(means)], 3)) return undefined;
    const [high, low] = [starts[highest(means)], starts[lowest(means)]]
      .map((at) => `${this.#places[at].label} to ${this.#places[at + size - 1].label}`);
    return `no two values can be told apart, but taken together, runs live longer from ${high} than from ${low}`;
  }

  /** The first line on which some value is clearly above the one that `choose` picks there, in words. */
  #firstLead(choose: (means: Average[]) => number): string | undefined {
    for (const line of this.#lines) {
      const means = this.#meansOn(line);
      const [top, chosen] = [highest(means), choose(means)];
      if (!exceeds(means[top], means[chosen], this.#comparisons * this.#lines.length)) continue;
      const others = this.study.plan.swept.filter((axis) => axis !== this.side.axis);
      return `with ${describeCondition(others, line)}, ${this.#longerFor(top, chosen)}`;
    }
  }

  #describePair(top: number, bottom: number): string {
    const claim = this.#longerFor(top, bottom);
    if (this.#lines.length > 1) {
      const pairs = `${withCommas(this.#gainsOf(top, bottom).length)} of ${withCommas(this.#lines.length)} like pairs`;
      return `${claim} in ${pairs}, ${this.#howMuch(top, bottom)}`;
    }
    const [high, low] = [top, bottom].map((at) => this.#lines[0] + this.#places[at].offset);
    const gains = this.study.isSample ? this.study.survey().gains(high, low) : [];
    const seeds = (sign: number): string => withCommas(gains.filter((gain) => sign * gain > 0).length);
    const bySeed = ` (of ${counted(gains.length, "seed")}, ${seeds(1)} longer and ${seeds(-1)} shorter)`;
    return `${claim}, ${this.#howMuch(top, bottom)}${gains.length > 0 ? bySeed : ""}`;
  }

  /** `level` has the values that cannot be told from the highest. */
  #describeTrend(level: number[], top: number, bottom: number): string {
    const last = this.#places.length - 1;
    const [from, to] = [level[0], level.at(-1)!];
    const label = (at: number): string => this.#places[at].label;
    if (from === 0 && to === last) return `the lifespan dips, and is lowest at ${label(bottom)}`;

    const turns = [...Array(last).keys()].some((at) =>
      at < top ? this.#isAbove(at, at + 1) : this.#isAbove(at + 1, at)
    );
    const verb = (word: string): string => turns ? `${word} unevenly` : word;
    if (from > 0 && to < last) {
      const crest = from === to ? `peaks at ${label(top)}` : `has a plateau from about ${label(from)} to ${label(to)}`;
      return `the lifespan ${crest}, and ${verb("falls")} on both sides`;
    }
    const change = (high: number, low: number): string =>
      `${this.#howMuch(high, low)} from ${label(Math.min(high, low))} to ${label(Math.max(high, low))}`;
    const before = to > 0 ? `shows no clear change up to ${label(to)}, and then ` : "";
    if (from === 0) return `the lifespan ${before}${verb("falls")} as it rises, ${change(to, last)}`;
    const after = from < last ? `, and shows no clear change from there to ${label(last)}` : "";
    return `the lifespan ${verb("rises")} with it, ${change(from, 0)}${after}${this.#describeDoubling(from)}`;
  }

  /** How fast the lifespan grows with the side, at either end of its rise. */
  #describeDoubling(end: number): string {
    const sides = this.#places.map(({ value }) => value!);
    const doubled = sides.findIndex((side) => side >= 2 * sides[0]);
    const halved = sides.findLastIndex((side) => side <= sides[end] / 2);
    if (this.side.axis!.name !== "size" || doubled < 0 || halved < doubled || this.#profile[0].value === 0) return "";
    const factor = (a: number, b: number): string =>
      roughly((this.#profile[b].value / this.#profile[a].value) ** (1 / Math.log2(sides[b] / sides[a])));
    const factors = `${factor(0, doubled)} at first, and ${factor(halved, end)} at the end`;
    return `; doubling the side multiplies it by about ${factors}`;
  }

  #describeOrder(level: number[], top: number, bottom: number): string {
    const last = [...this.#places.keys()].filter((at) => !this.#isAbove(at, bottom));
    const anyOf = (rivals: number[], first: number): string =>
      rivals.length > MAX_RIVALS_NAMED
        ? `${this.name(this.#places[first])} or one of ${rivals.length - 1} others`
        : inProse(rivals.map((at) => this.name(this.#places[at])), "or");
    const ends = `runs live longest for ${anyOf(level, top)}, and shortest for ${anyOf(last, bottom)}`;
    return `${ends}; the two ends differ ${this.#howMuch(top, bottom)}`;
  }

  #isAbove(high: number, low: number): boolean {
    return exceeds(this.#profile[high], this.#profile[low], this.#comparisons);
  }

  #longerFor(high: number, low: number): string {
    return `runs live longer for ${this.name(this.#places[high])} than for ${this.name(this.#places[low])}`;
  }

  /** The two means on each line where the first is the higher. */
  #gainsOf(high: number, low: number): [Average, Average][] {
    return this.#lines.map((line): [Average, Average] => [this.#mean(line, high), this.#mean(line, low)])
      .filter(([a, b]) => a.value > b.value);
  }

  #howMuch(high: number, low: number): string {
    const pairs = this.#gainsOf(high, low);
    const ratios = pairs.map(([a, b]) => a.value / b.value);
    const isRatio = ratios.every(Number.isFinite) && ratios.some((ratio) => ratio >= TELLING_RATIO);
    if (isRatio) return `by ${fromTo(ratios, roughly)} times`;
    const gaps = pairs.map(([a, b]) => difference(a, b));
    if (this.#lines.length > 1) return `by ${fromTo(gaps.map(({ value }) => value), roughly)} generations`;
    return `by ${withError(gaps[0].value, errorOf(gaps[0]))} generations${this.study.isSample ? " on average" : ""}`;
  }

  #mean(line: number, at: number): Average {
    return this.study.survey().means[line + this.#places[at].offset]!;
  }

  #meansOn(line: number): Average[] {
    return this.#places.map((_, at) => this.#mean(line, at));
  }
}

function highest(averages: Average[]): number {
  return averages.reduce((best, { value }, at) => value > averages[best].value ? at : best, 0);
}

function lowest(averages: Average[]): number {
  return averages.reduce((worst, { value }, at) => value < averages[worst].value ? at : worst, 0);
}
