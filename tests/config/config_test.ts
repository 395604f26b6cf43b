import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { z } from "zod";
import { readConfigFile } from "../../src/config/read.ts";
import { configSchema } from "../../src/config/schema.ts";
import { differences } from "../../src/plan/overlap.ts";
import { read } from "../support/experiments.ts";
import { ROOT } from "../support/program.ts";
import { Scratch } from "../support/scratch.ts";

const resolved = (config) => read(config).experiment;
const refuses = (config, message) => assert.throws(() => read(config), { name: "InputError", message });

Deno.test("an empty config has the defaults", () => {
  assert.deepEqual(resolved({}), {
    description: "",
    rule: ["B3/S23"],
    boundary: ["dead"],
    size: ["50x50"],
    density: [0.25],
    symmetry: ["C1"],
    objects: false,
    activity: false,
    stop: ["unchanged"],
    window: [10],
    synchrony: [1],
    noise: [0],
    seeds: [{ from: 1, to: 1, step: 1 }],
    maxGenerations: 100000,
    keep: "all",
    census: "combined",
    censusEvery: 1,
  });
});

Deno.test("configs as people save and type them equal the clean one", () => {
  const clean = `{\n"boundary": "torus",\n"size": "80x40",\n"density": 0.07,\n"seeds": [100000]\n}`;
  for (
    const typed of [
      clean,
      clean.replaceAll("\n", "\r\n\r\n"),
      `// a note\n${clean.replace("{", "{ /* another */")}`,
      clean.replace("]", ",],"),
      clean.replace("torus", "Torus"),
      clean.replace("size", "Size"),
      clean.replace("0.07", '"0.07"'),
      clean.replace("0.07", '"7%"'),
      clean.replace("0.07", '["7 %"]'),
      clean.replace("80x40", "80 X 40"),
      clean.replace("100000", "100000.0"),
      clean.replace("100000", "1e+05"),
      clean.replace("[100000]", '{"from": "1e5", "to": 100000}'),
    ]
  ) {
    using scratch = new Scratch({
      plain: typed,
      marked: `\uFEFF${typed}`,
      utf16: Buffer.from(`\uFEFF${typed}`, "utf16le"),
    });
    scratch.write("utf16be", Buffer.from(`\uFEFF${typed}`, "utf16le").swap16());
    for (const name of scratch.list()) {
      assert.deepEqual(readConfigFile(scratch.path(name)).experiment, resolved(clean), `${name}: ${typed}`);
    }
  }
});

Deno.test("ranges use decimal arithmetic", () => {
  assert.deepEqual(resolved({ density: { from: 0.4, to: 0.6, step: 0.05 } }).density, [0.4, 0.45, 0.5, 0.55, 0.6]);
  assert.deepEqual(resolved({ density: { from: 0.1, to: 0.39, step: "10%" } }).density, [0.1, 0.2, 0.3]);
  assert.deepEqual(resolved({ size: { from: 3, to: 5 } }).size, ["3x3", "4x4", "5x5"]);
  assert.deepEqual(resolved({ seeds: { from: 0, to: 11, step: 5 } }).seeds, [{ from: 0, to: 10, step: 5 }]);
});

Deno.test("spelling and the description do not make another experiment, and order does", () => {
  const base = resolved({ seeds: { count: 3 } });
  assert.deepEqual(differences(base, resolved({ seeds: [1, 2, 3], rule: "23/3", description: "new" })), []);
  assert.deepEqual(differences(base, resolved({ seeds: [3, 2, 1], censusEvery: 2 })), ["seeds", "censusEvery"]);
});

