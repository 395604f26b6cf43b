import { counted } from "../../messages/wording.ts";
import { atStart } from "../../plan/describe.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Round } from "../../runner/hunt_schedule.ts";
import type { Records } from "../../store/reading/records.ts";
import { UNKNOWN } from "../../tables/tally.ts";
import { Progress } from "../terminal/progress.ts";

/** The progress line, and a line for each new longest life. */
export class Commentary {
  readonly #progress = new Progress("runs");
  readonly #kinds: Set<string>;
  #longest: number;

  constructor(readonly plan: Plan, { longest, kinds }: Records) {
    this.#longest = longest;
    this.#kinds = new Set(kinds);
  }

  onRound({ tallies }: Round): void {
    for (const { objects } of tallies.values()) {
      for (const apgcode of objects.keys()) if (apgcode !== UNKNOWN) this.#kinds.add(apgcode);
    }
    const longer = tallies.values().flatMap(({ notable }) => notable).filter(({ lifespan = 0 }) =>
      lifespan > this.#longest
    );
    const inOrderOfSeeds = longer.toArray().sort((a, b) => this.plan.seedOf(a.runId) - this.plan.seedOf(b.runId));
    for (const { runId, lifespan = 0 } of inOrderOfSeeds) {
      if (lifespan <= this.#longest) continue;
      this.#longest = lifespan;
      this.#progress.say(`New longest life: ${counted(lifespan, "generation")}, ${atStart(this.plan, runId)}`);
    }
  }

  say(line: string): void {
    this.#progress.say(line);
  }

  onProgress(seeds: number, fractionOfTime: number): void {
    const kinds = this.plan.experiment.objects ? `, ${counted(this.#kinds.size, "kind")} of object` : "";
    this.#progress.update(seeds * this.plan.conditions, undefined, Math.min(1, fractionOfTime), kinds);
  }

  [Symbol.dispose](): void {
    this.#progress[Symbol.dispose]();
  }
}
