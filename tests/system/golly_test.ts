// Needs Debian's golly.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { simulateRun } from "../../src/engine/engine.ts";
import { parsePattern } from "../../src/life/formats/read_pattern.ts";
import { liveBounds } from "../../src/life/pattern.ts";
import { read, runOf } from "../support/experiments.ts";
import { gollyCells, gollyPopulations } from "../support/golly.ts";
import { succeed } from "../support/program.ts";
import { commandsIn, Scratch } from "../support/scratch.ts";

const PATTERNS = "/usr/share/golly/Patterns";

Deno.test("Golly evolves exported boards to the same population in every generation", async () => {
  const config = {
    rule: ["B3/S23", "B36/S23", "B3678/S34678"],
    boundary: ["dead", "torus"],
    size: ["5x7", "20x20", "33x70", "66x35"],
    density: 0.45,
    maxGenerations: 400,
  };
  using scratch = new Scratch({ "config.json": config });
  await scratch.run("out");
  const censuses = Map.groupBy(scratch.rows("out/census.csv"), (row) => row.run_id);
  assert.equal(censuses.size, 24);
  for (const [runId, rows] of censuses) {
    const at = Number(runId) % 2;
    const expected = rows.slice(at).map((row) => Number(row.population));
    scratch.write("board.rle", (await scratch.ok("replay", "out", runId, "--rle", "--at", `${at}`)).stdout);
    assert.deepEqual(await gollyPopulations(scratch.path("board.rle"), expected.length - 1), expected, `run ${runId}`);
  }
});

Deno.test("a pattern is centred on a bounded grid where Golly centres it", async () => {
  for (const [width, height] of [[50, 50], [21, 34]]) {
    using scratch = new Scratch({ "p.rle": `x = 4, y = 3, rule = B3/S23:P${width},${height}\nb2o$2o$bo!\n` });
    const { stdout } = await scratch.ok("replay", "--pattern", "p.rle", "--size", `${width}x${height}`);
    const ours = stdout.match(/\d+$/gm).map(Number);
    assert.deepEqual(await gollyPopulations(scratch.path("p.rle"), ours.length - 1), ours);
  }
});

Deno.test("a file decides its rule, its board and its place as it does in Golly", async () => {
  const rle = "x = 3, y = 3, rule = B36/S23:P20,21\nb2o$2o$bo!\n";
  const unsized = "x = 0, y = 0, rule = B3/S23:P20,21\n3$4b2o$3b2o$4bo!\n";
  const files = [
    rle,
    unsized,
    `#CXRLE Pos=-6,-5\n${unsized}`,
    "#r B36/S23:P20,21\nx = 3, y = 3\nb2o$2o$bo!\n",
    rle.replace(":P", ":T"),
    `#CXRLE Pos=-8,-7\n${rle}`,
    `\n#CXRLE Gen=0\n#CXRLE Pos=-8,-7\n${rle}`,
    `#C first\n#CXRLE Pos=-8,-7\n${rle}`,
    "#Life 1.05\n#R 23/3:P20,21\n#P -8 -7\n.**\n**.\n.*.\n",
    "#Life 1.05\n#R 23/3:P20,21\n.**\n**.\n.*.\n",
    "#Life 1.06\n#R 23/3:P20,21\n-7 -7\n-6 -7\n-8 -6\n-7 -6\n-7 -5\n",
  ];
  for (const text of files) {
    using scratch = new Scratch({ "p.lif": text });
    const ours = (await scratch.ok("replay", "--pattern", "p.lif", "--stop", "repeat")).stdout.match(/\d+$/gm).map(
      Number,
    );
    assert.deepEqual(await gollyPopulations(scratch.path("p.lif"), ours.length - 1), ours, text);
  }
});

