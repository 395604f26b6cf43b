// Users' text stays text, advice works, and nothing is assumed of the machine.
import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { replace } from "../support/in_process.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

Deno.test("no control or direction character of a name, a header or a flag reaches the terminal", async () => {
  const [escape, turn] = ["\x1b[31m", "\u202e"];
  using scratch = new Scratch({ [`a${turn}.txt`]: "OOO", "grid.rle": `x = 3, y = 1, rule = B3/S23:${escape}\n3o!` });
  const commands = [
    ["run", "--pattern", `a${turn}.txt`, "--out", `out${escape}`, "--no-report"],
    ["run", "--pattern", "grid.rle"],
    ["run", `${escape}.json`],
    ["run", `--${escape}`],
  ];
  for (const words of commands) {
    const { stdout, stderr } = await scratch.call(...words);
    assert.ok(![escape[0], turn].some((character) => (stdout + stderr).includes(character)), stdout + stderr);
    assert.match(stdout + stderr, /<U\+(001B|202E)>/);
  }
});

Deno.test("any name keeps the terminal's columns in line, and gets a report", async () => {
  const names = {
    "日本語": 6,
    "한글": 4,
    ["한국".normalize("NFD")]: 4,
    "q\u0301x": 2,
    "constructor": 11,
    "__proto__": 9,
  };
  using scratch = new Scratch(Object.fromEntries(Object.keys(names).map((name) => [`boards/${name}`, "OOO"])));
  const { stdout } = await scratch.ok("run", "--pattern", "boards", "--out", "out");
  for (const [name, width] of Object.entries(names)) {
    assert.ok(stdout.includes(`${name.normalize()}${" ".repeat(13 - width)}unchanged`), name);
  }
  await scratch.ok("run", "--pattern", "boards", "--size", "8,9", "--out", "sizes");
});

Deno.test("text that looks like a workbook's own escape is escaped", async () => {
  using scratch = new Scratch({ "b_x0041_.txt": "OOO" });
  await scratch.ok("run", "--pattern", "b_x0041_.txt", "--description", "a_x000D_b", "--out", "out", ...QUIETLY);
  await scratch.ok("export", "out", "--xlsx", "a.xlsx");
  const xml = Object.values(unzipSync(Deno.readFileSync(scratch.path("a.xlsx")))).map((bytes) => strFromU8(bytes))
    .join();
  assert.deepEqual(new Set(xml.match(/[ab]_x\w+/g)), new Set(["a_x005F_x000D_b", "b_x005F_x0041_"]));
});

Deno.test("a flag that is typed another way is told a spelling that works", async () => {
  using scratch = new Scratch();
  await scratch.fails(2, /write 1..10,21..30$/m, "run", "--seeds", "1-10,21-30");
  await scratch.fails(2, /write 1..10$/m, "run", "--seeds", "1-10");
  assert.equal((await scratch.fails(2, /write 1..1 /, "run", "--seeds", "1")).match(/1\.\.1/g).length, 1);
  await scratch.fails(2, /name it g.gif/, "replay", "--seed", "1", "--gif", "g.png");
  await scratch.fails(2, /name it a.xlsx/, "export", "out", "--xlsx", "a.csv");
  await scratch.fails(2, /write one number/, "export", "out", "--at", "10,50");
  await scratch.ok("run", "--density", "1e-3,0.5", "--size", "5", ...QUIETLY);
});

Deno.test("--at takes a list with ranges in it, and skips ahead in a settled run", async () => {
  using scratch = new Scratch();
  const at = async (typed) =>
    (await scratch.ok("replay", "--seed", "1", "--size", "20", "--cells", "--at", typed)).stdout;
  const each = async (...generations) =>
    (await Array.fromAsync(generations, async (one) => `! generation ${one}\n${await at(String(one))}`)).join("\n");
  assert.equal(await at("50,10,0..4..2"), await each(50, 10, 0, 2, 4));
  assert.equal(await at("1..1000000000..499999999"), await each(1, 500_000_000, 999_999_999));
});

Deno.test("a report without a checksum is kept once, under another name", async () => {
  using scratch = new Scratch();
  await scratch.ok("run", "--size", "5", "--out", "out");
  const keptBy = {
    "report out": "out/report-earlier.html",
    "run out --seeds 1..2 --extend": "out/report-earlier-2.html",
    "run --size 6 --out out --force": "out/report-earlier-3.html",
  };
  for (const [command, kept] of Object.entries(keptBy)) {
    scratch.edit("out/report.html", (text) => text.replace(/<!-- sha256.*\n/, `Notes for ${kept}\n`));
    assert.match((await scratch.ok(...command.split(" "))).stderr, new RegExp(`is kept as ${kept}`));
    assert.equal((await scratch.ok("report", "out")).stderr, "");
  }
  for (const kept of Object.values(keptBy)) assert.ok(scratch.read(kept).includes(`Notes for ${kept}`));
});

Deno.test("each file is synced before it is renamed, and where nothing can be, a run goes on and says so once", async () => {
  using scratch = new Scratch();
  using undo = new DisposableStack();
  const unsynced = new Set();
  const [open, rename] = [Deno.open, Deno.rename];
  const refuse = () =>
    Promise.reject(Object.assign(new Error("Operation not supported (os error 45)"), { code: "ENOTSUP" }));
  replace(undo, Deno, "open", async (path, options) => {
    if (options?.write) unsynced.add(path);
    return Object.assign(await open(path, options), {
      sync: refuse,
      syncData: () => (unsynced.delete(path), refuse()),
    });
  });
  const renamed = [];
  replace(undo, Deno, "rename", (from, to) => (renamed.push([to, unsynced.has(from)]), rename(from, to)));
  const { stderr } = await scratch.ok("run", "--size", "5", "--out", "out", ...QUIETLY);
  assert.match(stderr, /^warning: [^\n]*a power cut may lose work\n$/);
  assert.ok(renamed.some(([to]) => to.endsWith("checkpoint.json")) && renamed.every(([, wasUnsynced]) => !wasUnsynced));
});
