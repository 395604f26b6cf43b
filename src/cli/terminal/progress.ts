import { withCommas } from "../../messages/wording.ts";
import { formatDuration, note, show, streams } from "./output.ts";

const LINE_EVERY_MILLISECONDS = 10_000;
const BAR_EVERY_MILLISECONDS = 100;
const BAR_LENGTH = 20;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on a terminal, and a line now and then elsewhere. It changes no setting that a kill could leave behind. */
export class Progress {
  readonly #isBar = streams.stderr.isTerminal();
  #start?: { done: number; effort: number; at: number };
  #shownAt = this.#isBar ? -Infinity : performance.now();

  constructor(readonly items: string) {}

  /** `effort` is the fraction of the work that is done. With it, the total need not be known. `more` follows the count. */
  update(done: number, total: number | undefined, effort = total ? done / total : 1, more = ""): void {
    const now = performance.now();
    this.#start ??= { done, effort, at: now };
    if (now < this.#shownAt + (this.#isBar ? BAR_EVERY_MILLISECONDS : LINE_EVERY_MILLISECONDS)) return;
    this.#shownAt = now;

    const ofTotal = total === undefined ? "" : ` of ${withCommas(total)}`;
    const status = `${withCommas(done)}${ofTotal} ${this.items}${more}${this.#outlook(done, effort)}`;
    if (!this.#isBar) return note(status);
    const bar = "█".repeat(Math.floor(BAR_LENGTH * effort)).padEnd(BAR_LENGTH, "░");
    show(`${bar} ${status}`.slice(0, terminalColumns() - 1), CLEAR_LINE);
  }

  /** Prints a line above the bar. */
  say(line: string): void {
    show(`${line}\n`, this.#isBar ? CLEAR_LINE : "");
  }

  #outlook(done: number, effort: number): string {
    const start = this.#start!;
    if (done === start.done || effort <= start.effort) return "";
    const seconds = (performance.now() - start.at) / 1000;
    const rate = (done - start.done) / seconds;
    const pace = `, ${rate < 10 ? rate.toPrecision(2) : withCommas(Math.round(rate))}/s`;
    // A hunt that is past its time waits for slow runs, and nobody knows how long.
    if (effort >= 1) return pace;
    const left = seconds * (1 - effort) / (effort - start.effort);
    return `${pace}, ~${formatDuration(left)} left`;
  }

  [Symbol.dispose](): void {
    if (this.#isBar && this.#start) show("", CLEAR_LINE);
  }
}

/** Progress through several steps, each with items of its own. */
export class StepProgress {
  #step?: Progress;

  update(items: string, done: number, total?: number): void {
    if (this.#step?.items !== items) {
      this[Symbol.dispose]();
      this.#step = new Progress(items);
    }
    this.#step.update(done, total);
  }

  [Symbol.dispose](): void {
    this.#step?.[Symbol.dispose]();
  }
}

function terminalColumns(): number {
  try {
    return Deno.consoleSize().columns || 80;
  } catch {
    // The terminal has just closed.
    return 80;
  }
}
