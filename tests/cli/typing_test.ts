// What people type by mistake. Each piece of advice is followed.
import assert from "node:assert/strict";
import { readRunCommand } from "../../src/cli/run/command.ts";
import { InputError } from "../../src/messages/problems.ts";
import { simulate } from "../../src/mod.ts";
import { describeSettings } from "../../src/plan/describe.ts";
import { Plan } from "../../src/plan/plan.ts";
import { read, readFlags, runOf } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("a value that is probably not what was meant is refused, with a spelling that works", () => {
  for (
    const [key, typed, offered, meaning] of [
      ["seeds", "1..1.000", "1000", "1 to 1000"],
      ["maxGenerations", "100.000", "100000", "100,000"],
      ["size", "1.024x5", "1024", "1024x5"],
      ["seeds", "1..1.000.000", "1000000", "1 to 1000000"],
      ["density", "0.1..0.1..0.3", "0.1..0.3..0.1", "0.1, 0.2, 0.3"],
      ["density", "0.2..0.1..0.4", "0.2..0.4..0.1", "0.2, 0.3, 0.4"],
      ["size", "10..20..50", "10..50..20", "10x10, 30x30, 50x50"],
      ["seeds", "0..5..20", "0..20..5", "0 to 20 by 5"],
      ["seeds", "5..5..1", "5..5", "5"],
      ["density", "0..0.5..0.16667", '{"from": 0, "to": 0.5, "count": 4}', "0, 0.16666667, 0.33333333, 0.5"],
    ]
  ) {
    assert.throws(
      () => readFlags({ [key]: typed }),
      (error) => error instanceof InputError && error.message.includes(`write ${offered}`),
    );
    const corrected = /^\d+$/.test(offered) ? typed.replace(/\d+(\.\d{3})+/, offered) : offered;
    assert.equal(describeSettings(new Plan(readFlags({ [key]: corrected }).experiment)).get(key), meaning);
  }
  assert.deepEqual(readFlags({ density: "1.000", seeds: "[100000.0]" }).warnings, []);
  assert.throws(() => runOf({ seed: "2.000" }), /write 2000, or 2$/);
  assert.throws(() => read('{"seeds": {"count": 1.000}}'), /^InputError: c.json:1:21: .*write 1000/);
  assert.throws(() => read({ size: { from: 10, to: 20, step: 100 } }), /leaves only 10/);
});

Deno.test("every spelling that is offered for a comma in densities works, and means what it says", async () => {
  using scratch = new Scratch();
  for (
    const [typed, ...meanings] of [
      ["0,5%", "0.005", "0, 0.05"],
      ["10,20,30%", "0.1, 0.2, 0.3"],
      ["10,20,30", "0.1, 0.2, 0.3"],
      ["0,3", "0.3"],
      ["0,1", "0.1", "0, 1"],
      ["0,1..0,3..0,1", "0.1, 0.2, 0.3"],
    ]
  ) {
    const advice = await scratch.fails(2, /^--density: write /, "run", "--density", typed);
    const offered = Array.from(advice.matchAll(/(?:write|or) (\S+?)(?:, with| for)/g), ([, spelling]) => spelling);
    assert.deepEqual(offered.map((density) => readFlags({ density }).experiment.density.join(", ")), meanings, typed);
  }
  assert.throws(() => read({ density: "0,5%" }), /write 0.5%,/);
  await scratch.fails(2, /write 0.5%,/, "replay", "--seed", "1", "--density", "0,5%");
});

Deno.test("a space in a flag's value is named", async () => {
  using scratch = new Scratch({ "c.json": {} });
  for (const pieces of [["[0.1,", "0.2]"], ["0.1,", "0.2"], ["0.1", "0.2"], ["[", "0.1,", "0.2", "]"]]) {
    for (const [before, after] of [[[], []], [["c.json"], []], [[], ["c.json"]]]) {
      await scratch.fails(2, /A space ends a flag's value/, "run", ...before, "--density", ...pieces, ...after);
    }
  }
  await scratch.fails(2, /^missing.json: no such file/, "run", "--density", "0.1", "missing.json");
  await scratch.fails(2, /too many arguments/, "verify", "a", "b");
});

Deno.test("only --pattern and --where may be given twice", async () => {
  using scratch = new Scratch();
  for (
    const words of [
      "run --size 5 --out a --out b",
      "run --size 5 --workers 1 --workers=2",
      "replay --seed 1 --density 0.1 --density=0.9",
      "replay --pattern a --pattern b",
      "export out --boards a --boards b",
    ]
  ) await scratch.fails(2, /^--\w+ is given twice: keep one/, ...words.split(" "));
  assert.deepEqual(scratch.list(), []);
});

Deno.test("with the plane the stop rule is repeat, unless stop or window is given", async () => {
  using scratch = new Scratch({ "config.json": { size: 6, seeds: [1, 2] } });
  const soup = { boundary: "plane", size: 16, density: 0.5, seed: 3557 };
  assert.deepEqual([{}, { stop: "unchanged" }, { window: 10 }].map((more) => simulate({ ...soup, ...more }).lifespan), [
    6563,
    272,
    272,
  ]);
  const flags = Object.entries(soup).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  assert.match((await scratch.ok("replay", ...flags)).stderr, /lifespan 6,563/);
  await scratch.run("both", "--boundary", "dead,plane");
  assert.deepEqual(scratch.rows("both/summary.csv").map(({ stop }) => stop), ["repeat", "repeat"]);
  assert.deepEqual(read({ boundary: "torus" }).experiment.stop, ["unchanged"]);

  await scratch.run("out");
  const adding = ["run", "out", "--boundary", "dead,plane", "--extend", ...QUIETLY];
  await scratch.fails(2, /add --stop unchanged,repeat/, ...adding);
  await scratch.fails(2, /the runs of stop unchanged/, ...adding.with(1, "config.json"), "--out", "out");
  await scratch.ok(...adding, "--stop", "unchanged");
  await scratch.ok("run", "out", "--seeds", "1..3", "--extend", ...QUIETLY);
});

Deno.test("in a Slurm job there are no more workers than this task has CPUs", () => {
  using undo = new DisposableStack();
  const workersWith = (env) => {
    replace(undo, Deno.env, "get", (name) => env[name]);
    return readRunCommand(undefined, { size: ["5"] }).workers;
  };
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "1000" }), navigator.hardwareConcurrency);
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "1" }), 1);
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "16", SLURM_CPUS_PER_TASK: "1" }), 1);
});
