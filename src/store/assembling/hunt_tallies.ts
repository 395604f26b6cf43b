// A hunt keeps its tallies in memory, and now and then writes them as the folder's tables. After the first time, the
// folder is a complete experiment like any other between those moments, with nothing unfinished in it.
import { MAX_OBJECT_ROWS } from "../../config/limits.ts";
import { sum } from "../../life/arithmetic.ts";
import { renumbering } from "../../plan/overlap.ts";
import { type Plan, withFirstSeeds } from "../../plan/plan.ts";
import { OBJECT_SUMMARY } from "../../tables/objects.ts";
import { addTally, renumbered, type Tally } from "../../tables/tally.ts";
import { storedFiles } from "../manifest.ts";
import { requireUnchanged } from "../reading/checksums.ts";
import { type Records, recordsOf } from "../reading/records.ts";
import { Results } from "../reading/results.ts";
import type { FirstSeed } from "./first_seed.ts";
import { type Assembled, newStagingFolder, stageAndPublish } from "./staging.ts";

/** Until a save has been timed, it is guessed to take so many times as long as reading the tallies did. */
const SAVE_OVER_READ = 5;

export class HuntTallies {
  /** How many seeds each condition has had. The folder may have fewer as yet. */
  seeds: number;
  /** The tables, once they have been written. */
  assembled?: Assembled;
  millisecondsToSave: number;
  /** What the folder's seeds had given. */
  readonly before: Records;
  #objectRows: number;
  /** By condition, with the run numbers of `plan`. */
  readonly #tallies: Tally[];
  /** What the folder holds. */
  #stored: Results | FirstSeed;

  /** `plan` starts with the folder's seeds, and goes on to every seed that the hunt may reach. */
  constructor(stored: Results | FirstSeed, readonly plan: Plan) {
    const started = performance.now();
    this.#stored = stored;
    this.seeds = stored.plan.seeds;
    const tallies = Array.from({ length: plan.conditions }, (_, condition) => stored.tally(condition));
    this.before = recordsOf({ plan: stored.plan, tally: (condition) => tallies[condition] });
    this.#tallies = tallies.map((tally, condition) =>
      renumbered(tally, condition, renumbering(stored.plan, plan, condition))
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
    const old = this.#stored;
    const hasTables = old instanceof Results;
    if (hasTables && this.seeds === old.plan.seeds) return;
    const started = performance.now();
    const plan = withFirstSeeds(this.plan, this.seeds);
    // A table that someone has changed meanwhile is theirs.
    if (hasTables) await requireUnchanged(old.folder, old.manifest, storedFiles(old.manifest));
    else old.confirm();
    this.assembled = await stageAndPublish(old.folder, plan, {
      folder: await newStagingFolder(old.folder),
      fill: (tally) => {
        const { condition } = tally;
        addTally(tally, renumbered(this.#tallies[condition], condition, renumbering(this.plan, plan, condition)));
      },
      confirm: () => old.confirm(),
    });
    this.#stored = this.assembled.results;
    this.millisecondsToSave = performance.now() - started;
  }
}
