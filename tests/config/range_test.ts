import assert from "node:assert/strict";
import { read } from "../support/experiments.ts";

const valuesOf = (key, range) => read({ [key]: range }).experiment[key];

Deno.test("a range by count has both ends, evenly spaced or in equal ratios", () => {
  const sides = valuesOf("size", { from: 16, to: 256, count: 9, scale: "log" }).map((size) => parseInt(size));
  assert.deepEqual(sides, [16, 23, 32, 45, 64, 91, 128, 181, 256]);
  assert.deepEqual(valuesOf("density", { from: 0, to: 1, count: 4 }), [0, 0.33333333, 0.66666667, 1]);
  assert.deepEqual(valuesOf("density", { from: 0.001, to: 1, count: 4, scale: "Log" }), [0.001, 0.01, 0.1, 1]);
  assert.deepEqual(valuesOf("window", { from: 1, to: 4, count: 3 }), [1, 3, 4]);
  assert.deepEqual(valuesOf("window", { from: 7, to: 7, count: 1 }), [7]);
});

Deno.test("values that coincide once rounded are kept once, with a warning", () => {
  const { experiment, warnings } = read({ window: { from: 1, to: 3, count: 10 } });
  assert.deepEqual(experiment.window, [1, 2, 3]);
  assert.match(warnings.join(), /the 10 values of window are only 3/);
});

Deno.test("a step that passes the end by under 1% of itself is refused, and shown the count form", () => {
  assert.throws(
    () => valuesOf("density", { from: 0, to: 0.2, step: 0.066666667 }),
    /\{"from": 0, "to": 0.2, "count": 4\}/,
  );
  assert.throws(() => valuesOf("density", { from: 0, to: 0.29901, step: 0.1 }), /just misses/);
  assert.deepEqual(valuesOf("density", { from: 0, to: 0.299, step: 0.1 }), [0, 0.1, 0.2]);
});

Deno.test("a range by count that cannot be meant is refused", () => {
  for (
    const [config, message] of [
      [{ size: { from: 1, to: 9, count: 3, step: 2 } }, /"step" and "count": keep one/],
      [{ size: { from: 1, to: 9, scale: "log" } }, /needs "count"/],
      [{ size: { from: 1, to: 9, count: 1 } }, /cannot hold both ends/],
      [{ size: { from: 1, to: 9, count: 1e9 } }, /100,000/],
      [{ density: { from: 0, to: 1, count: 3, scale: "log" } }, /cannot start at 0/],
      [{ seeds: { from: 1, to: 9, count: 3 } }, /"count"/],
    ]
  ) assert.throws(() => read(config), { name: "InputError", message });
});
