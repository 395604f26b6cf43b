// A pattern file's content decides its format, whatever its name.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { placePattern } from "../../src/life/pattern.ts";
import { canonicalRule } from "../../src/life/rule.ts";
import { boardFromText, boardToText } from "../../src/mod.ts";
import { Scratch } from "../support/scratch.ts";

const GLIDERS = {
  "Life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
  "Life 1.06 about the origin": "#Life 1.06\r\n0 -1\r\n1 0\r\n\r\n-1 1\r\n0 1\r\n1 1\r\n0 1\r\n",
  "Life 1.05": "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
  "plaintext with a name": "!Name: Glider\n!\n.O\n..O\nOOO\n",
  "bare plaintext": ".O\n..O\nOOO",
  "plaintext with spaces": " O\n  O\nOOO",
  "indented plaintext": "    .O\n    ..O\n    OOO\n",
  "a grid of 0 and 1": "010\n001\n111\n",
  "the same with commas and a comment": "# From a spreadsheet\r\n0,1,0\r\n0,0,1\r\n1,1,1\r\n",
  "the same with spaces": "0 1 0\n0 0 1\n1 1 1",
  "a grid of . and #": ".#.\n..#\n###",
  "X and .": ".X.\n..X\nXXX",
  "blocks and underscores": "_█_\n__█\n███",
  "@ and -": "-@-\n--@\n@@@",
  "1 and .": ".1.\n..1\n111",
  "spaces between cells": ". * .\n. . *\n* * *",
  "tabs between cells": "-\tx\t-\n-\t-\tx\nx\tx\tx",
  "empty fields for dead cells": ",1,\n,,1\n1,1,1",
  "its size on one line": "3 3\n0 1 0\n0 0 1\n1 1 1",
  "its size on two lines": "3\n3\n.o.\n..o\nooo",
  "its side": "3\n.#.\n..#\n###",
  "coordinates in brackets": "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
  "coordinates with commas": "11,10\n12,11\n10,12\n11,12\n12,12",
  "a list of coordinates": "[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]",
  "a CSV with quotes and blank rows": '"0","1","0"\n\n"0","0","1"\n,,\n"1","1","1"',
  "NumPy's savetxt": "0.00e+00 1.00e+00 0.00e+00\n0.00e+00 0.00e+00 1.00e+00\n1.00e+00 1.00e+00 1.00e+00",
  "nested lists": "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
  "NumPy's arrays": "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
  "lists of letters": "['.', 'X', '.']\n['.', '.', 'X']\n['X', 'X', 'X']",
  "coordinates with quotes and a blank row": '"1","0"\n"2","1"\n,\n"0","2"\n"1","2"\n"2","2"',
  "exponents": "0E+00,1E+00,0E+00\n0E+00,0E+00,1E+00\n1E+00,1E+00,1E+00",
  "true and false": "[[false, true, false], [false, false, true], [true, true, true]]",
  "NumPy's truth values": "[[False  True False]\n [False False  True]\n [ True  True  True]]",
  "zeros beside dots": ".0.\n..0\n000",
  "coordinates below a size": "3 x 3\n1 0\n2 1\n0 2\n1 2\n2 2",
  "coordinates below a size on two lines": "3\n3\n1,0\n2,1\n0,2\n1,2\n2,2",
  "RLE with x and y": "x = 3, y = 3\nbx$2by$xyo!",
  "RLE with a header larger than the board": "x = 500, y = 500, rule = B3/23\n99$100bo$101bo$99b3o!",
  "LifeHistory": "x = 3, y = 3, rule = LifeHistory\nBAD$.FC$AEA!",
  "UTF-16, as PowerShell saves it": Buffer.from("\uFEFFx = 3, y = 3\r\nbo$2bo$3o!\r\n", "utf16le"),
};

Deno.test("every way of writing a glider gives one glider, under either ending", async () => {
  using scratch = new Scratch();
  const replay = (name, ...flags) => scratch.ok("replay", "--pattern", name, "--size", "20", "--quiet", ...flags);
  scratch.write("clean.rle", "bo$2bo$3o!");
  const expected = await replay("clean.rle", "--cells");
  for (const [what, content] of Object.entries(GLIDERS)) {
    for (const name of ["g.rle", "g.cells"]) {
      scratch.write(name, content);
      assert.equal((await replay(name, "--cells")).stdout, expected.stdout, what);
    }
    const { stdout, stderr } = await replay("g.rle", "--boundary", "torus", "--stop", "repeat");
    assert.match(stdout, /^0,5$/m);
    assert.match(stderr, /period 80/);
  }
});

