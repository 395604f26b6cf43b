import assert from "node:assert/strict";
import { readRunCommand } from "../../src/cli/run/command.ts";
import { flagOf, KEY_NAMES } from "../../src/config/keys.ts";
import { read, readFlags } from "../support/experiments.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const fromFlags = (typed) => readFlags(typed).experiment;

Deno.test("a flag's text means what the same config means", () => {
  for (
    const [typed, config] of [
      [{ size: "20,50" }, { size: [20, 50] }],
      [{ size: "80x40, 9" }, { size: ["80x40", 9] }],
      [{ size: "10..12" }, { size: [10, 11, 12] }],
      [{ seeds: "1..200" }, { seeds: { count: 200 } }],
      [{ seeds: "1..10,11..20" }, { seeds: { count: 20 } }],
      [{ seeds: "1..3,21..22,1403,7..8,500..500" }, { seeds: [1, 2, 3, 21, 22, 1403, 7, 8, 500] }],
      [{ seeds: "1..3,77" }, { seeds: [{ from: 1, to: 3 }, 77] }],
      [{ size: "5,8..9,3x4" }, { size: [5, 8, 9, "3x4"] }],
      [{ density: "0.1..0.3..0.1,0.5" }, { density: [0.1, 0.2, 0.3, 0.5] }],
      [{ rule: "B3/S23..B38/S238" }, { rule: ["B3/S23", "B3/S238", "B38/S23", "B38/S238"] }],
      [{ rule: "Seeds,B3/S2..B3/S023" }, { rule: ["B2/S", "B3/S2", "B3/S23", "B3/S02", "B3/S023"] }],
      [{ rule: "Life..HighLife" }, { rule: { from: "life", to: "B36/S23" } }],
      [{ precision: "2%", seeds: "1..999" }, { precision: 0.02, minSeeds: 100, seeds: { count: 999 } }],
      [{ seeds: "7,1..10,5..12" }, { seeds: [7, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12] }],
      [{ density: "0.1..0.5..0.1,0.3..0.4..0.02" }, { density: [0.1, 0.2, 0.3, 0.4, 0.5, 0.32, 0.34, 0.36, 0.38] }],
      [{ seeds: "50..50" }, { seeds: [50] }],
      [{ seeds: "0,10,200" }, { seeds: [0, 10, 200] }],
      [{ density: "0.1..0.9..0.1" }, { density: { from: 0.1, to: 0.9, step: 0.1 } }],
      [{ density: "30%" }, { density: 0.3 }],
      [{ density: "10%..30%..10%" }, { density: [0.1, 0.2, 0.3] }],
      [{ density: "0,0.5,1" }, { density: [0, 0.5, 1] }],
      [{ rule: "Life,B36/S23,Day & Night" }, { rule: ["B3/S23", "HighLife", "B3678/S34678"] }],
      [{ symmetry: "d2+,D4x" }, { symmetry: ["D2_+", "D4_x"] }],
      [{ size: '{"from": 16, "to": 64, "count": 3, "scale": "log"}' }, { size: [16, 32, 64] }],
      [{ seeds: "[7]" }, { seeds: [7] }],
      [{ description: "[draft], 1..2" }, { description: "[draft], 1..2" }],
      [{ maxGenerations: "5e3", census: "None" }, { maxGenerations: 5000, census: "none" }],
    ]
  ) assert.deepEqual(fromFlags(typed), read(config).experiment, JSON.stringify(typed));
});

Deno.test("a flag that could mean two things is refused, with what to write", () => {
  for (
    const [typed, message] of [
      [{ seeds: "50" }, /^--seeds: .*1\.\.50 .* 50\.\.50/],
      [{ density: "0,3" }, /write 0.3, with a point for the decimal comma/],
      [{ density: "0,1" }, /decimal comma/],
      [{ density: "0,1..0,9..0,1" }, /decimal comma/],
      [{ seeds: "10,000" }, /10000/],
      [{ size: "1,024" }, /1024/],
      [{ seeds: "1..10,000" }, /10000/],
      [{ maxGenerations: "10,000" }, /10000/],
      [{ seeds: "1..2,500" }, /write 1..2500, or 1..2,500..500/],
      [{ seeds: "5,1..10,5" }, /seeds lists 5 twice/],
      [{ seeds: "1..4000000..2,2..4000000..2" }, /at most 1,000,000 seeds/],
      [{ rule: "B3/S23..B38/S238..2" }, /no step/],
      [{ rule: "B36/S23..B38/S238" }, /B36\/S23 has a digit that B38\/S238 lacks/],
      [{ boundary: "dead..torus" }, /not a range/],
      [{ precision: "2", seeds: "1..9" }, /for 2% write 0.02/],
      [{ density: "0.1..0.9" }, /needs a step, as in 0.1..0.9..0.1/],
      [{ density: "25" }, /^--density: .*write 0.25/],
      [{ size: "50,50x50" }, /twice/],
      [{ size: '[5], "window": 3' }, /^--size: /],
    ]
  ) assert.throws(() => fromFlags(typed), { name: "InputError", message }, JSON.stringify(typed));
});

