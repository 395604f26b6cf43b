// How a run can end. One entry gives the column of `summary.csv`, and the colour in reports.
import { counted, withCommas } from "../messages/wording.ts";

/** How a run ended. */
export type Outcome = "extinct" | "unchanged" | "cycle" | "limit" | "growing";

/** How and when a run ended. */
export interface Ending {
  /** Which rule ended it. */
  outcome: Outcome;
  /** The generation at which it died out or settled. It is unknown for a `limit` or a `growing` run. */
  lifespan?: number;
  /** The last generation. */
  generations: number;
  /** The length of a `cycle`, or of the steps in which a `growing` run gains steadily. */
  period?: number;
}

type Chances = Record<"synchrony" | "noise", number>;

/** What each outcome's column counts, and its colour in a report. */
export const OUTCOMES: Record<Outcome, { about: string; colour: string }> = {
  extinct: { about: "The runs that died out", colour: "#999999" },
  unchanged: {
    about: "The runs whose population stayed the same for a whole window of generations",
    colour: "#0072b2",
  },
  cycle: {
    about: "The runs whose board repeats exactly, or is frozen. On the plane, its spaceships may have moved.",
    colour: "#e69f00",
  },
  limit: {
    about: "The runs that had not ended or settled by the cap. Figures that need their lifespans are left empty.",
    colour: "#d55e00",
  },
  growing: {
    about:
      "The runs stopped because their population kept growing. If they exceed 1% of the runs, the means are left " +
      'empty. Under the stop rule "never", one such run leaves the populations empty.',
    colour: "#009e73",
  },
};

export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

export type OutcomeCounts = Record<Outcome, number>;

export const NO_RUNS = Object.fromEntries(OUTCOME_NAMES.map((outcome) => [outcome, 0])) as OutcomeCounts;

/** Stored tallies have these very numbers. */
const ABOVE_ANY_LIFESPAN = Number.MAX_SAFE_INTEGER;
export const BELOW_ANY_LIFESPAN = -1;

/** What the longest-lived runs are picked by. A `limit` run comes before all, and a `growing` one after. */
export function lifespanRank({ outcome, lifespan }: Ending): number {
  return lifespan ?? (outcome === "limit" ? ABOVE_ANY_LIFESPAN : BELOW_ANY_LIFESPAN);
}

/** Below synchrony 1, the only cycle is a board on which no cell can change. */
export function isFrozen(outcome: Outcome, { synchrony }: Chances): boolean {
  return outcome === "cycle" && synchrony < 1;
}

/** `nameOfLimit` is what a run that reached the cap is called. */
export function describeEnding(ending: Ending, chances: Chances, nameOfLimit = "limit"): string {
  const { outcome, lifespan = 0, period } = ending;
  const last = `generation ${withCommas(ending.generations)}`;
  if (chances.noise > 0) return `ran for ${counted(ending.generations, "generation")}`;
  if (outcome === "limit") return `${nameOfLimit}: still going at ${last}, lifespan unknown`;
  if (outcome === "growing") {
    const how = period ? `gaining the same every ${counted(period, "generation")}` : "past the limit on its population";
    return `growing: it was still growing at ${last}, ${how}`;
  }
  const life = `lifespan ${withCommas(lifespan)}`;
  if (isFrozen(outcome, chances)) return `frozen: ${life}, ended at ${last}`;
  return `${outcome}: ${life}, ${period ? `period ${withCommas(period)}, ` : ""}ended at ${last}`;
}

/** The same, with a sentence on the stop rule "unchanged" where that did not do what a reader would expect. */
export function explainEnding(
  ending: Ending,
  condition: Chances & { boundary: string; stop: string; window: number },
  nameOfLimit?: string,
): string {
  const { boundary, stop, window, synchrony } = condition;
  const described = describeEnding(ending, condition, nameOfLimit);
  if (ending.outcome === "cycle" && stop === "unchanged") {
    return `${described}. Its population never stays the same for ${counted(window, "generation")}, ` +
      'so the stop rule "unchanged" would never end it';
  }
  const mayBeEarly = ending.outcome === "unchanged" && (boundary === "plane" || synchrony < 1);
  return mayBeEarly ? `${described}. The board may not have settled: --stop repeat waits until it has` : described;
}