for (
  const [what, config, message] of [
    ["a misspelt key", '{\n  "densty": 1}', /^c.json:2:3: unknown key "densty": did you mean "density"\?$/],
    ["an unknown key", '{"temperature": 1}', /unknown key "temperature": the keys are description, rule/],
    ["a key given twice", '{"size": 5, "SIZE": 6}', /^c.json:1:13: "size" is given twice/],
    ["a percentage without its sign", '{"density": 25}', /^c.json:1:13: .*got 25 \(for 25% write 0.25\)$/],
    ["a decimal comma", '{"density": 0,25}', /^c.json:1:13: .*write 0.25, with a point for the decimal comma[^\n]*$/],
    ["a decimal comma in text", '{"density": "0,25"}', /1:13: .*write 0.25/],
    ["a thousands separator", '{"maxGenerations": 100,000}', /1:20: .*write 100000,/],
    ["a step of 0", '{"size": {"from": 1, "to": 5, "step": 0}}', /1:39: the step of size must be greater than 0/],
    ["a backward range", '{"size": {"from": 5, "to": 1}}', /1:10: size runs backwards/],
    ["a density range without a step", '{"density": {"from": 0, "to": 1}}', /needs "step"/],
    ["an empty list", '{"seeds": []}', /1:11: seeds is an empty list/],
    ["a value listed twice", '{"size": [50, "50x50"]}', /1:15: size lists 50x50 twice/],
    ["a bare number of seeds", '{"seeds": 100}', /\{"count": 100\}.*\[100\]/],
    ["a seed that is nearly whole", '{"seeds": [1.00000000000000001]}', /whole number/],
    ["a seed of 16 digits", '{"seeds": [1000000000000000]}', /15 digits/],
    ["a list where one value belongs", '{"census": ["none"]}', /census must be a single/],
    ["broken JSON", '{\r\n"size": 5', /^c.json:2:10: invalid JSON: a closing } is missing$/],
    ["single quotes", "{'size': 5}", /1:2: invalid JSON: .*double quotes/],
    ["an empty file", "", /a config is an object/],
    ["a side past the limit", '{"size": "8193x1"}', /1 to 8,192/],
    ["a cap past the limit", '{"maxGenerations": 10000001}', /1 to 10,000,000/],
    ["10^15 seeds", '{"seeds": {"from": 0, "to": 999999999999999}}', /limit of 1,000,000,000: use fewer seeds$/],
    ["10^15 densities", '{"density": {"from": 0, "to": 1, "step": 1e-15}}', /limit of 100,000 conditions/],
    ["a vast list", `{"size": [${"1,".repeat(200_000)}]}`, /limit of 100,000 conditions/],
    ["too many conditions", { size: { from: 1, to: 400 }, window: { from: 1, to: 251 } }, /100,400 conditions/],
    ["too many runs", { size: [1, 2], seeds: { count: 500_000_001 } }, /limit of 1,000,000,000/],
    ["too many census files", { census: "per-run", seeds: { count: 1_000_001 } }, /limit of 1,000,000 for/],
    ["JSON nested 100,000 deep", `{"size": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`, /limit of 32 levels/],
  ]
) Deno.test(`a config with ${what} is refused`, () => refuses(config, message));

Deno.test("sweeps exactly at the limits are accepted", () => {
  assert.equal(
    resolved({ window: Array.from({ length: 100_000 }, (_, at) => at + 1), size: 1 }).window.length,
    100_000,
  );
  assert.deepEqual(resolved({ seeds: { from: 1, to: 1e9 } }).seeds, [{ from: 1, to: 1e9, step: 1 }]);
});

Deno.test("every problem is reported at once, in order", () => {
  refuses(
    '{"size": 0,\n"densty": 1\n"window": 1,5,\n"stop": "never"}',
    /^c.json:1:10.*\n.*:2:1:.*\n.*:3:1:.*\n.*:3:11:.*\n.*:4:9:.*$/,
  );
});

Deno.test("a file that is too large, or is UTF-16 without its mark, is refused", () => {
  using scratch = new Scratch({ utf16: Uint8Array.of(123, 0, 125, 0), large: "{}".padEnd(2 ** 24 + 1) });
  assert.throws(() => readConfigFile(scratch.path("utf16")), /utf16:1:2: invalid JSON/);
  assert.throws(() => readConfigFile(scratch.path("large")), /limit of 16 MiB/);
});

Deno.test("long stretches of spaces change nothing, between values, in text or in comments", () => {
  const gap = " ".repeat(700);
  const { description, size } = resolved(
    `{${gap}"description": "a/*${gap}\\"b", /*${gap}*/ //${gap}x\n"size":${gap}7}`,
  );
  assert.deepEqual([description, size], [`a/*${gap}"b`, ["7x7"]]);
  refuses(`{${gap}"size": 0}`, /^c.json:1:710: /);
});

