// How a run can end. One entry gives the statistics, the column of `summary.csv`, and the words and colour of reports.
import { capitalised, counted, withCommas } from "../messages/wording.ts";
import { type Boundary, includesPlane } from "./boundaries.ts";

/** How a run ended. */
export type Outcome = "extinct" | "unchanged" | "cycle" | "limit" | "growing";

/** How and when a run ended. */
export interface Ending {
  /** Which rule ended it. */
  outcome: Outcome;
  /** The generation at which it died out or settled. It is unknown for a `limit` run, and a `growing` one has none. */
  lifespan?: number;
  /** The last generation. */
  generations: number;
  /** The length of a `cycle`, or of the steps in which a `growing` run gains steadily. */
  period?: number;
}

interface OutcomeEntry {
  /** A lifespan that is "longer" than the rest empties the statistics that depend on it. A run with "none" is left out. */
  lifespan: "known" | "longer" | "none";
  /** Whether it can happen only without an edge. Tables and reports then show it only for such experiments. */
  needsPlane?: boolean;
  /** What its column counts. */
  about: string;
  word: string;
  colour: string;
  /** The ending for the terminal, after the outcome's name. */
  brief(ending: Ending): string;
  /** The ending for the report, in sentences. */
  story(ending: Ending): string;
}

/** The rest of the entry of an outcome that has a lifespan. `then` says what came after that. */
function withLifespan(then: (period?: number) => string): Pick<OutcomeEntry, "lifespan" | "brief" | "story"> {
  return {
    lifespan: "known",
    brief: ({ lifespan, generations, period }) =>
      `lifespan ${lifespan}, ${period ? `period ${period}, ` : ""}ended at generation ${generations}`,
    story: ({ lifespan, period }) => `Its lifespan is ${counted(lifespan!, "generation")}. Then ${then(period)}.`,
  };
}

function howItGrows({ generations, period }: Ending): string {
  const last = `generation ${withCommas(generations)}`;
  if (!period) return `its population passed the bound for growth at ${last}`;
  return `up to ${last} its population kept gaining the same every ${counted(period, "generation")}`;
}

export const OUTCOMES: Record<Outcome, OutcomeEntry> = {
  extinct: {
    about: "Those that died out",
    word: "died out",
    colour: "#999999",
    ...withLifespan(() => "it died out"),
  },
  unchanged: {
    about: "Those whose population stayed the same for a whole window",
    word: "unchanged",
    colour: "#0072b2",
    ...withLifespan(() => "its population stayed the same for a whole window"),
  },
  cycle: {
    about: "Those whose board came back exactly, apart from where its spaceships are",
    word: "cycle",
    colour: "#e69f00",
    ...withLifespan((period) => `everything repeated, with period ${withCommas(period!)}`),
  },
  limit: {
    lifespan: "longer",
    about: "Those that reached the cap. A lifespan statistic that depends on one is empty.",
    word: "reached the cap",
    colour: "#d55e00",
    brief: ({ generations }) => `still going at generation ${generations}, lifespan unknown`,
    story: ({ generations }) =>
      `It had not ended at the cap, generation ${withCommas(generations)}. Its lifespan is unknown.`,
  },
  growing: {
    lifespan: "none",
    needsPlane: true,
    about: "Those that kept growing on the plane. Every other figure leaves them out.",
    word: "growing",
    colour: "#009e73",
    brief: (ending) => `${howItGrows(ending)}, so it has no lifespan`,
    story: (ending) => `${capitalised(howItGrows(ending))}, so it was stopped there.`,
  },
};

export const OUTCOME_NAMES = Object.keys(OUTCOMES) as Outcome[];

export function outcomesOn(boundaries: Boundary[]): Outcome[] {
  return OUTCOME_NAMES.filter((name) => includesPlane(boundaries) || !OUTCOMES[name].needsPlane);
}

export type OutcomeCounts = Record<Outcome, number>;

export const NO_RUNS = Object.fromEntries(OUTCOME_NAMES.map((outcome) => [outcome, 0])) as OutcomeCounts;

/** How many runs have a lifespan of one of these kinds. */
export function countWithLifespan(counts: OutcomeCounts, ...kinds: OutcomeEntry["lifespan"][]): number {
  return OUTCOME_NAMES.reduce((runs, name) => runs + (kinds.includes(OUTCOMES[name].lifespan) ? counts[name] : 0), 0);
}

/** How many runs a condition's statistics rest on. */
export function countRanked(counts: OutcomeCounts): number {
  return countWithLifespan(counts, "known", "longer");
}

/** A lifespan to compare runs by. It is -1 for a run that has none. */
export function lifespanRank({ outcome, lifespan }: Pick<Ending, "outcome" | "lifespan">): number {
  const kind = OUTCOMES[outcome].lifespan;
  return kind === "known" ? lifespan! : kind === "longer" ? Number.MAX_SAFE_INTEGER : -1;
}

export function describeEnding(ending: Ending): string {
  return `${ending.outcome}: ${OUTCOMES[ending.outcome].brief(ending)}`;
}
