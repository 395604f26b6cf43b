// `replay --cells` with a range of generations.
import assert from "node:assert/strict";
import { boardToText, newBoard, nextGeneration } from "../../src/mod.ts";
import { Scratch } from "../support/scratch.ts";

const SOUP = ["replay", "--seed", "11", "--size", "9x6", "--density", "0.3"];

Deno.test("a range prints each of its boards under its generation", async () => {
  using scratch = new Scratch();
  const boards = [newBoard(6, 9, 0.3, 11)];
  while (boards.length < 200) boards.push(nextGeneration(boards.at(-1)));
  const end = Number(/ended at generation (\d+)/.exec((await scratch.ok(...SOUP)).stderr)[1]);
  const cases = { "0..3": [0, 1, 2, 3], "5..5": [5], "2..190..90": [2, 92, 182], [`${end - 1}..END`]: [end - 1, end] };
  for (const [range, generations] of Object.entries(cases)) {
    const expected = generations.map((generation) => `! generation ${generation}\n${boardToText(boards[generation])}`);
    assert.equal((await scratch.ok(...SOUP, "--cells", "--at", range)).stdout, expected.join("\n"));
  }
  assert.equal((await scratch.ok(...SOUP, "--cells", "--at", "5")).stdout, boardToText(boards[5]));
});

Deno.test("on the plane one window holds every board", async () => {
  using scratch = new Scratch({ "glider.rle": "bo$2bo$3o!", "pair.rle": "2o!" });
  const on = (file, range) => ["replay", "--pattern", file, "--boundary", "plane", "--cells", "--at", range];
  const printed = async (...words) => (await scratch.ok(...on(...words))).stdout.replaceAll("\n", "/");
  assert.equal(
    await printed("glider.rle", "0..4..4"),
    "! generation 0/.O../..O./OOO./....//! generation 4/..../..O./...O/.OOO/",
  );
  assert.equal(await printed("pair.rle", "0..end"), "! generation 0/OO//! generation 1/../");
  assert.equal(await printed("pair.rle", "1..2"), "! generation 1/.//! generation 2/./");
  await scratch.fails(2, /by generation 33000 the live cells span 8253x8253/, ...on("glider.rle", "0..1000000..1000"));
});

Deno.test("a range that cannot be printed is refused, and so is a file of several boards", async () => {
  using scratch = new Scratch();
  const cases = {
    "9..3": /backwards/,
    "0..10..100": /FROM..TO..STEP/,
    "end..9": /start/,
    "9999..end": /this run ends/,
  };
  for (const [range, message] of Object.entries(cases)) {
    await scratch.fails(2, message, ...SOUP, "--cells", "--at", range);
  }
  await scratch.fails(2, /in place of --rle, add --cells/, ...SOUP, "--rle", "--at", "0..3");

  for (const range of ["3..3", "3..4"]) {
    scratch.write(range, (await scratch.ok(...SOUP, "--cells", "--at", range)).stdout);
  }
  await scratch.ok("replay", "--pattern", "3..3");
  await scratch.fails(2, /holds several boards, and line 9 starts another/, "replay", "--pattern", "3..4");
});

Deno.test("the help of replay offers no folder of patterns and no range of rules", async () => {
  using scratch = new Scratch();
  const helpOf = async (command) => (await scratch.ok(command, "--help")).stdout.replace(/\s+/g, " ");
  for (const offer of ["A range has every rule", "A folder runs every"]) {
    assert.deepEqual([(await helpOf("run")).includes(offer), (await helpOf("replay")).includes(offer)], [true, false]);
  }
});
