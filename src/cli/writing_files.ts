import type { OnProgress } from "../export/export.ts";
import { OutputWriter } from "../export/outputs.ts";
import { interruptible } from "./terminal/interruption.ts";

/**
 * After a failure or a signal, nothing that `work` has written is left. A signal is heard only when `work` waits, so
 * long work that writes no file should be done beforehand, when a signal ends the process at once.
 */
export async function writingFiles<T>(
  force: boolean,
  onProgress: OnProgress,
  work: (writer: OutputWriter) => Promise<T>,
): Promise<T> {
  let stop: AbortSignal | undefined;
  using writer = new OutputWriter(force, (items, done, total) => {
    stop?.throwIfAborted();
    onProgress(items, done, total);
  });
  return await interruptible("No half-written file is left.", (signal) => {
    stop = signal;
    return work(writer);
  });
}
