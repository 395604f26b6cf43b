import { dirname } from "node:path";
import type { Plan } from "../../plan/plan.ts";
import { emptyTally, type Tally } from "../../tables/tally.ts";
import { exists } from "../files.ts";
import type { Part } from "../writing/part.ts";
import { takenOver } from "../writing/part_writer.ts";
import { SimulatedRuns } from "./simulated_runs.ts";

/** A new hunt's first seed, in a finished part. Its tables are not written, since the next save would replace them. */
export class FirstSeed {
  readonly folder: string;
  readonly #runs: SimulatedRuns;

  constructor(readonly plan: Plan, readonly part: Part) {
    this.folder = dirname(part.folder);
    this.confirm();
    this.#runs = new SimulatedRuns([part], plan.experiment);
  }

  /** Each condition may be asked for once, in order. */
  tally(condition: number): Tally {
    const tally = emptyTally(condition, this.plan.experiment);
    this.#runs.enter(tally);
    return tally;
  }

  /** Throws unless the folder is still this process's own. */
  confirm(): void {
    if (!exists(this.part.folder)) throw takenOver(this.part.folder);
  }
}
