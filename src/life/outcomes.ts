// How a run can end. One entry gives the column of `summary.csv`, and the colour in reports.
import { counted } from "../messages/wording.ts";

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

/** What each outcome's column counts, and its colour in a report. */
export const OUTCOMES: Record<Outcome, { about: string; colour: string }> = {
  extinct: { about: "Those that died out", colour: "#999999" },
  unchanged: {
    about: "Those whose population stayed the same for a whole window",
    colour: "#0072b2",
  },
  cycle: {
    about: "Those whose board came back exactly, its spaceships' places aside",
    colour: "#e69f00",
  },
  limit: {
    about: "Those that had not ended, or settled, by the cap. Figures that depend on one are empty.",
    colour: "#d55e00",
  },
  growing: {
    about:
      "Those that were still growing on the plane. Over 1% empty the means, and under never one empties the populations.",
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

export function describeEnding(ending: Ending, { noise }: { noise: number }, name: string = ending.outcome): string {
  const { outcome, lifespan, generations, period } = ending;
  if (noise > 0) return `ran for ${counted(generations, "generation")}`;
  if (outcome === "limit") return `${name}: still going at generation ${generations}, lifespan unknown`;
  if (outcome === "growing") {
    const how = period
      ? `gaining the same every ${counted(period, "generation")}`
      : "past the bound for its population";
    return `growing: it was still growing at generation ${generations}, ${how}`;
  }
  return `${outcome}: lifespan ${lifespan}, ${period ? `period ${period}, ` : ""}ended at generation ${generations}`;
}

/** The same, with a word on why a run is a cycle where an unchanged population was to end it. */
export function explainEnding(
  ending: Ending,
  condition: { stop: string; window: number; noise: number },
  name?: string,
): string {
  const { stop, window } = condition;
  const wholeWindow = counted(window, "generation");
  const why = `. Its population never stays the same for ${wholeWindow}, so that rule would never stop it`;
  return describeEnding(ending, condition, name) + (ending.outcome === "cycle" && stop === "unchanged" ? why : "");
}
