// Files that were once misread, or refused with advice that did not work. `/` is a line break.
import assert from "node:assert/strict";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const read = (text) => parsePattern(text.replaceAll("/", "\n"));
const GLIDER = "bo$2bo$3o";

Deno.test("nothing after the ! of RLE counts", () => {
  const { rule, shape } = parsePattern("x = 3, y = 3\nbo$2bo$3o!\n#r B36/S23\n");
  assert.deepEqual([rule, shape.cells], [undefined, GLIDER]);
  assert.equal(parsePattern("x = 3, y = 3\n#r B36/S23\nbo$2bo$3o!").rule, "B36/S23");
});

Deno.test("the line ends of Python on Windows are one line end each", () => {
  assert.equal(parsePattern("010\r\r\n001\r\r\n111\r\r\n").shape.cells, GLIDER);
});

Deno.test("an empty comment is no cell, and a full row beside a comment is a row", () => {
  assert.throws(() => read("# Glider/#/.#./..#/###"), /line 2 may be a row, or part of the comment/);
  assert.equal(read("# Glider/.#./..#/###/# The end").shape.cells, GLIDER);
});

Deno.test("a square first pair that stands alone may be a size, and the advice works", () => {
  assert.throws(() => read("10 10/10 5/4 6/4 7"), /count from 0, so for a size, write 11 x 11 in its place/);
  assert.equal(read("11 x 11/10 5/4 6/4 7").shape.cells, "5$10bo$4bo$4bo");
  assert.equal(read("10 10/10 9/4 6").shape.height, 5);
  assert.equal(read("10 10/11 5/4 6").shape.width, 8);
});

Deno.test("a cell may lie in the last column or row of a stated size, and not past any edge", () => {
  assert.equal(read("4 x 3/0 0/3 2").shape.cells, "o2$3bo");
  for (const cell of ["4 2", "3 3", "-1 0", "0 -1"]) assert.throws(() => read(`4 x 3/2 2/${cell}`), /outside the 4x3/);
});

Deno.test("grids of one height, a blank line apart, are refused, and double spacing is not", () => {
  assert.throws(() => read("0 1 0/0 1 0/0 1 0//0 0 0/1 1 1/0 0 0"), /several boards, and line 5/);
  assert.equal(read("0 1 0//0 0 1//1 1 1").shape.cells, GLIDER);
  assert.equal(read("0 1 0/0 0 1//1 1 1").shape.cells, GLIDER);
  assert.equal(read("3 x 4/0 1 0/0 1 0//0 1 0/0 1 0").shape.height, 4);
});

Deno.test("advice names both symbols that may be alive, asks for whole rows, and shows coordinates", () => {
  assert.throws(() => read("oxo/oox/xxx"), /either of "o" and "x" may be alive: write . for the dead one$/);
  assert.equal(read(".x./..x/xxx").shape.cells, GLIDER);
  for (const text of ["8 8/.O./..O/OOO", "3 x 3/.O/.O/OO"]) assert.throws(() => read(text), /write every row in full/);
  for (const size of ["10 10", "10 x 10", "10", "10/10"]) {
    assert.throws(() => read(`${size}/3/4 5/4 6/4 7`), /a size and a count of the cells. Write 10 x 10 in their place/);
  }
});

Deno.test("a file may have a million lines, and no more", () => {
  assert.equal(parsePattern(`OOO${"\n".repeat(1_000_000)}`).shape.cells, "3o");
  assert.throws(() => parsePattern(`OOO${"\n".repeat(1_000_000)}OOO`), /limit of 1,000,000 lines/);
});

Deno.test("in a folder, a table or a version is no board, and every folder without one is named", async () => {
  const programs = Object.fromEntries([..."abcdefgh"].map((name) => [`class/${name}/life.py`, "pass"]));
  const others = {
    "class/a/census.tsv": "0\t5\n1\t7\n2\t4\n",
    "class/a/VERSION": "1.0\n",
    "class/zoe/src/board.json": "{}",
  };
  using scratch = new Scratch({
    ...programs,
    ...others,
    "class/a/board.txt": "4 5\n4 6\n",
    "class/b/cells.json": "[[4,5],[4,6]]",
  });
  const { stderr } = await scratch.ok("run", "--pattern", "class", "--out", "out", ...QUIETLY);
  assert.deepEqual(scratch.rows("out/runs.csv").map(({ start }) => start), ["a/board.txt", "b/cells.json"]);
  assert.match(stderr, /gave no board: "c", "d", "e", "f", "g", "h" and "zoe"/);
});
