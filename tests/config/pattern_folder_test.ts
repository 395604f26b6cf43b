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

Deno.test("boards with other endings run too, what is left out is named, and results are passed over", async () => {
  using scratch = new Scratch({
    "ann/board.txt": "OOO",
    "ben/board.json": [[1, 1, 0], [1, 1, 0]],
    "ben/package.json": { name: "life" },
    "cy/board": ".O\nOO",
    "cy/life.py": "1",
    "cy/requirements.txt": "numpy",
    "di/board.tsv": "0\t1\t1",
    "README.txt": "The boards of the class",
    "LICENSE": "Do as you like",
  });
  Deno.symlinkSync("..", scratch.path("di/all"));
  for (const said of [/The sweep is complete/, /already complete/]) {
    const { stderr } = await scratch.ok("run", "--pattern", ".", "--no-report");
    assert.match(stderr, said);
    assert.match(stderr, /: "LICENSE", "README.txt", "ben.package.json", "cy.life.py" and "cy.requirements.txt"\n/);
  }
  const [table] = scratch.list("results").filter((name) => name.endsWith("runs.csv"));
  assert.deepEqual(scratch.rows(`results/${table}`).map(({ start }) => start), [
    "ann/board.txt",
    "ben/board.json",
    "cy/board",
    "di/board.tsv",
  ]);

  scratch.write("ann/notes.txt", "It was fun.");
  await scratch.fails(2, /notes.txt: line 1[^]*end its name in \.md/, "run", "--pattern", ".");
  Deno.renameSync(scratch.path("ann/notes.txt"), scratch.path("ann/notes.md"));
  await scratch.ok("run", "--pattern", ".", ...QUIETLY);
});
