// A hunt keeps its tallies in memory, and now and then writes them as the folder's tables. Between those moments the
// folder is a complete experiment like any other, with nothing unfinished in it.
import { MAX_OBJECT_ROWS } from "../../config/limits.ts";
import { sum } from "../../life/arithmetic.ts";
import { renumbering } from "../../plan/overlap.ts";
import { type Plan, withFirstSeeds } from "../../plan/plan.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { addTally, renumbered, type Tally } from "../../tables/tally.ts";
import { storedFiles } from "../manifest.ts";
import { requireUnchanged } from "../reading/checksums.ts";
import type { Results } from "../reading/results.ts";
import { type Assembled, newStagingFolder, stageAndPublish } from "./staging.ts";

/** Until a save has been timed, it is guessed to take so many times as long as reading the tallies did. */
const SAVE_OVER_READ = 5;

export class HuntTallies {
  /** How many seeds each condition has had. The folder may have fewer as yet. */
  seeds: number;
  /** The tables, once they have been written. */
  assembled?: Assembled;
  millisecondsToSave: number;
  #objectRows: number;
  /** By condition, with the run numbers of `plan`. */
  readonly #tallies: Tally[];
  #results: Results;

  /** `plan` starts with the folder's seeds, and goes on to every seed that the hunt may reach. */
  constructor(results: Results, readonly plan: Plan) {
    const started = performance.now();
    this.#results = results;
    this.seeds = results.plan.seeds;
    this.#tallies = Array.from(
      { length: plan.conditions },
      (_, condition) => renumbered(results.tally(condition), condition, renumbering(results.plan, plan, condition)),
    );
    this.#objectRows = sum(this.#tallies.map(OBJECT_SUMMARY.countRows));
    this.millisecondsToSave = SAVE_OVER_READ * (performance.now() - started);
  }

  /** Whether it has as many kinds of object as a hunt may. */
  get isFull(): boolean {
    return this.#objectRows >= MAX_OBJECT_ROWS;
  }

  /** `tallies` are of the next so many seeds. */
  add(seeds: number, tallies: Iterable<Tally>): void {
    this.seeds += seeds;
    for (const tally of tallies) {
      const total = this.#tallies[tally.condition];
      const rowsBefore = OBJECT_SUMMARY.countRows(total);
      addTally(total, tally);
      this.#objectRows += OBJECT_SUMMARY.countRows(total) - rowsBefore;
    }
  }

  /** Nothing may be added meanwhile. */
  async save(): Promise<void> {
    const old = this.#results;
    if (this.seeds === old.plan.seeds) return;
    const started = performance.now();
    const plan = withFirstSeeds(this.plan, this.seeds);
    // A table that someone has changed meanwhile is theirs.
    await requireUnchanged(old.folder, old.manifest, storedFiles(old.manifest));
    this.assembled = await stageAndPublish(old.folder, plan, {
      folder: await newStagingFolder(old.folder),
      fill: (tally) => {
        const { condition } = tally;
        addTally(tally, renumbered(this.#tallies[condition], condition, renumbering(this.plan, plan, condition)));
      },
      confirm: () => old.confirm(),
    });
    this.#results = this.assembled.results;
    this.millisecondsToSave = performance.now() - started;
  }
}
