import { heartbeat } from "../../messages/heartbeat.ts";
import { withCommas } from "../../messages/wording.ts";
import { formatDuration, note, show, streams } from "./output.ts";

const LINE_EVERY_MILLISECONDS = 10_000;
const BAR_EVERY_MILLISECONDS = 100;
const QUIET_MILLISECONDS = 1000;
const BAR_LENGTH = 20;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on a terminal, and a line now and then elsewhere. It changes no setting that a kill could leave behind. */
export class Progress {
  readonly #isBar = streams.stderr.isTerminal();
  #start?: { done: number; effort: number; at: number };
  #shownAt = this.#isBar ? -Infinity : performance.now();

  constructor(readonly items: string) {}

  get isDue(): boolean {
    return performance.now() >= this.#shownAt + (this.#isBar ? BAR_EVERY_MILLISECONDS : LINE_EVERY_MILLISECONDS);
  }

  /** `effort` is the fraction of the work that is done. With it, the total need not be known. `more` follows the count. */
  update(done: number, total: number | undefined, effort = total ? done / total : 1, more = ""): void {
    const now = performance.now();
    this.#start ??= { done, effort, at: now };
    if (!this.isDue) return;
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

/** Progress through several steps, each with items of its own. A command that is soon over shows none. */
export class StepProgress {
  readonly #shownFrom = performance.now() + QUIET_MILLISECONDS;
  /** A step that only waits, as for the disk, calls nothing meanwhile. */
  readonly #timer = setInterval(() => this.#show(), QUIET_MILLISECONDS);
  #step?: Progress;
  #done = 0;
  #total?: number;

  constructor() {
    heartbeat.listener = (generation) => this.#show(generation);
  }

  readonly update = (items: string, done: number, total?: number): void => {
    if (this.#step?.items !== items) {
      this.#step?.[Symbol.dispose]();
      this.#step = new Progress(items);
    }
    [this.#done, this.#total] = [done, total];
    this.#show();
  };

  #show(generation?: number): void {
    if (performance.now() < this.#shownFrom || !this.#step?.isDue) return;
    const more = generation === undefined ? "" : `, at generation ${withCommas(generation)}`;
    this.#step.update(this.#done, this.#total, undefined, more);
  }

  [Symbol.dispose](): void {
    heartbeat.listener = undefined;
    clearInterval(this.#timer);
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
