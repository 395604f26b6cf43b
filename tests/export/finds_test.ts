import assert from "node:assert/strict";
import { boardFromRle, simulate } from "../../src/mod.ts";
import { commandsIn, Scratch } from "../support/scratch.ts";

const SWEEP = {
  rule: ["Life", "HighLife"],
  size: 12,
  density: 0.4,
  seeds: { count: 60 },
  objects: true,
  keep: "notable",
};

function filesIn(scratch, folder) {
  return scratch.visible(folder).map((name) => {
    const text = scratch.read(`${folder}/${name}`);
    const [code, count, rule] = [/^#C apgcode (.*)/m, /^#C count (.*)/m, /rule = ([^:\n]*)/].map((each) =>
      each.exec(text)[1]
    );
    return { name, text, code, count: +count, rule };
  });
}

Deno.test("--finds writes each rule's kinds, rarest first, each alone and as a soup that leaves it", async () => {
  using scratch = new Scratch({ "config.json": SWEEP });
  await scratch.run("out");
  await scratch.ok("export", "out", "--finds", "finds");
  const files = filesIn(scratch, "finds");
  const soups = files.filter(({ name }) => name.endsWith("-soup.rle"));
  const rows = scratch.rows("out/object_summary.csv");
  assert.deepEqual(
    soups.map(({ rule, code, count }) => [rule, code, count].join()).sort(),
    rows.map(({ rule, apgcode, count }) => [rule, apgcode, count].join()).sort(),
  );
  assert.deepEqual(soups.map(({ count }) => count), rows.map(({ count }) => +count).sort((a, b) => a - b));
  assert.ok(soups.some(({ code }) => code.startsWith("edge_")));
  assert.equal(files.length - soups.length, rows.filter(({ apgcode }) => apgcode.startsWith("x")).length);

  for (const { name, text, code, rule } of files) {
    const isSoup = name.endsWith("-soup.rle");
    const { objects } = simulate({
      board: boardFromRle(text),
      rule,
      boundary: isSoup ? "dead" : "plane",
      objects: true,
    });
    assert.ok(isSoup ? code in objects : Object.keys(objects).join() === code, name);
    if (isSoup) {
      assert.equal((await scratch.ok(...commandsIn(text)[0], "--rle")).stdout, text.replace(/^#C .*\n/gm, ""));
    }
  }

  await scratch.fails(2, /from an earlier export/, "export", "out", "--finds", "finds", "--top", "2");
  await scratch.ok("export", "out", "--finds", "finds", "--top", "2", "--force");
  assert.deepEqual(new Set(filesIn(scratch, "finds").map(({ name }) => parseInt(name))), new Set([1, 2]));
});

Deno.test("--finds needs objects, and takes no --where", async () => {
  using scratch = new Scratch({ "config.json": { size: 12, density: 0.4, seeds: { count: 9 } } });
  await scratch.run("out");
  await scratch.follow(await scratch.fails(2, /has no objects/, "export", "out", "--finds", "finds"));
  await scratch.fails(2, /--where chooses boards/, "export", "out", "--finds", "finds", "--where", "size=12");
  await scratch.ok("export", "out", "--finds", "finds");
});
