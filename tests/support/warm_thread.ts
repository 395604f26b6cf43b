// The real worker, which goes back to waiting for a briefing when it is greeted with a text.
import "../../src/runner/worker.ts";

const awaitBriefing = self.onmessage;
let listener = awaitBriefing;

function dispatch(event) {
  if (typeof event.data === "string") {
    listener = awaitBriefing;
    return self.postMessage(event.data);
  }
  listener(event);
  if (self.onmessage !== dispatch) listener = self.onmessage;
  self.onmessage = dispatch;
}
self.onmessage = dispatch;
