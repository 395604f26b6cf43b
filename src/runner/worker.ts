import { Plan } from "../experiment/plan.ts";
import { messageOf } from "../messages/errors.ts";
import { simulateBlock } from "./block.ts";
import type { Briefing, Reply, Span } from "./messages.ts";

// A worker's scope, without bringing a second set of global types into the project.
declare const self: {
  onmessage: (event: MessageEvent<never>) => void;
  postMessage(reply: Reply, transfer?: Transferable[]): void;
};

self.onmessage = ({ data: { experiment, shard } }: MessageEvent<Briefing>): void => {
  const plan = new Plan(experiment);
  self.onmessage = ({ data: span }: MessageEvent<Span>): void => {
    try {
      const started = performance.now();
      const block = simulateBlock(plan, shard, span);
      self.postMessage({ block, milliseconds: performance.now() - started }, [
        block.runRows.buffer,
        block.censusRows.buffer,
      ]);
    } catch (error) {
      self.postMessage({ failure: messageOf(error) });
    }
  };
};
