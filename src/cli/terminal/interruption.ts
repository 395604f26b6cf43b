import { WorkError } from "../../messages/problems.ts";

/** Work may take this long to wind up. The files are safe at every moment, so past it we just leave. */
const GRACE_MILLISECONDS = 500;

export const SIGNAL_STATUS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129, SIGQUIT: 131 };
type Signal = keyof typeof SIGNAL_STATUS;

const HAS_HANG_UP = Deno.build.os !== "windows";
/** `nohup` takes all three off the terminal. */
const IS_IN_TERMINAL = [Deno.stdin, Deno.stdout, Deno.stderr].some((stream) => stream.isTerminal());
const STOPPING: Signal[] = HAS_HANG_UP && IS_IN_TERMINAL ? ["SIGINT", "SIGTERM", "SIGHUP"] : ["SIGINT", "SIGTERM"];

export class Interrupted extends WorkError {
  constructor(readonly status: number, advice = "") {
    super(`Interrupted. ${advice}`.trim());
  }
}

/** Deno dies when its terminal closes, even under `nohup`, unless the program listens for that. */
export function outliveTerminalIfDetached(): void {
  if (HAS_HANG_UP && !IS_IN_TERMINAL) Deno.addSignalListener("SIGHUP", () => {});
}

/** Runs `work` with a signal that fires on Ctrl-C and its like. Afterwards those end the process at once again. */
export async function interruptible<T>(
  advice: string | (() => string),
  work: (signal: AbortSignal) => Promise<T>,
  moreSignals: Signal[] = [],
): Promise<T> {
  const controller = new AbortController();
  const overdue = Promise.withResolvers<never>();
  const listeners = [...STOPPING, ...moreSignals].map((name) => {
    const listener = (): void => {
      controller.abort(new Interrupted(SIGNAL_STATUS[name], typeof advice === "string" ? advice : advice()));
      setTimeout(() => overdue.reject(controller.signal.reason), GRACE_MILLISECONDS);
    };
    Deno.addSignalListener(name, listener);
    return { name, listener };
  });
  try {
    const result = await Promise.race([work(controller.signal), overdue.promise]);
    controller.signal.throwIfAborted();
    return result;
  } finally {
    // After a signal the listeners stay: under `deno task`, one Ctrl-C arrives twice.
    if (!controller.signal.aborted) {
      for (const { name, listener } of listeners) Deno.removeSignalListener(name, listener);
    }
  }
}
