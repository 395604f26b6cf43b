import { withCommas } from "../messages/wording.ts";
import { formatDuration, note } from "./output.ts";

const LINE_EVERY_MILLISECONDS = 10_000;

export interface Progress {
  update(done: number, total: number): void;
  [Symbol.dispose](): void;
}

interface Display {
  show(done: number, total: number, status: () => string): void;
  stop(): void;
}

/** A bar on a terminal, and a line now and then elsewhere. */
export async function startProgress(): Promise<Progress> {
  const display = Deno.stderr.isTerminal() ? await bar() : occasionalLines();
  let start: { done: number; at: number } | undefined;
  return {
    update(done: number, total: number): void {
      if (!start && done > 0) note(`Resuming after ${withCommas(done)} of ${withCommas(total)} runs.`);
      const first = start ??= { done, at: performance.now() };
      display.show(done, total, () => {
        const rate = 1000 * (done - first.done) / (performance.now() - first.at);
        const count = `${withCommas(done)} of ${withCommas(total)} runs`;
        if (!(rate > 0)) return count;
        const pace = rate < 10 ? rate.toPrecision(2) : withCommas(Math.round(rate));
        return `${count}, ${pace}/s, ${formatDuration((total - done) / rate)} left`;
      });
    },
    [Symbol.dispose]: display.stop,
  };
}

function occasionalLines(): Display {
  let shownAt = performance.now();
  return {
    show(_done: number, _total: number, status: () => string): void {
      if (performance.now() < shownAt + LINE_EVERY_MILLISECONDS) return;
      shownAt = performance.now();
      note(status());
    },
    stop(): void {},
  };
}

async function bar(): Promise<Display> {
  // @ts-types="@types/cli-progress"
  const { SingleBar, Presets } = await import("cli-progress");
  // With line wrap left on, the bar changes no terminal setting that a kill could leave behind.
  const options = { format: "{bar} {status}", barsize: 24, linewrap: true, clearOnComplete: true, gracefulExit: false };
  const bar = new SingleBar(options, Presets.shades_classic);
  return {
    show(done: number, total: number, status: () => string): void {
      if (bar.isActive) bar.update(done, { status: status() });
      else bar.start(total, done, { status: status() });
    },
    stop: (): void => bar.stop(),
  };
}
