import type { Side } from "../analysis/sides.ts";
import type { Study } from "../analysis/study.ts";
import { busyArea, type Condition } from "../life/run.ts";
import type { Statistics } from "../tables/statistics.ts";
import { MAX_SERIES } from "./charts/encodings.ts";
import { type Chart, Figures } from "./charts/figure.ts";
import { type Content, type Html, markup } from "./page.ts";

/** The budget for pictures, in cells stepped: a few seconds even if no part of the board ever settles. */
const BUDGET = 4e10;
/** What a generation costs beyond its cells, and what making the pictures costs in generations. */
const OVERHEAD_CELLS = 1000;
const PICTURE_GENERATIONS = 200;

/** The experiment that a report is about, and what the report's sections share. */
export interface Subject extends Study {
  /** How the user starts lifesweep in the results folder. */
  program: string;
  /** The version of lifesweep that made the runs. */
  version: string;
  /** The condition whose runs live longest, which no chart leaves out. */
  best: number;
  /** The side of names that are too many for a chart's series, if there is one. Charts list those in rows. */
  crowd?: Side;
  figures: Figures;
}

export function subjectOf(study: Study, program: string): Subject {
  const { summary, sides } = study;
  const best = [...summary.keys()].reduce((a, b) => byLifespan(summary[b], summary[a]) > 0 ? b : a);
  const crowd = sides.find(({ isNumeric, places }) => !isNumeric && places.length > MAX_SERIES);
  const { version } = study.tables.manifest;
  return { ...study, program, version, best, crowd, figures: new Figures() };
}

/** Orders conditions from the shortest-lived to the longest. */
export function byLifespan(a: Statistics, b: Statistics): number {
  return a.limit - b.limit || (a.lifespan_mean ?? 0) - (b.lifespan_mean ?? 0);
}

/** A command to be typed in the results folder. No word may need quoting. A line breaks before a flag if it can. */
export function commandFor({ program }: Subject, ...words: string[]): Html {
  const groups = [program, ...words].join(" ").split(/ (?=--)/);
  return markup`<pre><code>${groups.map((group, at) => [at > 0 && " ", markup`<span>${group}</span>`])}</code></pre>`;
}

export function whereToType({ program }: Subject): Html {
  const elsewhere = markup` If that has been copied out of the clone, install lifesweep and write
    <code>lifesweep</code> for <code>deno task</code>.`;
  return markup`Type commands in the folder that holds this report.${program !== "lifesweep" && elsewhere}`;
}

/** Decides which runs a section has time to simulate again. */
export class Budget {
  #left = BUDGET;

  affords(condition: Condition, generations: number): boolean {
    const cost = (busyArea(condition) + OVERHEAD_CELLS) * (generations + PICTURE_GENERATIONS);
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}

export interface Section {
  heading: string;
  /** How to read what follows. */
  sentences: Content[];
  warning?: string | false;
  /** What comes before the charts, and after them. */
  lead?: Content;
  charts?: Chart[];
  rest?: Content;
}
