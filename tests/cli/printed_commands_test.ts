// A command that is printed for a soup gives that run whatever becomes of its folder.
import assert from "node:assert/strict";
import { decodeXML } from "entities";
import { replayFlags } from "../../src/plan/replay_words.ts";
import { planOf, runOf } from "../support/experiments.ts";
import { commandsIn, QUIETLY, Scratch } from "../support/scratch.ts";
import { slowTest } from "../support/slow.ts";

const EVERY_KEY = {
  rule: ["Life", "HighLife"],
  size: [8, "9x6"],
  density: [0.25, 0.5],
  symmetry: ["C1", "D2_+"],
  stop: ["unchanged", "repeat", "never"],
  window: [10, 3],
  seeds: { from: 5, to: 6 },
  maxGenerations: 120,
  census: "none",
};
const SWEEPS = [
  { ...EVERY_KEY, boundary: ["dead", "plane"], objects: true },
  { ...EVERY_KEY, boundary: ["dead", "torus"], synchrony: [1, 0.9], objects: true },
  { ...EVERY_KEY, boundary: "torus", stop: "never", synchrony: [1, 0.5], noise: [0, 1e-7, 0.1] },
];

Deno.test("a soup's flags give its very condition, whichever defaults depend on which", () => {
  for (const plan of SWEEPS.flatMap((sweep) => [sweep, { ...sweep, maxGenerations: 100_000 }]).map(planOf)) {
    for (let runId = 1; runId <= plan.runs; runId += 3) {
      const { condition, seed } = plan.run(runId);
      const words = replayFlags({ condition, seed }).join(" ").replace("max-generations", "maxGenerations");
      assert.match(words, /--seed .*--size .*--density /);
      const again = runOf(Object.fromEntries(Array.from(words.matchAll(/--(\S+) (\S+)/g), (match) => match.slice(1))));
      const window = condition.stop === "unchanged" ? condition.window : 10;
      assert.deepEqual([again.condition, again.seed], [{ ...condition, window }, seed]);
    }
  }
});

for (const [at, config] of SWEEPS.slice(0, 2).entries()) {
  (at === 0 ? Deno.test : slowTest)(
    `every command of sweep ${at + 1} gives its run after an extension and a pooling`,
    async () => {
      using scratch = new Scratch({ "config.json": config });
      const { stdout } = await scratch.ok("run", "config.json", "--out", "out");
      const html = scratch.read("out/report.html");
      const onPage = html.match(/<pre>.*?<\/pre>/g).map((pre) => decodeXML(pre.replace(/<[^>]*>/g, ""))).join("\n");
      const commands = commandsIn(`${stdout}\n${onPage}`).filter(([name]) => name === "replay")
        .map((words) => words.filter((word) => word !== "--watch" && word !== "--rle"));
      assert.ok(commands.length > 15 && commands.every((words) => words[1] === "--seed"));

      await scratch.ok("run", "out", "--seeds", "3..8", "--extend", ...QUIETLY);
      await scratch.run("more", "--seeds", "1..2");
      await scratch.ok("merge", "out", "more", "--out", "pooled");
      const runs = scratch.rows("pooled/runs.csv");
      const named = Array.from(stdout.matchAll(/([\d,]+) generations?,/g), ([, count]) => count.replace(",", ""));
      for (const [index, words] of commands.entries()) {
        const typed = (flag, otherwise) => words.includes(flag) ? words[words.indexOf(flag) + 1] : otherwise;
        const [width, height = width] = typed("--size").split("x");
        const [boundary, synchrony] = [typed("--boundary", "dead"), typed("--synchrony", "1")];
        const values = {
          seed: typed("--seed"),
          rule: typed("--rule", "B3/S23"),
          density: typed("--density"),
          symmetry: typed("--symmetry", "C1"),
          stop: typed("--stop", boundary === "plane" || synchrony < 1 ? "repeat" : "unchanged"),
          window: typed("--window", "10"),
          ...{ width, height, boundary, synchrony },
        };
        const run = runs.find((row) => Object.entries(values).every(([name, value]) => (row[name] ?? "1") === value));
        const replayed = await scratch.ok(...words);
        assert.deepEqual(replayed, await scratch.ok("replay", "pooled", run.run_id, "--quiet"));
        if (index < named.length) assert.equal(run.lifespan || run.generations, named[index]);
      }
    },
  );
}
