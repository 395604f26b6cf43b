// A worker takes as long to load as the main thread does, so the first one is started early, and they load side by side.
import type { Preview } from "./batch.ts";

let early: Worker | undefined;

function newWorker(): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}

/** Disposing ends the worker if nothing has taken it. */
export function startWorkerEarly(): Disposable {
  early = newWorker();
  return {
    [Symbol.dispose](): void {
      early?.terminate();
      early = undefined;
    },
  };
}

export function takeWorker(): Worker {
  const worker = early ?? newWorker();
  early = undefined;
  return worker;
}

/** It can then build its first kernel while this thread prepares the folder. */
export function showEarlyWorker(preview: Preview): void {
  early?.postMessage(preview);
}
