// A worker takes as long to load as the main thread does, so the first one is started early, and they load side by side.
import type { Preview } from "./batch.ts";

let early: Worker | undefined;

function newWorker(): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}

/** If nothing takes it, it lasts until `Deno.exit`. */
export function startWorkerEarly(): void {
  // A worker that may not load would print Deno's error ahead of our advice.
  if (Deno.permissions.querySync({ name: "read" }).state === "granted") early = newWorker();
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
