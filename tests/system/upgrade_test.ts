import assert from "node:assert/strict";
import { stored, UNFINISHED, wordsOf } from "../support/frozen.ts";
import { stoppedAt } from "../support/in_process.ts";
import { QUIETLY } from "../support/scratch.ts";

const STOPPED = [
  "interrupted",
  "extending",
  "precise",
  "precise-stopped",
  "precise-shards",
  "per-run-replacing",
  "gun-stopped",
  "gun-shards",
];

for (const [set, folder, config, , ...commands] of UNFINISHED.filter(([, folder]) => STOPPED.includes(folder))) {
  Deno.test(`an upgrade of ${set}/${folder} that is stopped before any rename or removal loses nothing`, async () => {
    using scratch = stored(set, folder);
    await scratch.ok("run", config, "--out", "fresh", ...QUIETLY);
    for (const command of commands.slice(0, -1)) await scratch.ok(...wordsOf(command, folder, config));
    const last = wordsOf(commands.at(-1), "out", config);
    for (let step = 1;; step++) {
      scratch.copy(folder, "out");
      if (!await stoppedAt(step, last, scratch.root)) return assert.ok(step > 8);
      const { stderr } = await scratch.ok(...last);
      assert.doesNotMatch(stderr, set === "format-3-growing" ? /discarded/ : /simulated again/);
      // An older folder that had just become complete again is valid as it is, so it takes the word to upgrade it.
      await scratch.ok("run", "out", "--extend", ...QUIETLY);
      scratch.assertSameTables("out", "fresh");
      scratch.remove("out");
    }
  });
}
