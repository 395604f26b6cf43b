// The real worker, which also echoes any text that it is greeted with.
import "../../src/runner/worker.ts";

const listener = self.onmessage;
self.onmessage = (event) => typeof event.data === "string" ? self.postMessage(event.data) : listener(event);