Deno.test("every key but $schema is a flag of run", async () => {
  using scratch = new Scratch();
  const { stdout } = await scratch.ok("run", "--help");
  for (const key of KEY_NAMES) assert.equal(stdout.includes(`  ${flagOf(key)} `), key !== "$schema", key);
});

Deno.test("flags replace a config's values, and give the tables of a config with the same", async () => {
  using scratch = new Scratch({
    "base.json": { size: 9, density: 0.5, seeds: [4], symmetry: "C2", window: 3 },
    "config.json": { size: [8, 10], density: 0.5, seeds: { count: 3 }, symmetry: "C2", window: 3, objects: true },
    "patterns.json": { size: 9, window: 3, pattern: ["a,b.rle", "[c].rle"] },
    "a,b.rle": "3o!",
    "[c].rle": "b2o$2o$bo!",
  });
  await scratch.run("whole");
  await scratch.ok("run", "base.json", "--size", "8,10", "--seeds", "1..3", "--objects", "--out", "out", ...QUIETLY);
  scratch.assertSameTables("out", "whole");

  await scratch.ok("run", "patterns.json", ...QUIETLY);
  await scratch.ok("run", "base.json", "--pattern", "a,b.rle", "--pattern", "[c].rle", "--out", "two", ...QUIETLY);
  assert.deepEqual(scratch.tables("two"), scratch.tables("results/patterns"));
  await scratch.fails(2, /name a config, or give its keys as flags/, "run");
  await scratch.fails(2, /--size is given twice/, "run", "--size", "5", "--size", "6");
});

const LONG = "生".repeat(83);

// Users' scripts hold these names. None may ever change.
Deno.test("flags give a folder of their own, whatever their spelling, order or description", () => {
  using scratch = new Scratch({
    "density.json": {},
    "con.json": {},
    [`${LONG}.json`]: {},
    [`${LONG.slice(2)}.json`]: {},
    "a:b?.rle": "3o!",
  });
  const folderOf = (config, typed) =>
    readRunCommand(config && scratch.path(config), { ...typed, report: false }).request.root.replace("results/", "");
  for (
    const [config, typed, name] of [
      ["density.json", { size: "30,40x20", seeds: "1..500" }, "density_seeds-1..500_size-30+40x20"],
      ["density.json", { seeds: '{"count": 500}', size: "30X30, 40 x 20" }, "density_seeds-1..500_size-30+40x20"],
      [undefined, { density: "30%", description: "A: b" }, "sweep_density-0.3"],
      [undefined, { rule: "highlife" }, "sweep_rule-B36S23"],
      [undefined, { density: "0.1..0.9..0.1" }, "sweep_density-0.1..0.9_83495045"],
      [undefined, { density: "0.1..0.9..0.2" }, "sweep_density-0.1..0.9_92178ec4"],
      [undefined, { pattern: [scratch.path("a:b?.rle")] }, "sweep_pattern-a-b-.rle_8d25eb77"],
      [`${LONG.slice(2)}.json`, { size: "9" }, `${LONG.slice(2)}_size-9`],
      [`${LONG}.json`, { size: "9" }, `${LONG.slice(1)}_a9db0a1a`],
      ["density.json", { description: "only this" }, "density"],
      [
        undefined,
        { boundary: "plane", objects: false, symmetry: "c1" },
        "sweep_boundary-plane_objects-false_symmetry-C1",
      ],
    ]
  ) assert.equal(folderOf(config, typed), name);
});

Deno.test("with flags, --extend needs --out, and the command that is offered has it", async () => {
  using scratch = new Scratch({ "c.json": { seeds: [1] } });
  await scratch.fails(2, /--extend needs --out/, "run", "c.json", "--size", "8", "--extend");
  await scratch.ok("run", "c.json", "--size", "8", ...QUIETLY);
  scratch.write("c.json", { seeds: [1, 2] });
  const offer = /--out results.c_size-8 --extend$/m;
  await scratch.follow(await scratch.fails(2, offer, "run", "c.json", "--size", "8", ...QUIETLY));
  assert.equal(scratch.rows("results/c_size-8/runs.csv").length, 2);
});
