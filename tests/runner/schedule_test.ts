import assert from "node:assert/strict";
import { Schedule } from "../../src/runner/schedule.ts";
import { VARIED } from "../support/experiments.ts";
import { Scratch } from "../support/scratch.ts";

const blockOf = (first, count, bytes = 0) => ({
  first,
  count,
  rows: [{ length: bytes }],
  tallies: [],
});

Deno.test("finished blocks do not pile up behind a slow run", () => {
  const schedule = new Schedule({ first: 0, count: 1e9 }, 2);
  const slow = schedule.nextSpan();
  let held = 0;
  for (let span; (span = schedule.nextSpan()); held++) {
    assert.ok(held < 64);
    schedule.accept(span, blockOf(span.first, span.count, 2 ** 20), 40);
    assert.equal(schedule.takeBlock(), undefined);
  }
  schedule.accept(slow, blockOf(0, slow.count), 1e6);
  while (schedule.takeBlock()) held--;
  assert.equal(held, -1);
  assert.ok(schedule.nextSpan());
});

Deno.test("before any run is timed, many runs go out in long spans and few go out singly", () => {
  const firstSpan = (count) => new Schedule({ first: 0, count }, 2).nextSpan().count;
  assert.deepEqual([3, 199, 200, 1e9].map(firstSpan), [1, 1, 25, 1000]);
});

Deno.test("the rest of a span that was cut short is handed out even when the buffer is full", () => {
  const schedule = new Schedule({ first: 0, count: 100 }, 2);
  schedule.accept(schedule.nextSpan(), blockOf(0, 1), 1);
  const cut = schedule.nextSpan();
  const later = schedule.nextSpan();
  schedule.accept(later, blockOf(later.first, later.count, 2 ** 30), 1);
  schedule.accept(cut, blockOf(1, 1), 1000);
  assert.deepEqual([schedule.takeBlock().first, schedule.takeBlock().first, schedule.takeBlock()], [0, 1, undefined]);
  assert.deepEqual([schedule.nextSpan(), schedule.nextSpan()], [{ first: 2, count: 1 }, undefined]);
});

for (const census of ["combined", "per-run"]) {
  Deno.test(`1, 2 and 7 workers write the same bytes, census ${census}`, async () => {
    using scratch = new Scratch({ "config.json": { ...VARIED, size: [9, 130, "40x14"], census } });
    for (const workers of ["1", "2", "7"]) await scratch.run(workers, "--workers", workers);
    scratch.assertSameTables("2", "1");
    scratch.assertSameTables("7", "1");
  });
}
