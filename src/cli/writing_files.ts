import { OutputWriter } from "../export/outputs.ts";
import { interruptible } from "./terminal/interruption.ts";
import { StepProgress } from "./terminal/progress.ts";

/** Runs an export with its progress shown. After a failure or a signal, nothing of it is left. */
export async function writingFiles<T>(force: boolean, work: (writer: OutputWriter) => Promise<T>): Promise<T> {
  using progress = new StepProgress();
  let stop: AbortSignal | undefined;
  using writer = new OutputWriter(force, (items, done, total) => {
    stop?.throwIfAborted();
    progress.update(items, done, total);
  });
  return await interruptible("No half-written file is left.", (signal) => {
    stop = signal;
    return work(writer);
  });
}
