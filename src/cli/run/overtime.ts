import { describeSeeds } from "../../config/seed_words.ts";
import { countSeeds, type Seeds } from "../../config/seeds.ts";
import { note } from "../terminal/output.ts";

const PATIENCE_MILLISECONDS = 2000;
const LOOK_EVERY_MILLISECONDS = 100;

/** Says once which seeds a hunt is waiting for, when it has gone well past its time. */
export class Overtime {
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MILLISECONDS);
  #say = note;

  /** `deadline` is by `performance.now`. */
  constructor(readonly deadline: number, private awaited: () => Seeds) {}

  watch(awaited: () => Seeds, say: (line: string) => void): void {
    this.awaited = awaited;
    this.#say = say;
  }

  #look(): void {
    if (performance.now() < this.deadline + PATIENCE_MILLISECONDS) return;
    const seeds = this.awaited();
    if (seeds.length === 0) return;
    const noun = countSeeds(seeds) === 1 ? "seed" : "seeds";
    this.#say(
      `The time is up. Waiting for ${noun} ${describeSeeds(seeds)} to finish. ` +
        "Press Ctrl-C to save now, without these runs. A few finished runs may be dropped too.",
    );
    clearInterval(this.#timer);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
