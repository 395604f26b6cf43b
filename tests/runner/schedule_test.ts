import assert from "node:assert/strict";
import { NO_RUNS } from "../../src/life/outcomes.ts";
import { Workload } from "../../src/plan/workload.ts";
import { HuntSchedule } from "../../src/runner/hunt_schedule.ts";
import { PrecisionSchedule } from "../../src/runner/precision_schedule.ts";
import { OrderedSchedule } from "../../src/runner/schedule.ts";
import { simulateBatch } from "../../src/runner/simulate_batch.ts";
import { Recorder } from "../../src/tables/recorder.ts";
import { emptyTally, runsIn } from "../../src/tables/tally.ts";
import { planOf, VARIED } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

/** What a worker answers to a batch, having done so many of its runs. */
function answerTo(batch, { done = batch.count, runs = done, bytes = 0, milliseconds = 1, condition = 0 } = {}) {
  const tallies = [{ ...emptyTally(condition, 1), outcomes: { ...NO_RUNS, cycle: runs } }];
  const rest = done < batch.count ? { ...batch, first: batch.first + done, count: batch.count - done } : undefined;
  return {
    kind: batch.kind,
    finished: { first: batch.first, count: done, rows: [{ length: bytes }], tallies },
    rest,
    milliseconds,
  };
}

const scheduleOf = (count) => new OrderedSchedule(new Workload(planOf({ seeds: { count } })), 0, 2);

Deno.test("finished batches do not pile up behind a slow run", () => {
  const schedule = scheduleOf(1e9);
  const slow = schedule.nextBatch();
  let held = 0;
  for (let batch; (batch = schedule.nextBatch()); held++) {
    assert.ok(held < 64);
    schedule.accept(answerTo(batch, { bytes: 2 ** 20, milliseconds: 40 }));
    assert.equal(schedule.takeFinished(), undefined);
  }
  schedule.accept(answerTo(slow, { milliseconds: 1e6 }));
  while (schedule.takeFinished()) held--;
  assert.equal(held, -1);
  assert.ok(schedule.nextBatch());
});

Deno.test("before any run is timed, many runs go out in long batches and few go out singly", () => {
  const firstBatch = (count) => scheduleOf(count).nextBatch().count;
  assert.deepEqual([3, 199, 200, 1e9].map(firstBatch), [1, 1, 25, 1000]);
});

Deno.test("the rest of a batch that was cut short is handed out even when the buffer is full", () => {
  const schedule = scheduleOf(100);
  schedule.accept(answerTo(schedule.nextBatch()));
  const cut = schedule.nextBatch();
  schedule.accept(answerTo(schedule.nextBatch(), { bytes: 2 ** 30 }));
  schedule.accept(answerTo(cut, { done: 1, milliseconds: 1000 }));
  assert.deepEqual([0, 1, 2].map(() => schedule.takeFinished()?.first), [0, 1, undefined]);
  assert.deepEqual([schedule.nextBatch(), schedule.nextBatch()], [
    { kind: "every run", first: 2, count: 1 },
    undefined,
  ]);
});

Deno.test("a hunt gives back only whole rounds, in order, and opens few of them behind a slow run", () => {
  const plan = planOf({ size: [5, 6], seeds: { count: 1000 } });
  const schedule = new HuntSchedule(plan, 10, 2, Infinity);
  const answer = (batch, milliseconds) =>
    schedule.accept(answerTo(batch, { milliseconds, condition: batch.first >= 1000 ? 1 : 0 }));
  const slow = schedule.nextBatch();
  const answered = [];
  for (let batch; answered.length < 100 && (batch = schedule.nextBatch()); answered.push(batch.first)) {
    answer(batch, 1000);
  }
  assert.deepEqual([slow.first, ...answered], [10, 1010, 11, 1011, 12, 1012, 13, 1013, 14, 1014]);
  assert.equal(schedule.takeRound(), undefined);
  answer(slow, 60_000);
  assert.deepEqual([0, 1, 2, 3, 4, 5].map(() => schedule.takeRound()?.firstSeed), [10, 11, 12, 13, 14, undefined]);
  assert.ok(!schedule.isOver && new HuntSchedule(plan, 10, 2, 0).isOver);
});

// At 64 runs a millisecond, 8 milliseconds are 512 seeds. With 5,000 conditions, ten seconds leave each of them 2.
for (const [conditions, seeds] of [[100, 512], [5000, 128]]) {
  Deno.test(`a hunt over ${conditions} quick conditions takes ${seeds} seeds in its second round`, () => {
    const plan = planOf({ window: { from: 1, to: conditions }, seeds: { count: 1e6 }, keep: "notable" });
    const schedule = new HuntSchedule(plan, 0, 1, Infinity);
    const runsOfRound = () => {
      let runs = 0;
      while (!schedule.takeRound()) {
        const batch = schedule.nextBatch();
        schedule.accept(answerTo(batch, { milliseconds: batch.count / 64 }));
        runs += batch.count;
      }
      return runs;
    };
    assert.deepEqual([runsOfRound(), runsOfRound()], [conditions, conditions * seeds]);
  });
}

