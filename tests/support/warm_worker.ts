// Stands in for `Worker` when `main` is called in process. Loading a worker is most of the time of a small run, so
// these are real threads with the real worker's code, but are briefed again and not ended.
const RealWorker = Worker;
const idle: Worker[] = [];

export class WarmWorker {
  onmessage?: (event: MessageEvent) => void;
  onerror?: (event: ErrorEvent) => void;
  readonly #thread = idle.pop() ?? new RealWorker(import.meta.resolve("./warm_thread.ts"), { type: "module" });

  constructor() {
    // Whatever comes before the echo answers an earlier run.
    const greeting = crypto.randomUUID();
    this.#thread.onmessage = ({ data }) => {
      if (data === greeting) this.#thread.onmessage = (event) => this.onmessage?.(event);
    };
    this.#thread.onerror = (event) => this.onerror?.(event);
    this.#thread.postMessage(greeting);
  }

  postMessage(message) {
    this.#thread.postMessage(message);
  }

  terminate() {
    this.onmessage = undefined;
    idle.push(this.#thread);
  }
}
