import { WorkError } from "../messages/problems.ts";
import { Plan } from "../plan/plan.ts";
import { Workload } from "../plan/workload.ts";
import { BlockMaker, type Briefing, type Reply, type Span } from "./block.ts";

// A worker's scope, without bringing a second set of global types into the project.
declare const self: {
  onmessage: (event: MessageEvent<never>) => void;
  postMessage(reply: Reply, transfer?: Transferable[]): void;
};

self.onmessage = ({ data: { experiment, shard, keeping } }: MessageEvent<Briefing>): void => {
  const maker = new BlockMaker(new Workload(new Plan(experiment), shard, keeping));
  self.onmessage = ({ data: span }: MessageEvent<Span>): void => {
    try {
      const started = performance.now();
      const block = maker.simulate(span);
      const milliseconds = performance.now() - started;
      self.postMessage({ block, milliseconds }, block.rows.map(({ buffer }) => buffer));
    } catch (error) {
      self.postMessage({ failure: error instanceof WorkError ? error.message : String((error as Error).stack) });
      // The maker may hold half a block, so the spans that are still queued must not be answered.
      self.onmessage = (): void => {};
    }
  };
};
