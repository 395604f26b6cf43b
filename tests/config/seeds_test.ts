// Seeds as ranges, against the same seeds as a plain list.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ascendingSeeds, seedRange, seedsOf, sharedSeeds, sliceOfSeeds } from "../../src/config/seeds.ts";
import { storedConfig } from "../../src/config/stored_config.ts";
import { SeedList } from "../../src/plan/seed_list.ts";
import { read } from "../support/experiments.ts";

const RANGES = fc.array(
  fc.tuple(fc.nat(40), fc.integer({ min: 1, max: 9 }), fc.constantFrom(1, 1, 2, 3, 6)).map((each) =>
    seedRange(...each)
  ),
  { minLength: 1, maxLength: 5 },
);

const listOf = (ranges) =>
  ranges.flatMap(({ from, to, step }) => Array.from({ length: (to - from) / step + 1 }, (_, at) => from + at * step));

Deno.test("ranges of seeds behave as the lists that they stand for", async () => {
  await fc.assert(
    fc.property(RANGES, RANGES, (written, otherWritten) => {
      const list = [...new Set(listOf(written))];
      const [seeds, others] = [seedsOf(written), seedsOf(otherWritten)];
      assert.deepEqual(listOf(seeds), list);
      assert.deepEqual(seeds, seedsOf(list.map((seed) => seedRange(seed, 1))));
      assert.deepEqual(listOf(ascendingSeeds(written)), list.toSorted((a, b) => a - b));
      assert.deepEqual(listOf(sliceOfSeeds(seeds, 2, 7)), list.slice(2, 9));

      const shared = list.filter((seed) => listOf(others).includes(seed));
      assert.deepEqual(listOf(sharedSeeds(seeds, others)), shared);
      const found = new SeedList(seeds);
      assert.deepEqual(list.map((_, at) => found.at(at)), list);
      for (let seed = 0; seed < 100; seed++) assert.equal(found.indexOf(seed) ?? -1, list.indexOf(seed));
      assert.deepEqual([...found.missingOf(others)], listOf(others).filter((seed) => !list.includes(seed)));
      const inOtherOrder = sharedSeeds(others, seeds);
      assert.deepEqual(listOf(found.indicesOf(inOtherOrder)), listOf(inOtherOrder).map((seed) => list.indexOf(seed)));
    }),
    { seed: 35, numRuns: 1000 },
  );
});

Deno.test("several ranges may be of any length, and are stored as release 0.4 stored them where it could", () => {
  const stored = (seeds, more = {}) => storedConfig(read({ seeds, ...more }).experiment).seeds;
  const [low, high] = [{ from: 1, to: 3, step: 1 }, { from: 10, to: 11, step: 1 }];
  assert.deepEqual([[7], [7, 9], [9, 7], [1, 3, 5], [low, high]].map((seeds) => stored(seeds)), [
    [7],
    { from: 7, to: 9, step: 2 },
    [9, 7],
    { from: 1, to: 5, step: 2 },
    [1, 2, 3, 10, 11],
  ]);
  assert.deepEqual(stored([low, high], { keep: "notable" }), [low, high]);
  assert.deepEqual(stored([{ from: 5e8, to: 9e8 }, 7, { from: 4e8, to: 6e8 }]), [
    { from: 5e8, to: 9e8, step: 1 },
    7,
    { from: 4e8, to: 5e8 - 1, step: 1 },
  ]);
  assert.throws(() => read({ seeds: [{ from: 1, to: 1e8, step: 2 }, 4] }), /at most 1,000,000 seeds/);
  assert.throws(() => read({ seeds: { count: 2e9 } }), /or set "keep" to "notable"/);
  assert.throws(() => read({ seeds: { count: 1e12 }, size: [5, 6], keep: "notable" }), /limit of 1,000,000,000,000/);
});
