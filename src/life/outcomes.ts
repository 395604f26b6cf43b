// How a run can end. One entry gives the statistics, the column of `summary.csv`, and the words and colour of reports.
import { counted, withCommas } from "../messages/wording.ts";

/** How a run ended. */
export type Outcome = "extinct" | "unchanged" | "cycle" | "limit";

/** How and when a run ended. */
export interface Ending {
  /** Which rule ended it. */
  outcome: Outcome;
  /** The generation at which it died out or settled. It is unknown for a `limit` run. */
  lifespan?: number;
  /** The last generation. */
  generations: number;
  /** The length of a `cycle`. */
  period?: number;
}

interface OutcomeEntry {
  /** A lifespan that is "longer" than the rest empties the statistics that depend on it. */
  lifespan: "known" | "longer";
  /** What its column counts. */
  about: string;
  word: string;
  colour: string;
  /** The ending for the terminal, after the outcome's name. */
  brief(ending: Ending): string;
  /** The ending for the report, in sentences. */
  story(ending: Ending): string;
}

function briefOfKnown({ lifespan, generations, period }: Ending): string {
  return `lifespan ${lifespan}, ${period ? `period ${period}, ` : ""}ended at generation ${generations}`;
}

function storyOfKnown({ lifespan }: Ending, then: string): string {
  return `Its lifespan is ${counted(lifespan!, "generation")}. Then ${then}.`;
}

export const OUTCOMES: Record<Outcome, OutcomeEntry> = {
  extinct: {
    lifespan: "known",
    about: "Those that died out",
    word: "died out",
    colour: "#999999",
    brief: briefOfKnown,
    story: (ending) => storyOfKnown(ending, "it died out"),
  },
  unchanged: {
    lifespan: "known",
    about: "Those whose population stayed the same for a whole window",
    word: "unchanged",
    colour: "#0072b2",
    brief: briefOfKnown,
    story: (ending) => storyOfKnown(ending, "its population stayed the same for a whole window"),
  },
  cycle: {
    lifespan: "known",
    about: "Those whose board came back exactly",
    word: "cycle",
    colour: "#e69f00",
    brief: briefOfKnown,
    story: (ending) =>
      storyOfKnown(
        ending,
        ending.period === 1
          ? "the board stood still"
          : `the board repeated every ${counted(ending.period!, "generation")}`,
      ),
  },
  limit: {
    lifespan: "longer",
    about: "Those that reached the cap. A lifespan statistic that depends on one is empty.",
    word: "reached the cap",
    colour: "#d55e00",
    brief: ({ generations }) => `still going at generation ${generations}, lifespan unknown`,
    story: ({ generations }) =>
      `It was still going at the cap, generation ${withCommas(generations)}. Its lifespan is unknown.`,
  },
};

export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

export type OutcomeCounts = Record<Outcome, number>;

/** How many runs have a lifespan of one of these kinds. */
export function countWithLifespan(counts: OutcomeCounts, ...kinds: OutcomeEntry["lifespan"][]): number {
  return OUTCOME_NAMES.reduce((runs, name) => runs + (kinds.includes(OUTCOMES[name].lifespan) ? counts[name] : 0), 0);
}

/** How many runs a condition's statistics rest on. */
export function countRanked(counts: OutcomeCounts): number {
  return countWithLifespan(counts, "known", "longer");
}

/** A lifespan to compare runs by. */
export function lifespanRank({ outcome, lifespan }: Pick<Ending, "outcome" | "lifespan">): number {
  return OUTCOMES[outcome].lifespan === "known" ? lifespan! : Number.MAX_SAFE_INTEGER;
}

export function describeEnding(ending: Ending): string {
  return `${ending.outcome}: ${OUTCOMES[ending.outcome].brief(ending)}`;
}
