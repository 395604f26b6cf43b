import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { placePattern } from "../../src/life/pattern.ts";
import { STYLES } from "../support/board_styles.ts";

const AMBIGUITIES = /could be the rows of a grid, or coordinates|could be the board's size, or a live cell/;

/** Rows of . and O, without the dead cells around the live ones. */
function cropped(board) {
  const rows = Array.from(board, (cells) => Array.from(cells, (alive) => alive ? "O" : ".").join(""));
  const left = Math.min(...rows.filter((row) => row.includes("O")).map((row) => row.indexOf("O")));
  return rows.map((row) => row.slice(left).replace(/\.+$/, "")).join("\n").replace(/^\n+|\n+$/g, "");
}

/** Each has two live cells side by side and a dead one, without which some styles print two boards alike. */
function boardsOf(least, most) {
  const side = fc.integer({ min: least, max: most });
  return fc.tuple(side, side)
    .chain(([width, height]) => {
      const row = fc.array(fc.constantFrom(0, 1), { minLength: width, maxLength: width });
      return fc.array(row, { minLength: height, maxLength: height });
    })
    .filter((board) => board.some((row) => row.join("").includes("11")) && board.flat().includes(0));
}

function check(style, board) {
  const text = style.print(board);
  let shape;
  try {
    ({ shape } = parsePattern(text));
  } catch (error) {
    assert.equal(error.name, "InputError", `${style.name}\n${text}\n${error.stack}`);
    if (style.isPromised) assert.match(error.message, AMBIGUITIES, `${style.name}\n${text}\n${error.message}`);
    return "refused";
  }
  assert.equal(cropped(placePattern(shape, shape)), cropped(board), `${style.name}\n${text}`);
  return "read";
}

Deno.test("a board in any style is read as that board or refused, and the manual's forms are read", async () => {
  assert.ok(STYLES.length > 2000);
  const boards = await fc.sample(boardsOf(3, 12), { seed: 5, numRuns: 500 });
  const verdicts = STYLES.flatMap((style, at) =>
    [0, 1, 2].map((more) => check(style, boards[(3 * at + more) % boards.length]))
  );
  const read = verdicts.filter((verdict) => verdict === "read").length;
  assert.ok(read > verdicts.length / 3 && read < verdicts.length, `${read} of ${verdicts.length}`);
});

Deno.test("the smallest boards in the manual's forms are refused only where they are ambiguous", async () => {
  const boards = await fc.sample(boardsOf(2, 3), { seed: 6, numRuns: 500 });
  for (const [at, style] of STYLES.filter(({ isPromised }) => isPromised).entries()) {
    for (let more = 0; more < 4; more++) check(style, boards[(4 * at + more) % boards.length]);
  }
});
