import { describeCondition } from "../experiment/describe.ts";
import type { Plan } from "../experiment/plan.ts";
import { axesByMerit, type Side, sideOf } from "../findings/sides.ts";
import { withCommas } from "../messages/wording.ts";
import { higherCapCommand } from "../results/extension.ts";
import { longestRuns, type StoredRun } from "../results/read/longest_runs.ts";
import { type AllObjects, readObjects } from "../results/read/objects.ts";
import type { StoredTables } from "../results/read/stored_tables.ts";
import { type Statistics, totalOf } from "../results/tally/statistics.ts";
import { Figures } from "./charts/figure.ts";
import { type Content, type Html, markup } from "./html.ts";
import { type Limits, type View, viewOf } from "./view.ts";

/** How many names fit along an axis, where each needs its label. */
const MOST_NAMES = 20;

/** The experiment that a report is about, and what every section needs to know of it. */
export class Subject {
  readonly plan: Plan;
  /** The condition whose runs live longest, which no chart leaves out. */
  readonly best: number = 0;
  readonly runs: number;
  /** Whether conditions have several runs, and so means and errors. */
  readonly isSample: boolean;
  /** The runs that reached the cap. */
  readonly capped: number;
  /** The swept axes, best first. */
  readonly sides: Side[];
  /** The objects, if the experiment counts them. */
  readonly objects?: AllObjects;
  readonly figures = new Figures();

  /** `program` is how the user starts lifesweep in the results folder. */
  constructor(readonly tables: StoredTables, readonly summary: Statistics[], readonly program: string) {
    this.plan = tables.plan;
    this.runs = totalOf(summary, "runs");
    this.isSample = this.runs > summary.length;
    this.capped = totalOf(summary, "limit");
    if (this.plan.experiment.objects) this.objects = readObjects(tables);
    this.sides = axesByMerit(this.plan).map(sideOf);
    for (const [index, row] of summary.entries()) {
      const leader = summary[this.best];
      const lead = row.limit - leader.limit || (row.lifespan_mean ?? 0) - (leader.lifespan_mean ?? 0);
      if (lead > 0) this.best = index;
    }
  }

  get cap(): string {
    return `the cap of ${withCommas(this.plan.experiment.maxGenerations)} generations`;
  }

  view(along: Side | undefined, series: Side | undefined, most: Limits): View {
    const room = (side: Side | undefined, numbers: number): number =>
      side?.isNumeric ? numbers : Math.min(numbers, MOST_NAMES);
    const limits = { ...most, along: room(along, most.along), series: room(series, most.series) };
    return viewOf(this.plan, this.best, along ?? sideOf(undefined), series ?? sideOf(undefined), limits);
  }

  /** A condition in words, by what sets it apart from the others. */
  describe(condition: number): string {
    return describeCondition(this.plan.swept, condition);
  }

  /** A command to be typed in the results folder. No word may need quoting. A line breaks only before a flag. */
  command(...words: string[]): Html {
    const groups = [this.program, ...words].join(" ").split(/ (?=--)/);
    return markup`<pre><code>${groups.map((group, at) => [at > 0 && " ", markup`<span>${group}</span>`])}</code></pre>`;
  }

  /** A warning about capped runs, with the command that raises the cap. Nothing if no run reached it. */
  capWarning(text: Content): Content {
    return this.capped > 0 && this.warningWithRemedy(text);
  }

  warningWithRemedy(text: Content): Html {
    const words = higherCapCommand(this.plan.experiment, ".");
    const remedy = words
      ? markup`<p>To raise the cap, type this in the folder that holds this report:</p>${this.command(...words)}`
      : markup`<p>No higher cap is allowed.</p>`;
    return markup`<div class="warning"><p>${text}</p>${remedy}</div>`;
  }
}

const LONGEST_SHOWN = 3;

/** What the report needs from `runs.csv`, gathered in one pass. */
export interface Survey {
  /** The longest-lived runs, longest first. */
  longest: StoredRun[];
  /** How many runs had each value. Only for an experiment of one condition. */
  lifespans: Map<number, number>;
  finalDensities: Map<number, number>;
}

export function surveyRuns({ tables, plan, summary }: Subject): Survey {
  const lifespans = new Map<number, number>();
  const finalDensities = new Map<number, number>();
  const count = (counts: Map<number, number>, value: number | undefined): void => {
    if (plan.conditions === 1 && value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  };
  const longest = longestRuns(tables, summary, LONGEST_SHOWN, (run) => {
    count(lifespans, run.lifespan);
    count(finalDensities, run.final_density);
  });
  return { longest, lifespans, finalDensities };
}
