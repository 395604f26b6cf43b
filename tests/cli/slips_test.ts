// What people type by mistake. Each piece of advice is followed.
import assert from "node:assert/strict";
import { readRequest } from "../../src/cli/run/job.ts";
import { read } from "../support/experiments.ts";
import { replace } from "../support/in_process.ts";
import { commandsIn, Scratch } from "../support/scratch.ts";

const PLAN_ONLY = ["--size", "4", "--dry-run"];
const valuesIn = (stdout, key) => new RegExp(`^${key} +(.*)`, "m").exec(stdout)[1];

Deno.test("a value that a script might mean keeps its meaning, and is shown the likely spelling", async () => {
  using scratch = new Scratch();
  for (
    const [key, typed, meaning, likely] of [
      ["seeds", "1..1.000", "1", "1 to 1000"],
      ["window", "5,20.000", "5, 20", "5, 20000"],
      ["density", "0.1..0.1..0.3", "0.1", "0.1, 0.2, 0.3"],
      ["seeds", "0..5..20", "0", "0 to 20 by 5"],
    ]
  ) {
    const { stdout, stderr } = await scratch.ok("run", `--${key}`, typed, ...PLAN_ONLY);
    assert.equal(valuesIn(stdout, key), meaning);
    const advised = await scratch.ok("run", `--${key}`, /^warning: .* write (\S+)\n$/.exec(stderr)[1], ...PLAN_ONLY);
    assert.deepEqual([valuesIn(advised.stdout, key), advised.stderr], [likely, ""]);
  }
  assert.equal((await scratch.ok("run", "--density", "1.000", "--seeds", "5..5..1", ...PLAN_ONLY)).stderr, "");
  assert.match((await scratch.ok("replay", "--seed", "2.000", "--cells")).stderr, /--seed: .* write 2000/);
  assert.match(read('{"seeds": {"count": 1.000}}').warnings.join(), /^c.json:1:21: 1.000 is read as 1: .* write 1000$/);
  assert.deepEqual(read('{"seeds": [100000.0, 1000.000]}').warnings, []);
  await scratch.fails(2, /write 1000000, without points/, "run", "--seeds", "1..1.000.000");
  await scratch.fails(2, /write 0.2..0.9..0.1/, "run", "--density", "0.2..0.1..0.9");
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
    const plans = await Array.fromAsync(offered, (each) => scratch.ok("run", "--density", each, ...PLAN_ONLY));
    assert.deepEqual(plans.map(({ stdout }) => valuesIn(stdout, "density")), meanings, typed);
  }
  assert.throws(() => read({ density: "0,5%" }), /write 0.5%,/);
  await scratch.fails(2, /write 0.5%,/, "replay", "--seed", "1", "--density", "0,5%");
});

Deno.test("a space in a flag's value is named, with a command that works", async () => {
  using scratch = new Scratch({ "c.json": {} });
  for (const pieces of [["[0.1,", "0.2]"], ["0.1,", "0.2"], ["0.1", "0.2"], ["[", "0.1,", "0.2", "]"]]) {
    for (const [before, after] of [[[], []], [["c.json"], []], [[], ["c.json"]]]) {
      const typed = ["run", ...before, "--density", ...pieces, ...after, ...PLAN_ONLY];
      const { stdout } = await scratch.follow(await scratch.fails(2, /^--density: a space ends/, ...typed));
      assert.equal(valuesIn(stdout, "density"), "0.1, 0.2");
    }
  }
  await scratch.fails(2, /^missing.json: no such file/, "run", "--density", "0.1", "missing.json");
  await scratch.fails(2, /too many arguments/, "verify", "a", "b");
});

Deno.test("a flag that is given twice keeps its last value, with a warning", async () => {
  using scratch = new Scratch({ "config.json": { size: 5 } });
  const twice = await scratch.ok("replay", "--seed", "1", "--density", "0.1", "--density=0.9", "--cells");
  assert.equal(twice.stdout, (await scratch.ok("replay", "--seed", "1", "--density", "0.9", "--cells")).stdout);
  assert.deepEqual(commandsIn(twice.stderr), [["run", "--density", "0.1,0.9"]]);
  await scratch.run("out");
  const { stderr } = await scratch.ok("export", "out", "--boards", "a", "--boards", "b");
  assert.match(stderr, /--boards is given 2 times, and only the last, b, counts: type export once for each/);
  assert.deepEqual([scratch.has("a"), scratch.has("b")], [false, true]);
});

Deno.test("in a Slurm job there are no more workers than this task has CPUs", () => {
  using undo = new DisposableStack();
  const workersWith = (env) => {
    replace(undo, Deno.env, "get", (name) => env[name]);
    return readRequest(undefined, { size: ["5"] }).workers;
  };
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "1000" }), navigator.hardwareConcurrency);
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "1" }), 1);
  assert.equal(workersWith({ SLURM_CPUS_ON_NODE: "16", SLURM_CPUS_PER_TASK: "1" }), 1);
});
