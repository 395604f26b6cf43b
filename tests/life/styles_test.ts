import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { placePattern } from "../../src/life/pattern.ts";
import { COMMENTS, LINE_ENDS, STYLES } from "../support/board_styles.ts";

const AMBIGUITIES =
  /or part of the comment|could be the rows of a grid, or coordinates|could be the board's size, or a live cell/;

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

Deno.test("comments and line ends change no board, and line ends change no verdict", async () => {
  const boards = await fc.sample(boardsOf(3, 9), { seed: 7, numRuns: 500 });
  for (const [at, style] of STYLES.filter(({ isPromised }) => isPromised).entries()) {
    const board = boards[at % boards.length];
    const end = LINE_ENDS[at % LINE_ENDS.length];
    const ended = { ...style, print: () => style.print(board).replaceAll("\n", end) };
    assert.equal(check(ended, board), check(style, board), style.name);
    if (style.name.includes("1.06")) continue;
    for (const { above = "", below = "", isPromised } of COMMENTS) {
      check({
        name: style.name,
        isPromised,
        print: () => `${above}${style.print(board).replace(/\n?$/, "\n")}${below}`,
      }, board);
    }
  }
});

Deno.test("two boards a blank line apart are never read as one without that line", async () => {
  const boards = await fc.sample(boardsOf(3, 9), { seed: 8, numRuns: 500 });
  const verdicts = STYLES.filter(({ name, isPromised }) => isPromised && !/^pairs|below/.test(name)).map(
    (style, at) => {
      const board = boards[at % boards.length].map((row) => row.with(0, 1));
      const print = () => [board, board].map((each) => style.print(each).replace(/\n?$/, "\n")).join("\n");
      // Where the manual says so, that line is a dead row.
      return check({ ...style, isPromised: false, print }, [...board, [0], ...board]);
    },
  );
  assert.deepEqual(new Set(verdicts), new Set(["read", "refused"]));
});
