// With `precision`, nobody knows beforehand where a condition will stop. While there are conditions enough, each worker
// takes whole ones. Only the condition that all wait for is shared, when too few are left or too much is buffered:
//
//   "until precise"       worker 1  │ condition A ──── stops │ condition C ── stops │
//                         worker 2  │ condition B ─────────────────── stops │
//
//   "to the next check"   worker 1  │ D, to 100 │ 120 to 160 │
//                         worker 2  │ 100 to 120 │ 160 to 200 │    if D stops at 120, the later two are dropped
import { sum } from "../life/arithmetic.ts";
import type { Moments } from "../plan/precision.ts";
import { runsIn } from "../tables/tally.ts";
import type { Answer, Batch, Positions, ToNextCheck, UntilPrecise } from "./batch.ts";
import { OrderedSchedule } from "./schedule.ts";

export class PrecisionSchedule extends OrderedSchedule {
  /** How many runs a condition has lately had in one batch. */
  #runsInCondition = Infinity;

  protected override batchFrom(waiting: Batch): Batch {
    const { workload, workers } = this;
    const { condition, start } = workload.conditionAt(waiting.first);
    const conditionsLeft = sum(this.waiting.map(({ count }) => Math.ceil(count / workload.plan.seeds)));
    const isWaitedFor = start <= this.next;
    const hasPlenty = conditionsLeft >= workers && this.bufferFullness < 1 / 2;
    if (isWaitedFor && !hasPlenty) return this.#toNextCheck(waiting);

    if (waiting.first === start) return this.#untilPrecise(waiting, workload.keptIn(condition), conditionsLeft);
    if (waiting.kind === "until precise") return this.#untilPrecise(waiting, waiting.moments, conditionsLeft);
    // Once a condition has been shared, no worker knows all of its runs.
    return this.#toNextCheck(waiting);
  }

  #toNextCheck({ first, count }: Positions): ToNextCheck {
    const { workload } = this;
    const { condition, start } = workload.conditionAt(first);
    const runs = workload.keptIn(condition).runs + first - start;
    const toCheck = workload.plan.stopping!.nextCheck(runs) - runs;
    return { kind: "to the next check", first, count: Math.min(this.size.runs, count, toCheck) };
  }

  /** As many conditions as fill a batch, but so few that the workers end evenly. */
  #untilPrecise({ first, count }: Positions, moments: Moments, conditionsLeft: number): UntilPrecise {
    const most = Math.min(this.size.runs / this.#runsInCondition, conditionsLeft / this.workers / 2);
    let end = this.workload.conditionAt(first).end;
    for (let taken = 2; taken <= most && end < first + count; taken++) end = this.workload.conditionAt(end).end;
    return { kind: "until precise", first, count: end - first, moments };
  }

  override accept(answer: Answer): void {
    const { tallies } = answer.finished;
    if (answer.kind === "until precise") this.#runsInCondition = sum(tallies.map(runsIn)) / tallies.length;
    super.accept(answer);
  }
}