Deno.test("Golly evolves each board that export writes to its run's census", async () => {
  const config = { boundary: ["dead", "torus"], size: [21, "40x17"], symmetry: ["C1", "C2"], seeds: [1, 2] };
  using scratch = new Scratch({ "config.json": { ...config, rule: "HighLife", density: 0.4 } });
  await scratch.run("out");
  await scratch.ok("export", "out", "--boards", "boards", "--top", "16");
  const censuses = Map.groupBy(scratch.rows("out/census.csv"), (row) => row.run_id);
  assert.equal(scratch.visible("boards").length, 16);
  for (const name of scratch.visible("boards")) {
    const expected = censuses.get(/run-(\d+)/.exec(name)[1]).map((row) => Number(row.population));
    assert.deepEqual(await gollyPopulations(scratch.path("boards", name), expected.length - 1), expected, name);
  }
});

Deno.test("Golly's own patterns load with Golly's population, or are refused for a true reason", async () => {
  const boards = { rule: ["B3/S23"], boundary: ["dead"], size: ["8192x8192"] };
  const counts = { loaded: 0, history: 0, size: 0, rule: 0 };
  for (const name of readdirSync(PATTERNS, { recursive: true }).filter((name) => /\.(rle|lif)$/.test(name))) {
    const path = join(PATTERNS, name);
    const rule = /^x.*rule *= *([^:\s]+)/m.exec(Deno.readTextFileSync(path))?.[1] ?? "B3/S23";
    let population;
    try {
      ({ population } = liveBounds(read({ ...boards, pattern: path }).experiment.pattern[0]));
    } catch (error) {
      const isForSize = error.message.includes("larger than the largest board");
      if (!isForSize) {
        assert.match(error.message, /is not Life-like|has B0/, name);
        assert.doesNotMatch(rule, /^(Life|LifeHistory|B[1-8]*(\/S?[0-8]*)?|[0-8]*\/[1-8]*)$/i, name);
      }
      counts[isForSize ? "size" : "rule"]++;
      continue;
    }
    // Golly's population would count LifeHistory's marks on dead cells.
    if (rule === "LifeHistory") counts.history++;
    else {
      assert.deepEqual([population], await gollyPopulations(path, 0), name);
      counts.loaded++;
    }
  }
  assert.deepEqual(counts, { loaded: 148, history: 5, size: 2, rule: 106 });
});

Deno.test("Golly's Life-like patterns give Golly's census on the plane", async () => {
  const rules = new Set();
  let compared = 0;
  for (const name of readdirSync(PATTERNS, { recursive: true }).filter((name) => /\.(rle|lif)$/.test(name))) {
    const path = join(PATTERNS, name);
    const text = Deno.readTextFileSync(path);
    let file;
    try {
      file = parsePattern(text);
    } catch {
      continue; // The test above sees that each refusal has a true reason.
    }
    if (file.grid || /rule *= *LifeHistory/.test(text)) continue;
    const run = runOf({ pattern: path, rule: file.rule, boundary: "plane", stop: "repeat", maxGenerations: 600 });
    const { populations } = simulateRun(run);
    assert.deepEqual([...populations], await gollyPopulations(path, populations.length - 1), name);
    rules.add(run.condition.rule);
    compared++;
  }
  assert.deepEqual([compared, rules.size], [143, 9]);
});

Deno.test("Golly's methuselahs have the lifespans that their files state", () => {
  const stated = {
    "blom.rle": 23314,
    "iwona.rle": 28786,
    "justyna.rle": 26458,
    "lidka-predecessor.rle": 29055,
    "natural-LWSS.rle": 23334,
    "rabbits.lif": 17331,
    "rabbits-relation-17423.rle": 17423,
    "rabbits-relation-17465.rle": 17465,
    "temp-pulsars-big-s.rle": 21035,
  };
  for (const [name, lifespan] of Object.entries(stated)) {
    const path = join(PATTERNS, "Life/Methuselahs", name);
    assert.match(Deno.readTextFileSync(path).replace(/(?<=\d),(?=\d)/g, ""), new RegExp(`\\b${lifespan}\\b`), name);
    assert.equal(simulateRun(runOf({ pattern: path, boundary: "plane", stop: "repeat" })).lifespan, lifespan, name);
  }
  // The acorn's file gives no lifespan. The Life Lexicon does.
  const acorn = runOf({ pattern: join(PATTERNS, "Life/Methuselahs/acorn.lif"), boundary: "plane", stop: "repeat" });
  assert.equal(simulateRun(acorn).lifespan, 5206);
});

