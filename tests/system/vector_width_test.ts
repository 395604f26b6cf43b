import assert from "node:assert/strict";
import { canUseWideVectors, TESTED_V8_VERSIONS, WIDE_FLAGS } from "../../src/engine/v8_flags.ts";
import { VARIED } from "../support/experiments.ts";
import { HAS_WIDE_VECTORS, LIFESWEEP, succeed, TASK } from "../support/program.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("the wide path is taken only on x86-64 with a tested V8, unless it is turned off", () => {
  const [v8] = TESTED_V8_VERSIONS;
  assert.ok(canUseWideVectors("x86_64-unknown-linux-gnu", v8));
  assert.ok(!canUseWideVectors("aarch64-unknown-linux-gnu", v8));
  assert.ok(!canUseWideVectors("x86_64-unknown-linux-gnu", "99.0.1.2-rusty"));
  assert.ok(!canUseWideVectors("x86_64-unknown-linux-gnu", v8, "128"));
});

Deno.test("the run task takes the wide path where it can, says so, and writes the same bytes without AVX2", async () => {
  using scratch = new Scratch({ "config.json": { ...VARIED, size: [9, 50, "150x70"], objects: true } });
  await scratch.run("whole");
  const run = (env, ...flags) => succeed([...TASK, "run", "config.json", ...flags], scratch.root, env);
  assert.match((await run({}, "--dry-run")).stdout, HAS_WIDE_VECTORS ? /Engine: 256-bit/ : /Engine: 128-bit/);
  assert.match((await run({ LIFESWEEP_VECTORS: "128" }, "--dry-run")).stdout, /Engine: 128-bit/);
  await run({}, "--out", "out", ...QUIETLY);
  scratch.assertSameTables("out", "whole");
  if (!HAS_WIDE_VECTORS) return;
  const withoutAvx2 = LIFESWEEP.toSpliced(2, 0, `${WIDE_FLAGS},--no-enable-avx2`);
  await succeed([...withoutAvx2, "--wide-vectors", "run", "config.json", "--out", "unfused", ...QUIETLY], scratch.root);
  scratch.assertSameTables("unfused", "whole");
});
