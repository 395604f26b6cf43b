import assert from "node:assert/strict";
import { NO_RUNS } from "../../src/life/outcomes.ts";
import { Workload } from "../../src/plan/workload.ts";
import { Schedule } from "../../src/runner/schedule.ts";
import { emptyTally } from "../../src/tables/tally.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const blockOf = (first, count, bytes = 0) => ({
  first,
  count,
  rows: [{ length: bytes }],
  tallies: [{ ...emptyTally(0, 1), outcomes: { ...NO_RUNS, cycle: count } }],
});
const scheduleOf = (count) => new Schedule(new Workload(planOf({ seeds: { count } })), 0, 2);

Deno.test("finished blocks do not pile up behind a slow run", () => {
  const schedule = scheduleOf(1e9);
  const slow = schedule.nextBatch();
  let held = 0;
  for (let batch; (batch = schedule.nextBatch()); held++) {
    assert.ok(held < 64);
    schedule.accept(batch, blockOf(batch.first, batch.count, 2 ** 20), 40);
    assert.equal(schedule.takeFinished(), undefined);
  }
  schedule.accept(slow, blockOf(0, slow.count), 1e6);
  while (schedule.takeFinished()) held--;
  assert.equal(held, -1);
  assert.ok(schedule.nextBatch());
});

Deno.test("before any run is timed, many runs go out in long batches and few go out singly", () => {
  const firstSpan = (count) => scheduleOf(count).nextBatch().count;
  assert.deepEqual([3, 199, 200, 1e9].map(firstSpan), [1, 1, 25, 1000]);
});

Deno.test("the rest of a batch that was cut short is handed out even when the buffer is full", () => {
  const schedule = scheduleOf(100);
  schedule.accept(schedule.nextBatch(), blockOf(0, 1), 1);
  const cut = schedule.nextBatch();
  const later = schedule.nextBatch();
  schedule.accept(later, blockOf(later.first, later.count, 2 ** 30), 1);
  schedule.accept(cut, blockOf(1, 1), 1000);
  assert.deepEqual([schedule.takeFinished().first, schedule.takeFinished().first, schedule.takeFinished()], [
    0,
    1,
    undefined,
  ]);
  assert.deepEqual([schedule.nextBatch(), schedule.nextBatch()], [{ first: 2, count: 1 }, undefined]);
});

for (const census of ["combined", "per-run"]) {
  slowTest(`1, 2 and 7 workers write the same bytes, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, size: [9, 130, "40x14"], census } });
    for (const workers of ["1", "2", "7"]) await scratch.run(workers, "--workers", workers);
    scratch.assertSameTables("2", "1");
    scratch.assertSameTables("7", "1");
  });
}

Deno.test("with precision, workers lead whole conditions, and share only the last, up to each check", () => {
  const workload = new Workload(planOf({ size: [5, 6, 7], seeds: { count: 1e6 }, precision: 0.01 }));
  const schedule = new Schedule(workload, 0, 2);
  const led = [schedule.nextBatch(), schedule.nextBatch()];
  assert.deepEqual(led.map(({ first, count, moments }) => [first, count, moments.runs]), [[0, 1e6, 0], [1e6, 1e6, 0]]);
  for (const batch of led) {
    schedule.accept(batch, { ...blockOf(batch.first, 500), count: batch.count }, 1);
    schedule.takeFinished();
  }
  const shared = [schedule.nextBatch(), schedule.nextBatch(), schedule.nextBatch()];
  assert.deepEqual(shared, [{ first: 2e6, count: 100 }, { first: 2e6 + 100, count: 20 }, {
    first: 2e6 + 120,
    count: 40,
  }]);

  schedule.accept(shared[1], blockOf(2e6 + 100, 20), 1);
  schedule.skipTo(3e6);
  schedule.accept(shared[2], blockOf(2e6 + 120, 10), 1);
  assert.deepEqual([schedule.takeFinished(), schedule.nextBatch()], [undefined, undefined]);
});
