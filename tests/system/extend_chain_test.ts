// However a folder grew, and whatever stopped it on the way, it ends with the bytes of a fresh run.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stoppedAt } from "../support/in_process.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const VALUES = {
  rule: ["B3/S23", "B36/S23"],
  boundary: ["dead", "torus"],
  size: [5, 8, 11],
  density: [0.2, 0.45],
  symmetry: ["C1", "D4_x"],
  stop: ["unchanged", "repeat"],
  window: [10, 3],
  seeds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 999_999_999_999_999],
};
const CAPS = [8, 30, 90, 2000];
const STEPS = 4;

/** The values that a key has in each step: those of the step before and maybe more, in any order. */
function growing(values) {
  const arrivals = fc.array(fc.nat(STEPS), { minLength: values.length - 1, maxLength: values.length - 1 });
  const order = fc.shuffledSubarray(values, { minLength: values.length });
  const orders = fc.array(fc.oneof(fc.constant(values), order), { minLength: STEPS, maxLength: STEPS });
  return fc.tuple(arrivals, orders).map(([arrivals, orders]) =>
    orders.map((order, step) => order.filter((value) => [0, ...arrivals][values.indexOf(value)] <= step))
  );
}

const perStep = (arbitrary) => fc.array(arbitrary, { minLength: STEPS, maxLength: STEPS });
const chains = fc.record({
  keys: fc.record(Object.fromEntries(Object.entries(VALUES).map(([key, values]) => [key, growing(values)])), {
    requiredKeys: ["size", "seeds"],
  }),
  caps: perStep(fc.constantFrom(...CAPS)).map((caps) => caps.toSorted((a, b) => a - b)),
  censusEvery: fc.constantFrom(1, 4),
  objectsFrom: fc.constantFrom(0, 0, 2, STEPS),
  workers: perStep(fc.integer({ min: 1, max: 3 })),
  shards: perStep(fc.constantFrom(0, 0, 0, 1, 3)),
});

for (const [seed, census] of ["combined", "per-run", "none"].entries()) {
  Deno.test(`any chain of extensions, workers and shards gives the bytes of a fresh run, census ${census}`, async () => {
    for (const chain of await fc.sample(chains, { seed, numRuns: 2 })) {
      using scratch = new Scratch();
      for (let step = 0; step < STEPS; step++) {
        scratch.write("config.json", {
          ...Object.fromEntries(Object.entries(chain.keys).map(([key, steps]) => [key, steps[step]])),
          maxGenerations: chain.caps[step],
          census,
          censusEvery: chain.censusEvery,
          objects: step >= chain.objectsFrom,
        });
        const flags = ["--extend", "--workers", String(chain.workers[step])];
        if (chain.shards[step] === 0) await scratch.run("out", ...flags);
        else {
          await scratch.runShards("out", chain.shards[step], ...flags);
          await scratch.ok("merge", "out");
        }
        await scratch.run(`fresh${step}`, "--workers", "1");
        scratch.assertSameTables("out", `fresh${step}`);
      }
    }
  });
}

for (const [census, shards] of [["combined", 0], ["per-run", 0], ["none", 2]]) {
  Deno.test(`an extension stopped before any rename or removal loses nothing, census ${census}`, async () => {
    const pilot = { size: 7, seeds: [2, 3], census, objects: true };
    using scratch = new Scratch({ "config.json": pilot });
    await scratch.run("old");
    scratch.write("config.json", { ...pilot, seeds: [1, 3, 2] });
    await scratch.run("fresh");
    scratch.copy("old", "start");
    await scratch.runShards("start", shards, "--extend");
    const command = shards > 0
      ? ["merge", "out"]
      : ["run", "config.json", "--out", "out", "--extend", "--workers", "1", ...QUIETLY];

    const states = new Set();
    for (let step = 1;; step++) {
      scratch.copy("start", "out");
      if (!await stoppedAt(step, command, scratch.root)) break;
      const { complete, runs } = JSON.parse(scratch.read("out/manifest.json"));
      const state = !complete ? "renaming" : runs === 2 ? "old" : "fresh";
      states.add(state);
      if (complete) {
        const published = Object.entries(scratch.tables("out")).filter(([name]) => !name.includes(".part"));
        assert.deepEqual(Object.fromEntries(published), scratch.tables(state));
      }
      const { stderr } = await scratch.ok(...command);
      assert.doesNotMatch(stderr, /simulated again/);
      scratch.assertSameTables("out", "fresh");
      assert.deepEqual(scratch.list("out").filter((name) => name !== "report.html"), scratch.list("fresh"));
      scratch.remove("out");
    }
    assert.deepEqual([...states], ["old", "renaming", "fresh"]);
  });
}