Deno.test("a pattern's file decides the rule, the size and the boundary that the user does not", async () => {
  const file = (rule) => `x = 3, y = 1, rule = ${rule}\n3o!`;
  using scratch = new Scratch({
    high: file("B36/S23"),
    torus: file("B3/S23:T9,8"),
    klein: file("B3/S23:K40*,20"),
    bare: "3o!",
  });
  const boardOf = (config) => {
    const { rule, size, boundary } = read(config, scratch.root).experiment;
    return [rule, size, boundary].join(" ");
  };
  assert.equal(boardOf({ pattern: "high" }), "B36/S23 50x50 dead");
  assert.equal(boardOf({ pattern: "torus" }), "B3/S23 9x8 torus");
  assert.equal(boardOf({ pattern: "torus", size: 20, rule: "Seeds" }), "B2/S 20x20 torus");
  assert.equal(boardOf({ pattern: ["high", "bare"], rule: "Life" }), "B3/S23 50x50 dead");
  assert.equal(boardOf({ pattern: "klein", size: 9, boundary: "dead" }), "B3/S23 9x9 dead");
  assert.throws(
    () => boardOf({ pattern: ["high", "bare"] }),
    /high has the rule B36\/S23, and .*bare has B3\/S23: give "rule"/,
  );
  assert.throws(() => boardOf({ pattern: ["bare", "torus"], size: 9 }), /give "boundary"/);
  assert.throws(() => boardOf({ pattern: "klein", size: 9 }), /:K40\*,20, which lifesweep lacks/);

  scratch.write(
    "own.rle",
    (await scratch.ok("replay", "--seed", "1", "--size", "30", "--boundary", "torus", "--rle")).stdout,
  );
  assert.match(
    (await scratch.ok("replay", "--pattern", "own.rle", "--stop", "repeat")).stderr,
    /^cycle: lifespan 797/m,
  );
});

Deno.test("patterns are read from the config's folder, and checked against the boards", () => {
  using scratch = new Scratch({
    "a/p.rle": "\uFEFFx = 3, y = 1, rule = B36/S23:T9,9\n3o!",
    "b/p.rle": "#C the same cells\nooo!",
    "p.CELLS": "OOO",
    "p.txt": "OOO",
  });
  const from = (config) => read({ rule: "Life", size: 50, boundary: "dead", ...config }, scratch.root);
  const { experiment, warnings } = from({ pattern: "a/p.rle" });
  assert.match(warnings.join("\n"), /names the rule B36\/S23.*\n.*names the grid :T9,9/);
  assert.deepEqual(from({ pattern: "a/p.rle", rule: "B36/S23", size: 9, boundary: "torus" }).warnings, []);
  assert.deepEqual(differences(experiment, from({ pattern: "b/p.rle" }).experiment), []);
  assert.equal(from({ pattern: "p.CELLS" }).experiment.pattern[0].cells, "3o");
  assert.throws(() => from({ pattern: ["a/p.rle", "b/p.rle"] }), /file name p.rle twice/);
  assert.throws(
    () => from({ pattern: "a/p.rle", density: 0.1, seeds: [1] }),
    /replaces "density".*\n.*replaces "seeds"/,
  );
  assert.throws(() => from({ pattern: "a/p.rle", size: [9, 2] }), /does not fit a 2x2 board/);
  assert.equal(from({ pattern: "p.txt" }).experiment.pattern[0].cells, "3o");
  scratch.write("b/p.rle", "oo!");
  assert.deepEqual(differences(experiment, from({ pattern: "b/p.rle" }).experiment), ["pattern"]);
});

Deno.test("the shipped schema is current, and it and the reader accept every shipped experiment", () => {
  const json = (path) => JSON.parse(Deno.readTextFileSync(`${ROOT}/experiments/${path}`));
  assert.deepEqual(json("schema.json"), JSON.parse(JSON.stringify(configSchema())), "run `deno task schema`");
  const schema = z.fromJSONSchema(json("schema.json"));
  for (const folder of [".", "validation"]) {
    for (const { name } of Deno.readDirSync(`${ROOT}/experiments/${folder}`)) {
      if (!name.endsWith(".json") || name === "schema.json") continue;
      schema.parse(json(`${folder}/${name}`));
      assert.deepEqual(readConfigFile(`${ROOT}/experiments/${folder}/${name}`).warnings, []);
    }
  }
  for (const wrong of [{ density: 25 }, { seeds: 5 }, { sise: 5 }]) {
    assert.equal(schema.safeParse(wrong).success, false);
  }
});
