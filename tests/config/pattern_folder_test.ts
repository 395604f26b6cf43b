import assert from "node:assert/strict";
import { QUIETLY, Scratch } from "../support/scratch.ts";

const BOARDS = {
  "boards/bob/board.txt": "OOO",
  "boards/alice/board.txt": "OO\nOO",
  "boards/alice/more/Glider.RLE": "bo$2bo$3o!",
  "boards/alice/notes.md": "not a board",
  "boards/.hidden/board.txt": "not a board",
  "boards/bob/._board.txt": "not a board",
};

Deno.test("a folder stands for every pattern below it, each known by its path", async () => {
  using scratch = new Scratch({ ...BOARDS, "config.json": { pattern: "boards" } });
  await scratch.run("out");
  assert.deepEqual(scratch.rows("out/runs.csv").map((row) => [row.start, row.initial_population]), [
    ["alice/board.txt", "4"],
    ["alice/more/Glider.RLE", "5"],
    ["bob/board.txt", "3"],
  ]);
  await scratch.ok("run", "--pattern", "boards/", "--out", "flag", ...QUIETLY);
  assert.deepEqual(scratch.tables("flag"), scratch.tables("out"));
  await scratch.ok("verify", "out");
});

Deno.test("every file that cannot be read is named at once, and a glob is advised against", async () => {
  using scratch = new Scratch({ ...BOARDS, "boards/cy.txt": "my board", "boards/di.rle": "x = 1\n?", "none/a.md": "" });
  await scratch.fails(2, /cy\.txt[^]*di\.rle/, "run", "--pattern", "boards");
  await scratch.fails(2, /none/, "run", "--pattern", "none");
  const [alice, bob] = ["boards/alice/board.txt", "boards/bob/board.txt"];
  for (const words of [["boards/*/board.txt"], [alice, "--pattern", bob], [alice, bob, bob], [alice, bob]]) {
    await scratch.fails(2, /name the folder/, "run", "--pattern", ...words);
  }
});