Deno.test("Golly continues a board of the plane, from its place", async () => {
  using scratch = new Scratch();
  const soup = ["replay", "--seed", "9", "--size", "15x16", "--density", "0.5", "--boundary", "plane"];
  scratch.write("start.rle", (await scratch.ok(...soup, "--rle")).stdout);
  await succeed(["bgolly", "-m", "500", "-o", "golly.rle", "start.rle"], scratch.root);
  const ours = (await scratch.ok(...soup, "--rle", "--at", "500")).stdout;
  assert.equal(parsePattern(ours).shape.cells, parsePattern(scratch.read("golly.rle")).shape.cells);
});

Deno.test("long spaceships are proved to have the periods that their files state", () => {
  for (const [name, period] of [["Cordership-boat-burner.rle", 576], ["Corder-lineship.rle", 96]]) {
    const run = runOf({ pattern: join(PATTERNS, "Life/Spaceships", name), boundary: "plane", stop: "repeat" });
    assert.equal(simulateRun(run).period, period, name);
  }
});

const ORIENTATIONS = [[1, 1], [1, -1], [-1, 1], [-1, -1]].flatMap(([down, across]) => [
  ([row, col]) => [down * row, across * col],
  ([row, col]) => [down * col, across * row],
]);

/** Whether these cells lie somewhere on the board, turned in any way, with no other live cell beside them. */
function standsAlone(cells, board) {
  return ORIENTATIONS.some((turn) => {
    const turned = cells.map(turn);
    return board.some(([top, left]) => {
      const placed = turned.map(([row, col]) => [row - turned[0][0] + top, col - turned[0][1] + left]);
      const touches = ([row, col]) => placed.some(([r, c]) => Math.abs(r - row) <= 1 && Math.abs(c - col) <= 1);
      return board.filter(touches).sort().join(" ") === placed.sort().join(" ");
    });
  });
}

Deno.test("in Golly, each object of --finds has its code's period, and each soup leaves it", async () => {
  const config = { rule: ["Life", "HighLife"], boundary: ["plane", "dead"], size: 15, density: 0.4, symmetry: "D2_+" };
  using scratch = new Scratch({
    "config.json": { ...config, seeds: { count: 40 }, maxGenerations: 1000, objects: true },
  });
  await scratch.run("out");
  await scratch.ok("export", "out", "--finds", "finds");
  const kinds = new Set();
  for (const name of scratch.visible("finds").filter((name) => name.endsWith("-soup.rle"))) {
    const [soup, text] = [scratch.path("finds", name), scratch.read(`finds/${name}`)];
    const census = (await scratch.ok(...commandsIn(text)[0])).stdout.match(/\d+$/gm).map(Number);
    assert.deepEqual(await gollyPopulations(soup, census.length - 1), census, name);
    const [, kind, number] = /^#C apgcode (?:x([spq])(\d+))?/m.exec(text);
    if (!kind) continue;

    const period = kind === "s" ? 1 : Number(number);
    const object = soup.replace(/soup.rle$/, "object.rle");
    const phases = await Array.fromAsync(Array(period + 1).keys(), (at) => gollyCells(object, at));
    assert.equal(phases.map(String).indexOf(String(phases[0]), 1), period, name);
    const ash = await gollyCells(soup, census.length - 1);
    assert.ok(phases.some((phase) => standsAlone(phase, ash)), name);
    kinds.add(`${kind}${period}`);
  }
  assert.ok(kinds.isSupersetOf(new Set(["s1", "p2", "p3", "q4"])), [...kinds].join());
});
