// A worker thread. It is told a workload, and then simulates the batches of it that it is sent.
import { engineFor } from "../engine/engine.ts";
import { WorkError } from "../messages/problems.ts";
import { Plan } from "../plan/plan.ts";
import { Workload } from "../plan/workload.ts";
import { ExcessAdder } from "../tables/excess_adder.ts";
import { Recorder } from "../tables/recorder.ts";
import type { Batch, Briefing, Preview, Reply } from "./batch.ts";
import { simulateBatch } from "./simulate_batch.ts";

// A worker's scope, without bringing a second set of global types into the project.
declare const self: {
  onmessage: (event: MessageEvent<Preview | Briefing | Batch>) => void;
  postMessage(reply: Reply, transfer?: Transferable[]): void;
};

let present: { workload: Workload; recorder: Recorder } | undefined;

// The first module takes longest to assemble. Every batch needs this one, and until a message comes there is time.
new ExcessAdder();

self.onmessage = ({ data }): void => {
  if ("run" in data) prepareFor(data);
  else if ("experiment" in data) {
    const plan = new Plan(data.experiment);
    present = { workload: new Workload(plan, data.assignment), recorder: new Recorder(plan) };
  } else if (present) reply(data, present.workload, present.recorder);
};

function prepareFor({ run }: Preview): void {
  try {
    engineFor(run.condition, run.countsActivity);
  } catch {
    // If the run is needed, it meets the failure again, and that is reported.
  }
}

function reply(batch: Batch, workload: Workload, recorder: Recorder): void {
  try {
    const answer = simulateBatch(workload, recorder, batch);
    self.postMessage(answer, answer.finished.rows.map(({ buffer }) => buffer));
  } catch (error) {
    self.postMessage({ failure: error instanceof WorkError ? error.message : String((error as Error).stack) });
    // The recorder may hold half a batch, so the batches that are still queued must not be answered.
    present = undefined;
  }
}