Deno.test("a hunt that knows its pace needs no round of one seed", () => {
  const plan = planOf({ window: { from: 1, to: 100 }, seeds: { count: 1e6 }, keep: "notable" });
  const schedule = new HuntSchedule(plan, 1, 1, Infinity);
  schedule.startFromPace(100 / 64);
  let round;
  while (!(round = schedule.takeRound())) schedule.accept(answerTo(schedule.nextBatch()));
  assert.equal(round.seeds, 512);
});

Deno.test("a hunt's batches span conditions, and wherever one is cut short, each run is made once", () => {
  const plan = planOf({ size: 5, window: { from: 1, to: 60 }, seeds: { count: 4 }, keep: "notable" });
  const workload = new Workload(plan);
  for (const most of [4, 5, 6, 7, Infinity]) {
    const schedule = new HuntSchedule(plan, 1, 1, Infinity);
    schedule.startFromPace(1);
    const made = [];
    let widest = 0;
    for (let batch; (batch = schedule.nextBatch());) {
      widest = Math.max(widest, batch.count / batch.seeds);
      const answer = simulateBatch(workload, new Recorder(plan), { ...batch, count: Math.min(batch.count, most) });
      made.push(...answer.finished.tallies.flatMap(({ notable }) => notable.map(({ runId }) => runId)));
      schedule.accept({ ...answer, milliseconds: 1 });
    }
    const wanted = Array.from({ length: plan.runs }, (_, at) => at + 1).filter((runId) => plan.seedOf(runId) > 1);
    assert.deepEqual(made.sort((a, b) => a - b), wanted);
    assert.ok(widest > 10);
    assert.deepEqual([...schedule.takeRound().tallies.values()].map(runsIn), Array(60).fill(3));
  }
});

for (const census of ["combined", "per-run"]) {
  slowTest(`1, 2 and 7 workers write the same bytes, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, size: [9, 130, "40x14"], census } });
    for (const workers of ["1", "2", "7"]) await scratch.run(workers, "--workers", workers);
    scratch.assertSameTables("2", "1");
    scratch.assertSameTables("7", "1");
  });
}

Deno.test("with precision, workers take whole conditions, and share only the last, up to each check", () => {
  const workload = new Workload(planOf({ size: [5, 6, 7], seeds: { count: 1e6 }, precision: 0.01 }));
  const schedule = new PrecisionSchedule(workload, 0, 2);
  const whole = [schedule.nextBatch(), schedule.nextBatch()];
  assert.deepEqual(whole.map(({ first, count, moments }) => [first, count, moments.runs]), [[0, 1e6, 0], [
    1e6,
    1e6,
    0,
  ]]);
  for (const batch of whole) {
    schedule.accept(answerTo(batch, { runs: 500 }));
    schedule.takeFinished();
  }
  const shared = [schedule.nextBatch(), schedule.nextBatch(), schedule.nextBatch()];
  assert.deepEqual(shared.map(({ first, count }) => [first - 2e6, count]), [[0, 100], [100, 20], [120, 40]]);
  assert.ok(shared.every(({ kind }) => kind === "to the next check"));

  schedule.accept(answerTo(shared[1]));
  schedule.skipTo(3e6);
  schedule.accept(answerTo(shared[2], { done: 10 }));
  assert.deepEqual([schedule.takeFinished(), schedule.nextBatch()], [undefined, undefined]);
});

Deno.test("a batch whose time runs out stops after that run, or within 16 if its runs are surely quick", () => {
  const runsDone = (config) => {
    const plan = planOf({ size: 8, seeds: { count: 40 }, ...config });
    const recorder = new Recorder(plan);
    using undo = new DisposableStack();
    let added = 0;
    replace(undo, recorder, "add", () => added++);
    replace(undo, Date, "now", () => added < 3 ? 0 : 1000);
    return simulateBatch(new Workload(plan), recorder, { kind: "every run", first: 0, count: plan.runs }).finished
      .count;
  };
  assert.equal(runsDone({}), 17);
  const maySlowDown = [
    { size: "8x33" },
    { stop: "never", maxGenerations: 1001 },
    { boundary: "plane" },
    { objects: true },
    { density: [0.1, 0.2, 0.3, 0.4, 0.5], seeds: [1] },
  ];
  for (const config of maySlowDown) assert.equal(runsDone(config), 3, JSON.stringify(config));
});