Deno.test("a file that cannot be read is refused by its real name, and never runs as an empty board", async () => {
  using scratch = new Scratch();
  for (
    const [content, message] of [
      ["[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n", /macrocell file: .*save it as RLE/],
      [gzipSync("bo$2bo$3o!"), /gzip file: unpack it/],
      ["x = 3, y = 3 bo$2bo$3o!", /cells on the next line/],
      ["x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", /cells on the next line/],
      ["x = 3, y = 3, rule = B3/S23:T20,20 bo$2bo$3o!", /cells on the next line/],
      [".1.\n..X\n111", /line 2 has "X"/],
      ["3 4\n.O.\n..O\nOOO", /line 1 gives the size 3 by 4, but the grid below it is 3x3/],
      ["#N/A,1,0\n0,0,1\n1,1,1", /line 1/],
      ["[[0, 1], [1, 1]]", /rows of a grid, or coordinates/],
      ["#C a comment\nx = 3, y = 3\nbo$\n 2b\u200Bo$3o!", /line 4, column 4: "<U\+200B>" is not a cell/],
      ["[0 1 1; 1 1 0; 0 1 0]", /line 1 has "0 1 1" where one cell should be/],
      ["#######\n#..OO.#\n#.OO..#\n#..O..#\n#######", /line 2 has "O"/],
      ["o**\n**o\no*o", /line 1 has "\*"/],
      ["-1 1 1\n1 1 -1\n-1 1 -1", /line 1 has spaces that may be dead cells/],
      [".AA\nAA.\n.A.", /line 1 has "A"/],
      ["20 20\n1 0\n2 0\n0 1\n1 1\n1 2", /line 1 could be the board's size.*write 20 x 20/],
      ["0,0\n0,1\n1,0\n1,1", /rows of a grid, or coordinates/],
      ["3 x 2\n2 1\n1 2", /line 3 has column 1 and row 2, outside the 3x2 board/],
      ["#r B2-a/S12\nx = 1, y = 1\no!", /line 1: rule "B2-a.S12" is not Life-like/],
      ["#r 23/36\nx = 1, y = 1, rule = B3/S23\no!", /line 2 names the rule B3.S23, and another line B36.S23/],
      ["#r B3/S23:T9,9\n3 1\nOOO", /gives the size 3x1, and its rule names the grid :T9,9/],
      ["#Life 1.06\n", /no pattern/],
      ["#Life 1.06\n1 0\n2,1\n", /line 3 has "2,1"/],
    ]
  ) {
    scratch.write("p.rle", content);
    await scratch.fails(2, message, "replay", "--pattern", "p.rle");
  }
});

Deno.test("files that look like the newer forms keep their meaning", () => {
  for (
    const [text, cells] of [
      ["0,1\n1,1\n0,1", "bo$2o$bo"],
      ["111\n\n010\n010", "3o2$bo$bo"],
      ["1 1 1", "3o"],
      ["#Life 1.06\n0,0\n0,1\n1,0\n1,1", "2o$2o"],
      ["(0,0)\n(0,1)\n(1,0)\n(1,1)", "2o$2o"],
      ["(2, 2)\n(0, 1)\n(1, 1)", "2o$2bo"],
      ["1\n1\n1", "o$o$o"],
      ["11\n10\n11", "2o$o$2o"],
      [".O O\n..O", "bobo$2bo"],
      ["O O\nO O", "obo$obo"],
      [`${"1".repeat(400)}\n${"0".repeat(399)}1`, "400o$399bo"],
      ["3o", "3o"],
    ]
  ) assert.equal(parsePattern(text).shape.cells, cells, text);
  assert.equal(parsePattern(`10\n10\n${"0000000001\n".repeat(10)}`).shape.height, 10);
});

Deno.test("a position counts only above every other comment, and Life 1.05 has one on a bounded grid", () => {
  const rle = "#CXRLE Pos=-8,-7\nx = 3, y = 1, rule = B3/S23:P20,20\n3o!";
  const files = [rle, `#C first\n${rle}`, "#Life 1.05\n#R 23/3:P20,20\n#P -9 -7\n.***"];
  const place = { width: 20, height: 20, row: 3, col: 2 };
  assert.deepEqual(files.map((text) => parsePattern(text).shape.anchor), [place, undefined, place]);
});

Deno.test("a file's rule is read as Golly reads it", () => {
  const ruleOf = (rule) => parsePattern(`x = 1, y = 1, rule = ${rule}\no!`).rule;
  assert.deepEqual(["B3/23", "B2/", "B234", "LifeHistory"].map(ruleOf), ["B3/S23", "B2/S", "B234/S", "B3/S23"]);
  const { shape, rule } = parsePattern("#Life 1.05\n#R 23/36\n#P 0 0\n...\n..*\n");
  assert.deepEqual([rule, boardToText(placePattern(shape, shape))], ["B36/S23", "O\n"]);
});

Deno.test("boardFromText ignores shared indentation, and takes any further space for a dead cell", () => {
  assert.equal(boardToText(boardFromText("\n   O\n    O\n  O O\n")), ".O.\n..O\nO.O\n");
});

Deno.test("a rule may be named, in any letter case and spacing", () => {
  const rules = {
    "life": "B3/S23",
    "High Life": "B36/S23",
    "day&night": "B3678/S34678",
    "SEEDS": "B2/S",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "2X2": "B36/S125",
    "34life": "B34/S34",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Replicator": "B1357/S1357",
    "Anneal": "B4678/S35678",
    "Life Without Death": "B3/S012345678",
  };
  for (const [name, rule] of Object.entries(rules)) assert.equal(canonicalRule(name), rule);
});

Deno.test("a pattern that will not run as its file suggests gets a warning", async () => {
  using scratch = new Scratch();
  const placed = "#CXRLE Pos=-2,-2\nx = 3, y = 1, rule = B3/S23:P50,50\n3o!";
  for (
    const [content, warning] of [
      ["x = 3, y = 3\n3b!", /has no live cell/],
      ["000\n000", /has no live cell/],
      ["3 x 1\nOOO", /gives the size 3x1, but will run on 50x50/],
      [placed, /^$/],
      ["#Life 1.05\n#R 23/3:P20,20\n#P 0 0\n***", /names the grid :P20,20, but will run on :P50,50/],
    ]
  ) {
    scratch.write("p.rle", content);
    assert.match(
      (await scratch.ok("replay", "--pattern", "p.rle", "--size", "50", "--cells", "--quiet")).stderr,
      warning,
    );
  }
  assert.equal(parsePattern("##.\n#..\n").shape.cells, "2o$o");
});

Deno.test("a title above a grid is named as the cause, and its advice works", () => {
  const table = ",,\n0,1,0\n0,0,1\n1,1,1\n";
  for (const title of ["Table of cells,,", "Bob's glider", "sep=,"]) {
    assert.throws(() => parsePattern(`${title}\n${table}`), /line 1 has words, and not cells: .* start it with !/);
    assert.deepEqual(parsePattern(`!${title}\n${table}`), parsePattern(".O.\n..O\nOOO"));
  }
});

Deno.test("a line that names a rule is obeyed in every format, and one that only starts alike is a comment", () => {
  const bodies = ["x = 3, y = 1\n3o!", "3o!", "OOO", "4 5\n5 5\n6 5", "#P 0 0\n***"];
  for (const body of bodies) {
    const said = (line) => {
      const { rule, grid } = parsePattern(`${line}\n${body}`);
      return [rule, grid];
    };
    for (const line of ["#r B36S23", "#R 23/36", "#RULE B36/S23", "#rule = HighLife", "#rB36/S23"]) {
      assert.deepEqual(said(line), ["B36/S23", undefined], `${line} above ${body}`);
    }
    assert.deepEqual(said("#r B36/S23:T50,50"), ["B36/S23", "T50,50"]);
    for (const line of ["#R-pentomino", "#R -22 -57"]) assert.deepEqual(said(line), [undefined, undefined]);
  }
});

Deno.test("a size above the cells is the file's own board, and the commands say what they read", async () => {
  using scratch = new Scratch({
    "board.txt": "5 x 4\n1 0\n2 0\n3 3",
    "plain.txt": ".O.\n..O\nOOO",
    "rows.txt": "2 3\n.O.\nOO.",
  });
  const own = await scratch.ok("replay", "--pattern", "board.txt", "--cells");
  assert.equal(own.stdout, ".OO..\n.....\n.....\n...O.\n");
  assert.equal(own.stderr, "board.txt: 3 live cells in 5x4, centred on 5x4 with a dead border\n");
  assert.equal((await scratch.ok("replay", "--pattern", "rows.txt", "--cells")).stdout, ".O.\nOO.\n");

  const run = async (...flags) => (await scratch.ok("run", "--pattern", "plain.txt", "--no-report", ...flags)).stderr;
  assert.match(await run(), /^plain.txt: 5 live cells in 3x3, centred on 50x50 with a dead border$/m);
  assert.equal(await run("--quiet"), "");
  assert.match(
    await run("--pattern", "board.txt", "--size", "9,20", "--boundary", "torus,plane"),
    /^2 boards: 3 to 5 live cells in 3x3 to 5x4, centred on 9x9, 20x20 as a torus, and on the open plane$/m,
  );
  await scratch.fails(
    2,
    /has the size 50x50, and board.txt has 5x4/,
    "run",
    "--pattern",
    "plain.txt",
    "--pattern",
    "board.txt",
  );
});

Deno.test("with a bounded grid and no size in its header, a pattern starts at the grid's top left", () => {
  const { shape } = parsePattern("x = 0, y = 0, rule = B3/S23:P5,3\n$b2o!");
  assert.equal(boardToText(placePattern(shape, shape.anchor)), ".....\n.OO..\n.....\n");
});

Deno.test("a first pair that is the largest only one way is a cell", () => {
  assert.equal(parsePattern("3 1\n2 2\n1 3").shape.cells, "2bo$bo$o");
  assert.equal(parsePattern("1 3\n2 2\n3 1").shape.cells, "2bo$bo$o");
});
