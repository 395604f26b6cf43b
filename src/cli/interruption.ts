/** Work may take this long to wind up. The files are safe at every moment, so past it we just leave. */
const GRACE_MILLISECONDS = 500;

export const SIGNAL_STATUS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129, SIGQUIT: 131 };
type Signal = keyof typeof SIGNAL_STATUS;

export class Interrupted extends Error {
  constructor(readonly status: number, advice = "") {
    super(`Interrupted. ${advice}`.trim());
  }
}

/** Runs `work` with a signal that fires on Ctrl-C or SIGTERM. Afterwards those end the process at once again. */
export async function interruptible<T>(
  advice: string,
  work: (signal: AbortSignal) => Promise<T>,
  signals: Signal[] = ["SIGINT", "SIGTERM"],
): Promise<T> {
  const controller = new AbortController();
  const overdue = Promise.withResolvers<never>();
  const listeners = signals.map((name) => {
    const listener = (): void => {
      controller.abort(new Interrupted(SIGNAL_STATUS[name], advice));
      setTimeout(() => overdue.reject(controller.signal.reason), GRACE_MILLISECONDS);
    };
    Deno.addSignalListener(name, listener);
    return [name, listener] as const;
  });
  const result = await Promise.race([work(controller.signal), overdue.promise]);
  // On the way out the listeners stay: under `deno task`, one Ctrl-C arrives twice.
  controller.signal.throwIfAborted();
  for (const [name, listener] of listeners) Deno.removeSignalListener(name, listener);
  return result;
}
