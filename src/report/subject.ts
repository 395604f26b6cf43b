// What the report's sections share.
import { offsetOn } from "../analysis/grid.ts";
import { highestAmong } from "../analysis/measures.ts";
import type { Study } from "../analysis/study.ts";
import { KEYS, RANDOM_KEYS } from "../config/keys.ts";
import { sum } from "../life/arithmetic.ts";
import { isBounded } from "../life/boundaries.ts";
import { busyArea, type Condition } from "../life/run.ts";
import { shellLine } from "../messages/commands.ts";
import { capitalised } from "../messages/wording.ts";
import { describeCondition } from "../plan/describe.ts";
import type { Axis } from "../plan/plan.ts";
import { replayArguments } from "../plan/replay_words.ts";
import type { StoredRun } from "../store/reading/stored_rows.ts";
import { type Chart, Figures } from "./charts/figure.ts";
import { type Content, type Html, markup } from "./page.ts";

/** The budget for pictures, in cells stepped: a few seconds even if no part of the board ever settles. */
const BUDGET = 4e10;
/** What a generation costs beyond its cells, and what making the pictures costs in generations. */
const OVERHEAD_CELLS = 1000;
const PICTURE_GENERATIONS = 200;
/** On the plane a run may spread far past its box, and each live cell then keeps about so many busy. */
const CELLS_AROUND_A_LIVE_ONE = 30;

export const DEFINITION_OF_LIFESPAN =
  "A run's lifespan is the generation at which it died out, or at which its final steady population or cycle began.";

/** How the user starts lifesweep: in the results folder, and with no path of this machine. */
export interface Program {
  inFolder: string;
  anywhere: string;
}

export interface Subject extends Study {
  program: Program;
  /** The conditions that no chart leaves out: the longest-lived, and the one nearest the defaults. */
  anchors: [longest: number, usual: number];
  figures: Figures;
}

export interface Section {
  heading: string;
  /** How to read what follows. */
  sentences: Content[];
  /** What comes before the charts, and after them. */
  lead?: Content;
  charts?: Chart[];
  rest?: Content;
}

export function subjectOf(study: Study, program: Program): Subject {
  const { rows, plan } = study;
  const longest = highestAmong(rows, study.measure).condition;
  const usualOffset = (axis: Axis): number => {
    const position = axis.labels.indexOf(String(KEYS[axis.name].default));
    return position < 0 ? offsetOn(axis, longest) : position * axis.stride;
  };
  const isTelling = ({ name, labels: [label, ...more] }: Axis): boolean =>
    more.length === 0 && label !== "C1" && !(RANDOM_KEYS.includes(name) && label === String(KEYS[name].default)) &&
    (name !== "window" || plan.experiment.stop.includes("unchanged"));
  const figures = new Figures(capitalised(describeCondition(plan.axes.filter(isTelling), 0)));
  return { ...study, program, anchors: [longest, sum(plan.swept.map(usualOffset))], figures };
}

/** A command to be typed in the results folder. */
export function commandFor({ program }: Subject, ...words: string[]): Html {
  return commandOnPage(program.inFolder, words);
}

/** A soup's works for anyone, in any folder. */
export function replayCommand({ program, plan }: Subject, runId: number, ...flags: string[]): Html {
  const start = plan.experiment.pattern ? program.inFolder : program.anywhere;
  return commandOnPage(start, ["replay", ...replayArguments(plan, runId, "."), ...flags]);
}

/** A line breaks before a flag if it can. */
function commandOnPage(program: string, words: string[]): Html {
  const groups = `${program} ${shellLine(words)}`.split(/ (?=--)/);
  return markup`<pre><code>${groups.map((group, at) => [at > 0 && " ", markup`<span>${group}</span>`])}</code></pre>`;
}

export function whereToType({ program }: Subject): Html {
  const elsewhere = markup` If you have moved the folder, install lifesweep and start each command with
    <code>lifesweep</code>.`;
  return markup`Type commands in the folder that holds this report.${program.inFolder !== "lifesweep" && elsewhere}`;
}

export function whereToReplay(subject: Subject): Content {
  if (subject.plan.experiment.pattern) return whereToType(subject);
  return subject.program.anywhere !== "lifesweep" && "A replay command works in any clone of lifesweep.";
}

/** Decides which runs a section has time to simulate again. */
export class Budget {
  #left: number;

  constructor(multiple = 1) {
    this.#left = multiple * BUDGET;
  }

  affords(condition: Condition, { generations, peak_population: peak }: StoredRun): boolean {
    const spread = isBounded(condition) ? 0 : CELLS_AROUND_A_LIVE_ONE * peak;
    const cost = (Math.max(busyArea(condition), spread) + OVERHEAD_CELLS) * (generations + PICTURE_GENERATIONS);
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}
