import assert from "node:assert/strict";
import * as fc from "fast-check";
import { linesOf } from "../../src/life/formats/lines.ts";
import { readRle } from "../../src/life/formats/rle.ts";
import { placePattern } from "../../src/life/pattern.ts";
import { canonicalRule } from "../../src/life/rule.ts";
import { boardFromRle, boardFromText, boardToRle, boardToText, newBoard, simulate } from "../../src/mod.ts";

const parseRle = (text) => readRle(linesOf(text));

const R_PENTOMINO = ".OO\nOO.\n.O.\n";

Deno.test("RLE as people save it gives the same board", () => {
  for (
    const text of [
      "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!",
      "#N R\r\n#C x = 9, wow!\r\n\r\nx=3,y=3,rule=23/3\r\nb2o$2o$bo!\r\n",
      "b2o$2o$bo",
      "x = 3, y = 3\rb2\ro$2o\r#C between\r$bo! then 3o, and words\rmore words",
      "X = 3, Y = 3, RULE = b3s23\nB2O$2O$BO!",
      "x = 3, y = 3, rule = Life\n.2A$ 2A.$\n.A.$!",
      "x = 0, y = 0\nb2o$2o$bo!",
      "x = 1, y = 1\nb2o$2o$bo!",
    ]
  ) assert.equal(boardToText(boardFromRle(text)), R_PENTOMINO, text);
});

Deno.test("RLE counts may come before $, and be broken across lines", () => {
  assert.equal(boardToText(boardFromRle("o2$1\n1o!")), "O..........\n...........\nOOOOOOOOOOO\n");
});

Deno.test("plain text may have comments, short rows, blank rows and any line ends", () => {
  assert.equal(boardToText(boardFromText("!Name: R\r\n!\r\n\r\n.OO\r\noo\r\n.*\r\n\r\n")), R_PENTOMINO);
  assert.equal(boardToText(boardFromText("O\n\n.O")), "O.\n..\n.O\n");
});

Deno.test("patterns that cannot be used are refused with the reason", () => {
  assert.throws(() => parseRle("x = 2, y = 1, rule = WireWorld\nCA!"), /"WireWorld" is not Life-like/);
  assert.throws(() => parseRle("x = 1, y = 1, rule = B2-a/S12\no!"), /not Life-like/);
  assert.throws(() => parseRle("x = 9000, y = 1\no8998bo!"), /larger than the largest board/);
  assert.throws(() => parseRle("99999999999999o!"), /larger than the largest board/);
  assert.throws(() => parseRle("2oz!"), /"z" is not a cell/);
  assert.throws(() => parseRle("#C nothing\n"), /no pattern/);
  assert.throws(() => boardFromText(".O\nOX"), /line 2 has "X"/);
  assert.throws(() => placePattern(parseRle("5o!").shape, { width: 4, height: 9 }), /5x1 and does not fit a 4x9/);
});

Deno.test("rules have one spelling", () => {
  for (const text of ["B3/S23", "b3s23", "23/3", "S23/B3", " b3 / s32 "]) assert.equal(canonicalRule(text), "B3/S23");
  assert.equal(canonicalRule("/2"), "B2/S");
  assert.throws(() => canonicalRule("B03/S23"), /B0/);
  assert.throws(() => canonicalRule("B9/S"), /not Life-like/);
});

Deno.test("a pattern is centred as in Golly, unless it names a place on a grid of that size", () => {
  const lifespanOf = (text) =>
    simulate({ board: placePattern(parseRle(text).shape, { width: 50, height: 50 }) }).lifespan;
  assert.equal(lifespanOf("b2o$2o$bo!"), 290);
  assert.equal(lifespanOf("#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:P50,50\nb2o$2o$bo!"), 474);
  assert.equal(lifespanOf("#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:P60,60\nb2o$2o$bo!"), 290);
  assert.equal(lifespanOf("#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!"), 290);
});

Deno.test("written RLE gives the position, the whole board and the grid", () => {
  assert.equal(
    boardToRle(newBoard(7, 5, 0, 1), { rule: "23/36", boundary: "torus" }),
    "#CXRLE Pos=-2,-3\nx = 5, y = 7, rule = B36/S23:T5,7\n!\n",
  );
  assert.equal(boardToRle([[1]]), "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:P1,1\no!\n");
});

Deno.test("any board survives both formats", async () => {
  const side = fc.integer({ min: 1, max: 90 });
  await fc.assert(
    fc.property(side, side, fc.constantFrom(0, 0.02, 0.5, 1), fc.nat(), (height, width, density, seed) => {
      const board = newBoard(height, width, density, seed);
      const rle = boardToRle(board);
      assert.deepEqual(boardFromRle(rle), board);
      assert.deepEqual(boardFromText(boardToText(board)), board);
      assert.ok(rle.split("\n").every((line) => line.length <= 70));
    }),
    { seed: 1 },
  );
});
