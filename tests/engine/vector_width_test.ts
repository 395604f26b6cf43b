import assert from "node:assert/strict";
import { canUseWideVectors, TESTED_V8_VERSIONS } from "../../src/engine/vector_width.ts";
import { VARIED } from "../support/experiments.ts";
import { HAS_WIDE_VECTORS, succeed, TASK } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("the wide path is taken only on x86-64 with AVX2 and a tested V8, unless it is turned off", () => {
  const able = {
    target: "x86_64-unknown-linux-gnu",
    v8: TESTED_V8_VERSIONS[0],
    readProcessor: () => "flags : avx avx2",
  };
  assert.ok(canUseWideVectors(able));
  for (
    const change of [
      { target: "aarch64-unknown-linux-gnu" },
      { v8: "99.0.1.2-rusty" },
      { readProcessor: () => "flags : sse2 avx" },
      { wanted: "128" },
    ]
  ) assert.ok(!canUseWideVectors({ ...able, ...change }), JSON.stringify(change));
});

Deno.test("the run task takes the wide path where it can, says so, and writes the same bytes on both", async () => {
  using scratch = new Scratch({ "config.json": { ...VARIED, size: [9, 50, "150x70"], objects: true } });
  await scratch.run("whole");
  const run = (env, ...flags) => succeed([...TASK, "run", "config.json", ...flags], scratch.root, env);
  assert.match((await run({}, "--dry-run")).stdout, HAS_WIDE_VECTORS ? /Engine: 256-bit/ : /Engine: 128-bit/);
  assert.match((await run({ LIFESWEEP_VECTORS: "128" }, "--dry-run")).stdout, /Engine: 128-bit/);
  await run({}, "--out", "out", ...QUIETLY);
  scratch.assertSameTables("out", "whole");
});
